// Takes the robots' turns, a few robots in each frame, and acts when one gives up.

// A giant fits at few of the spots, so the list is long.
#define MAX_RESCUE_SPOTS 64

// Finding out why a robot gets nowhere takes dozens of natives, so the answer is kept for this long.
static const float EXCUSE_SECONDS = 1.0;

// The game pushes teammates apart by adding a speed of up to 50 to their commands, without a button.
// That is no attempt to walk.
static const int WALK_BUTTONS = IN_FORWARD | IN_BACK | IN_MOVELEFT | IN_MOVERIGHT;
static const float MAX_PUSH_SQUARED = 2601.0;

enum struct Robot
{
	// A bot that has spawned, and has not been found dead or on another team since.
	bool isWatched;
	// NAVWISE_WATCH bits for what it has done since its last turn.
	int deeds;
	// The bits that were last found to excuse it, and when to look again.
	int excuses;
	float nextLook;
	bool hasFired;
}

int g_GiveUpCount;
int g_RescueCount;
int g_RemovalCount;

static GlobalForward s_OnRobotGaveUp;
static Robot s_Robots[MAXPLAYERS + 1];
// Each interval every client has one turn, in order. The first s_TurnsTaken have had theirs.
static float s_TurnInterval;
static float s_IntervalStart;
static int s_TurnsTaken;

void Goals_OnPluginStart()
{
	s_OnRobotGaveUp = new GlobalForward("Navwise_OnRobotGaveUp", ET_Hook, Param_Cell, Param_Cell, Param_Cell, Param_Cell);
	HookEventEx("player_hurt", OnPlayerHurt);
}

// The plugin may have been loaded in the middle of a wave.
void Goals_OnMapStart()
{
	g_GiveUpCount = g_RescueCount = g_RemovalCount = 0;
	s_TurnInterval = s_IntervalStart = 0.0;
	s_TurnsTaken = MaxClients;
	for (int client = 1; client <= MaxClients; client++)
		Goals_SetWatched(client, IsLivingClient(client) && IsFakeClient(client));
}

// Forgets what was known of whoever had the slot.
void Goals_SetWatched(int client, bool isWatched)
{
	Robot fresh;
	fresh.isWatched = isWatched;
	s_Robots[client] = fresh;
}

void Watch_OnRunCommand(int client, int buttons, const float velocity[3])
{
	if (!(s_Robots[client].deeds & NAVWISE_WATCH_MOVING)
		&& (buttons & WALK_BUTTONS || velocity[0] * velocity[0] + velocity[1] * velocity[1] > MAX_PUSH_SQUARED))
		s_Robots[client].deeds |= NAVWISE_WATCH_MOVING;
	if (buttons & (IN_ATTACK | IN_ATTACK2))
		s_Robots[client].hasFired = true;
}

static void OnPlayerHurt(Event event, const char[] name, bool dontBroadcast)
{
	if (g_Mode == Mode_Off || !g_IsMvM)
		return;
	int victim = GetClientOfUserId(event.GetInt("userid"));
	int attacker = GetClientOfUserId(event.GetInt("attacker"));
	if (!victim || !attacker || victim == attacker)
		return;
	s_Robots[victim].deeds |= NAVWISE_WATCH_FIGHTING;
	s_Robots[attacker].deeds |= NAVWISE_WATCH_FIGHTING;
}

void Goals_OnFrame()
{
	if (!g_IsMvM)
		return;
	// Without the slack, rounding would often cost a further tick.
	float elapsed = g_Now - s_IntervalStart + 0.002;
	bool isOver = elapsed >= s_TurnInterval || elapsed < 0.0;
	int due = isOver ? MaxClients : RoundToFloor(MaxClients * elapsed / s_TurnInterval);
	while (s_TurnsTaken < due)
	{
		if (s_Robots[++s_TurnsTaken].isWatched)
			TakeTurn(s_TurnsTaken);
	}
	if (!isOver)
		return;
	char interval[32];
	Navwise_SettingsGet("turn_interval", interval, sizeof(interval));
	s_TurnInterval = StringToFloat(interval);
	s_IntervalStart = g_Now;
	s_TurnsTaken = 0;
}

// Returns false for one that is dead, or is not on the robots' team.
static bool Describe(int client, NavwiseWatchedBot bot)
{
	if (!IsPlayerAlive(client))
		return false;
	Bots_Describe(client, bot);
	bot.bits = NAVWISE_WATCH_ROBOT;
	if (Bombs_IsCarrier(client))
		bot.bits |= NAVWISE_WATCH_CARRIER;
	else
		bot.nest = Nests_FindOwnedBy(client);
	return bot.team == TEAM_ROBOTS;
}

static void TakeTurn(int client)
{
	NavwiseWatchedBot bot;
	if (!Describe(client, bot))
	{
		s_Robots[client].isWatched = false;
		return;
	}
	UpdateExcuses(s_Robots[client], bot);
	bot.bits |= s_Robots[client].deeds | s_Robots[client].excuses;
	s_Robots[client].deeds = 0;
	NavwiseAdvice advice;
	if (Navwise_WatchTurn(bot, advice))
		OnGiveUp(bot, advice);
}

// A robot that is getting on needs no excuse. One that is about to give up gets a last look.
static void UpdateExcuses(Robot robot, NavwiseWatchedBot bot)
{
	NavwiseGoalState goal;
	Navwise_GoalState(bot.number, goal);
	bool isStalled = goal.turns_without_progress > 0;
	bool isLastTurn = goal.turns_without_progress >= goal.patience && !robot.excuses;
	if (isStalled && g_Now < robot.nextLook && !isLastTurn)
		return;
	if (!isStalled)
		robot.excuses = 0;
	else if (robot.deeds & NAVWISE_WATCH_FIGHTING || (robot.hasFired && Bots_SeesEnemy(bot.number, bot.team)))
		robot.excuses = NAVWISE_WATCH_FIGHTING;
	else if ((!(bot.bits & NAVWISE_WATCH_CARRIER) && Roles_KeepsItsPlace(bot)) || Bots_IsHeld(bot.number))
		robot.excuses = NAVWISE_WATCH_HELD;
	else
		robot.excuses = 0;
	robot.nextLook = isStalled ? g_Now + EXCUSE_SECONDS : 0.0;
	robot.hasFired = false;
}

static void OnGiveUp(NavwiseWatchedBot bot, NavwiseAdvice advice)
{
	g_GiveUpCount++;
	int client = bot.number;
	int nest = bot.nest == -1 ? -1 : EntRefToEntIndex(g_Nests[bot.nest].reference);
	bool isProtected = Roles_IsProtected(client);
	if (isProtected && advice == NAVWISE_ADVICE_REMOVE)
		advice = NAVWISE_ADVICE_HOLD;

	bool isHandled = Announce(client, nest, advice, (bot.bits & NAVWISE_WATCH_CARRIER) != 0);

	// The other plugins may have done anything.
	if (isHandled || isProtected || !MayChangeGame() || !IsClientInGame(client) || !Describe(client, bot))
		return;
	if (advice == NAVWISE_ADVICE_REMOVE)
		Remove(bot);
	else
		Rescue(bot);
}

// Returns whether a listener has dealt with the robot.
static bool Announce(int client, int nest, NavwiseAdvice advice, bool isCarrier)
{
	Action answer;
	Call_StartForward(s_OnRobotGaveUp);
	Call_PushCell(client);
	Call_PushCell(nest);
	Call_PushCell(advice);
	Call_PushCell(isCarrier);
	Call_Finish(answer);
	return answer >= Plugin_Handled;
}

static void Rescue(NavwiseWatchedBot bot)
{
	float spots[MAX_RESCUE_SPOTS * 3], spot[3], still[3];
	int count = Navwise_WatchRescueSpots(bot, spots, sizeof(spots));
	for (int i = 0; i < count; i++)
	{
		Navwise_ListGet(spots, i, spot, sizeof(spot));
		if (!Bots_Fits(bot.number, spot))
			continue;
		TeleportEntity(bot.number, spot, NULL_VECTOR, still);
		g_RescueCount++;
		LogMessage("Rescued a trapped robot from %.0f %.0f %.0f to %.0f %.0f %.0f.",
			bot.position[0], bot.position[1], bot.position[2], spot[0], spot[1], spot[2]);
		return;
	}
}

// The wave counts a suicide like any death, and a spawn room's invulnerability does not prevent one.
static void Remove(NavwiseWatchedBot bot)
{
	ForcePlayerSuicide(bot.number);
	g_RemovalCount++;
	LogMessage("Removed a robot that rescues did not free, at %.0f %.0f %.0f.", bot.position[0], bot.position[1], bot.position[2]);
}
