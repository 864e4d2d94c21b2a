// Takes frames at a set rate, hands observations to other plugins, and records them with the
// commands that follow. It changes nothing in the game, so it runs in every mode.

#include "record_scores.sp"
#include "record_frame.sp"

#define RECORDING_CHECK_INTERVAL 1.0

static GlobalForward s_OnObservation;
static bool s_IsMapRunning;

// What the admin has asked for, which lasts across maps. A rate of 0.0 and no word on humans
// leave those to the settings.
static bool s_IsWanted;
static float s_WantedRate;
static bool s_WantsHumans;
static bool s_WantsOnlyBots;

static float s_Rate;
static bool s_TakesHumans;
static float s_NextFrame;
static float s_NextCheck;
static bool s_HasLoggedRefusal;

// The client is in the latest frame, and its next command is to be recorded with it.
bool g_AwaitsCommand[MAXPLAYERS + 1];

void Record_OnPluginStart()
{
	s_OnObservation = new GlobalForward("Navwise_OnObservation", ET_Ignore, Param_Cell, Param_Array, Param_Cell, Param_Array);
	RegAdminCmd("sm_navwise_record", Command_Record, ADMFLAG_RCON, "Records replays: start [rate] [humans|bots], or stop.");
	Scores_OnPluginStart();
}

void Record_OnMapStart()
{
	s_IsMapRunning = true;
	s_NextFrame = s_NextCheck = 0.0;
	s_HasLoggedRefusal = false;
	Scores_OnMapStart();
	Frame_ForgetEntities();
	ReadSettings();
	if (s_IsWanted)
		StartRecording();
}

void Record_OnMapEnd()
{
	s_IsMapRunning = false;
	if (s_IsWanted && IsLibraryUsable())
	{
		CheckRecording();
		Navwise_RecordingStop();
	}
}

void Record_OnRoundStart()
{
	Scores_OnRoundStart();
	Frame_ForgetEntities();
}

void Record_OnSettingsChanged()
{
	float oldRate = s_Rate;
	ReadSettings();
	// A replay's description states its rate.
	if (s_IsWanted && s_Rate != oldRate)
		StartRecording();
}

static void ReadSettings()
{
	// A new mesh takes the latest frame with it.
	ForgetAwaitedCommands();
	char value[32];
	Navwise_SettingsGet("frame_rate", value, sizeof(value));
	s_Rate = s_WantedRate > 0.0 ? s_WantedRate : StringToFloat(value);
	Navwise_SettingsGet("record_humans", value, sizeof(value));
	s_TakesHumans = s_WantsHumans || (!s_WantsOnlyBots && StrEqual(value, "on"));
}

// Whether frames are being taken.
bool Record_IsObserving()
{
	return s_IsMapRunning && (s_IsWanted || s_OnObservation.FunctionCount > 0);
}

// Has the next tick take a frame.
void Record_HurryFrame()
{
	s_NextFrame = 0.0;
}

void Record_OnFrame()
{
	if (s_IsWanted && IsDue(s_NextCheck, RECORDING_CHECK_INTERVAL))
		CheckRecording();
	if (!Record_IsObserving() || !IsFrameDue())
		return;

	ForgetAwaitedCommands();
	char error[256];
	if (!Frame_Observe(error, sizeof(error)))
	{
		if (!s_HasLoggedRefusal)
			LogError("A frame was left out, as any more like it on this map will be: %s", error);
		s_HasLoggedRefusal = true;
		return;
	}
	bool hasListeners = s_OnObservation.FunctionCount > 0;
	for (int client = 1; client <= MaxClients; client++)
	{
		if (!g_InFrame[client] || (g_FramePlayers[client].human && !s_TakesHumans))
			continue;
		g_AwaitsCommand[client] = s_IsWanted;
		// A listener may have kicked the client.
		if (hasListeners && IsClientInGame(client))
			Announce(client);
	}
}

// Only for a client whose command is awaited.
void Record_OnRunCommand(int client, int buttons, const float velocity[3], const float angles[3])
{
	g_AwaitsCommand[client] = false;
	// A client can send any bits, and must not be able to stop the plugin with a NaN.
	float sum = velocity[0] + velocity[1] + velocity[2] + angles[0] + angles[1] + angles[2];
	if (FloatAbs(sum) < 1.0e30)
		Navwise_RecordingAdd(client, velocity, angles, buttons);
}

void Record_OnPlayerSpawn(int client)
{
	// Each robot is new, though its slot is not.
	if (g_IsMvM && IsFakeClient(client) && GetClientTeam(client) == TEAM_ROBOTS)
		Scores_Forget(client);
}

void Record_OnPlayerDeath(int client, Event event)
{
	Scores_OnPlayerDeath(client, event);
}

void Record_OnClientDisconnect(int client)
{
	g_AwaitsCommand[client] = false;
	Scores_Forget(client);
}

void Record_ReportStatus(int client)
{
	char text[1000];
	DescribeRecording(text, sizeof(text));
	Report(client, "%s", text);
}

// Unlike IsDue() it keeps to the rate on average, when a frame is not a whole number of ticks.
static bool IsFrameDue()
{
	float now = GetGameTime();
	if (now + 0.002 < s_NextFrame)
		return false;
	s_NextFrame += 1.0 / s_Rate;
	if (s_NextFrame <= now)
		s_NextFrame = now + 1.0 / s_Rate;
	return true;
}

static void ForgetAwaitedCommands()
{
	for (int client = 1; client <= MaxClients; client++)
		g_AwaitsCommand[client] = false;
}

static void Announce(int client)
{
	static float observation[NAVWISE_MAX_OBSERVATION_WIDTH], derived[NAVWISE_DERIVED_WIDTH];
	int width = Navwise_ObservationGet(client, observation, sizeof(observation));
	Navwise_ObservationDerived(client, derived, sizeof(derived));
	Call_StartForward(s_OnObservation);
	Call_PushCell(client);
	Call_PushArray(observation, width);
	Call_PushCell(width);
	Call_PushArray(derived, sizeof(derived));
	Call_Finish();
}

static void StartRecording()
{
	char folder[PLATFORM_MAX_PATH], error[256];
	BuildPath(Path_SM, folder, sizeof(folder), "data/navwise/replays");
	float tickRate = 1.0 / GetTickInterval();
	if (!Navwise_RecordingStart(folder, tickRate, s_Rate < tickRate ? s_Rate : tickRate, error, sizeof(error)))
	{
		LogError("Recording cannot start: %s", error);
		Want(false);
	}
}

// A recording that has ended by itself has logged why. It must not start again with the next map.
static void CheckRecording()
{
	NavwiseRecording recording;
	Navwise_RecordingStatus(recording);
	if (recording.state != NAVWISE_RECORDING_RUNNING)
		Want(false);
}

static void Want(bool isWanted, float rate = 0.0, bool humans = false, bool onlyBots = false)
{
	s_IsWanted = isWanted;
	s_WantedRate = rate;
	s_WantsHumans = humans;
	s_WantsOnlyBots = onlyBots;
	Record_HurryFrame();
	if (s_IsMapRunning)
		ReadSettings();
}

static void DescribeRecording(char[] text, int maxlen)
{
	if (!s_IsMapRunning)
	{
		strcopy(text, maxlen, s_IsWanted ? "Recording: waits for a map on which Navwise runs." : "Recording: off.");
		return;
	}
	NavwiseRecording recording;
	char state[64] = "off", detail[512];
	Navwise_RecordingStatus(recording);
	Navwise_RecordingExplain(detail, sizeof(detail));
	switch (recording.state)
	{
		case NAVWISE_RECORDING_RUNNING:
			FormatEx(state, sizeof(state), "%s, %.1f frames a second", s_TakesHumans ? "bots and humans" : "bots", s_Rate);
		case NAVWISE_RECORDING_STOPPING:
			state = "stopping";
		case NAVWISE_RECORDING_QUOTA_REACHED:
			state = "stopped at the quota";
		case NAVWISE_RECORDING_FAILED:
			state = "failed";
	}
	FormatEx(text, maxlen, "Recording: %s. On this map %d frames written, %d dropped. %s", state, recording.written, recording.dropped, detail);
	TrimString(text);
}

// Reads what follows "start". False if it is not understood.
static bool WantFromArguments(int count)
{
	float rate;
	bool humans, onlyBots;
	for (int i = 2; i <= count; i++)
	{
		char word[32];
		GetCmdArg(i, word, sizeof(word));
		if (StrEqual(word, "humans", false))
			humans = true;
		else if (StrEqual(word, "bots", false))
			onlyBots = true;
		else if (StringToFloatEx(word, rate) != strlen(word) || !(0.1 <= rate <= 1000.0))
			return false;
	}
	Want(true, rate, humans, onlyBots);
	return true;
}

static Action Command_Record(int client, int count)
{
	char verb[16], text[1000];
	GetCmdArg(1, verb, sizeof(verb));
	if (StrEqual(verb, "start", false) && WantFromArguments(count))
	{
		LogAction(client, -1, "\"%L\" started recording replays", client);
		if (s_IsMapRunning)
			StartRecording();
	}
	else if (StrEqual(verb, "stop", false) && count == 1)
	{
		LogAction(client, -1, "\"%L\" stopped recording replays", client);
		Want(false);
		if (s_IsMapRunning)
			Navwise_RecordingStop();
	}
	else if (count > 0)
	{
		Reply(client, "Usage: sm_navwise_record start [0.1 to 1000 frames a second] [humans|bots], or sm_navwise_record stop");
		return Plugin_Handled;
	}
	DescribeRecording(text, sizeof(text));
	Reply(client, "%s", text);
	return Plugin_Handled;
}
