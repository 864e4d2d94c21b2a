// Keeps a func_nav_avoid on each area that the library wants the game's bots to go around.

// The most that avoid_limit allows.
#define MAX_VOLUMES 128

// Each change makes the game mark its whole mesh again, so changes are made together.
static const float SYNC_INTERVAL = 2.0;
// A server that runs out of edicts crashes.
static const int SPARE_EDICTS = 256;

// A volume with no tags applies to nobody, and "common" leaves out the bots on a mission.
static const char TAGS[] = "common mission_sentry_buster mission_sniper mission_spy engineer";

static int s_Areas[MAX_VOLUMES];
static int s_Volumes[MAX_VOLUMES];
static char s_Tags[MAX_VOLUMES][96];
static int s_Count;
static float s_NextSync;

int Avoid_Count()
{
	return s_Count;
}

void Avoid_Hurry()
{
	s_NextSync = 0.0;
}

void Avoid_RemoveAll()
{
	RemoveFrom(0);
}

void Avoid_OnFrame()
{
	if (!IsDue(s_NextSync, SYNC_INTERVAL))
		return;
	int areas[MAX_VOLUMES];
	int count = MayMoveRobots() ? Navwise_WatchAvoidedAreas(areas, sizeof(areas)) : 0;
	char carriers[8];
	Navwise_SettingsGet("avoid_carriers", carriers, sizeof(carriers));
	bool includesCarriers = StrEqual(carriers, "on");

	// The game reads a volume's tags once, and a map's script may have removed one.
	int kept;
	for (char tags[sizeof(s_Tags[])]; kept < s_Count && kept < count; kept++)
	{
		GetTags(areas[kept], includesCarriers, tags, sizeof(tags));
		if (s_Areas[kept] != areas[kept] || !StrEqual(tags, s_Tags[kept]) || !IsValidEntity(s_Volumes[kept]))
			break;
	}
	RemoveFrom(kept);

	while (s_Count < count && GetEntityCount() < GetMaxEntities() - SPARE_EDICTS)
	{
		// Other games have no such entity.
		int volume = CreateEntityByName("func_nav_avoid");
		if (volume == -1)
			return;
		s_Areas[s_Count] = areas[s_Count];
		s_Volumes[s_Count] = ToReference(volume);
		GetTags(areas[s_Count], includesCarriers, s_Tags[s_Count], sizeof(s_Tags[]));
		Place(volume, areas[s_Count], s_Tags[s_Count]);
		s_Count++;
	}
}

// The script TagRobot gives each robot the two tags of its size. A carrier heeds only tags that hold "bomb_carrier".
static void GetTags(int area, bool includesCarriers, char[] tags, int size)
{
	bool isForSmall, isForGiants;
	Navwise_WatchAvoidedSizes(area, isForSmall, isForGiants);
	if (isForSmall && isForGiants)
		FormatEx(tags, size, "%s%s", TAGS, includesCarriers ? " bomb_carrier" : "");
	else
		FormatEx(tags, size, "navwise_%s%s", isForGiants ? "giant" : "small", includesCarriers ? "_bomb_carrier" : "");
}

static void Place(int volume, int area, const char[] tags)
{
	NavwiseArea info;
	Navwise_AreaInfo(area, info);
	DispatchKeyValue(volume, "targetname", "navwise_avoid");
	DispatchKeyValue(volume, "tags", tags);
	DispatchSpawn(volume);
	// Spawning made it a brush without a model, which contains nothing.
	DispatchKeyValue(volume, "solid", "2");
	DispatchKeyValue(volume, "mins", "-1 -1 -1");
	DispatchKeyValue(volume, "maxs", "1 1 1");
	TeleportEntity(volume, info.center, NULL_VECTOR, NULL_VECTOR);
}

static void RemoveFrom(int first)
{
	while (s_Count > first)
	{
		if (IsValidEntity(s_Volumes[--s_Count]))
			RemoveEntity(s_Volumes[s_Count]);
	}
}
