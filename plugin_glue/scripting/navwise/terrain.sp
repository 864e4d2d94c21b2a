// Follows what the map's entities make of the mesh: blocked areas, the hatch and the spawn rooms.

static const float CHECK_INTERVAL = 1.0;
static const int MAX_PROBES = 50000;

#define MAX_CAPTURE_ZONES 64

// Kept here too, since events come before the mesh is loaded and loading forgets them.
static ArrayList s_Blocked;
static bool s_BlockedChanged;
static float s_NextCheck;
static bool s_IsRead;
static int s_Fingerprint;

void Terrain_OnPluginStart()
{
	s_Blocked = new ArrayList();
	HookEventEx("nav_blocked", OnNavBlocked);
}

// Each recompute of the game's unblocks every area and then blocks most again, so this only takes notes.
static void OnNavBlocked(Event event, const char[] name, bool dontBroadcast)
{
	int area = event.GetInt("area");
	int at = s_Blocked.FindValue(area);
	if (at != -1)
		s_Blocked.Erase(at);
	if (event.GetBool("blocked"))
		s_Blocked.Push(area);
	s_BlockedChanged = true;
}

void Terrain_ForgetBlocked()
{
	s_Blocked.Clear();
}

int Terrain_BlockedCount()
{
	return s_Blocked.Length;
}

void Terrain_OnMeshLoaded()
{
	s_BlockedChanged = true;
	s_IsRead = false;
	Terrain_Recheck();
}

void Terrain_Recheck()
{
	s_NextCheck = 0.0;
}

void Terrain_OnFrame()
{
	if (s_BlockedChanged)
	{
		s_BlockedChanged = false;
		Navwise_WorldClearBlocked();
		for (int i = s_Blocked.Length - 1; i >= 0; i--)
		{
			int area = s_Blocked.Get(i);
			if (Navwise_AreaExists(area))
				Navwise_AreaSetBlocked(area, true);
		}
		Steering_Hurry();
	}

	// No event tells when a gate switches the robots' spawn, and reading the rooms takes many traces.
	if (!IsDue(s_NextCheck, CHECK_INTERVAL))
		return;
	int fingerprint = Fingerprint("info_player_teamspawn", Fingerprint("func_respawnroom", 0));
	ReadHatch();
	if (!s_IsRead || fingerprint != s_Fingerprint)
		ReadSpawns();
	s_IsRead = true;
	s_Fingerprint = fingerprint;
}

// Mixes the team and place of each enabled entity of a class into a number.
static int Fingerprint(const char[] classname, int hash)
{
	for (int entity = -1; (entity = FindEnabled(entity, classname)) != -1;)
	{
		float origin[3];
		GetEntPropVector(entity, Prop_Data, "m_vecAbsOrigin", origin);
		hash = hash * 31 + GetEntProp(entity, Prop_Data, "m_iTeamNum") + 1;
		for (int i = 0; i < 3; i++)
			hash = hash * 31 + view_as<int>(origin[i]);
	}
	return hash;
}

static int FindEnabled(int entity, const char[] classname)
{
	do
		entity = FindEntityByClassname(entity, classname);
	while (entity != -1 && GetEntProp(entity, Prop_Data, "m_bDisabled"));
	return entity;
}

static void ReadHatch()
{
	any zones[MAX_CAPTURE_ZONES * sizeof(NavwiseCaptureZone)];
	int count;
	for (int entity = -1; count < MAX_CAPTURE_ZONES && (entity = FindEntityByClassname(entity, "func_capturezone")) != -1;)
	{
		NavwiseCaptureZone zone;
		zone.team = GetEntProp(entity, Prop_Data, "m_iTeamNum");
		GetEntityBox(entity, zone.mins, zone.maxs);
		Navwise_ListSet(zones, count++, zone, sizeof(zone));
	}
	Navwise_HatchSetFromZones(zones, count * sizeof(NavwiseCaptureZone));
}

static void ReadSpawns()
{
	Navwise_SpawnClear();
	for (int point = -1; (point = FindEnabled(point, "info_player_teamspawn")) != -1;)
	{
		float origin[3];
		GetEntPropVector(point, Prop_Data, "m_vecAbsOrigin", origin);
		int team = GetEntProp(point, Prop_Data, "m_iTeamNum");
		if (team == TEAM_RED || team == TEAM_ROBOTS)
			Navwise_SpawnAddPoint(team, origin);
	}
	// A room that the input SetInactive has switched off still counts: no property shows that.
	for (int room = -1; (room = FindEnabled(room, "func_respawnroom")) != -1;)
		ReadRoom(room);
}

// The box around a room's solids is often far too large, so each point is tested against them.
static void ReadRoom(int room)
{
	float mins[3], maxs[3], point[3];
	GetEntityBox(room, mins, maxs);
	int count;
	Navwise_SpawnRoomProbes(mins, maxs, point, 0, count);
	if (count == 0 || count > MAX_PROBES)
		return;

	float[] points = new float[count * 3];
	bool[] inside = new bool[count];
	Navwise_SpawnRoomProbes(mins, maxs, points, count * 3);
	for (int i = 0; i < count; i++)
	{
		Navwise_ListGet(points, i, point, 3);
		TR_ClipRayToEntity(point, point, MASK_ALL, RayType_EndPoint, room);
		inside[i] = TR_StartSolid();
	}
	Navwise_SpawnAddRoom(mins, maxs, inside, count);
}
