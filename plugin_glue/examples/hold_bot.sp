// sm_holdbot <bot> takes one of TF2's own bots away from its behaviour and has it follow you.
// sm_holdbot with no argument lets it go.
//
// A TFBot goes on thinking while a plugin drives it. So this tells it to ignore enemies and the
// map's goals, drops the buttons that it presses, and sets its view itself, since the game ignores a
// command's angles whenever the bot's own aim has turned its head.

#include <sourcemod>
#include <sdktools>
#include <navwise>

#pragma semicolon 1
#pragma newdecls required

// Every TFBOT_IGNORE_ flag: the nine classes, sentries, and the map's goals.
#define IGNORE_EVERYTHING 0x7ff
// The game keeps teammates apart by adding this speed to a bot's command. Driving overwrites that.
#define SEPARATION_SPEED 50.0
#define SEPARATION_RANGE 50.0

int g_HeldUserId;

public void OnPluginStart()
{
	RegAdminCmd("sm_holdbot", Command_HoldBot, ADMFLAG_CHEATS, "Has a bot follow you, or lets it go.");
}

public void OnPluginEnd()
{
	Release();
}

Action Command_HoldBot(int admin, int args)
{
	Release();
	if (args == 0)
	{
		return Plugin_Handled;
	}
	int bot = GetCmdArgInt(1);
	bool isBot = 1 <= bot <= MaxClients && IsClientInGame(bot) && IsFakeClient(bot);
	if (admin == 0 || !isBot || !IsPlayerAlive(bot) || !Navwise_HasMesh())
	{
		ReplyToCommand(admin, "Usage, in the game, on a map with a mesh: sm_holdbot <living bot's client index>");
		return Plugin_Handled;
	}

	g_HeldUserId = GetClientUserId(bot);
	CallOnBot(bot, "SetBehaviorFlag");
	NavwiseFollower follower = NavwiseFollower(bot);
	follower.SetArrivalRadius(128.0);
	ReplyToCommand(admin, follower.ComputeToTarget(admin) ? "It follows you." : "It comes as near as it can.");
	return Plugin_Handled;
}

public Action OnPlayerRunCmd(int client, int &buttons, int &impulse, float vel[3], float angles[3])
{
	if (client != GetClientOfUserId(g_HeldUserId))
	{
		return Plugin_Continue;
	}
	int pressed;
	if (NavwiseFollower(client).Update(pressed, vel, angles) == NAVWISE_FOLLOW_IDLE)
	{
		// It has died, or the round has ended.
		Release();
		return Plugin_Continue;
	}
	buttons = pressed;
	KeepApart(client, vel, angles[1]);
	TeleportEntity(client, NULL_VECTOR, angles, NULL_VECTOR);
	return Plugin_Changed;
}

// Adds a gentle push away from each teammate that the bot is standing in.
void KeepApart(int bot, float vel[3], float yaw)
{
	float own[3], other[3], away[3];
	GetClientAbsOrigin(bot, own);
	float sine = Sine(DegToRad(yaw)), cosine = Cosine(DegToRad(yaw));
	for (int mate = 1; mate <= MaxClients; mate++)
	{
		if (mate == bot || !IsClientInGame(mate) || !IsPlayerAlive(mate) || GetClientTeam(mate) != GetClientTeam(bot))
		{
			continue;
		}
		GetClientAbsOrigin(mate, other);
		SubtractVectors(own, other, away);
		float distance = GetVectorDistance(own, other);
		if (0.0 < distance < SEPARATION_RANGE)
		{
			vel[0] += SEPARATION_SPEED * (away[0] * cosine + away[1] * sine) / distance;
			vel[1] += SEPARATION_SPEED * (away[0] * sine - away[1] * cosine) / distance;
		}
	}
}

// This also clears any of those flags that the mission had set.
void Release()
{
	int bot = GetClientOfUserId(g_HeldUserId);
	g_HeldUserId = 0;
	if (bot != 0)
	{
		NavwiseFollower(bot).Invalidate();
		CallOnBot(bot, "ClearBehaviorFlag");
	}
}

void CallOnBot(int bot, const char[] method)
{
	char code[64];
	FormatEx(code, sizeof(code), "self.%s(%d)", method, IGNORE_EVERYTHING);
	SetVariantString(code);
	AcceptEntityInput(bot, "RunScriptCode");
}
