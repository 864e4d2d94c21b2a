// Tells the library about the spawn points and spawn rooms.
//
// The box around a room's solids is often far too large, so the library lists probes to test against
// them: first the spawn points in the box, then five points for each area. The areas' probes take
// thousands of traces, but their results never change. So they are traced once for each room, a few
// in each frame, and kept. Switching a spawn point then costs only the spawn points' traces.

#define MAX_ROOMS 256

static const int MAX_PROBES = 50000;
static const int TRACES_PER_FRAME = 12;

enum struct Room
{
	// A round's clean-up makes the entity anew, so a room is known by its brush model and its box.
	int model;
	float mins[3];
	float maxs[3];
	int reference;
	bool isInUse;
	// How many probes its areas have, how many of those are traced, and one item with their results.
	int probes;
	int traced;
	ArrayList results;
}

static Room s_Rooms[MAX_ROOMS];
static int s_RoomCount;
// The room whose areas are being traced; or -1.
static int s_Tracing = -1;

void SpawnRooms_OnMeshLoaded()
{
	while (s_RoomCount > 0)
		delete s_Rooms[--s_RoomCount].results;
	s_Tracing = -1;
}

// Gives the library the spawn points, and those rooms whose areas have been traced.
void SpawnRooms_Read()
{
	Navwise_SpawnClear();
	ListRooms();
	for (int point = -1; (point = FindEnabled(point, "info_player_teamspawn")) != -1;)
	{
		float origin[3];
		GetEntPropVector(point, Prop_Data, "m_vecAbsOrigin", origin);
		int team = GetEntProp(point, Prop_Data, "m_iTeamNum");
		if (team == TEAM_RED || team == TEAM_ROBOTS)
			Navwise_SpawnAddPoint(team, origin);
	}
	for (int room = 0; room < s_RoomCount; room++)
	{
		if (s_Rooms[room].isInUse && s_Rooms[room].traced == s_Rooms[room].probes)
			AddRoom(s_Rooms[room]);
	}
	s_Tracing = FindUntraced();
}

// Traces a few more probes, or with `isHurried` a whole room's. Returns whether more are left.
bool SpawnRooms_Step(bool isHurried)
{
	if (s_Tracing == -1)
		return false;
	// A room that has gone, or whose probes another plugin has changed, is sorted out by reading again.
	if (!IsValidEntity(s_Rooms[s_Tracing].reference) || !TraceAreas(s_Rooms[s_Tracing], isHurried ? MAX_PROBES : TRACES_PER_FRAME))
		SpawnRooms_Read();
	else if ((s_Tracing = FindUntraced()) == -1)
		SpawnRooms_Read();
	return s_Tracing != -1;
}

// The next enabled entity of a class.
int FindEnabled(int entity, const char[] classname)
{
	do
		entity = FindEntityByClassname(entity, classname);
	while (entity != -1 && GetEntProp(entity, Prop_Data, "m_bDisabled"));
	return entity;
}

// The library must have no spawn points, so that it counts the areas' probes alone.
static void ListRooms()
{
	for (int room = 0; room < s_RoomCount; room++)
		s_Rooms[room].isInUse = false;
	// The input SetInactive disables a room too.
	for (int entity = -1; (entity = FindEnabled(entity, "func_respawnroom")) != -1;)
	{
		Room found;
		found.model = GetEntProp(entity, Prop_Data, "m_nModelIndex");
		GetEntityBox(entity, found.mins, found.maxs);
		found.probes = CountProbes(found);
		int room = found.probes > 0 && found.probes <= MAX_PROBES ? FindOrAdd(found) : -1;
		if (room == -1)
			continue;
		s_Rooms[room].reference = ToReference(entity);
		s_Rooms[room].isInUse = true;
	}
}

static int FindOrAdd(Room found)
{
	int spare = -1;
	for (int room = 0; room < s_RoomCount; room++)
	{
		if (s_Rooms[room].model == found.model && s_Rooms[room].probes == found.probes
			&& IsSamePoint(s_Rooms[room].mins, found.mins) && IsSamePoint(s_Rooms[room].maxs, found.maxs))
			return room;
		if (!s_Rooms[room].isInUse)
			spare = room;
	}
	// Only a room that keeps moving fills the list.
	if (s_RoomCount < MAX_ROOMS)
		spare = s_RoomCount++;
	if (spare != -1)
	{
		delete s_Rooms[spare].results;
		found.results = new ArrayList(found.probes, 1);
		s_Rooms[spare] = found;
	}
	return spare;
}

static bool IsSamePoint(const float a[3], const float b[3])
{
	return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

static int FindUntraced()
{
	for (int room = 0; room < s_RoomCount; room++)
	{
		if (s_Rooms[room].isInUse && s_Rooms[room].traced < s_Rooms[room].probes)
			return room;
	}
	return -1;
}

static int CountProbes(Room room)
{
	float none[3];
	int count;
	Navwise_SpawnRoomProbes(room.mins, room.maxs, none, 0, count);
	return count;
}

static bool TraceAreas(Room room, int most)
{
	int first = CountProbes(room) - room.probes;
	if (first < 0)
		return false;
	int end = room.probes - room.traced > most ? room.traced + most : room.probes;
	float[] points = new float[(first + end) * 3];
	Navwise_SpawnRoomProbes(room.mins, room.maxs, points, (first + end) * 3);
	for (; room.traced < end; room.traced++)
		room.results.Set(0, IsInside(room, points, first + room.traced), room.traced);
	return true;
}

static void AddRoom(Room room)
{
	int count = CountProbes(room), spawnPoints = count - room.probes;
	if (spawnPoints <= 0)
		return;
	float[] points = new float[spawnPoints * 3];
	bool[] inside = new bool[count];
	Navwise_SpawnRoomProbes(room.mins, room.maxs, points, spawnPoints * 3);
	for (int i = 0; i < spawnPoints; i++)
		inside[i] = IsInside(room, points, i);
	room.results.GetArray(0, inside[spawnPoints], room.probes);
	Navwise_SpawnAddRoom(room.mins, room.maxs, inside, count);
}

static bool IsInside(Room room, const float[] points, int index)
{
	float point[3];
	Navwise_ListGet(points, index, point, 3);
	return IsInsideEntity(point, room.reference);
}
