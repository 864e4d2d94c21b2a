// Drives a bot with the linear model that train_controls.py has fitted. Put its weights into
// configs/navwise_model.txt, and type `sm_drive CLIENT_INDEX`; `sm_drive 0` releases it.

#include <sourcemod>
#include <sdktools>
#include <navwise>

#pragma semicolon 1
#pragma newdecls required

#define MAX_INPUTS 256
#define OUTPUTS 3

// Inputs that are no columns of the observation.
#define INPUT_BIAS -2
#define INPUT_ANGLE -3
#define INPUT_DISTANCE -4

int g_Inputs[MAX_INPUTS];
float g_Weights[MAX_INPUTS][OUTPUTS];
int g_InputCount;
// The width that the inputs' indices hold for.
int g_Width;

int g_UserId;
bool g_HasControls;
float g_Forward, g_Side, g_Yaw;

public void OnPluginStart()
{
	RegAdminCmd("sm_drive", Command_Drive, ADMFLAG_CHEATS, "Lets the model drive a bot, by client index.");
}

Action Command_Drive(int admin, int args)
{
	char text[256];
	GetCmdArg(1, text, sizeof(text));
	int client = StringToInt(text);
	g_UserId = 0;
	g_HasControls = false;
	if (client < 1 || client > MaxClients || !IsClientInGame(client) || !IsFakeClient(client))
	{
		ReplyToCommand(admin, "The model drives nobody. Give it a bot's client index.");
	}
	else if (!ReadModel(text, sizeof(text)))
	{
		ReplyToCommand(admin, "configs/navwise_model.txt cannot be used: %s", text);
	}
	else
	{
		g_UserId = GetClientUserId(client);
		ReplyToCommand(admin, "The model drives client %d, from %d inputs.", client, g_InputCount);
	}
	return Plugin_Handled;
}

// Each line is an input's name, and its weights for the forward speed, the side speed and the turn.
bool ReadModel(char[] error, int maxlen)
{
	NavwiseSchema schema;
	Navwise_SchemaGet(schema);
	char path[PLATFORM_MAX_PATH], line[256], words[OUTPUTS + 1][64];
	BuildPath(Path_SM, path, sizeof(path), "configs/navwise_model.txt");
	File file = schema.scaled ? null : OpenFile(path, "r");
	if (!file)
	{
		strcopy(error, maxlen, schema.scaled ? "it needs scale_observations off" : "it cannot be opened");
		return false;
	}
	g_Width = schema.width;
	bool isSound = true;
	for (g_InputCount = 0; isSound && file.ReadLine(line, sizeof(line));)
	{
		if (!TrimString(line))
			continue;
		isSound = g_InputCount < MAX_INPUTS && ExplodeString(line, " ", words, sizeof(words), sizeof(words[])) == sizeof(words)
			&& (g_Inputs[g_InputCount] = FindInput(words[0])) != -1;
		for (int i = 0; isSound && i < OUTPUTS; i++)
			isSound = StringToFloatEx(words[i + 1], g_Weights[g_InputCount][i]) == strlen(words[i + 1]);
		g_InputCount++;
	}
	delete file;
	FormatEx(error, maxlen, "expected a column's name and three numbers, not \"%s\"", line);
	return isSound;
}

int FindInput(const char[] name)
{
	if (StrEqual(name, "bias"))
		return INPUT_BIAS;
	if (StrEqual(name, "derived_objective_angle"))
		return INPUT_ANGLE;
	if (StrEqual(name, "derived_objective_distance"))
		return INPUT_DISTANCE;
	return Navwise_SchemaFind(name);
}

public void Navwise_OnObservation(int client, const float[] observation, int width, const float[] derived)
{
	if (GetClientUserId(client) != g_UserId)
		return;
	g_HasControls = width == g_Width;
	float outputs[OUTPUTS];
	for (int i = 0; g_HasControls && i < g_InputCount; i++)
	{
		float value;
		switch (g_Inputs[i])
		{
			case INPUT_BIAS: value = 1.0;
			case INPUT_ANGLE: value = derived[NAVWISE_DERIVED_OBJECTIVE_ANGLE];
			case INPUT_DISTANCE: value = derived[NAVWISE_DERIVED_OBJECTIVE_DISTANCE];
			default: value = observation[g_Inputs[i]];
		}
		for (int j = 0; j < OUTPUTS; j++)
			outputs[j] += value * g_Weights[i][j];
	}
	g_Forward = outputs[0];
	g_Side = outputs[1];
	g_Yaw = observation[NAVWISE_COLUMN_SELF_ROTATION + 1] + outputs[2];
}

// The controls hold until the next observation.
public Action OnPlayerRunCmd(int client, int &buttons, int &impulse, float velocity[3], float angles[3])
{
	if (!g_HasControls || GetClientUserId(client) != g_UserId || !IsPlayerAlive(client))
		return Plugin_Continue;
	velocity[0] = g_Forward;
	velocity[1] = g_Side;
	angles[1] = g_Yaw;
	// A bot's view does not follow its command by itself.
	TeleportEntity(client, NULL_VECTOR, angles, NULL_VECTOR);
	return Plugin_Changed;
}
