// Asks the library for a plan, and applies it to the nests' owners and the game's cvars.

static const float STEP_INTERVAL = 0.1;
// In the mode `off` the nests are read only for other plugins' natives, which can do with less.
static const float IDLE_STEP_INTERVAL = 0.5;

// How much of the game a step reads before it asks for a plan.
enum Reading
{
	Reading_Bombs,
	// For a step inside a game event: see Nests_Read.
	Reading_AllButBlockers,
	Reading_All
};

// The last plan, and the number of engineer bots that had no nest then.
NavwisePlan g_Plan;
int g_WaitingCount;

// Between waves the game has its cvars back. That is when it reads missions, and sigsegv-mvm
// would otherwise save our values as the ones to restore.
bool g_IsResting;

// Why the game chooses the nests for the rest of the map; or empty.
char g_MaskingProblem[256];

static GlobalForward s_OnNestOffered;
static GlobalForward s_OnNestTaken;
// A reference to the nest that other plugins have agreed to.
static int s_Announced = INVALID_ENT_REFERENCE;
// The NavwiseBuildings of each nest, at the last reading.
static any s_Buildings[MAX_EDICTS * sizeof(NavwiseBuildings)];
// The nests whose owner is checked in every frame. The game cannot change a masked nest's.
static int s_Watched[MAX_EDICTS];
static int s_WatchedCount;
static bool s_IsMasking;
static bool s_IsStepping;
static float s_NextStep;
static float s_NextIdleStep;

void Masking_OnPluginStart()
{
	s_OnNestOffered = new GlobalForward("Navwise_OnNestOffered", ET_Hook, Param_CellByRef);
	s_OnNestTaken = new GlobalForward("Navwise_OnNestTaken", ET_Ignore, Param_Cell, Param_Cell);
}

// A copy of the plugin that was killed could not remove its masks or restore the cvars. This does not call the library.
void Masking_ClearLeftovers()
{
	static bool isDone;
	if (isDone)
		return;
	isDone = true;
	s_IsMasking = true;
	Masking_Release();
}

void Masking_OnMapStart()
{
	Nests_OnMapStart();
	g_Plan.offer = -1;
	g_Plan.evicts = false;
	g_MaskingProblem[0] = '\0';
	s_WatchedCount = 0;
	s_IsStepping = false;
	Masking_Hurry();

	// The plugin may have been loaded in the middle of a wave.
	g_IsResting = !Wave_IsRunning();
	for (int client = 1; client <= MaxClients; client++)
	{
		if (IsLivingClient(client) && IsRobot(client))
			g_IsResting = false;
	}
}

// Takes the next step in the next frame.
void Masking_Hurry()
{
	s_NextStep = s_NextIdleStep = 0.0;
}

void Masking_Rest()
{
	g_IsResting = true;
	Masking_Release();
}

// A wave has begun, and the finder may be called within this frame.
void Masking_Wake()
{
	g_IsResting = false;
	Step(Reading_AllButBlockers);
	Masking_Hurry();
}

// Humans can play on the robots' team, and they spawn between waves too.
static bool IsRobot(int client)
{
	return g_IsMvM && IsFakeClient(client) && GetClientTeam(client) == TEAM_ROBOTS;
}

void Masking_OnPlayerSpawn(int client)
{
	Engineers_OnSpawn(client);
	if ((g_IsResting || g_EngineerLife[client]) && IsRobot(client))
		Masking_Wake();
}

// Whether the plan is being applied.
bool Masking_IsActive()
{
	return MayChangeGame() && g_IsMvM && Cvars_Exist() && !g_IsResting && g_AreDistancesChecked && !g_MaskingProblem[0];
}

void Masking_OnFrame()
{
	if (IsDue(s_NextStep, STEP_INTERVAL))
	{
		if (g_Mode != Mode_Off || s_OnNestTaken.FunctionCount > 0 || IsDue(s_NextIdleStep, IDLE_STEP_INTERVAL))
			Step(Reading_All);
		else
			Bombs_Read();
	}
	else if (HasWatchedNestChanged())
	{
		Step(Reading_All);
	}
	else if (g_Plan.evicts)
	{
		Step(Reading_Bombs);
	}
}

static bool HasWatchedNestChanged()
{
	for (int i = 0; i < s_WatchedCount; i++)
	{
		if (Nests_HasChanged(s_Watched[i]))
			return true;
	}
	return !Nests_AreScanned();
}

// An engineer thinks just before its command. If it took or left a nest, the next one to think must
// find the masks in order. And while one is being moved up, the backward range follows the bomb.
void Masking_OnRunCommand(int client)
{
	if (g_EngineerLife[client] && g_Mode != Mode_Off && MayHaveTakenNest(client))
		Step(Reading_All);
	else if (g_Plan.evicts && Bombs_IsCarrier(client))
		Step(Reading_Bombs);
}

static bool MayHaveTakenNest(int engineer)
{
	// To take another nest it must give up its own.
	int own = Nests_FindOwnedBy(engineer);
	if (own != -1)
		return Nests_HasChanged(own);
	if (s_IsMasking)
		return g_Plan.offer != -1 && Nests_HasChanged(g_Plan.offer);
	// Each pick that is observed must be judged before the next engineer makes one.
	for (int nest = 0; g_Mode == Mode_Observe && nest < g_NestCount; nest++)
	{
		if (g_Nests[nest].isOpen && Nests_HasChanged(nest))
			return true;
	}
	return false;
}

// Restores every owner and cvar. It goes by the game's own list, which is right whatever state ours is in.
void Masking_Release()
{
	Unmask();
	Cvars_Release();
	s_Announced = INVALID_ENT_REFERENCE;
}

static void Step(Reading reading)
{
	// Other plugins run inside a step, and may spawn a robot or cause an event.
	if (s_IsStepping || !g_HasMesh)
		return;
	s_IsStepping = true;
	FollowMesh();

	if (reading != Reading_Bombs || !Nests_AreScanned())
	{
		NoteNewOwners();
		if (Nests_Read(s_Buildings, reading == Reading_All))
			g_Plan.offer = -1;
		g_WaitingCount = Engineers_CountWaiting();
	}
	Bombs_Read();
	Navwise_SteeringPlan(s_Buildings, g_NestCount * sizeof(NavwiseBuildings), g_WaitingCount, g_Plan);

	bool destroysStale = g_Plan.destroys_stale;
	// Each veto passes one more nest over.
	for (int round = 0; round <= g_NestCount && Masking_IsActive() && IsOverruled(); round++)
		Navwise_SteeringPlan(s_Buildings, g_NestCount * sizeof(NavwiseBuildings), g_WaitingCount, g_Plan);

	if (Masking_IsActive())
		Apply(destroysStale);
	else if (s_IsMasking || Cvars_AreHeld())
		Masking_Release();
	if (reading != Reading_Bombs)
		ListWatchedNests();
	s_IsStepping = false;
}

// A death frees an owned nest, and a mod may take the offered one for a human.
static void ListWatchedNests()
{
	s_WatchedCount = 0;
	for (int nest = 0; g_Mode != Mode_Off && nest < g_NestCount; nest++)
	{
		if (g_Nests[nest].owner > MASK_OWNER || (s_IsMasking && nest == g_Plan.offer))
			s_Watched[s_WatchedCount++] = nest;
	}
}

static void NoteNewOwners()
{
	for (int nest = 0; nest < g_NestCount; nest++)
	{
		int owner = Nests_GetOwner(nest);
		if (owner == g_Nests[nest].owner)
			continue;
		bool wasMasked = s_IsMasking && g_Nests[nest].owner == MASK_OWNER;
		Nests_NoteOwner(nest, owner);
		if (owner < 1 || owner > MaxClients)
			continue;
		// A mod may hand any nest to a human, or to a robot of another class.
		if (wasMasked && g_EngineerLife[owner] && IsFakeClient(owner))
			StandDown(nest);
		if (g_Mode == Mode_Observe)
			Observe_OnNestTaken(nest);
		Call_StartForward(s_OnNestTaken);
		Call_PushCell(owner);
		Call_PushCell(EntRefToEntIndex(g_Nests[nest].reference));
		Call_Finish();
		// The listeners may have removed anything.
		Nests_Recheck();
	}
}

// The game's finder is not the one that masking was made for, so the wide ranges could send engineers anywhere.
static void StandDown(int nest)
{
	if (g_MaskingProblem[0])
		return;
	char name[96];
	Nests_Describe(nest, name, sizeof(name));
	FormatEx(g_MaskingProblem, sizeof(g_MaskingProblem), "An engineer took %s, which was masked. An update or a mod "
		... "has changed how nests are found, so the game chooses them for the rest of this map.", name);
	LogError("%s", g_MaskingProblem);
}

// Lets other plugins veto or replace a new offer. Returns whether one did.
static bool IsOverruled()
{
	int offered = g_Plan.masks && g_Plan.offer != -1 ? g_Nests[g_Plan.offer].reference : INVALID_ENT_REFERENCE;
	if (offered == s_Announced)
		return false;
	s_Announced = offered;
	if (offered == INVALID_ENT_REFERENCE)
		return false;

	int entity = EntRefToEntIndex(offered);
	Action action;
	Call_StartForward(s_OnNestOffered);
	Call_PushCellRef(entity);
	Call_Finish(action);
	if (action == Plugin_Continue)
		return false;

	int replacement = action == Plugin_Changed ? Nests_Find(entity) : -1;
	if (action == Plugin_Changed && (replacement == -1 || !g_Nests[replacement].isOpen))
	{
		LogError("A plugin's Navwise_OnNestOffered gave entity %d, which is not an enabled, empty nest. It is ignored.", entity);
		return false;
	}
	s_Announced = replacement == -1 ? INVALID_ENT_REFERENCE : g_Nests[replacement].reference;
	Navwise_SteeringReplaceOffer(replacement);
	return true;
}

static void Apply(bool destroysStale)
{
	Cvars_Hold(Range_Forward, g_Plan.forward_range);
	Cvars_Hold(Range_Backward, g_Plan.backward_range);
	Cvars_Hold(Range_MinDistance, g_Plan.min_distance);
	if (g_Plan.masks)
		Mask();
	else
		Unmask();

	// The game's own clean-up does not see the nests that we mask.
	if (destroysStale)
	{
		int[] stale = new int[g_NestCount + 1];
		for (int i = Navwise_NestStale(stale, g_NestCount) - 1; i >= 0; i--)
			Buildings_DestroyAbandoned(g_Nests[stale[i]].site);
	}
}

// Disabled nests are masked too, since the map may enable one at any moment.
static void Mask()
{
	s_IsMasking = true;
	for (int nest = 0; nest < g_NestCount; nest++)
	{
		int owner = g_Nests[nest].owner, wanted = nest == g_Plan.offer ? NO_OWNER : MASK_OWNER;
		if (owner == wanted || (owner != NO_OWNER && owner != MASK_OWNER) || Nests_GetOwner(nest) != owner)
			continue;
		g_Nests[nest].owner = wanted;
		if (IsValidEntity(g_Nests[nest].reference))
			SetEntPropEnt(g_Nests[nest].reference, Prop_Data, "m_hOwnerEntity", wanted);
	}
}

static void Unmask()
{
	if (!s_IsMasking)
		return;
	s_IsMasking = false;
	for (int entity = -1; (entity = FindEntityByClassname(entity, "bot_hint_engineer_nest")) != -1;)
	{
		if (GetEntPropEnt(entity, Prop_Data, "m_hOwnerEntity") == MASK_OWNER)
			SetEntPropEnt(entity, Prop_Data, "m_hOwnerEntity", NO_OWNER);
	}
}
