// Reads the wave's state for the library: its icons and counts, the pause, the defenders, the tanks and the bombs.

#define MAX_TANKS 64

// The game keeps its 24 icons in two arrays of this size.
static const int SLOTS_PER_ARRAY = 12;
static const char ICON_PROPERTIES[][] = { "m_iszMannVsMachineWaveClassNames", "m_iszMannVsMachineWaveClassNames2" };
static const char COUNT_PROPERTIES[][] = { "m_nMannVsMachineWaveClassCounts", "m_nMannVsMachineWaveClassCounts2" };
static const char FLAG_PROPERTIES[][] = { "m_nMannVsMachineWaveClassFlags", "m_nMannVsMachineWaveClassFlags2" };
static const int BOMB_AT_HOME = 0;
static const int BOMB_DROPPED = 2;

// By slot: the library may have an icon there.
static bool s_IsSlotUsed[24] = { true, ... };
// The game has lifted any pause by itself, which the script does not see.
static bool s_IsPauseStale;

// The game ends a pause when it reads the mission.
void Wave_OnMissionRead()
{
	s_IsPauseStale = true;
	Stalls_Hurry();
}

bool Wave_IsRunning()
{
	int resource = g_IsMvM ? FindEntityByClassname(-1, "tf_objective_resource") : -1;
	return resource != -1 && !GetEntProp(resource, Prop_Send, "m_bMannVsMachineBetweenWaves")
		&& GameRules_GetRoundState() == RoundState_RoundRunning;
}

// Returns whether there is a verdict.
bool Wave_Report(NavwiseWaveVerdict verdict)
{
	NavwiseWave wave;
	wave.is_running = Wave_IsRunning();
	wave.is_unchecked = !g_AreSpawnRoomsChecked;
	// Between waves too, because the script must be in place before a pause begins.
	wave.is_paused = IsPaused();
	static float defenders[MAX_TARGETS * 3];
	static any tanks[MAX_TANKS * sizeof(NavwiseTank)], bombs[MAX_BOMBS * sizeof(NavwiseWaveBomb)];
	int defenderCount = ReadDefenders(defenders, wave);
	wave.has_reverse_win_conditions = g_IsReverseMission;
	if (wave.is_running)
		ReadIcons();
	return Navwise_WaveReport(wave, defenders, defenderCount * 3, tanks, ReadTanks(tanks) * sizeof(NavwiseTank),
		bombs, ReadBombs(bombs) * sizeof(NavwiseWaveBomb), verdict);
}

static bool IsPaused()
{
	if (!Blocked_IsFromScripts() || !Script_Ask("AskPaused(%s)", s_IsPauseStale ? "true" : "false"))
		return false;
	s_IsPauseStale = false;
	return Script_Read() != 0;
}

// Returns whether there was an entity to take the input.
bool Wave_ResumeSpawning()
{
	int populator = FindEntityByClassname(-1, "point_populator_interface");
	bool isTemporary = populator == -1;
	if (isTemporary && (populator = CreateEntityByName("point_populator_interface")) == -1)
		return false;
	AcceptEntityInput(populator, "UnpauseBotSpawning");
	if (isTemporary)
		RemoveEntity(populator);
	s_IsPauseStale = true;
	return true;
}

static void ReadIcons()
{
	int resource = FindEntityByClassname(-1, "tf_objective_resource");
	for (int slot = 0; slot < sizeof(s_IsSlotUsed); slot++)
	{
		int array = slot / SLOTS_PER_ARRAY, element = slot % SLOTS_PER_ARRAY;
		char icon[128];
		if (GetEntPropString(resource, Prop_Data, ICON_PROPERTIES[array], icon, sizeof(icon), element))
		{
			Navwise_WaveSetClass(slot, icon, GetEntProp(resource, Prop_Data, COUNT_PROPERTIES[array], _, element),
				GetEntProp(resource, Prop_Data, FLAG_PROPERTIES[array], _, element));
		}
		else if (s_IsSlotUsed[slot])
		{
			Navwise_WaveSetClass(slot, "", 0, 0);
		}
		s_IsSlotUsed[slot] = icon[0] != '\0';
	}
}

// Also notes which teams have humans.
static int ReadDefenders(float[] positions, NavwiseWave wave)
{
	int count;
	for (int client = 1; client <= MaxClients; client++)
	{
		if (Robots_IsWatched(client) || !IsClientInGame(client))
			continue;
		int team = GetClientTeam(client);
		bool isHuman = !IsFakeClient(client);
		wave.has_human_invader |= isHuman && team == TEAM_ROBOTS;
		wave.has_human_defender |= isHuman && team == TEAM_RED;
		if (team != TEAM_RED || !IsPlayerAlive(client))
			continue;
		float position[3];
		GetClientAbsOrigin(client, position);
		Navwise_ListSet(positions, count++, position, sizeof(position));
	}
	for (int building = -1; count < MAX_TARGETS && (building = Look_NextBuilding(building, TEAM_ROBOTS)) != -1;)
	{
		float position[3];
		GetEntPropVector(building, Prop_Data, "m_vecAbsOrigin", position);
		Navwise_ListSet(positions, count++, position, sizeof(position));
	}
	return count;
}

static int ReadTanks(any[] tanks)
{
	int count;
	for (int entity = -1; count < MAX_TANKS && (entity = FindEntityByClassname(entity, "tank_boss")) != -1;)
	{
		if (GetEntProp(entity, Prop_Data, "m_iTeamNum") == TEAM_RED)
			continue;
		NavwiseTank tank;
		tank.id = ToReference(entity);
		GetEntPropVector(entity, Prop_Data, "m_vecAbsOrigin", tank.position);
		tank.health = GetEntProp(entity, Prop_Data, "m_iHealth");
		tank.speed = GetEntPropFloat(entity, Prop_Data, "m_speed");
		Navwise_ListSet(tanks, count++, tank, sizeof(tank));
	}
	return count;
}

static int ReadBombs(any[] bombs)
{
	int count;
	for (int i = 0; i < g_BombCount; i++)
	{
		int status = IsValidEntity(g_Bombs[i]) ? GetEntProp(g_Bombs[i], Prop_Send, "m_nFlagStatus") : BOMB_AT_HOME;
		if (status == BOMB_AT_HOME || GetEntProp(g_Bombs[i], Prop_Send, "m_bDisabled"))
			continue;
		NavwiseWaveBomb bomb;
		bomb.id = g_Bombs[i];
		bomb.is_dropped = status == BOMB_DROPPED;
		Bombs_GetPosition(g_Bombs[i], bomb.position);
		Navwise_ListSet(bombs, count++, bomb, sizeof(bomb));
	}
	return count;
}
