// Keeps the library's settings in step with the file, the mission and the game's cvars.

static const float CHECK_INTERVAL = 1.0;
static const char RANGE_KEYS[][] = { "forward_range", "backward_range", "min_distance" };

char g_ModeNames[][] = { "off", "observe", "on" };

// Why the file was last refused; or empty.
char g_SettingsProblem[512];

// What sm_navwise_mode has set, which outlasts the map and its world; or empty.
static char s_ChosenMode[16];
// Whether any settings file has been accepted since the plugin was loaded.
static bool s_HasAcceptedFile;
// A file was refused before any was accepted. It may have asked for `observe` or `off`, so the game is left alone.
static bool s_LacksSettings;
static float s_NextCheck;
static bool s_HasChanged;

void Settings_OnPluginStart()
{
	RegAdminCmd("sm_navwise_mode", Command_Mode, ADMFLAG_CONFIG, "sm_navwise_mode on|observe|off|auto: overrides the mode of configs/navwise.cfg");
}

void Settings_OnMapStart()
{
	char path[PLATFORM_MAX_PATH];
	if (GetMissionPath(path))
		TakeMission(path);
	Navwise_SettingsSelect(g_MapName, g_MissionName);
	GiveRanges();
	GiveMode();
	Settings_Reload();
}

void Settings_OnMapEnd()
{
	g_MissionName[0] = '\0';
	Mission_Forget();
	Cvars_ForgetMission();
}

void Settings_Recheck()
{
	s_NextCheck = 0.0;
}

void Settings_Reload()
{
	char path[PLATFORM_MAX_PATH], error[400];
	BuildPath(Path_SM, path, sizeof(path), "configs/navwise.cfg");
	bool isRead = ReadSettingsFile(path);
	if (!isRead)
		FormatEx(error, sizeof(error), "%s cannot be read", path);

	bool isAccepted = isRead && Navwise_SettingsLoad(path, error, sizeof(error));
	s_HasAcceptedFile |= isAccepted;
	if (s_LacksSettings == s_HasAcceptedFile)
	{
		s_LacksSettings = !s_HasAcceptedFile;
		GiveMode();
	}

	g_SettingsProblem[0] = '\0';
	if (!isAccepted)
	{
		FormatEx(g_SettingsProblem, sizeof(g_SettingsProblem), "%s (%s)", error, s_LacksSettings
			? "no settings file has been accepted yet, so the mode is observe until one is" : "the previous settings stay");
		LogError("%s", g_SettingsProblem);
	}
	s_HasChanged = true;
	Apply(true);
}

// Makes the settings the pending file. No file is the same as one that sets nothing.
static bool ReadSettingsFile(const char[] path)
{
	if (!FileExists(path))
	{
		static const char nothing[] = "defaults {}";
		Navwise_FileBegin();
		Navwise_FileAppend(nothing, strlen(nothing));
		return true;
	}
	File file = OpenFile(path, "rb");
	bool isRead = file && Navwise_FileRead(file);
	delete file;
	return isRead;
}

// Returns whether the settings in force may have changed since the last frame.
bool Settings_OnFrame()
{
	if (IsDue(s_NextCheck, CHECK_INTERVAL) || Cvars_HaveNews())
	{
		Settings_FollowMission();
		if (Cvars_EndFrame())
			GiveRanges();
		// Another plugin may have set something too.
		Apply(false);
	}
	bool hasChanged = s_HasChanged;
	s_HasChanged = false;
	return hasChanged;
}

void Settings_FollowMission()
{
	char path[PLATFORM_MAX_PATH], mission[PLATFORM_MAX_PATH];
	if (!GetMissionPath(path))
		return;
	Navwise_BareName(path, mission, sizeof(mission));
	if (StrEqual(mission, g_MissionName))
		return;
	TakeMission(path);
	Cvars_TakeInput(Writer_Mission);
	Cvars_ForgetMission();
	Navwise_SettingsSelect(g_MapName, g_MissionName);
	s_HasChanged = true;
}

static void TakeMission(const char[] path)
{
	Navwise_BareName(path, g_MissionName, sizeof(g_MissionName));
	Mission_Read(path);
}

// Scripts overwrite the property with a name to display, so this is false for anything but a .pop file's name.
static bool GetMissionPath(char path[PLATFORM_MAX_PATH])
{
	int resource = g_IsMvM ? FindEntityByClassname(-1, "tf_objective_resource") : -1;
	int length = resource == -1 ? 0 : GetEntPropString(resource, Prop_Send, "m_iszMvMPopfileName", path, sizeof(path));
	return length > 4 && StrEqual(path[length - 4], ".pop", false);
}

static void GiveRanges()
{
	s_HasChanged = true;
	for (Range range; range < RANGE_COUNT; range++)
	{
		char text[64], error[256];
		float value;
		Navwise_SettingsUnset(RANGE_KEYS[range]);
		if (!Cvars_GetInput(range, value))
			continue;
		FloatToString(value, text, sizeof(text));
		if (!Navwise_SettingsSet(RANGE_KEYS[range], text, error, sizeof(error)))
			LogError("The game's cvar is ignored: %s", error);
	}
}

static void GiveMode()
{
	if (s_ChosenMode[0])
		Navwise_SettingsSet("mode", s_ChosenMode);
	else if (s_LacksSettings)
		Navwise_SettingsSet("mode", "observe");
	else
		Navwise_SettingsUnset("mode");
}

// Acts on `mode` and `nav_file`, which the plugin applies itself.
static void Apply(bool retryMesh)
{
	char text[PLATFORM_MAX_PATH];
	Navwise_SettingsGet("mode", text, sizeof(text));
	Mode mode = StrEqual(text, "on") ? Mode_On : StrEqual(text, "observe") ? Mode_Observe : Mode_Off;
	if (mode != g_Mode)
	{
		g_Mode = mode;
		s_HasChanged = true;
		Masking_Release();
		if (mode == Mode_Off)
			Script_Release();
	}
	Navwise_SettingsGet("nav_file", text, sizeof(text));
	if (Mesh_Select(text[0] ? text : g_MissionMesh, retryMesh))
		s_HasChanged = true;
}

static Action Command_Mode(int client, int argumentCount)
{
	char word[sizeof(s_ChosenMode)], error[256];
	GetCmdArg(1, word, sizeof(word));
	if (!IsLibraryUsable() || !g_MapName[0])
	{
		Reply(client, "Navwise is not running. sm_navwise_status says why.");
		return Plugin_Handled;
	}
	bool isAuto = StrEqual(word, "auto", false);
	if (argumentCount && !isAuto && !Navwise_SettingsSet("mode", word, error, sizeof(error)))
	{
		Reply(client, "%s, auto", error);
		return Plugin_Handled;
	}
	if (argumentCount)
	{
		strcopy(s_ChosenMode, sizeof(s_ChosenMode), isAuto ? "" : word);
		GiveMode();
		Apply(false);
		LogAction(client, -1, "\"%L\" set Navwise's mode to %s", client, word);
	}
	bool isOverruled = s_ChosenMode[0] && !StrEqual(s_ChosenMode, g_ModeNames[g_Mode], false);
	Reply(client, "The mode is %s%s.", g_ModeNames[g_Mode], isOverruled ? ", since this mission's section in navwise.cfg says so" : "");
	return Plugin_Handled;
}
