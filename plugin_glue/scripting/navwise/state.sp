// What every module may ask about the server.

#define TEAM_RED 2
#define TEAM_ROBOTS 3
#define CLASS_ENGINEER 9

// There cannot be more nests or hints than this, since each has an edict.
#define MAX_EDICTS 2048

enum Mode
{
	Mode_Off,
	Mode_Observe,
	Mode_On
};

Mode g_Mode = Mode_On;

// The game's clock at the start of this frame. Inside a player's command GetGameTime() is that player's, and may be ahead.
float g_Now;

// The extension is loaded, and is of the plugin's release.
bool g_HasExtension;
bool g_HasMesh;
// The game says that it has another mesh than ours. The game is left to itself while that lasts.
bool g_IsMeshWrong;
bool g_IsMvM;

// The self-test has found the game's distances, and its spawn rooms, to be ours. Masking depends on the first, and
// moving robots on the second.
bool g_AreDistancesChecked;
bool g_AreSpawnRoomsChecked;

// One of our callbacks was aborted by an error. The game is left to itself until the next map or reload.
bool g_HasFailed;

// Without folders, workshop decoration or extension. The mission is empty outside MvM.
char g_MapName[PLATFORM_MAX_PATH];
char g_MissionName[PLATFORM_MAX_PATH];

// Whether the library may be called.
stock bool IsLibraryUsable()
{
	return g_HasExtension && !g_HasFailed;
}

// Whether anything in the game may be changed: false in the modes `observe` and `off`.
stock bool MayChangeGame()
{
	return g_Mode == Mode_On && g_HasMesh && !g_IsMeshWrong && IsLibraryUsable();
}

stock bool MayMoveRobots()
{
	return MayChangeGame() && g_AreSpawnRoomsChecked;
}

stock bool IsLivingClient(int entity)
{
	return 0 < entity <= MaxClients && IsClientInGame(entity) && IsPlayerAlive(entity);
}

stock bool IsRobotEngineer(int client)
{
	// The class comes first, because it rules out most clients.
	return g_IsMvM && IsClientInGame(client) && GetEntProp(client, Prop_Send, "m_iClass") == CLASS_ENGINEER
		&& IsPlayerAlive(client) && GetClientTeam(client) == TEAM_ROBOTS;
}

// The entity's box in the world. A brush entity's origin alone says little: it is often (0, 0, 0).
stock void GetEntityBox(int entity, float mins[3], float maxs[3])
{
	float origin[3];
	GetEntPropVector(entity, Prop_Data, "m_vecAbsOrigin", origin);
	GetEntPropVector(entity, Prop_Data, "m_vecMins", mins);
	GetEntPropVector(entity, Prop_Data, "m_vecMaxs", maxs);
	AddVectors(origin, mins, mins);
	AddVectors(origin, maxs, maxs);
}

stock void GetEntityCenter(int entity, float center[3])
{
	float mins[3], maxs[3];
	GetEntityBox(entity, mins, maxs);
	AddVectors(mins, maxs, center);
	ScaleVector(center, 0.5);
}

// Whether a point lies inside a brush entity's solids.
stock bool IsInsideEntity(const float point[3], int entity)
{
	TR_ClipRayToEntity(point, point, MASK_ALL, RayType_EndPoint, entity);
	return TR_StartSolid();
}

// What FindEntityByClassname gave, in a form that is safe to keep. For an entity with no edict it is one already.
stock int ToReference(int entity)
{
	return entity < 0 ? entity : EntIndexToEntRef(entity);
}

// For work done every so many seconds: true when `next` has come, which then moves on.
// The game's clock starts again with each map, so set `next` to 0.0 then.
stock bool IsDue(float &next, float interval)
{
	if (g_Now < next)
		return false;
	// Without the slack, rounding would often cost a further tick.
	next = g_Now + interval - 0.002;
	return true;
}
