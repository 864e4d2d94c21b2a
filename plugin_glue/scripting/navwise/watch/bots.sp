// Reads from the game where a bot is, and what holds it up.

// TF2's conditions are the bits of several properties: taunting (7) and stunned (15), sapped (50),
// stunned by a gate's capture (71) and frozen (87).
static const char CONDITION_PROPERTIES[][] = { "m_nPlayerCond", "m_nPlayerCondEx", "m_nPlayerCondEx2" };
static const int HOLDING_CONDITIONS[] = { 1 << 7 | 1 << 15, 1 << 50 - 32, 1 << 71 - 64 | 1 << 87 - 64 };

// How far around a bot's box something counts as being in its way.
static const float REACH[3] = { 48.0, 48.0, 0.0 };
static const int DOOR_OPEN = 0;
// A robot with a lower top speed is meant to stay about where it is: missions make turrets that way.
static const float MIN_SPEED = 15.0;
// TF2's standing hull, at any scale.
static const float HEIGHT_PER_HALF_WIDTH = 3.4167;
// How long one reading of the enemies serves all robots.
static const float ENEMY_SECONDS = 0.5;

static bool s_IsHindered;
static bool s_IsAtDoor;
static float s_EnemyEyes[MAXPLAYERS][3];
static int s_EnemyCount;
static int s_EnemiesOf;
static float s_EnemiesReadAt;

// Whether a client who is in the game is a bot on a playing team.
bool IsGameBot(int client)
{
	return IsFakeClient(client) && TEAM_RED <= GetClientTeam(client) <= TEAM_ROBOTS;
}

// Fills in the bot's number, team and position, with no nest.
void Bots_Describe(int client, NavwiseWatchedBot bot)
{
	bot.number = client;
	bot.team = GetClientTeam(client);
	GetClientAbsOrigin(client, bot.position);
	bot.nest = -1;
}

// Whether something other than the map's shape stops it.
bool Bots_IsHeld(int client)
{
	return HasHoldingCondition(client) || IsImmobile(client) || IsHindered(client, GetClientTeam(client));
}

// Some robots fire all the time, so firing alone is no fight.
bool Bots_SeesEnemy(int client, int team)
{
	if (team != s_EnemiesOf || FloatAbs(g_Now - s_EnemiesReadAt) > ENEMY_SECONDS)
		ReadEnemies(team);
	float eyes[3];
	GetClientEyePosition(client, eyes);
	for (int i = 0; i < s_EnemyCount; i++)
	{
		TR_TraceRayFilter(eyes, s_EnemyEyes[i], MASK_VISIBLE, RayType_EndPoint, IsNoClient);
		if (!TR_DidHit())
			return true;
	}
	return false;
}

static void ReadEnemies(int team)
{
	s_EnemiesOf = team;
	s_EnemiesReadAt = g_Now;
	s_EnemyCount = 0;
	for (int other = 1; other <= MaxClients; other++)
	{
		if (IsClientInGame(other) && GetClientTeam(other) != team && IsPlayerAlive(other))
			GetClientEyePosition(other, s_EnemyEyes[s_EnemyCount++]);
	}
}

// Whether its box, which is larger for a giant, would be clear of the map and of enemies there.
bool Bots_Fits(int client, const float position[3])
{
	float mins[3], maxs[3];
	GetEntPropVector(client, Prop_Data, "m_vecMins", mins);
	GetEntPropVector(client, Prop_Data, "m_vecMaxs", maxs);
	// A trapped robot crouches to jump, and must have room to stand up.
	float standing = maxs[0] * HEIGHT_PER_HALF_WIDTH;
	maxs[2] = standing > maxs[2] ? standing : maxs[2];
	TR_TraceHullFilter(position, position, mins, maxs, MASK_PLAYERSOLID, IsNoTeammate, GetClientTeam(client));
	return !TR_DidHit();
}

static bool IsNoClient(int entity, int contentsMask)
{
	return entity < 1 || entity > MaxClients;
}

static bool IsNoTeammate(int entity, int contentsMask, int team)
{
	return !IsLivingClient(entity) || GetClientTeam(entity) != team;
}

static bool HasHoldingCondition(int client)
{
	for (int i = 0; i < sizeof(CONDITION_PROPERTIES); i++)
	{
		if (HasEntProp(client, Prop_Send, CONDITION_PROPERTIES[i])
			&& GetEntProp(client, Prop_Send, CONDITION_PROPERTIES[i]) & HOLDING_CONDITIONS[i])
			return true;
	}
	return false;
}

// Maps, missions and plugins stop a robot in each of these ways.
static bool IsImmobile(int client)
{
	return (GetEntityFlags(client) & (FL_FROZEN | FL_ATCONTROLS)) != 0
		|| view_as<MoveType>(GetEntProp(client, Prop_Data, "m_MoveType")) == MOVETYPE_NONE
		|| GetEntPropFloat(client, Prop_Data, "m_flMaxspeed") < MIN_SPEED;
}

// Defenders stand in a carrier's way on purpose. And the game does not block the areas under a
// door that merely closes, so the library cannot know of every gate.
static bool IsHindered(int client, int team)
{
	float mins[3], maxs[3];
	GetEntityBox(client, mins, maxs);
	SubtractVectors(mins, REACH, mins);
	AddVectors(maxs, REACH, maxs);
	s_IsHindered = s_IsAtDoor = false;
	// The solid partition also holds static props, whose numbers would pass for entities'.
	TR_EnumerateEntitiesBox(mins, maxs, PARTITION_NON_STATIC_EDICTS, NoteHindrance, team);
	return DoorQueue_Update(client, team, s_IsAtDoor) || s_IsHindered;
}

static bool NoteHindrance(int entity, int team)
{
	char classname[16];
	if (entity < 1 || !IsValidEntity(entity) || !GetEntityClassname(entity, classname, sizeof(classname)))
		return true;
	if (entity <= MaxClients || !strncmp(classname, "obj_", 4))
		s_IsHindered = GetEntProp(entity, Prop_Data, "m_iTeamNum") != team;
	else if (!strncmp(classname, "func_door", 9) && HasEntProp(entity, Prop_Data, "m_toggle_state"))
		s_IsHindered = s_IsAtDoor = GetEntProp(entity, Prop_Data, "m_toggle_state") != DOOR_OPEN;
	else
		s_IsHindered = StrEqual(classname, "tank_boss");
	return !s_IsHindered;
}
