// Drives a bot with the linear model that train_bot.py has fitted. Put its weights into
// configs/navwise_model.txt, and type `sm_drive CLIENT_INDEX`; `sm_drive 0` lets it go.

#include <sourcemod>
#include <sdktools>
#include <navwise>

#pragma semicolon 1
#pragma newdecls required

#define MAX_INPUTS 256
// The outputs are the forward speed, the side speed, the turn, and then the two buttons.
#define OUTPUT_JUMP 3
#define OUTPUT_CROUCH 4
#define OUTPUTS 5
// An output above this presses its button.
#define PRESSED 0.25
// The rate at which frames arrive is measured over this many.
#define TIMED_FRAMES 20

// Inputs that are no columns of the observation.
#define INPUT_BIAS -2
#define INPUT_ANGLE -3
#define INPUT_DISTANCE -4

int g_Inputs[MAX_INPUTS];
float g_Weights[MAX_INPUTS][OUTPUTS];
int g_InputCount;
// The width that the inputs' indices hold for.
int g_Width;
// What the model was trained with; 0 if its file does not say.
int g_Schema;
float g_FrameRate;

int g_UserId;
bool g_HasControls;
float g_Forward, g_Side, g_Yaw;
int g_Buttons;
int g_Frames;
float g_TimedSince;

public void OnPluginStart()
{
	RegAdminCmd("sm_drive", Command_Drive, ADMFLAG_CHEATS, "Lets the model drive a bot, by client index.");
}

public void OnMapEnd()
{
	LetGo();
}

void LetGo()
{
	g_UserId = g_Frames = 0;
	g_HasControls = false;
}

Action Command_Drive(int admin, int args)
{
	char text[256];
	GetCmdArg(1, text, sizeof(text));
	int client = StringToInt(text);
	LetGo();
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

bool ReadModel(char[] error, int maxlen)
{
	char path[PLATFORM_MAX_PATH], line[512];
	BuildPath(Path_SM, path, sizeof(path), "configs/navwise_model.txt");
	File file = OpenFile(path, "r");
	if (!file)
	{
		strcopy(error, maxlen, "it cannot be opened");
		return false;
	}
	g_InputCount = g_Schema = 0;
	g_FrameRate = 0.0;
	bool isSound = true;
	while (isSound && file.ReadLine(line, sizeof(line)))
	{
		// Some editors begin a file with a byte order mark.
		ReplaceString(line, sizeof(line), "\xEF\xBB\xBF", "");
		isSound = !TrimString(line) || ReadModelLine(line);
	}
	delete file;
	// Under another schema the columns' names are unknown too, so the mismatch is the better message.
	if (!FitsSettings(error, maxlen))
		return false;
	FormatEx(error, maxlen, "expected a column's name and three or five numbers, not \"%s\"", line);
	return isSound && g_InputCount > 0;
}

// A line is "schema VERSION", "frame_rate RATE", or an input's name with its weights. The first two
// are optional, and so are the weights for the buttons.
bool ReadModelLine(const char[] line)
{
	char words[OUTPUTS + 2][64];
	int count = ExplodeString(line, " ", words, sizeof(words), sizeof(words[])) - 1;
	if (StrEqual(words[0], "schema"))
		return count == 1 && (g_Schema = StringToInt(words[1])) > 0;
	if (StrEqual(words[0], "frame_rate"))
		return count == 1 && (g_FrameRate = StringToFloat(words[1])) > 0.0;
	if ((count != OUTPUT_JUMP && count != OUTPUTS) || g_InputCount == MAX_INPUTS)
		return false;
	for (int i = 0; i < OUTPUTS; i++)
	{
		float weight = 0.0;
		if (i < count && StringToFloatEx(words[i + 1], weight) != strlen(words[i + 1]))
			return false;
		g_Weights[g_InputCount][i] = weight;
	}
	g_Inputs[g_InputCount] = FindInput(words[0]);
	return g_Inputs[g_InputCount++] != -1;
}

bool FitsSettings(char[] error, int maxlen)
{
	NavwiseSchema schema;
	Navwise_SchemaGet(schema);
	g_Width = schema.width;
	char rate[32];
	Navwise_SettingsGet("frame_rate", rate, sizeof(rate));
	if (schema.scaled)
		strcopy(error, maxlen, "it needs scale_observations off");
	else if (g_Schema && g_Schema != schema.version)
		FormatEx(error, maxlen, "it needs observation_schema %d, and the server has %d", g_Schema, schema.version);
	else if (g_FrameRate > 0.0 && FloatAbs(StringToFloat(rate) / g_FrameRate - 1.0) > 0.001)
		FormatEx(error, maxlen, "it needs frame_rate %.2f, and the server has %s", g_FrameRate, rate);
	else
		return true;
	return false;
}

// The settings may change while the model drives, and sm_navwise_record can ask for a rate of its own.
bool StillFits(int width, char[] error, int maxlen)
{
	int oldWidth = g_Width;
	if (!FitsSettings(error, maxlen))
		return false;
	if (width != oldWidth)
	{
		strcopy(error, maxlen, "the observation's columns have moved");
		return false;
	}
	if (g_Frames++ % TIMED_FRAMES != 0)
		return true;
	float seconds = GetGameTime() - g_TimedSince;
	g_TimedSince = GetGameTime();
	if (g_Frames == 1 || g_FrameRate == 0.0 || FloatAbs(seconds * g_FrameRate / float(TIMED_FRAMES) - 1.0) < 0.2)
		return true;
	FormatEx(error, maxlen, "it needs %.2f frames a second, and %d took %.2f seconds", g_FrameRate, TIMED_FRAMES, seconds);
	return false;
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
	static char error[256];
	if (!StillFits(width, error, sizeof(error)))
	{
		LogError("The model has stopped driving: %s.", error);
		LetGo();
		return;
	}
	g_HasControls = true;
	float outputs[OUTPUTS];
	for (int i = 0; i < g_InputCount; i++)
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
	g_Buttons = (outputs[OUTPUT_JUMP] > PRESSED ? IN_JUMP : 0) | (outputs[OUTPUT_CROUCH] > PRESSED ? IN_DUCK : 0);
}

// The controls hold until the next observation.
public Action OnPlayerRunCmd(int client, int &buttons, int &impulse, float velocity[3], float angles[3])
{
	if (!g_HasControls || GetClientUserId(client) != g_UserId || !IsPlayerAlive(client))
		return Plugin_Continue;
	velocity[0] = g_Forward;
	velocity[1] = g_Side;
	angles[1] = g_Yaw;
	buttons |= g_Buttons;
	// A bot's view does not follow its command by itself.
	TeleportEntity(client, NULL_VECTOR, angles, NULL_VECTOR);
	return Plugin_Changed;
}
