// Keeps the library's list of nests, and their states, in step with the game.

#define NO_OWNER -1
// The finder skips any nest that has an owner, so a nest is masked by making the world its owner.
// Disabling it instead would overwrite what the map's own logic has set.
#define MASK_OWNER 0

// A new nest looks for its hints 0.1 s after it spawns. An engineer that came sooner would build nothing.
static const float LINK_SECONDS = 0.2;
// How often the things that only a script changes are read: positions, classes and the list of hints.
static const float FULL_READING_INTERVAL = 1.0;
static const float FULL_READING_INTERVAL_WHEN_OFF = 2.0;

static const float HULL_MINS[3] = { -24.0, -24.0, 0.0 };
static const float HULL_MAXS[3] = { 24.0, 24.0, 82.0 };
static const float HALF_HUMAN_HEIGHT = 35.5;

enum struct Nest
{
	int reference;
	// Its m_hOwnerEntity, as last seen or set.
	int owner;
	// The g_EngineerLife of the owner when it took the nest.
	int ownerLife;
	// The owner, for as long as that is the living engineer that took the nest; otherwise 0.
	int engineer;
	// See buildings.sp. -1 if it has no hints.
	int site;
	// The NAVWISE_NEST bits that the library was last given.
	int bits;
	// Enabled and empty, at the last reading.
	bool isOpen;
	// A player or a building stood on it at the last search.
	bool isBlocked;
	// The game finds no area for it, so its finder would refuse it.
	bool isRefused;
	// When it will have found its hints.
	float readyAt;
	float origin[3];
	float mins[3];
	float maxs[3];
}

// In the library's order.
Nest g_Nests[MAX_EDICTS];
int g_NestCount;
// Counts the times that the list has been made anew.
int g_NestListSerial;

static bool s_IsScanned;
static bool s_IsFirstScan;
static float s_NextFullReading;
static bool s_HullIsBlocked;

// By client: the nest that an engineer last took. Nests_FindOwnedBy checks that it still has it.
static int s_NestOf[MAXPLAYERS + 1];

// By entity index: the nest that was last seen there, and when it can be offered.
static int s_SeenReference[MAX_EDICTS];
static float s_ReadyAt[MAX_EDICTS];

void Nests_Rescan()
{
	s_IsScanned = false;
}

// Makes the next reading a full one.
void Nests_Recheck()
{
	s_NextFullReading = 0.0;
}

void Nests_OnMeshLoaded()
{
	g_NestCount = 0;
	Buildings_Clear();
	Nests_Rescan();
}

void Nests_OnMapStart()
{
	Nests_OnMeshLoaded();
	Engineers_ForgetAll();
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

// The library's index of the nest that a living engineer owns, or -1.
int Nests_FindOwnedBy(int client)
{
	int nest = s_NestOf[client];
	bool isOwner = nest < g_NestCount && g_Nests[nest].engineer == client && g_Nests[nest].ownerLife == g_EngineerLife[client];
	return isOwner ? nest : -1;
}

// Asks the game for a nest's owner.
int Nests_GetOwner(int nest)
{
	int reference = g_Nests[nest].reference;
	if (IsValidEntity(reference))
		return GetEntPropEnt(reference, Prop_Data, "m_hOwnerEntity");
	s_IsScanned = false;
	return NO_OWNER;
}

// Whether a nest has changed hands since the last reading, or the list is out of date.
bool Nests_HasChanged(int nest)
{
	return !s_IsScanned || Nests_GetOwner(nest) != g_Nests[nest].owner || !s_IsScanned;
}

bool Nests_AreScanned()
{
	return s_IsScanned;
}

void Nests_NoteOwner(int nest, int owner)
{
	bool isClient = 0 < owner <= MaxClients;
	if (isClient)
		Engineers_Check(owner);
	g_Nests[nest].owner = owner;
	g_Nests[nest].ownerLife = isClient ? g_EngineerLife[owner] : 0;
}

// Records whether the game finds no area for a nest. Such a nest is not offered.
void Nests_SetRefused(int nest, bool isRefused)
{
	g_Nests[nest].isRefused = isRefused;
}

// Gives the library each nest's state, and fills in the NavwiseBuildings of each nest's owner.
// The owners must have been noted just before. Returns whether the list was made anew, which changes the indices.
//
// SourceMod has one enumerator for all plugins, and an event can fire inside another plugin's search.
// So a caller that runs in an event must not search for blockers, and gets those of the last search.
bool Nests_Read(any[] buildings, bool searchesBlockers)
{
	bool isFull = IsDue(s_NextFullReading, g_Mode == Mode_Off ? FULL_READING_INTERVAL_WHEN_OFF : FULL_READING_INTERVAL);
	bool isNewList = !s_IsScanned || !Buildings_HintsExist(isFull) || (isFull && !AreInPlace());
	if (isNewList)
		Scan();
	isFull |= isNewList;
	Engineers_Refresh(isFull);
	Buildings_Read(isFull);

	for (int nest = 0; nest < g_NestCount; nest++)
	{
		int bits = ReadState(g_Nests[nest], searchesBlockers);
		if (isFull || bits != g_Nests[nest].bits)
			Navwise_NestSetState(nest, bits);
		g_Nests[nest].bits = bits;

		int engineer = g_Nests[nest].engineer;
		Buildings_Describe(g_Nests[nest].site, engineer, buildings[nest * sizeof(NavwiseBuildings)]);
		if (engineer)
			s_NestOf[engineer] = nest;
	}
	return isNewList;
}

// Whether no script has removed or moved a nest.
static bool AreInPlace()
{
	for (int nest = 0; nest < g_NestCount; nest++)
	{
		if (!IsValidEntity(g_Nests[nest].reference))
			return false;
		float origin[3];
		GetEntPropVector(g_Nests[nest].reference, Prop_Data, "m_vecAbsOrigin", origin);
		if (GetVectorDistance(origin, g_Nests[nest].origin) >= 32.0)
			return false;
	}
	return true;
}

static void Scan()
{
	s_IsScanned = true;
	g_NestListSerial++;
	g_NestCount = 0;
	Navwise_NestClear();
	Buildings_Clear();
	Buildings_AddHints("bot_hint_sentrygun", NAVWISE_HINT_SENTRY);
	Buildings_AddHints("bot_hint_teleporter_exit", NAVWISE_HINT_TELEPORTER);
	for (int entity = -1; (entity = FindEntityByClassname(entity, "bot_hint_engineer_nest")) != -1;)
		AddNest(entity, g_Nests[g_NestCount++]);
	s_IsFirstScan = false;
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
		s_ReadyAt[entity] = s_IsFirstScan ? 0.0 : g_Now + LINK_SECONDS;
	}
	nest.readyAt = s_ReadyAt[entity];
	nest.site = Buildings_AddSite(index);
	nest.isBlocked = false;
	nest.isRefused = IsBuried(nest.origin);
	AddVectors(nest.origin, HULL_MINS, nest.mins);
	AddVectors(nest.origin, HULL_MAXS, nest.maxs);
	Nests_NoteOwner(index, GetEntPropEnt(entity, Prop_Data, "m_hOwnerEntity"));
}

// The game looks for the ground from these three heights. Offering a nest that it refuses would stall
// the spawner, and nothing would show that the spawner is asking.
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

// Returns the nest's NAVWISE_NEST bits.
static int ReadState(Nest nest, bool searchesBlockers)
{
	nest.engineer = nest.ownerLife && nest.ownerLife == g_EngineerLife[nest.owner] ? nest.owner : 0;
	int bits = (nest.engineer ? NAVWISE_NEST_OCCUPIED : 0) | (Buildings_IsStale(nest.site) ? NAVWISE_NEST_STALE : 0);
	// A nest with any other owner is hidden from the finder, and there is nobody in it to move or to watch.
	bool isWithheld = !nest.engineer && nest.owner != NO_OWNER && nest.owner != MASK_OWNER;
	if (isWithheld || nest.isRefused || g_Now < nest.readyAt || GetEntProp(nest.reference, Prop_Data, "m_isDisabled"))
		bits |= NAVWISE_NEST_DISABLED;

	nest.isOpen = !(bits & (NAVWISE_NEST_DISABLED | NAVWISE_NEST_OCCUPIED));
	if (!nest.isOpen)
	{
		nest.isBlocked = false;
	}
	else if (searchesBlockers)
	{
		// The test that the game makes before an engineer teleports in.
		s_HullIsBlocked = false;
		TR_EnumerateEntitiesBox(nest.mins, nest.maxs, PARTITION_NON_STATIC_EDICTS, NoteBlocker);
		nest.isBlocked = s_HullIsBlocked;
	}
	return nest.isBlocked ? bits | NAVWISE_NEST_BLOCKED : bits;
}

static bool NoteBlocker(int entity)
{
	s_HullIsBlocked = IsValidEntity(entity) && (GetEntityFlags(entity) & (FL_CLIENT | FL_OBJECT)) != 0;
	return !s_HullIsBlocked;
}

// Why the plugin calls a nest disabled although the map may not have. Returns false if it does not.
bool Nests_ExplainWithheld(int nest, char[] text, int size)
{
	int owner = g_Nests[nest].owner;
	if (g_Nests[nest].isRefused)
		strcopy(text, size, "the game finds no ground for it; it may be inside a wall");
	else if (!g_Nests[nest].engineer && owner != NO_OWNER && owner != MASK_OWNER)
		FormatEx(text, size, "the game skips it, because it is still owned by entity %d, which is not its living engineer", owner);
	else
		return false;
	return true;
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
