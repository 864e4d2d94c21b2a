// Asks the library for a plan, and applies it to the nests' owners and the game's cvars.

static const float STEP_INTERVAL = 0.1;

// The last plan, and the living robot engineers who had no nest then.
NavwisePlan g_Plan;
int g_WaitingCount;

// Between waves the game has its cvars back. That is when it reads missions, and sigsegv-mvm
// would otherwise save our values as the ones to restore.
bool g_IsResting;

static GlobalForward s_OnNestOffered;
static GlobalForward s_OnNestTaken;
// A reference to the nest that other plugins have agreed to.
static int s_Announced = INVALID_ENT_REFERENCE;
static bool s_IsEngineer[MAXPLAYERS + 1];
static bool s_IsMasking;
static bool s_IsStepping;
static float s_NextStep;

void Steering_OnPluginStart()
{
	s_OnNestOffered = new GlobalForward("Navwise_OnNestOffered", ET_Hook, Param_CellByRef);
	s_OnNestTaken = new GlobalForward("Navwise_OnNestTaken", ET_Ignore, Param_Cell, Param_Cell);
}

void Steering_OnMapStart()
{
	Nests_OnMapStart();
	g_Plan.offer = -1;
	s_IsStepping = false;
	Steering_Hurry();

	// The plugin may have been loaded in the middle of a wave.
	g_IsResting = true;
	for (int client = 1; client <= MaxClients; client++)
	{
		if (IsLivingClient(client) && GetClientTeam(client) == TEAM_ROBOTS)
			g_IsResting = false;
	}
}

// Takes the next step in the next frame.
void Steering_Hurry()
{
	s_NextStep = 0.0;
}

void Steering_Rest()
{
	g_IsResting = true;
	Steering_Release();
}

// A wave has begun or a robot has spawned, and the finder may be called within this frame.
void Steering_Wake()
{
	g_IsResting = false;
	Step();
	Steering_Hurry();
}

// Whether the plan is being applied.
bool Steering_IsActive()
{
	return MayChangeGame() && g_IsMvM && Cvars_Exist() && !g_IsResting;
}

void Steering_OnFrame()
{
	if (IsDue(s_NextStep, STEP_INTERVAL) || g_Plan.evicts || Nests_HaveChanged())
		Step();
}

// An engineer thinks just before his command. If he took or left a nest, the next one to think
// must find the masks in order. And while one is being evicted, the limit moves with the bomb.
void Steering_OnRunCommand(int client)
{
	if ((s_IsEngineer[client] && Nests_HaveChanged()) || (g_Plan.evicts && Bombs_IsCarrier(client)))
		Step();
}

// Restores every owner and cvar. It goes by the game's own list, which is right whatever state ours is in.
void Steering_Release()
{
	Unmask();
	Cvars_Release();
	s_Announced = INVALID_ENT_REFERENCE;
}

static void Step()
{
	// Other plugins run inside a step, and may spawn a robot or cause an event.
	if (s_IsStepping || !g_HasMesh)
		return;
	s_IsStepping = true;

	NoteNewOwners();
	if (Nests_Scan())
		g_Plan.offer = -1;
	Bombs_Read();
	int[] buildings = new int[g_NestCount + 1];
	Nests_Read(buildings);
	CountWaiting();
	Navwise_SteeringStep(buildings, g_NestCount, g_WaitingCount, g_Plan);

	bool destroysStale = g_Plan.destroys_stale;
	// Each veto passes one more nest over.
	for (int round = 0; round <= g_NestCount && Steering_IsActive() && IsOverruled(); round++)
		Navwise_SteeringStep(buildings, g_NestCount, g_WaitingCount, g_Plan);

	if (Steering_IsActive())
		Apply(destroysStale);
	else if (s_IsMasking || Cvars_AreHeld())
		Steering_Release();
	s_IsStepping = false;
}

static void NoteNewOwners()
{
	for (int nest = 0; nest < g_NestCount; nest++)
	{
		int owner = Nests_GetOwner(nest);
		if (owner == g_Nests[nest].owner)
			continue;
		g_Nests[nest].owner = owner;
		if (owner < 1 || owner > MaxClients)
			continue;
		if (g_Mode == Mode_Observe)
			LogBothPicks(nest);
		Call_StartForward(s_OnNestTaken);
		Call_PushCell(owner);
		Call_PushCell(EntRefToEntIndex(g_Nests[nest].reference));
		Call_Finish();
	}
}

// The library still has the world as it was just before the engineer chose.
static void LogBothPicks(int taken)
{
	char ours[96], games[96], explanation[256];
	Nests_Describe(g_Plan.offer, ours, sizeof(ours));
	Nests_Describe(taken, games, sizeof(games));
	Navwise_NestExplain(taken, NAVWISE_ENGINEER_WALK, explanation, sizeof(explanation));
	LogMessage("observe: Navwise picked %s; the game picked %s: %s", ours, games, explanation);
}

static void CountWaiting()
{
	g_WaitingCount = 0;
	for (int client = 1; client <= MaxClients; client++)
	{
		s_IsEngineer[client] = IsClientInGame(client) && IsRobotEngineer(client);
		if (s_IsEngineer[client] && Nests_FindOwnedBy(client) == -1)
			g_WaitingCount++;
	}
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
		int[] stale = new int[g_NestCount];
		for (int i = Navwise_NestStale(stale, g_NestCount) - 1; i >= 0; i--)
			Nests_DestroyAbandoned(stale[i]);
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
