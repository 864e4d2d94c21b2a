// Reads the facts about a bot that take traces and many properties. The library asks for them when it needs them.

// The most players and buildings that are read as a robot's targets.
#define MAX_TARGETS 192

// TF2's conditions are the bits of several properties.
static const char CONDITION_PROPERTIES[][] = { "m_nPlayerCond", "m_nPlayerCondEx", "m_nPlayerCondEx2" };

static const int CLASS_MEDIC = 5;
static const int SLOT_SECONDARY = 1;
static const int WATER_TO_WAIST = 2;
// How far around a bot's box an enemy counts as being in its way.
static const float REACH[3] = { 48.0, 48.0, 0.0 };
// How long one reading of the enemies serves all robots.
static const float ENEMY_SECONDS = 0.5;

static bool s_IsCrowded;
static float s_EnemyEyes[MAX_TARGETS][3];
static int s_EnemyCount;
static int s_EnemiesOf;
static float s_EnemiesReadAt;

void Look_Take(const NavwiseRobot robot, const float toward[3], bool asksScripts)
{
	int client = robot.number;
	float mins[3], maxs[3];
	GetEntityBox(client, mins, maxs);

	NavwiseRobotLook look;
	look.player_class = g_IsMvM ? GetEntProp(client, Prop_Send, "m_iClass") : 0;
	look.half_width = FloatAbs(maxs[0] - mins[0]) / 2.0;
	look.top_speed = FloatAbs(GetEntPropFloat(client, Prop_Data, "m_flMaxspeed"));
	ReadRestraints(client, look);
	look.swims = robot.airborne && GetEntProp(client, Prop_Data, "m_nWaterLevel") >= WATER_TO_WAIST;
	look.has_patient = look.player_class == CLASS_MEDIC && HasPatient(client);
	look.sees_enemy = SeesEnemy(client, robot.team);
	look.is_crowded = IsCrowded(mins, maxs, robot.team);
	look.faces_gate = Gates_LieBetween(robot.position, toward, robot.team);
	look.is_answered = asksScripts && Blocked_IsFromScripts() && Script_Ask("AskRobot(%d)", client);
	if (look.is_answered)
	{
		look.mission = Script_Read();
		look.in_squad = Script_Read() != 0;
		look.area = Script_Read();
	}
	Navwise_RobotSetLook(client, look);
}

static void ReadRestraints(int client, NavwiseRobotLook look)
{
	for (int i = 0; i < sizeof(CONDITION_PROPERTIES); i++)
	{
		if (g_IsMvM || HasEntProp(client, Prop_Send, CONDITION_PROPERTIES[i]))
			look.conditions[i] = GetEntProp(client, Prop_Send, CONDITION_PROPERTIES[i]);
	}
	look.flags = GetEntityFlags(client);
	look.move_type = GetEntProp(client, Prop_Data, "m_MoveType");
	look.gravity = GetEntPropFloat(client, Prop_Data, "m_flGravity");
	look.has_parent = GetEntPropEnt(client, Prop_Data, "m_hMoveParent") != -1;
}

static bool HasPatient(int client)
{
	int weapon = GetPlayerWeaponSlot(client, SLOT_SECONDARY);
	return weapon != -1 && HasEntProp(weapon, Prop_Send, "m_hHealingTarget")
		&& GetEntPropEnt(weapon, Prop_Send, "m_hHealingTarget") != -1;
}

static bool SeesEnemy(int client, int team)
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
	for (int building = -1; s_EnemyCount < MAX_TARGETS && (building = Look_NextBuilding(building, team)) != -1;)
	{
		// Just above it, or the trace would end on the building itself.
		float mins[3], maxs[3];
		GetEntityBox(building, mins, maxs);
		GetEntityCenter(building, s_EnemyEyes[s_EnemyCount]);
		s_EnemyEyes[s_EnemyCount++][2] = maxs[2] + 1.0;
	}
}

// The next building that is not this team's. Robots attack those as they do players.
int Look_NextBuilding(int building, int team)
{
	do
		building = FindEntityByClassname(building, "obj_*");
	while (building != -1 && GetEntProp(building, Prop_Data, "m_iTeamNum") == team);
	return building;
}

static bool IsNoClient(int entity, int contentsMask)
{
	return entity < 1 || entity > MaxClients;
}

// Defenders stand in a carrier's way on purpose.
static bool IsCrowded(float mins[3], float maxs[3], int team)
{
	SubtractVectors(mins, REACH, mins);
	AddVectors(maxs, REACH, maxs);
	s_IsCrowded = false;
	TR_EnumerateEntitiesBox(mins, maxs, PARTITION_NON_STATIC_EDICTS, NoteCrowd, team);
	return s_IsCrowded;
}

static bool NoteCrowd(int entity, int team)
{
	char classname[16];
	if (entity < 1 || !IsValidEntity(entity) || (entity > MaxClients && !GetEntityClassname(entity, classname, sizeof(classname))))
		return true;
	if (entity <= MaxClients || !strncmp(classname, "obj_", 4))
		s_IsCrowded = GetEntProp(entity, Prop_Data, "m_iTeamNum") != team;
	else
		s_IsCrowded = StrEqual(classname, "tank_boss");
	return !s_IsCrowded;
}
