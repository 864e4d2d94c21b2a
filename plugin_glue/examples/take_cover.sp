// sm_takecover <bot> walks a bot along a path to where you cannot see it. If it gets stuck on the
// way it gives up, and Navwise remembers the spot.

#include <sourcemod>
#include <sdktools>
#include <navwise>

#pragma semicolon 1
#pragma newdecls required

#define MAX_WAYPOINTS 32
#define NEAR_ENOUGH 24.0
#define SPEED 400.0

int g_Client;
NavwiseBot g_Bot;
any g_Waypoints[MAX_WAYPOINTS * sizeof(NavwiseWaypoint)];
int g_Count;
int g_Next;

public void OnPluginStart()
{
	RegAdminCmd("sm_takecover", Command_TakeCover, ADMFLAG_CHEATS, "Sends a bot to cover from you.");
	CreateTimer(0.25, Timer_EndTurn, _, TIMER_REPEAT);
}

public void OnMapEnd()
{
	g_Client = 0;
}

Action Command_TakeCover(int admin, int args)
{
	int client = GetCmdArgInt(1);
	NavwiseMeshInfo mesh;
	Navwise_MeshInfo(mesh);
	if (admin == 0 || !IsLivingBot(client) || !mesh.has_visibility)
	{
		ReplyToCommand(admin, "Usage, in the game, on an analysed mesh: sm_takecover <bot's client index>");
		return Plugin_Handled;
	}

	g_Client = 0;
	Navwise_BotInit(g_Bot);
	g_Bot.number = client;
	g_Bot.team = GetClientTeam(client);
	GetClientAbsOrigin(client, g_Bot.position);

	NavwisePlace threat;
	GetClientAbsOrigin(admin, threat.position);
	NavwiseFound cover;
	if (!Navwise_SearchRun(g_Bot, NAVWISE_SEARCH_RETREAT, cover, threat, sizeof(threat)) || cover.seen_by > 0)
	{
		ReplyToCommand(admin, "There is no cover near it.");
		return Plugin_Handled;
	}

	NavwisePathRequest request;
	Navwise_PathRequestInit(request);
	request.goal = cover.position;
	request.reserve = true;
	NavwisePath path;
	g_Count = Navwise_PathFind(g_Bot, request, path, g_Waypoints, sizeof(g_Waypoints));
	g_Next = 1;

	NavwiseGoal goal;
	Navwise_GoalInit(goal);
	goal.position = cover.position;
	goal.radius = NEAR_ENOUGH;
	Navwise_GoalSet(client, goal);

	g_Client = client;
	ReplyToCommand(admin, "It walks %.0f units to area %d.", path.length, cover.area);
	return Plugin_Handled;
}

public Action OnPlayerRunCmd(int client, int &buttons, int &impulse, float wish[3], float angles[3])
{
	if (client != g_Client || g_Next >= g_Count)
	{
		return Plugin_Continue;
	}

	NavwiseWaypoint left, next;
	Navwise_ListGet(g_Waypoints, g_Next - 1, left, sizeof(left));
	Navwise_ListGet(g_Waypoints, g_Next, next, sizeof(next));
	float position[3], way[3];
	GetClientAbsOrigin(client, position);
	SubtractVectors(next.position, position, way);
	way[2] = 0.0;
	if (GetVectorLength(way) < NEAR_ENOUGH)
	{
		g_Next++;
	}

	GetVectorAngles(way, angles);
	wish[0] = SPEED;
	wish[1] = 0.0;
	if (left.leave_by == NAVWISE_MOVE_JUMP && GetEntityFlags(client) & FL_ONGROUND)
	{
		buttons |= IN_JUMP;
	}
	return Plugin_Changed;
}

Action Timer_EndTurn(Handle timer)
{
	if (!IsLivingBot(g_Client) || !Navwise_HasMesh())
	{
		g_Client = 0;
		return Plugin_Continue;
	}

	GetClientAbsOrigin(g_Client, g_Bot.position);
	NavwiseTurn turn;
	Navwise_TurnInit(turn);
	NavwiseTurnResult result;
	if (Navwise_TurnEnd(g_Bot, turn, result) != NAVWISE_PROGRESS_PURSUING)
	{
		LogMessage(result.progress == NAVWISE_PROGRESS_REACHED ? "In cover." : "Gave up.");
		g_Client = 0;
	}
	return Plugin_Continue;
}

bool IsLivingBot(int client)
{
	return 1 <= client <= MaxClients && IsClientInGame(client) && IsFakeClient(client) && IsPlayerAlive(client);
}
