// Moves, holds and removes robots, and moves tanks and bombs.

// A giant fits at few of the spots, so the list is long.
#define MAX_SPOTS 256
#define MAX_STRETCHES 2048

// TF2's standing hull, at any scale.
static const float HEIGHT_PER_HALF_WIDTH = 3.4167;
// The game lifts a bomb that it moves by as much.
static const float BOMB_LIFT = 5.0;

int g_RescueCount;
int g_RemovalCount;
// By client: until when its commands to move are erased; or 0.0.
float g_HeldUntil[MAXPLAYERS + 1];

void Moves_OnMapStart()
{
	g_RescueCount = g_RemovalCount = 0;
}

void Moves_ReleaseAll()
{
	for (int client = 1; client <= MaxClients; client++)
		g_HeldUntil[client] = 0.0;
}

// Only for a client that is held. A stun would do the same, but the game refuses one in and near the spawn room.
Action Moves_OnRunCommand(int client, int &buttons, float velocity[3])
{
	if (g_Now >= g_HeldUntil[client] || g_Mode != Mode_On)
	{
		g_HeldUntil[client] = 0.0;
		return Plugin_Continue;
	}
	buttons &= ~IN_JUMP;
	velocity[0] = velocity[1] = 0.0;
	return Plugin_Changed;
}

// Returns whether there was a place for it, on this side of any gate.
bool Moves_PutOnRoute(int client)
{
	static any spots[MAX_SPOTS * sizeof(NavwiseRobotSpot)];
	int count = Route_ListSpots(client, spots, sizeof(spots));
	float from[3], previous[3], still[3];
	GetClientAbsOrigin(client, from);
	for (int i = 0; i < count; i++)
	{
		NavwiseRobotSpot spot;
		Navwise_ListGet(spots, i, spot, sizeof(spot));
		if (i > 0 && Gates_LieBetween(previous, spot.position, TEAM_ROBOTS))
			break;
		previous = spot.position;
		if (!spot.is_target || !Fits(client, spot.position))
			continue;
		TeleportEntity(client, spot.position, NULL_VECTOR, still);
		g_HeldUntil[client] = g_Now + float(NAVWISE_HOLD_SECONDS);
		Robots_Report(client, NAVWISE_EVENT_MOVED);
		g_RescueCount++;
		LogMessage("Moved a trapped robot from %.0f %.0f %.0f to %.0f %.0f %.0f.",
			from[0], from[1], from[2], spot.position[0], spot.position[1], spot.position[2]);
		return true;
	}
	return false;
}

// Whether its box, which is larger for a giant, would be clear of the map and of enemies there.
static bool Fits(int client, const float position[3])
{
	float mins[3], maxs[3];
	GetEntPropVector(client, Prop_Data, "m_vecMins", mins);
	GetEntPropVector(client, Prop_Data, "m_vecMaxs", maxs);
	// A trapped robot crouches to jump, and must have room to stand up.
	float standing = maxs[0] * HEIGHT_PER_HALF_WIDTH;
	maxs[2] = standing > maxs[2] ? standing : maxs[2];
	TR_TraceHullFilter(position, position, mins, maxs, MASK_PLAYERSOLID, IsNoRobot);
	return !TR_DidHit();
}

static bool IsNoRobot(int entity, int contentsMask)
{
	return !IsLivingClient(entity) || GetClientTeam(entity) != TEAM_ROBOTS;
}

// The wave counts a suicide like any death, and a spawn room's invulnerability does not prevent one.
void Moves_Remove(int client, const float place[3])
{
	float from[3], still[3];
	GetClientAbsOrigin(client, from);
	TeleportEntity(client, place, NULL_VECTOR, still);
	ForcePlayerSuicide(client);
	g_RemovalCount++;
	LogMessage("Removed the robot at %.0f %.0f %.0f.", from[0], from[1], from[2]);
}

// Returns whether its track has a further node.
bool Moves_MoveTankOn(int tank)
{
	any[] stretches = new any[MAX_STRETCHES * sizeof(NavwiseStretch)];
	int count;
	for (int node = -1; count < MAX_STRETCHES && (node = FindEntityByClassname(node, "path_track")) != -1;)
	{
		int next = GetEntPropEnt(node, Prop_Data, "m_pnext");
		if (next == -1)
			continue;
		NavwiseStretch stretch;
		GetEntPropVector(node, Prop_Data, "m_vecAbsOrigin", stretch.start);
		GetEntPropVector(next, Prop_Data, "m_vecAbsOrigin", stretch.end);
		Navwise_ListSet(stretches, count++, stretch, sizeof(stretch));
	}
	float from[3], to[3];
	GetEntPropVector(tank, Prop_Data, "m_vecAbsOrigin", from);
	if (!Navwise_WaveNextNode(from, stretches, count * sizeof(NavwiseStretch), to))
		return false;
	TeleportEntity(tank, to, NULL_VECTOR, NULL_VECTOR);
	return true;
}

void Moves_PutBomb(int bomb, const float place[3])
{
	float position[3];
	position = place;
	position[2] += BOMB_LIFT;
	// A bomb that has dropped on a mover rides with it.
	AcceptEntityInput(bomb, "ClearParent");
	TeleportEntity(bomb, position, NULL_VECTOR, NULL_VECTOR);
}
