// Reads from the game whether a robot's role keeps it where it is, so that it is not trapped.

static const int CLASS_SNIPER = 2;
static const int CLASS_MEDIC = 5;
static const int CLASS_SPY = 8;
static const int SLOT_SECONDARY = 1;
// A squad's formation has a radius of 125 unless the mission sets a larger one.
static const float SQUAD_RANGE = 600.0;

// The game spawns a squad within one tick, its leader first. When the leader dies, the squad breaks up or
// the next in that order leads. Scripts can tell whether a bot is in a squad, but not who leads it.
static int s_SpawnTick[MAXPLAYERS + 1];
static int s_SpawnOrder[MAXPLAYERS + 1];
static int s_Spawns;

// Robots that are there already are taken to have spawned together, in the order of their slots.
void Roles_OnMapStart()
{
	for (int client = 1; client <= MaxClients; client++)
	{
		s_SpawnTick[client] = -1;
		s_SpawnOrder[client] = client;
	}
	s_Spawns = MaxClients;
}

void Roles_OnSpawn(int client)
{
	s_SpawnTick[client] = GetGameTickCount();
	s_SpawnOrder[client] = ++s_Spawns;
}

// Snipers and spies lurk, and a medic stays by its patient. They are never moved or removed, even with a bomb.
bool Roles_IsProtected(int client)
{
	int playerClass = GetEntProp(client, Prop_Send, "m_iClass");
	return playerClass == CLASS_SNIPER || playerClass == CLASS_SPY || (playerClass == CLASS_MEDIC && HasPatient(client));
}

// A squad's member also stays by its leader.
bool Roles_KeepsItsPlace(NavwiseWatchedBot bot)
{
	return Roles_IsProtected(bot.number) || IsWithLeader(bot);
}

static bool HasPatient(int client)
{
	int weapon = GetPlayerWeaponSlot(client, SLOT_SECONDARY);
	return weapon != -1 && HasEntProp(weapon, Prop_Send, "m_hHealingTarget")
		&& GetEntPropEnt(weapon, Prop_Send, "m_hHealingTarget") != -1;
}

// Robots of two WaveSpawns can spawn in one tick too. Where scripts cannot tell those from a squad,
// the later ones wait until the first has been freed.
static bool IsWithLeader(NavwiseWatchedBot bot)
{
	int client = bot.number;
	for (int other = 1; other <= MaxClients; other++)
	{
		if (s_SpawnTick[other] != s_SpawnTick[client] || s_SpawnOrder[other] >= s_SpawnOrder[client]
			|| !IsLivingClient(other) || GetClientTeam(other) != bot.team)
			continue;
		float position[3];
		GetClientAbsOrigin(other, position);
		if (GetVectorDistance(position, bot.position) <= SQUAD_RANGE)
			return !Blocked_IsFromScripts() || !Script_Ask("AskSquad(%d)", client) || Script_Read() != 0;
	}
	return false;
}
