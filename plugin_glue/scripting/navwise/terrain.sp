// Follows what the map's entities make of the mesh: blocked areas, the hatch and the spawn rooms.

#include "terrain/mesh_check.sp"
#include "terrain/blocked.sp"
#include "terrain/nest_check.sp"
#include "terrain/spawn_rooms.sp"

static const float CHECK_INTERVAL = 1.0;

#define MAX_CAPTURE_ZONES 64

static float s_NextCheck;
static bool s_IsRead;
static bool s_IsBusy;
static int s_Fingerprint;

void Terrain_OnPluginStart()
{
	Blocked_OnPluginStart();
}

void Terrain_ForgetBlocked()
{
	Blocked_Forget();
}

void Terrain_OnMeshLoaded()
{
	MeshCheck_OnMeshLoaded();
	Blocked_OnMeshLoaded();
	SpawnRooms_OnMeshLoaded();
	SelfTest_Abort();
	s_IsRead = false;
	Terrain_Recheck();
}

void Terrain_Recheck()
{
	s_NextCheck = 0.0;
}

void Terrain_OnFrame()
{
	// No event tells when a gate switches the robots' spawn.
	if (IsDue(s_NextCheck, CHECK_INTERVAL))
	{
		int fingerprint = Fingerprint("info_player_teamspawn", Fingerprint("func_respawnroom", 0));
		ReadHatch();
		if (!s_IsRead || fingerprint != s_Fingerprint)
			SpawnRooms_Read();
		s_Fingerprint = fingerprint;
	}
	// Nothing may be decided on a mesh that is half read, so the first reading is done at once.
	if (!s_IsRead)
		Terrain_Finish();
	else
		s_IsBusy = Blocked_Step() || SpawnRooms_Step(false);
	s_IsRead = true;
	if (!s_IsBusy)
		NestCheck_Step();
}

// Whether a change is still being read.
bool Terrain_IsBusy()
{
	return s_IsBusy;
}

// Does at once what would be spread over the next frames.
void Terrain_Finish()
{
	do
		s_IsBusy = Blocked_Step() || SpawnRooms_Step(true);
	while (s_IsBusy);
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
