// Reads the players, the bombs and the packs into a frame for the library.

#define EFFECT_NODRAW 32
#define WEAPON_SLOTS 6
// Condition 32 is the first bit of the second word of conditions.
#define CONDITION_EX_SPEED_BOOST 1

// Whether each client was in the latest frame.
bool g_InFrame[MAXPLAYERS + 1];

// Entity references of the map's packs, by their id in the map editor, which no round changes.
static int s_Packs[NAVWISE_PICKUP_SLOTS];
static int s_PackIds[NAVWISE_PICKUP_SLOTS];
static int s_PackCount;
static bool s_KnowsPacks;

// The map's entities have been made anew.
void Frame_ForgetEntities()
{
	s_KnowsPacks = false;
}

// Hands the library the game as it is now. False, with the cause, if that is refused.
bool Frame_Observe(char[] error, int maxlen)
{
	NavwiseFrame frame;
	Scores_TakeFrame(frame);
	Navwise_FrameBegin(frame);

	for (int client = 1; client <= MaxClients; client++)
		g_InFrame[client] = IsClientInGame(client) && TEAM_RED <= GetClientTeam(client) <= TEAM_ROBOTS;

	bool isTF2 = GetEngineVersion() == Engine_TF2;
	int scoreboard = -1;
	if (isTF2)
	{
		AddBombs();
		AddPacks();
		scoreboard = FindEntityByClassname(-1, "tf_player_manager");
	}
	for (int client = 1; client <= MaxClients; client++)
	{
		if (!g_InFrame[client])
			continue;
		ReadPlayer(client, g_FramePlayers[client]);
		if (isTF2)
			ReadTF2Player(client, scoreboard, g_FramePlayers[client]);
		Navwise_FrameAddPlayer(g_FramePlayers[client]);
	}
	return Navwise_FrameCommit(error, maxlen);
}

static void ReadPlayer(int client, NavwisePlayer player)
{
	player.bot = client;
	player.team = GetClientTeam(client);
	player.human = !IsFakeClient(client);
	player.dead = !IsPlayerAlive(client);
	// The game leaves the dead with a health of 1, or of less than 0.
	player.health = player.dead ? 0.0 : float(GetClientHealth(client));
	player.on_ground = GetEntityFlags(client) & FL_ONGROUND != 0;
	GetClientAbsOrigin(client, player.position);
	GetClientEyeAngles(client, player.rotation);
	GetEntPropVector(client, Prop_Data, "m_vecAbsVelocity", player.velocity);
	player.weapon_slot = ReadWeaponSlot(client);
}

static void ReadTF2Player(int client, int scoreboard, NavwisePlayer player)
{
	player.player_class = GetEntProp(client, Prop_Send, "m_iClass");
	player.speed_boosted = GetEntProp(client, Prop_Send, "m_nPlayerCondEx") & CONDITION_EX_SPEED_BOOST != 0;
	player.jumped = GetEntProp(client, Prop_Send, "m_bJumping") != 0;
	player.double_jumped = GetEntProp(client, Prop_Send, "m_iAirDash") > 0;
	if (scoreboard != -1)
		player.points = GetEntProp(scoreboard, Prop_Send, "m_iTotalScore", 4, client);
}

static int ReadWeaponSlot(int client)
{
	int weapon = GetEntPropEnt(client, Prop_Send, "m_hActiveWeapon");
	for (int slot = 0; weapon != -1 && slot < WEAPON_SLOTS; slot++)
	{
		if (GetPlayerWeaponSlot(client, slot) == weapon)
			return slot;
	}
	return -1;
}

static void AddBombs()
{
	NavwiseObjective objective;
	for (int bomb = -1; (bomb = FindEntityByClassname(bomb, "item_teamflag")) != -1;)
	{
		if (GetEntProp(bomb, Prop_Send, "m_bDisabled"))
			continue;
		int owner = GetEntPropEnt(bomb, Prop_Send, "m_hOwnerEntity");
		objective.id = EntIndexToEntRef(bomb);
		objective.carried = 0 < owner <= MaxClients && g_InFrame[owner];
		objective.carrier = objective.carried ? owner : 0;
		GetEntityCenter(bomb, objective.position);
		GetEntPropVector(bomb, Prop_Data, "m_angAbsRotation", objective.rotation);
		GetEntPropVector(bomb, Prop_Data, "m_vecAbsVelocity", objective.velocity);
		Navwise_FrameAddObjective(objective);
		if (objective.carried && g_IsMvM)
			Scores_FollowCarrier(owner);
	}
}

static void AddPacks()
{
	if (!s_KnowsPacks)
	{
		s_PackCount = 0;
		FindPacks("item_healthkit_*");
		FindPacks("item_ammopack_*");
		s_KnowsPacks = true;
	}
	for (int i = 0; i < s_PackCount; i++)
	{
		int pack = EntRefToEntIndex(s_Packs[i]);
		if (pack == INVALID_ENT_REFERENCE || GetEntProp(pack, Prop_Data, "m_bDisabled"))
		{
			Navwise_FrameAddPickup(false, 0.0);
		}
		else if (GetEntProp(pack, Prop_Send, "m_fEffects") & EFFECT_NODRAW)
		{
			// A taken pack is hidden, and its next thought is to come back.
			int ticks = GetEntProp(pack, Prop_Data, "m_nNextThinkTick") - GetGameTickCount();
			Navwise_FrameAddPickup(false, ticks * GetTickInterval());
		}
		else
		{
			Navwise_FrameAddPickup(true, 0.0);
		}
	}
}

// Sorts the packs of a class into the list, which keeps those with the lowest ids.
static void FindPacks(const char[] classname)
{
	for (int pack = -1; (pack = FindEntityByClassname(pack, classname)) != -1;)
	{
		// A pack with no id was thrown or dropped in play.
		int id = GetEntProp(pack, Prop_Data, "m_iHammerID");
		if (!id || (s_PackCount == NAVWISE_PICKUP_SLOTS && id >= s_PackIds[s_PackCount - 1]))
			continue;
		if (s_PackCount < NAVWISE_PICKUP_SLOTS)
			s_PackCount++;
		int at = s_PackCount - 1;
		for (; at > 0 && s_PackIds[at - 1] > id; at--)
		{
			s_Packs[at] = s_Packs[at - 1];
			s_PackIds[at] = s_PackIds[at - 1];
		}
		s_Packs[at] = EntIndexToEntRef(pack);
		s_PackIds[at] = id;
	}
}
