// A mod that builds its own frames, with no navwise.smx.

#include <sourcemod>
#include <navwise>

#pragma semicolon 1
#pragma newdecls required

public void OnPluginStart()
{
	RegConsoleCmd("own_frame", Command_Frame);
	RegConsoleCmd("own_observation", Command_Observation);
}

Action Command_Frame(int client, int args)
{
	NavwiseFrame frame;
	NavwisePlayer player;
	player.bot = 7;
	player.team = 3;
	player.health = 125.0;
	Navwise_FrameBegin(frame);
	Navwise_FrameAddPlayer(player);
	char error[128];
	bool isTaken = Navwise_FrameCommit(error, sizeof(error));
	ReplyToCommand(client, "%d %s", isTaken, error);
	return Plugin_Handled;
}

// Its argument is the length of the array to fill.
Action Command_Observation(int client, int args)
{
	float observation[NAVWISE_OBSERVATION_WIDTH];
	char name[48], unit[16];
	GetCmdArg(1, name, sizeof(name));
	int width = Navwise_ObservationGet(7, observation, StringToInt(name));
	float scale = Navwise_SchemaColumn(NAVWISE_COLUMN_SELF_HEALTH, name, sizeof(name), unit, sizeof(unit));
	ReplyToCommand(client, "%d columns; %s is %.0f %s of %.0f", width, name, observation[Navwise_SchemaFind(name)], unit, scale);
	return Plugin_Handled;
}
