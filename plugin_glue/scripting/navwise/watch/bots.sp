// Reads from the game where a bot is, and what holds him up.

// TF2's conditions are the bits of several properties: taunting (7) and stunned (15), sapped (50),
// stunned by a gate's capture (71) and frozen (87).
static const char CONDITION_PROPERTIES[][] = { "m_nPlayerCond", "m_nPlayerCondEx", "m_nPlayerCondEx2" };
static const int HOLDING_CONDITIONS[] = { 1 << 7 | 1 << 15, 1 << 50 - 32, 1 << 71 - 64 | 1 << 87 - 64 };

// How far around his box something counts as in his way.
static const float REACH[3] = { 16.0, 16.0, 0.0 };
static const int DOOR_OPEN = 0;

static bool s_IsHindered;

// Whether a client who is in the game is a bot on a playing team.
bool IsGameBot(int client)
{
	return IsFakeClient(client) && TEAM_RED <= GetClientTeam(client) <= TEAM_ROBOTS;
}

// Leaves his errand out, and what he has done since his last turn.
void Bots_Describe(int client, NavwiseWatchedBot bot)
{
	bot.number = client;
	bot.team = GetClientTeam(client);
	GetClientAbsOrigin(client, bot.position);
	bot.nest = -1;
}

bool Bots_IsHeld(int client)
{
	return HasHoldingCondition(client) || IsHindered(client, GetClientTeam(client));
}

// Some robots fire all the time, so firing alone is no fight.
bool Bots_SeesEnemy(int client)
{
	float eyes[3], target[3];
	GetClientEyePosition(client, eyes);
	for (int other = 1; other <= MaxClients; other++)
	{
		if (!IsLivingClient(other) || GetClientTeam(other) == GetClientTeam(client))
			continue;
		GetClientEyePosition(other, target);
		TR_TraceRayFilter(eyes, target, MASK_VISIBLE, RayType_EndPoint, IsNoClient);
		if (!TR_DidHit())
			return true;
	}
	return false;
}

// Whether his box, which is larger for a giant, would be clear of the map and of enemies there.
bool Bots_Fits(int client, const float position[3])
{
	float mins[3], maxs[3];
	GetEntPropVector(client, Prop_Data, "m_vecMins", mins);
	GetEntPropVector(client, Prop_Data, "m_vecMaxs", maxs);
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
	return (GetEntityFlags(client) & (FL_FROZEN | FL_ATCONTROLS)) != 0;
}

// Defenders stand in a carrier's way on purpose. And the game does not block the areas under a
// door that merely closes, so the library cannot know of every gate.
static bool IsHindered(int client, int team)
{
	float mins[3], maxs[3];
	GetEntityBox(client, mins, maxs);
	SubtractVectors(mins, REACH, mins);
	AddVectors(maxs, REACH, maxs);
	s_IsHindered = false;
	// The solid partition also holds static props, whose numbers would pass for entities'.
	TR_EnumerateEntitiesBox(mins, maxs, PARTITION_NON_STATIC_EDICTS, NoteHindrance, team);
	return s_IsHindered;
}

static bool NoteHindrance(int entity, int team)
{
	char classname[16];
	if (entity < 1 || !IsValidEntity(entity) || !GetEntityClassname(entity, classname, sizeof(classname)))
		return true;
	if (entity <= MaxClients || !strncmp(classname, "obj_", 4))
		s_IsHindered = GetEntProp(entity, Prop_Data, "m_iTeamNum") != team;
	else if (!strncmp(classname, "func_door", 9) && HasEntProp(entity, Prop_Data, "m_toggle_state"))
		s_IsHindered = GetEntProp(entity, Prop_Data, "m_toggle_state") != DOOR_OPEN;
	else
		s_IsHindered = StrEqual(classname, "tank_boss");
	return !s_IsHindered;
}
