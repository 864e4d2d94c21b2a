// The counts that go into frames: each player's, the teams', and the end of a round.

#define FLAG_EVENT_CAPTURE 2
#define FLAG_EVENT_DEFEND 3
// A Spy's Dead Ringer announces a death that did not happen.
#define DEATH_FLAG_FEIGNED 32

// Each player's entry in a frame. The counts in it last from frame to frame.
NavwisePlayer g_FramePlayers[MAXPLAYERS + 1];

// What is known of the next frame so far.
static NavwiseFrame s_Next;
static int s_RoundsStarted;
static int s_Wave;
static bool s_WasAtHatch[MAXPLAYERS + 1];

void Scores_OnPluginStart()
{
	HookEventEx("teamplay_flag_event", OnFlagEvent);
	HookEventEx("mvm_wave_complete", OnWaveWon);
	if (!HookEventEx("teamplay_round_win", OnRoundWon))
		HookEventEx("round_end", OnRoundWon);
}

void Scores_OnMapStart()
{
	NavwiseFrame blank;
	s_Next = blank;
	s_RoundsStarted = 0;
	for (int client = 1; client <= MaxClients; client++)
		Scores_Forget(client);
}

void Scores_OnRoundStart()
{
	s_RoundsStarted++;
}

void Scores_Forget(int client)
{
	NavwisePlayer blank;
	g_FramePlayers[client] = blank;
	s_WasAtHatch[client] = false;
}

void Scores_OnPlayerDeath(int client, Event event)
{
	if (event.GetInt("death_flags") & DEATH_FLAG_FEIGNED)
		return;
	int killer = GetClientOfUserId(event.GetInt("attacker"));
	if (!killer || killer == client)
		g_FramePlayers[client].self_inflicted_deaths++;
	else
		g_FramePlayers[killer].kills++;

	int assister = GetClientOfUserId(event.GetInt("assister"));
	if (assister)
		g_FramePlayers[assister].assists++;
}

// A carrier starts to deploy as it touches a capture zone. No event says so.
void Scores_FollowCarrier(int client)
{
	bool atHatch;
	for (int zone = -1; !atHatch && (zone = FindEntityByClassname(zone, "func_capturezone")) != -1;)
		atHatch = BoxesTouch(client, zone);
	if (atHatch && !s_WasAtHatch[client])
		g_FramePlayers[client].shots++;
	s_WasAtHatch[client] = atHatch;
}

// Gives the round's part of a frame. An end of the round is told once.
void Scores_TakeFrame(NavwiseFrame frame)
{
	// The game counts on to the next wave as soon as one is won.
	if (!s_Next.round_ended)
		s_Wave = ReadWave();
	frame = s_Next;
	frame.round = s_Wave;
	s_Next.round_ended = false;
}

static int ReadWave()
{
	int resource = g_IsMvM ? FindEntityByClassname(-1, "tf_objective_resource") : -1;
	return resource == -1 ? s_RoundsStarted : GetEntProp(resource, Prop_Send, "m_nMannVsMachineWaveCount");
}

static bool BoxesTouch(int first, int second)
{
	float a[3], b[3], lowA[3], highA[3], lowB[3], highB[3];
	GetEntityCenter(first, a);
	GetEntityCenter(second, b);
	GetEntPropVector(first, Prop_Data, "m_vecMins", lowA);
	GetEntPropVector(first, Prop_Data, "m_vecMaxs", highA);
	GetEntPropVector(second, Prop_Data, "m_vecMins", lowB);
	GetEntPropVector(second, Prop_Data, "m_vecMaxs", highB);
	for (int i = 0; i < 3; i++)
	{
		if (2.0 * FloatAbs(a[i] - b[i]) > highA[i] - lowA[i] + highB[i] - lowB[i])
			return false;
	}
	return true;
}

static void OnFlagEvent(Event event, const char[] name, bool dontBroadcast)
{
	int client = event.GetInt("player"), type = event.GetInt("eventtype");
	if (client < 1 || client > MaxClients || !IsClientInGame(client))
		return;
	if (type == FLAG_EVENT_DEFEND)
		g_FramePlayers[client].defences++;
	if (type == FLAG_EVENT_CAPTURE)
	{
		g_FramePlayers[client].captures++;
		// A deployed bomb wins the round, which is counted then.
		if (!g_IsMvM)
			AddScore(GetClientTeam(client));
	}
}

static void OnWaveWon(Event event, const char[] name, bool dontBroadcast)
{
	EndRound(TEAM_RED);
}

static void OnRoundWon(Event event, const char[] name, bool dontBroadcast)
{
	EndRound(event.GetInt("team", event.GetInt("winner")));
}

static void EndRound(int winner)
{
	// It would be stale news to a first frame that comes minutes later.
	if (!Record_IsObserving())
		return;
	AddScore(winner);
	s_Next.round_ended = true;
	s_Next.winner = winner == TEAM_RED || winner == TEAM_ROBOTS ? winner : 0;
	Record_HurryFrame();
}

static void AddScore(int team)
{
	if (!Record_IsObserving())
		return;
	if (team == TEAM_RED)
		s_Next.red_score++;
	if (team == TEAM_ROBOTS)
		s_Next.blue_score++;
}
