// Keeps the library's blocked areas equal to the game's.
//
// The event nav_blocked tells that something has changed, but not what is true: it names no team,
// reports areas that cannot be blocked, and misses point captures. So each change starts a pass that
// asks the game about every area, a batch in each frame. The events stand in where scripts do not answer.

// The game works its blocked areas out again 2 s after certain events.
static const float RECOMPUTE_DELAY = 2.5;
// A batch that gets no answer may have been cut off, so it is halved until it is this small.
static const int MIN_BATCH = 25;

// The areas that the events call blocked. They are kept all the time, since events come before the
// mesh is loaded, and scripts may stop answering.
static ArrayList s_FromEvents;
// The id and bits of each blocked area that the pass has found so far.
static ArrayList s_FromPass;

static bool s_HasChanged;
// When to ask although no event has come; or 0.0.
static float s_AskAt;
// The first area of the pass's next batch; or -1 between passes.
static int s_Next = -1;
static int s_BatchSize = MAX_BATCH;
// Scripts have failed in this round. Asking again would only fill the console with their errors.
static bool s_AreScriptsSilent;

// What the library was last given.
static bool s_IsFromScripts;
static int s_Count;

void Blocked_OnPluginStart()
{
	s_FromEvents = new ArrayList();
	s_FromPass = new ArrayList(2);
	HookEventEx("nav_blocked", OnNavBlocked);

	// sigsegv-mvm may load another mesh when a mission is read.
	static const char causes[][] =
	{
		"teamplay_round_start", "teamplay_setup_finished", "teamplay_point_captured", "teamplay_point_unlocked",
		"mvm_reset_stats", "mvm_wave_failed", "mvm_begin_wave"
	};
	for (int i = 0; i < sizeof(causes); i++)
		HookEventEx(causes[i], OnPossibleChange, EventHookMode_PostNoCopy);
}

// Each recompute of the game's unblocks every area and then blocks most again, so this only takes notes.
static void OnNavBlocked(Event event, const char[] name, bool dontBroadcast)
{
	int area = event.GetInt("area");
	int at = s_FromEvents.FindValue(area);
	if (at != -1)
		s_FromEvents.Erase(at);
	if (event.GetBool("blocked"))
		s_FromEvents.Push(area);
	s_HasChanged = true;
}

static void OnPossibleChange(Event event, const char[] name, bool dontBroadcast)
{
	if (StrEqual(name, "teamplay_round_start"))
		StartAfresh();
	s_HasChanged = true;
	s_AskAt = GetGameTime() + RECOMPUTE_DELAY;
}

// The game has another mesh, or none.
void Blocked_Forget()
{
	s_FromEvents.Clear();
	s_AskAt = 0.0;
}

void Blocked_OnMeshLoaded()
{
	StartAfresh();
	s_HasChanged = true;
}

static void StartAfresh()
{
	s_Next = -1;
	s_BatchSize = MAX_BATCH;
	s_AreScriptsSilent = false;
	Script_Release();
}

// Takes the next batch, if there is work. Returns whether more is left.
bool Blocked_Step()
{
	if (s_AskAt != 0.0 && GetGameTime() >= s_AskAt)
	{
		s_AskAt = 0.0;
		s_HasChanged = true;
	}
	// The mode `off` runs no script. What was read stays until the next change.
	if (s_AreScriptsSilent || g_Mode == Mode_Off)
	{
		if (s_HasChanged || s_Next != -1)
			ApplyEvents();
		return false;
	}
	// A change during a pass waits for its end, or a map that changes all the time would never be read.
	if (s_Next == -1)
	{
		if (!s_HasChanged && s_IsFromScripts)
			return false;
		s_HasChanged = false;
		s_Next = 0;
	}
	if (!ReadBatch())
	{
		Script_Release();
		s_Next = 0;
		s_AreScriptsSilent = s_BatchSize <= MIN_BATCH;
		s_BatchSize /= 2;
	}
	return s_Next != -1;
}

static bool ReadBatch()
{
	if (!Script_Ask("AskBlocked(%d, %d)", s_Next, s_BatchSize))
		return false;
	if (s_Next == 0)
	{
		s_FromPass.Clear();
		MeshCheck_Begin();
	}
	int total = Script_Read();
	MeshCheck_ReadBatch();
	while (Script_HasMore())
	{
		int entry[2];
		entry[0] = Script_Read();
		entry[1] = Script_Read();
		s_FromPass.PushArray(entry);
	}
	s_Next += s_BatchSize;
	if (s_Next >= total)
	{
		MeshCheck_End(total);
		Apply(s_FromPass, true);
	}
	return true;
}

static void ApplyEvents()
{
	s_HasChanged = false;
	Apply(s_FromEvents, false);
}

static void Apply(ArrayList areas, bool isFromScripts)
{
	s_Next = -1;
	s_IsFromScripts = isFromScripts;
	s_Count = 0;
	Navwise_WorldClearBlocked();
	for (int i = areas.Length - 1; i >= 0; i--)
	{
		int entry[2] = { 0, AREA_BLOCKED_RED | AREA_BLOCKED_ROBOTS };
		areas.GetArray(i, entry, isFromScripts ? 2 : 1);
		if (!Navwise_AreaExists(entry[0]))
			continue;
		if (entry[1] & AREA_BLOCKED_RED)
			Navwise_AreaSetBlockedFor(entry[0], TEAM_RED, true);
		if (entry[1] & AREA_BLOCKED_ROBOTS)
		{
			Navwise_AreaSetBlockedFor(entry[0], TEAM_ROBOTS, true);
			s_Count++;
		}
	}
	NestCheck_OnBlockedChanged();
	Masking_Hurry();
}

// The areas that are blocked for robots.
int Blocked_Count()
{
	return s_Count;
}

// Whether the game answered the last time that it was asked.
bool Blocked_IsFromScripts()
{
	return s_IsFromScripts;
}
