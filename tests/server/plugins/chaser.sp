// sm_chase <bot> <target> makes a bot chase with a NavwiseFollower while it keeps its own view.

#include <sourcemod>
#include <navwise>

#pragma semicolon 1
#pragma newdecls required

NavwiseFollower g_Follower;

public void OnPluginStart()
{
	RegConsoleCmd("sm_chase", Command_Chase);
	RegConsoleCmd("sm_chase_state", Command_State);
	RegConsoleCmd("sm_chase_path", Command_Path);
}

Action Command_Chase(int client, int args)
{
	g_Follower = NavwiseFollower(GetCmdArgInt(1));
	g_Follower.ComputeToTarget(GetCmdArgInt(2));
	return Plugin_Handled;
}

Action Command_State(int client, int args)
{
	NavwiseSegment next;
	g_Follower.GetCurrentGoal(next);
	ReplyToCommand(client, "%d %.0f %.0f", g_Follower.IsValid(), g_Follower.GetDistanceLeft(), next.position[0]);
	return Plugin_Handled;
}

public Action OnPlayerRunCmd(int client, int &buttons, int &impulse, float vel[3], float angles[3])
{
	if (client != g_Follower.Client)
	{
		return Plugin_Continue;
	}
	angles[1] = 130.0;
	g_Follower.Update(buttons, vel, angles, .look = false);
	return Plugin_Changed;
}

Action Command_Path(int client, int args)
{
	float goal[3];
	GetClientAbsOrigin(GetCmdArgInt(2), goal);
	any segments[8 * sizeof(NavwiseSegment)];
	bool complete;
	int count = Navwise_PathTo(GetCmdArgInt(1), goal, segments, sizeof(segments), complete);
	ReplyToCommand(client, "%d %d", count, complete);
	return Plugin_Handled;
}
