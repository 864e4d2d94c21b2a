// Tells the library about the nests, their hints and what stands on them.

// There cannot be more: each has an edict.
#define MAX_EDICTS 2048

#define NO_OWNER -1
// The finder skips any nest that has an owner, so making it the world's hides it. Disabling it
// would overwrite what the map's own logic has set.
#define MASK_OWNER 0

// A new nest looks for its hints 0.1 s after it spawns. An engineer who came sooner would build nothing.
static const float LINK_SECONDS = 0.2;

static const float HULL_MINS[3] = { -24.0, -24.0, 0.0 };
static const float HULL_MAXS[3] = { 24.0, 24.0, 82.0 };
static const float HALF_HUMAN_HEIGHT = 35.5;

enum struct Nest
{
	int reference;
	// As last seen or set.
	int owner;
	// The first hint of its name, which stands for them all; or -1.
	int site;
	// Enabled and empty, at the last reading.
	bool isOpen;
	// Deep inside a wall, where the game finds no ground and so no area.
	bool isBuried;
	float readyAt;
	float origin[3];
	float mins[3];
	float maxs[3];
}

// In the library's order.
Nest g_Nests[MAX_EDICTS];
int g_NestCount;
int g_HintCount;

static int s_Hints[MAX_EDICTS];
static int s_SiteOfHint[MAX_EDICTS];
static bool s_IsScanned;
static bool s_IsFirstScan;
static bool s_HullIsBlocked;

// By entity index: the nest that was last seen there, and when it can be offered.
static int s_SeenReference[MAX_EDICTS];
static float s_ReadyAt[MAX_EDICTS];

void Nests_Rescan()
{
	s_IsScanned = false;
}

void Nests_OnMeshLoaded()
{
	g_NestCount = g_HintCount = 0;
	Nests_Rescan();
}

void Nests_OnMapStart()
{
	Nests_OnMeshLoaded();
	s_IsFirstScan = true;
	for (int i = 0; i < MAX_EDICTS; i++)
		s_SeenReference[i] = 0;
}

// The library's index of a nest entity, or -1.
int Nests_Find(int entity)
{
	if (!IsValidEntity(entity))
		return -1;
	int reference = ToReference(entity);
	for (int nest = 0; nest < g_NestCount; nest++)
	{
		if (g_Nests[nest].reference == reference)
			return nest;
	}
	return -1;
}

// The library's index of the nest that a client owns, or -1.
int Nests_FindOwnedBy(int client)
{
	for (int nest = 0; nest < g_NestCount; nest++)
	{
		if (g_Nests[nest].owner == client)
			return nest;
	}
	return -1;
}

int Nests_GetOwner(int nest)
{
	int reference = g_Nests[nest].reference;
	if (IsValidEntity(reference))
		return GetEntPropEnt(reference, Prop_Data, "m_hOwnerEntity");
	s_IsScanned = false;
	return NO_OWNER;
}

// Whether a nest has come, gone or changed hands since the last reading.
bool Nests_HaveChanged()
{
	for (int nest = 0; nest < g_NestCount; nest++)
	{
		if (Nests_GetOwner(nest) != g_Nests[nest].owner)
			return true;
	}
	return !s_IsScanned;
}

// Reads the list anew if a nest or hint has come or gone, or a script has moved a nest.
// Returns whether it did, and so whether the library's indices have changed.
bool Nests_Scan()
{
	for (int hint = 0; s_IsScanned && hint < g_HintCount; hint++)
		s_IsScanned = IsValidEntity(s_Hints[hint]);
	for (int nest = 0; s_IsScanned && nest < g_NestCount; nest++)
		s_IsScanned = IsInPlace(g_Nests[nest]);
	if (s_IsScanned)
		return false;

	s_IsScanned = true;
	g_NestCount = g_HintCount = 0;
	Navwise_NestClear();
	AddHints("bot_hint_sentrygun", NAVWISE_HINT_SENTRY);
	AddHints("bot_hint_teleporter_exit", NAVWISE_HINT_TELEPORTER);
	for (int entity = -1; (entity = FindEntityByClassname(entity, "bot_hint_engineer_nest")) != -1;)
		AddNest(entity, g_Nests[g_NestCount++]);
	s_IsFirstScan = false;
	return true;
}

static bool IsInPlace(const Nest nest)
{
	if (!IsValidEntity(nest.reference))
		return false;
	float origin[3];
	GetEntPropVector(nest.reference, Prop_Data, "m_vecAbsOrigin", origin);
	return GetVectorDistance(origin, nest.origin) < 32.0;
}

static void AddHints(const char[] classname, NavwiseHintKind kind)
{
	for (int entity = -1; g_HintCount < MAX_EDICTS && (entity = FindEntityByClassname(entity, classname)) != -1;)
	{
		char name[256];
		float origin[3];
		GetEntPropString(entity, Prop_Data, "m_iName", name, sizeof(name));
		GetEntPropVector(entity, Prop_Data, "m_vecAbsOrigin", origin);
		Navwise_HintAdd(kind, name, origin);
		s_SiteOfHint[g_HintCount] = -1;
		s_Hints[g_HintCount++] = ToReference(entity);
	}
}

static void AddNest(int entity, Nest nest)
{
	char name[256];
	GetEntPropString(entity, Prop_Data, "m_iName", name, sizeof(name));
	GetEntPropVector(entity, Prop_Data, "m_vecAbsOrigin", nest.origin);
	int index = Navwise_NestAdd(name, nest.origin);

	nest.reference = EntIndexToEntRef(entity);
	if (s_SeenReference[entity] != nest.reference)
	{
		s_SeenReference[entity] = nest.reference;
		s_ReadyAt[entity] = s_IsFirstScan ? 0.0 : GetGameTime() + LINK_SECONDS;
	}
	nest.readyAt = s_ReadyAt[entity];
	nest.owner = GetEntPropEnt(entity, Prop_Data, "m_hOwnerEntity");
	nest.isBuried = IsBuried(nest.origin);
	AddVectors(nest.origin, HULL_MINS, nest.mins);
	AddVectors(nest.origin, HULL_MAXS, nest.maxs);

	any[] hints = new any[(g_HintCount + 1) * sizeof(NavwiseHint)];
	int count = Navwise_NestHints(index, hints, g_HintCount * sizeof(NavwiseHint));
	nest.site = count ? hints[NavwiseHint::index] : -1;
	for (int i = 0; i < count; i++)
		s_SiteOfHint[hints[i * sizeof(NavwiseHint) + NavwiseHint::index]] = nest.site;
}

// The game looks for the ground from these three heights. Offering a nest that it rejects would
// stall the spawner, and nothing would show that it is asking.
static bool IsBuried(const float origin[3])
{
	float point[3];
	point = origin;
	for (int i = 0; i < 3; i++)
	{
		point[2] += HALF_HUMAN_HEIGHT;
		if (!(TR_GetPointContents(point) & CONTENTS_SOLID))
			return false;
	}
	return true;
}

// The building on a hint, or -1.
static int GetBuilding(int hint)
{
	int owner = GetEntPropEnt(s_Hints[hint], Prop_Data, "m_hOwnerEntity");
	return owner > MaxClients && HasEntProp(owner, Prop_Send, "m_hBuilder") ? owner : -1;
}

// Gives the library each nest's state, and fills in the NAVWISE_BUILDINGS bits of each nest's owner.
void Nests_Read(int[] buildings)
{
	// By site, and by builder.
	bool[] isStale = new bool[g_HintCount + 1];
	int[] builderAt = new int[g_HintCount + 1];
	bool[] isDamaged = new bool[MaxClients + 1];
	bool[] isBuilding = new bool[MaxClients + 1];

	for (int hint = 0; hint < g_HintCount; hint++)
	{
		int building = GetBuilding(hint);
		if (building == -1 || s_SiteOfHint[hint] == -1)
			continue;
		int builder = GetEntPropEnt(building, Prop_Send, "m_hBuilder");
		if (builder < 1 || builder > MaxClients)
		{
			isStale[s_SiteOfHint[hint]] = true;
			continue;
		}
		builderAt[s_SiteOfHint[hint]] = builder;
		if (GetEntProp(building, Prop_Send, "m_bBuilding"))
			isBuilding[builder] = true;
		if (GetEntProp(building, Prop_Send, "m_iHealth") < GetEntProp(building, Prop_Send, "m_iMaxHealth"))
			isDamaged[builder] = true;
	}

	for (int nest = 0; nest < g_NestCount; nest++)
	{
		int owner = g_Nests[nest].owner, site = g_Nests[nest].site;
		int bits = ReadState(g_Nests[nest]) | (site != -1 && isStale[site] ? NAVWISE_NEST_STALE : 0);
		Navwise_NestSetState(nest, bits);
		g_Nests[nest].isOpen = !(bits & (NAVWISE_NEST_DISABLED | NAVWISE_NEST_OCCUPIED));
		if (owner < 1 || owner > MaxClients)
			continue;
		if (isDamaged[owner])
			buildings[nest] |= NAVWISE_BUILDINGS_DAMAGED;
		if (site != -1 && builderAt[site] == owner && !isBuilding[owner])
			buildings[nest] |= NAVWISE_BUILDINGS_FINISHED;
	}
}

static int ReadState(const Nest nest)
{
	int bits = nest.owner == NO_OWNER || nest.owner == MASK_OWNER ? 0 : NAVWISE_NEST_OCCUPIED;
	if (nest.isBuried || GetGameTime() < nest.readyAt || GetEntProp(nest.reference, Prop_Data, "m_isDisabled"))
		return bits | NAVWISE_NEST_DISABLED;
	if (bits)
		return bits;

	// The test that the game makes before an engineer teleports in.
	s_HullIsBlocked = false;
	TR_EnumerateEntitiesBox(nest.mins, nest.maxs, PARTITION_NON_STATIC_EDICTS, NoteBlocker);
	return s_HullIsBlocked ? NAVWISE_NEST_BLOCKED : 0;
}

static bool NoteBlocker(int entity)
{
	s_HullIsBlocked = IsValidEntity(entity) && (GetEntityFlags(entity) & (FL_CLIENT | FL_OBJECT)) != 0;
	return !s_HullIsBlocked;
}

// Destroys the buildings that have no builder. The hints themselves must stay: the game follows
// its handles to them unchecked.
void Nests_DestroyAbandoned(int nest)
{
	for (int hint = 0; hint < g_HintCount; hint++)
	{
		// A building's OnDestroyed output may have removed anything.
		int building = s_SiteOfHint[hint] == g_Nests[nest].site && IsValidEntity(s_Hints[hint]) ? GetBuilding(hint) : -1;
		if (building == -1 || GetEntPropEnt(building, Prop_Send, "m_hBuilder") != -1)
			continue;
		// Nests of one name share their buildings, and a destroyed one stays until the frame ends.
		int health = GetEntProp(building, Prop_Send, "m_iHealth");
		if (health > 0)
		{
			SetVariantInt(health + 1);
			AcceptEntityInput(building, "RemoveHealth");
		}
	}
}

// Its index and name, for messages.
void Nests_Describe(int nest, char[] text, int size)
{
	char name[64];
	if (nest == -1)
		strcopy(text, size, "no nest");
	else
		FormatEx(text, size, "nest %d (%s)", nest, Navwise_NestName(nest, name, sizeof(name)) ? name : "unnamed");
}
