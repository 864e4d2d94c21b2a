// sm_navwise_selftest: compares what Navwise believes with what the game's scripts answer.
// It also runs by itself, silently, until the checks that Navwise's actions depend on have passed on the map's mesh.
// With players on the server it takes a batch of areas in each frame.

#define SHOWN_DIFFERENCES 3
#define MAX_LINE 192

static const int BATCH = 50;
// How soon an automatic test tries again when the game has not worked its distances out yet.
static const float RETRY_INTERVAL = 2.0;
static const int MAX_WAIT_FRAMES = 600;
// For each check, in the file.
static const int WRITTEN_DIFFERENCES = 200;
// The game adds its distances up in single precision.
static const float DISTANCE_TOLERANCE = 1.0;

enum Check
{
	Check_Mesh,
	Check_Distances,
	Check_SpawnRooms,
	Check_Blocked,
	Check_Places,
	CHECK_COUNT
};

static const char CHECK_NAMES[CHECK_COUNT][] = { "Mesh", "Stock distances", "Spawn rooms", "Blocked areas", "Hatch, nests and bombs" };

static int s_Compared[CHECK_COUNT];
static int s_Differences[CHECK_COUNT];
static char s_Shown[CHECK_COUNT][SHOWN_DIFFERENCES][MAX_LINE];

// The first area of the next batch; or -1 while no test runs.
static int s_Next = -1;
static int s_WaitedFrames;
static bool s_IsAutomatic;
// An automatic test has found differences, and is not repeated until the next round or wave.
static bool s_HasFailed;
static float s_NextTry;
// What an automatic test has found wrong; or empty.
static char s_Problem[512];
// The user id of the admin who asked; or 0 for the server's console.
static int s_Asker;
// Until an MvM round has started, the game has worked out neither distances nor spawn rooms.
static bool s_HasGameComputed;
static bool s_HasStockDistances;
static File s_File;
static char s_Path[PLATFORM_MAX_PATH];
static char s_Verdict[MAX_LINE];

void SelfTest_OnPluginStart()
{
	RegAdminCmd("sm_navwise_selftest", Command_SelfTest, ADMFLAG_CONFIG, "Compares Navwise's mesh, distances and blocked areas with the game's");
}

void SelfTest_OnFrame()
{
	if (s_Next == -1 && !ArePassed() && IsAutomaticTestDue())
	{
		Begin(0, true);
		if (!IsAnyonePlaying())
			RunToEnd();
	}
	if (s_Next != -1)
		Step();
}

static bool ArePassed()
{
	return g_AreDistancesChecked && g_AreSpawnRoomsChecked;
}

static bool IsAutomaticTestDue()
{
	return g_IsMvM && g_Mode != Mode_Off && !g_IsMeshWrong && !s_HasFailed && Blocked_IsFromScripts() && IsDue(s_NextTry, RETRY_INTERVAL);
}

// The game works its distances and spawn rooms out again in each round.
void SelfTest_Recheck()
{
	s_HasFailed = false;
	s_NextTry = 0.0;
}

static void RunToEnd()
{
	Terrain_Finish();
	while (s_Next != -1)
		Step();
}

// The map has ended, the mesh was replaced or the plugin has stopped. It needs nothing of the library.
void SelfTest_Abort()
{
	if (s_Next != -1 && !s_IsAutomatic)
		Finish("The self-test was interrupted. Run it again.");
	s_Next = -1;
	s_Verdict[0] = s_Problem[0] = '\0';
	g_AreDistancesChecked = g_AreSpawnRoomsChecked = false;
	SelfTest_Recheck();
}

void SelfTest_ReportStatus(int client)
{
	if (s_Verdict[0])
		Report(client, "%s", s_Verdict);
	if (!g_IsMvM || !g_HasMesh || g_IsMeshWrong || g_Mode == Mode_Off)
		return;
	if (ArePassed())
		Report(client, "Checked against the game: the mesh%s and the spawn rooms.", s_HasStockDistances ? ", its distances" : "");
	else if (s_Problem[0])
		Report(client, "Problem: %s", s_Problem);
	else if (!Blocked_IsFromScripts())
		Report(client, "Problem: the game's scripts do not answer, so nothing can be checked, and Navwise only watches.");
	else
		Report(client, "Not checked against the game yet, so Navwise only watches. The check runs when a round has started.");
}

static Action Command_SelfTest(int client, int argumentCount)
{
	CatchUp();
	if (!RequireMesh(client))
		return Plugin_Handled;
	if (s_Next != -1 && !s_IsAutomatic)
	{
		Reply(client, "The self-test is already running.");
		return Plugin_Handled;
	}
	Begin(client, false);
	// An empty server may run no frames, and nobody there minds a long one.
	if (IsAnyonePlaying())
		Reply(client, "The self-test has begun. Its result goes to your console and to %s.", s_Path);
	else
		RunToEnd();
	return Plugin_Handled;
}

static bool IsAnyonePlaying()
{
	for (int client = 1; client <= MaxClients; client++)
	{
		if (IsClientInGame(client) && !IsFakeClient(client))
			return true;
	}
	return false;
}

static void Begin(int client, bool isAutomatic)
{
	s_IsAutomatic = isAutomatic;
	s_Asker = client ? GetClientUserId(client) : 0;
	s_Next = s_WaitedFrames = 0;
	for (Check check; check < CHECK_COUNT; check++)
		s_Compared[check] = s_Differences[check] = 0;
	if (isAutomatic)
		return;

	BuildPath(Path_SM, s_Path, sizeof(s_Path), "logs/navwise_selftest.txt");
	s_File = OpenFile(s_Path, "w");
	if (!s_File)
		return;
	char version[32], date[32], text[256];
	Navwise_Version(version, sizeof(version));
	FormatTime(date, sizeof(date), "%Y-%m-%d %H:%M:%S");
	s_File.WriteLine("Navwise %s self-test, %s", version, date);
	ConVar sourceMod = FindConVar("sourcemod_version");
	if (sourceMod)
	{
		sourceMod.GetString(version, sizeof(version));
		s_File.WriteLine("SourceMod %s", version);
	}
	s_File.WriteLine("Map %s, mission %s, mode %s", g_MapName, g_MissionName[0] ? g_MissionName : "none", g_ModeNames[g_Mode]);
	Status_DescribeMesh(text, sizeof(text));
	s_File.WriteLine("%s", text);
	Status_DescribeSettings(text, sizeof(text));
	s_File.WriteLine("%s", text);
}

static void Step()
{
	// Blocked areas and spawn rooms that are still being read would differ for no good reason.
	if (s_Next == 0 && Terrain_IsBusy() && s_WaitedFrames++ < MAX_WAIT_FRAMES)
		return;
	s_HasStockDistances = Metric_HasStockDistances();
	bool isAnswered = s_Next > 0 || AskWhetherComputed();
	if (s_IsAutomatic && isAnswered && !s_HasGameComputed)
	{
		s_Next = -1;
		return;
	}
	isAnswered = isAnswered && Script_Ask("AskAreas(%d, %d)", s_Next, BATCH);
	if (isAnswered)
	{
		int total = Script_Read();
		while (Script_HasMore())
			CompareArea();
		s_Next += BATCH;
		if (s_Next < total)
			return;
		CompareMeshes(total);
		if (s_HasGameComputed)
			TakeResult();
		isAnswered = s_IsAutomatic || ComparePlaces();
	}
	s_HasFailed = s_IsAutomatic && !ArePassed();
	if (s_IsAutomatic)
		s_Next = -1;
	else if (isAnswered)
		Conclude();
	else
		Finish("The self-test could not run: the game's scripts do not answer. It needs TF2 with VScript enabled.");
}

// The blocked areas and the nests' areas are taken from the game itself, so no action waits for their checks.
static void TakeResult()
{
	bool isSameMesh = !s_Differences[Check_Mesh];
	g_AreDistancesChecked = isSameMesh && !s_Differences[Check_Distances];
	g_AreSpawnRoomsChecked = isSameMesh && !s_Differences[Check_SpawnRooms];
	Masking_Hurry();
	bool wasKnown = s_Problem[0] != '\0';
	s_Problem[0] = '\0';
	if (ArePassed())
		return;
	Check first = !isSameMesh ? Check_Mesh : !g_AreDistancesChecked ? Check_Distances : Check_SpawnRooms;
	FormatEx(s_Problem, sizeof(s_Problem), "The check \"%s\" failed (%s), so Navwise %s until it passes. sm_navwise_selftest lists the differences.",
		CHECK_NAMES[first], s_Shown[first][0],
		g_AreSpawnRoomsChecked ? "leaves the nests to the game" : g_AreDistancesChecked ? "moves no robot" : "only watches");
	if (s_IsAutomatic && !wasKnown)
		LogError("%s", s_Problem);
}

// Every distance is 0 at first. Later only the hatch's is.
static bool AskWhetherComputed()
{
	if (!Script_Ask("AskAreas(0, 2)"))
		return false;
	s_HasGameComputed = false;
	Script_Read();
	for (int i = 0; Script_HasMore(); i++)
	{
		if (Script_Read() != 0 && i % 3 == 2)
			s_HasGameComputed = true;
	}
	return true;
}

static void CompareArea()
{
	int area = Script_Read();
	int bits = Script_Read();
	float theirs = float(Script_Read()) / 10.0;
	s_Compared[Check_Mesh]++;
	if (!Navwise_AreaExists(area))
	{
		NoteDifference(Check_Mesh, "the game's area %d is not in Navwise's mesh", area);
		return;
	}
	NavwiseArea info;
	Navwise_AreaInfo(area, info);
	int blocked = info.blocked && Navwise_AreaIsBlockedFor(area, TEAM_RED) ? AREA_BLOCKED_RED : 0;
	blocked |= info.blocked && Navwise_AreaIsBlockedFor(area, TEAM_ROBOTS) ? AREA_BLOCKED_ROBOTS : 0;
	CompareTeams(Check_Blocked, area, info.center, blocked, bits & (AREA_BLOCKED_RED | AREA_BLOCKED_ROBOTS));
	if (!s_HasGameComputed)
		return;
	CompareTeams(Check_SpawnRooms, area, info.center, info.spawn_room_teams >> TEAM_RED, bits / AREA_SPAWN_RED);
	if (!s_HasStockDistances)
		return;

	float ours;
	if (!Navwise_AreaDistance(area, ours, NAVWISE_METRIC_STOCK))
		ours = -1.0;
	s_Compared[Check_Distances]++;
	if ((ours < 0.0) != (theirs < 0.0) || FloatAbs(ours - theirs) > DISTANCE_TOLERANCE)
	{
		NoteDifference(Check_Distances, "area %d: ours %.1f, the game's %.1f; setpos %.0f %.0f %.0f",
			area, ours, theirs, info.center[0], info.center[1], info.center[2]);
	}
}

// In both sets of teams, 1 is RED and 2 is BLU.
static void CompareTeams(Check check, int area, const float center[3], int ours, int theirs)
{
	static const char teams[][] = { "no team", "RED", "BLU", "both teams" };
	s_Compared[check]++;
	if (ours != theirs)
	{
		NoteDifference(check, "area %d: ours for %s, the game's for %s; setpos %.0f %.0f %.0f",
			area, teams[ours & 3], teams[theirs & 3], center[0], center[1], center[2]);
	}
}

static void CompareMeshes(int gameAreas)
{
	NavwiseMeshInfo mesh;
	Navwise_MeshInfo(mesh);
	if (g_IsMeshWrong)
		NoteDifference(Check_Mesh, "%s", g_MeshDifference);
	else if (mesh.areas != gameAreas)
		NoteDifference(Check_Mesh, "ours has %d areas and the game's has %d", mesh.areas, gameAreas);
}

static bool ComparePlaces()
{
	float position[3];
	int area;
	if (Navwise_HatchGet(position, area) && !ComparePlace("the hatch", position, area, true))
		return false;

	for (int nest = 0; nest < g_NestCount; nest++)
	{
		char name[96];
		Nests_Describe(nest, name, sizeof(name));
		area = g_Nests[nest].isRefused ? 0 : Navwise_AreaNearest(g_Nests[nest].origin);
		if (!ComparePlace(name, g_Nests[nest].origin, area, false))
			return false;
	}
	for (int bomb = -1; (bomb = FindEntityByClassname(bomb, "item_teamflag")) != -1;)
	{
		Bombs_GetPosition(bomb, position);
		if (!ComparePlace("a bomb", position, Navwise_AreaNearest(position), false))
			return false;
	}
	return true;
}

static bool ComparePlace(const char[] name, const float position[3], int ours, bool isHatch)
{
	int theirs;
	if (!Script_AskNearestArea(position, isHatch, theirs))
		return false;
	s_Compared[Check_Places]++;
	if (ours != theirs)
	{
		NoteDifference(Check_Places, "%s: our area %d, the game's %d; setpos %.0f %.0f %.0f",
			name, ours, theirs, position[0], position[1], position[2]);
	}
	return true;
}

static void NoteDifference(Check check, const char[] format, any ...)
{
	int index = s_Differences[check]++;
	if (index >= WRITTEN_DIFFERENCES)
		return;
	char line[MAX_LINE];
	VFormat(line, sizeof(line), format, 3);
	if (index < SHOWN_DIFFERENCES)
		s_Shown[check][index] = line;
	if (s_File)
		s_File.WriteLine("Difference in %s: %s", CHECK_NAMES[check], line);
}

static void Conclude()
{
	int total;
	for (Check check; check < CHECK_COUNT; check++)
	{
		int differences = s_Differences[check];
		total += differences;
		if (!s_HasGameComputed && (check == Check_Distances || check == Check_SpawnRooms))
			Say("%s: not compared, since the game works them out when a Mann vs. Machine round starts.", CHECK_NAMES[check]);
		else if (!s_HasStockDistances && check == Check_Distances)
			Say("%s: not compared, since the mesh is too complex for Navwise to work them out.", CHECK_NAMES[check]);
		else if (!differences)
			Say("%s: pass (%d compared).", CHECK_NAMES[check], s_Compared[check]);
		else
			Say("%s: FAIL (%d compared, %d different).", CHECK_NAMES[check], s_Compared[check], differences);
		for (int i = 0; i < differences && i < SHOWN_DIFFERENCES; i++)
			Report(GetClientOfUserId(s_Asker), "  %s", s_Shown[check][i]);
	}
	if (total)
		Finish("The self-test found differences.");
	else if (!s_HasGameComputed)
		Finish("The self-test passed in part: distances and spawn rooms were not compared.");
	else
		Finish(s_HasStockDistances ? "The self-test passed." : "The self-test passed in part: distances were not compared.");
}

// An admin who has left gives client 0, which is the server's console.
static void Say(const char[] format, any ...)
{
	char line[MAX_LINE];
	VFormat(line, sizeof(line), format, 2);
	Report(GetClientOfUserId(s_Asker), "%s", line);
	if (s_File)
		s_File.WriteLine("%s", line);
}

static void Finish(const char[] verdict)
{
	s_Next = -1;
	strcopy(s_Verdict, sizeof(s_Verdict), verdict);
	Say("%s", verdict);
	Report(GetClientOfUserId(s_Asker), s_File ? "The report is in %s." : "The report could not be written to %s.", s_Path);
	delete s_File;
	if (g_Mode == Mode_Off)
		Script_Release();
}
