// sm_takecover <bot> walks a bot to where you cannot see it. If it gets stuck on the way it gives
// up, and Navwise remembers the spot.

#include <sourcemod>
#include <navwise>

#pragma semicolon 1
#pragma newdecls required

int g_Client;

public void OnPluginStart()
{
	RegAdminCmd("sm_takecover", Command_TakeCover, ADMFLAG_CHEATS, "Sends a bot to cover from you.");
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

	NavwiseBot bot;
	Navwise_BotInit(bot);
	bot.team = GetClientTeam(client);
	GetClientAbsOrigin(client, bot.position);
	NavwisePlace threat;
	GetClientAbsOrigin(admin, threat.position);
	NavwiseFound cover;
	if (!Navwise_SearchRun(bot, NAVWISE_SEARCH_RETREAT, cover, threat, sizeof(threat)) || cover.seen_by > 0)
	{
		ReplyToCommand(admin, "There is no cover near it.");
		return Plugin_Handled;
	}

	g_Client = client;
	NavwiseFollower(client).ComputeToPos(cover.position);
	ReplyToCommand(admin, "It walks to area %d.", cover.area);
	return Plugin_Handled;
}

public Action OnPlayerRunCmd(int client, int &buttons, int &impulse, float vel[3], float angles[3])
{
	if (client != g_Client)
	{
		return Plugin_Continue;
	}

	NavwiseFollower follower = NavwiseFollower(client);
	NavwiseFollowStatus status = follower.Update(buttons, vel, angles);
	if (status != NAVWISE_FOLLOW_MOVING && status != NAVWISE_FOLLOW_OFF_PATH)
	{
		LogMessage(status == NAVWISE_FOLLOW_ARRIVED ? "In cover." : "Gave up.");
		follower.Invalidate();
		g_Client = 0;
	}
	return Plugin_Changed;
}

bool IsLivingBot(int client)
{
	return 1 <= client <= MaxClients && IsClientInGame(client) && IsFakeClient(client) && IsPlayerAlive(client);
}
