// Looks for a solid entity between two points. The game blocks no area under a door that merely closes, a breakable,
// a mover or a prop, so only a trace finds such a gate.

// Narrower than a robot, so that a door beside its way does not count, and clear of the steps under its feet.
static const float PROBE_MINS[3] = { -8.0, -8.0, 20.0 };
static const float PROBE_MAXS[3] = { 8.0, 8.0, 56.0 };

static bool s_HasFound;

// Both points are where a bot's feet would be. The world and other players are passed through.
bool Gates_LieBetween(const float from[3], const float to[3], int team)
{
	s_HasFound = false;
	// The solid partition also holds static props, whose numbers would pass for entities'.
	TR_EnumerateEntitiesHull(from, to, PROBE_MINS, PROBE_MAXS, PARTITION_NON_STATIC_EDICTS, NoteGate, team);
	return s_HasFound;
}

static bool NoteGate(int entity, int team)
{
	if (entity <= MaxClients || !IsValidEntity(entity) || !Stops(entity, team))
		return true;
	TR_ClipCurrentRayToEntity(MASK_PLAYERSOLID, entity);
	s_HasFound = TR_DidHit();
	return !s_HasFound;
}

static bool Stops(int entity, int team)
{
	NavwiseObstacle obstacle;
	obstacle.solid_type = GetEntProp(entity, Prop_Data, "m_nSolidType");
	obstacle.solid_flags = GetEntProp(entity, Prop_Data, "m_usSolidFlags");
	obstacle.collision_group = GetEntProp(entity, Prop_Data, "m_CollisionGroup");
	obstacle.team = GetEntProp(entity, Prop_Data, "m_iTeamNum");
	char classname[32];
	GetEntityClassname(entity, classname, sizeof(classname));
	return Navwise_WatchIsGate(obstacle, classname, team);
}
