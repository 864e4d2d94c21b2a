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
static int s_Count;
static bool s_HasCarrierTag;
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
	int count = MayChangeGame() ? Navwise_WatchAvoidedAreas(areas, sizeof(areas)) : 0;
	char carriers[8];
	Navwise_SettingsGet("avoid_carriers", carriers, sizeof(carriers));
	bool wantsCarrierTag = StrEqual(carriers, "on");

	// The game reads a volume's tags once, and a map's script may have removed one.
	int kept;
	while (wantsCarrierTag == s_HasCarrierTag && kept < s_Count && kept < count
		&& s_Areas[kept] == areas[kept] && IsValidEntity(s_Volumes[kept]))
		kept++;
	RemoveFrom(kept);
	s_HasCarrierTag = wantsCarrierTag;

	while (s_Count < count && GetEntityCount() < GetMaxEntities() - SPARE_EDICTS)
	{
		// Other games have no such entity.
		int volume = CreateEntityByName("func_nav_avoid");
		if (volume == -1)
			return;
		s_Areas[s_Count] = areas[s_Count];
		s_Volumes[s_Count] = ToReference(volume);
		Place(volume, s_Areas[s_Count++]);
	}
}

static void Place(int volume, int area)
{
	NavwiseArea info;
	Navwise_AreaInfo(area, info);
	char tags[128];
	FormatEx(tags, sizeof(tags), "%s%s", TAGS, s_HasCarrierTag ? " bomb_carrier" : "");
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
