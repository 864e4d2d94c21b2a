// Takes the turns of bomb carriers and engineers, and acts when one gives up.

#define MAX_RESCUE_SPOTS 16

int g_GiveUpCount;
int g_RescueCount;

static GlobalForward s_OnBotGaveUp;
static float s_NextTurn;
// Who had an errand at the last turn, and what he has done since.
static bool s_IsWatched[MAXPLAYERS + 1];
static bool s_HasFired[MAXPLAYERS + 1];
static int s_Bits[MAXPLAYERS + 1];

void Goals_OnPluginStart()
{
	s_OnBotGaveUp = new GlobalForward("Navwise_OnBotGaveUp", ET_Hook, Param_Cell, Param_Cell, Param_Cell);
	HookEventEx("player_hurt", OnPlayerHurt);
}

void Goals_Reset()
{
	g_GiveUpCount = g_RescueCount = 0;
	s_NextTurn = 0.0;
	for (int client = 1; client <= MaxClients; client++)
		s_IsWatched[client] = false;
}

void Watch_OnRunCommand(int client, int buttons, const float velocity[3])
{
	if (!s_IsWatched[client])
		return;
	if (velocity[0] != 0.0 || velocity[1] != 0.0)
		s_Bits[client] |= NAVWISE_WATCH_MOVING;
	if (buttons & (IN_ATTACK | IN_ATTACK2))
		s_HasFired[client] = true;
}

static void OnPlayerHurt(Event event, const char[] name, bool dontBroadcast)
{
	int victim = GetClientOfUserId(event.GetInt("userid"));
	int attacker = GetClientOfUserId(event.GetInt("attacker"));
	if (!victim || !attacker || victim == attacker)
		return;
	s_Bits[victim] |= NAVWISE_WATCH_FIGHTING;
	s_Bits[attacker] |= NAVWISE_WATCH_FIGHTING;
}

void Goals_OnFrame()
{
	if (!g_IsMvM || GetGameTime() < s_NextTurn)
		return;
	char interval[32];
	Navwise_SettingsGet("turn_interval", interval, sizeof(interval));
	IsDue(s_NextTurn, StringToFloat(interval));

	bool[] hasErrand = new bool[MaxClients + 1];
	for (int nest = 0; nest < g_NestCount; nest++)
		NoteErrand(hasErrand, g_Nests[nest].owner);
	for (int bomb = 0; bomb < g_BombCount; bomb++)
	{
		if (IsValidEntity(g_Bombs[bomb]))
			NoteErrand(hasErrand, GetEntPropEnt(g_Bombs[bomb], Prop_Data, "m_hOwnerEntity"));
	}
	for (int client = 1; client <= MaxClients; client++)
	{
		if (!hasErrand[client] && !s_IsWatched[client])
			continue;
		if (IsLivingClient(client) && IsGameBot(client))
			TakeTurn(client);
		s_IsWatched[client] = hasErrand[client];
		s_HasFired[client] = false;
		s_Bits[client] = 0;
	}
}

static void NoteErrand(bool[] hasErrand, int owner)
{
	if (0 < owner <= MaxClients)
		hasErrand[owner] = true;
}

static void Describe(int client, NavwiseWatchedBot bot)
{
	Bots_Describe(client, bot);
	if (Bombs_IsCarrier(client))
		bot.bits |= NAVWISE_WATCH_CARRIER;
	else
		bot.nest = Nests_FindOwnedBy(client);
}

static void TakeTurn(int client)
{
	NavwiseWatchedBot bot;
	Describe(client, bot);
	bot.bits |= Bots_IsHeld(client) ? NAVWISE_WATCH_HELD : 0;
	if (s_IsWatched[client])
		bot.bits |= s_Bits[client] | (s_HasFired[client] && Bots_SeesEnemy(client) ? NAVWISE_WATCH_FIGHTING : 0);
	NavwiseAdvice advice;
	if (!Navwise_WatchTurn(bot, advice))
		return;

	g_GiveUpCount++;
	Action answer;
	Call_StartForward(s_OnBotGaveUp);
	Call_PushCell(client);
	Call_PushCell(bot.nest == -1 ? -1 : EntRefToEntIndex(g_Nests[bot.nest].reference));
	Call_PushCell(advice);
	Call_Finish(answer);
	// The other plugins may have done anything.
	if (answer < Plugin_Handled && MayChangeGame() && IsLivingClient(client) && IsGameBot(client))
		Rescue(client);
}

static void Rescue(int client)
{
	NavwiseWatchedBot bot;
	Describe(client, bot);
	float spots[MAX_RESCUE_SPOTS * 3], spot[3], still[3];
	int count = Navwise_WatchRescueSpots(bot, spots, sizeof(spots));
	for (int i = 0; i < count; i++)
	{
		Navwise_ListGet(spots, i, spot, sizeof(spot));
		if (!Bots_Fits(client, spot))
			continue;
		TeleportEntity(client, spot, NULL_VECTOR, still);
		g_RescueCount++;
		LogMessage("Rescued a trapped robot from %.0f %.0f %.0f to %.0f %.0f %.0f.",
			bot.position[0], bot.position[1], bot.position[2], spot[0], spot[1], spot[2]);
		return;
	}
}
