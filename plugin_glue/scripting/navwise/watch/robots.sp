// Reports each robot in its turn, a few robots in each frame, and carries out the action that comes back.

// The game pushes teammates apart by adding a speed of up to 50 to their commands, without a button.
// That is no attempt to walk.
static const int WALK_BUTTONS = IN_FORWARD | IN_BACK | IN_MOVELEFT | IN_MOVERIGHT;
static const float MAX_PUSH_SQUARED = 2601.0;

enum struct Watched
{
	// A bot that has spawned, and has not been found dead or on another team since.
	bool isWatched;
	// The spawner sets a robot's icon and place after its spawn event, so they are read in its first turn.
	bool hasIcon;
	bool hasFirstPosition;
	float firstPosition[3];
}

int g_GiveUpCount;

static GlobalForward s_OnRobotGaveUp;
static Watched s_Watched[MAXPLAYERS + 1];
// What each bot has done since its last turn.
static NavwiseRobot s_Deeds[MAXPLAYERS + 1];
// Each interval every client has one turn, in order. The first s_TurnsTaken have had theirs.
static float s_TurnInterval;
static float s_IntervalStart;
static int s_TurnsTaken;

void Robots_OnPluginStart()
{
	s_OnRobotGaveUp = new GlobalForward("Navwise_OnRobotGaveUp", ET_Hook, Param_Cell, Param_Cell, Param_Cell, Param_Cell);
	HookEventEx("player_hurt", OnPlayerHurt);
}

// The plugin may have been loaded in the middle of a wave.
void Robots_OnMapStart()
{
	g_GiveUpCount = 0;
	s_TurnInterval = s_IntervalStart = 0.0;
	s_TurnsTaken = MaxClients;
	for (int client = 1; client <= MaxClients; client++)
		Robots_SetWatched(client, IsLivingClient(client) && IsFakeClient(client));
}

// Forgets what was known of whoever had the slot.
void Robots_SetWatched(int client, bool isWatched)
{
	Watched fresh;
	fresh.isWatched = isWatched;
	s_Watched[client] = fresh;
	ForgetDeeds(client);
	g_HeldUntil[client] = 0.0;
}

static void ForgetDeeds(int client)
{
	NavwiseRobot none;
	s_Deeds[client] = none;
}

// Whether it was a living robot at its last turn, or is a bot that has spawned since.
bool Robots_IsWatched(int client)
{
	return s_Watched[client].isWatched;
}

void Robots_ResendIcons()
{
	for (int client = 1; client <= MaxClients; client++)
		s_Watched[client].hasIcon = false;
}

void Robots_GetFirstPosition(int client, float position[3])
{
	position = s_Watched[client].firstPosition;
}

void Watch_OnRunCommand(int client, int buttons, const float velocity[3], const float angles[3])
{
	if (!s_Watched[client].isWatched)
		return;
	if (buttons & WALK_BUTTONS || velocity[0] * velocity[0] + velocity[1] * velocity[1] > MAX_PUSH_SQUARED)
	{
		s_Deeds[client].forward_speed = velocity[0];
		s_Deeds[client].side_speed = velocity[1];
		s_Deeds[client].yaw = angles[1];
	}
	if (buttons & (IN_ATTACK | IN_ATTACK2))
		s_Deeds[client].has_fired = true;
}

static void OnPlayerHurt(Event event, const char[] name, bool dontBroadcast)
{
	if (g_Mode == Mode_Off || !g_IsMvM)
		return;
	int victim = GetClientOfUserId(event.GetInt("userid"));
	int attacker = GetClientOfUserId(event.GetInt("attacker"));
	if (!victim || !attacker || victim == attacker)
		return;
	s_Deeds[victim].was_hurt = true;
	s_Deeds[attacker].has_hit = true;
}

void Robots_OnFrame()
{
	// Without the slack, rounding would often cost a further tick.
	float elapsed = g_Now - s_IntervalStart + 0.002;
	bool isOver = elapsed >= s_TurnInterval || elapsed < 0.0;
	int due = isOver ? MaxClients : RoundToFloor(MaxClients * elapsed / s_TurnInterval);
	while (s_TurnsTaken < due)
	{
		if (s_Watched[++s_TurnsTaken].isWatched)
			TakeTurn(s_TurnsTaken, NAVWISE_EVENT_TURN);
	}
	if (!isOver)
		return;
	char interval[32];
	Navwise_SettingsGet("turn_interval", interval, sizeof(interval));
	s_TurnInterval = StringToFloat(interval);
	s_IntervalStart = g_Now;
	s_TurnsTaken = 0;
}

// Has the library look at every robot now, for an admin's question.
void Robots_InspectAll()
{
	for (int client = 1; client <= MaxClients; client++)
	{
		if (s_Watched[client].isWatched)
			TakeTurn(client, NAVWISE_EVENT_INSPECT);
	}
}

static void TakeTurn(int client, NavwiseEvent event)
{
	s_Watched[client].isWatched = IsPlayerAlive(client) && GetClientTeam(client) == TEAM_ROBOTS;
	if (!s_Watched[client].isWatched)
		return;
	if (!s_Watched[client].hasIcon)
	{
		char icon[128];
		GetEntPropString(client, Prop_Send, "m_iszClassIcon", icon, sizeof(icon));
		Navwise_RobotSetIcon(client, icon);
		s_Watched[client].hasIcon = true;
	}
	if (!s_Watched[client].hasFirstPosition)
		GetClientAbsOrigin(client, s_Watched[client].firstPosition);
	s_Watched[client].hasFirstPosition = true;
	Robots_Report(client, event, TEAM_ROBOTS);
}

// The client must be a bot on a playing team. Give the team if it is known.
void Robots_Report(int client, NavwiseEvent event, int team = 0)
{
	NavwiseRobot robot;
	robot = s_Deeds[client];
	ForgetDeeds(client);
	robot.number = client;
	robot.team = team ? team : GetClientTeam(client);
	GetClientAbsOrigin(client, robot.position);
	robot.airborne = !(GetEntityFlags(client) & FL_ONGROUND);
	robot.carrier = Bombs_IsCarrier(client);
	robot.nest = Nests_FindOwnedBy(client);

	NavwiseRobotAction answer;
	Navwise_RobotReport(event, robot, answer);
	if (answer.action == NAVWISE_ACTION_LOOK || answer.action == NAVWISE_ACTION_LOOK_AND_ASK)
	{
		Look_Take(robot, answer.position, answer.action == NAVWISE_ACTION_LOOK_AND_ASK);
		Navwise_RobotReport(event, robot, answer);
	}
	if (answer.gave_up && IsGiveUpHandled(robot, answer.advice))
		return;
	if (answer.action != NAVWISE_ACTION_NONE)
		Act(client, answer);
}

static bool IsGiveUpHandled(const NavwiseRobot robot, NavwiseAdvice advice)
{
	g_GiveUpCount++;
	Action answer;
	Call_StartForward(s_OnRobotGaveUp);
	Call_PushCell(robot.number);
	Call_PushCell(robot.nest == -1 || robot.carrier ? -1 : EntRefToEntIndex(g_Nests[robot.nest].reference));
	Call_PushCell(advice);
	Call_PushCell(robot.carrier);
	Call_Finish(answer);
	return answer >= Plugin_Handled;
}

static void Act(int client, const NavwiseRobotAction answer)
{
	// The other plugins may have done anything.
	if (!MayMoveRobots() || !IsLivingClient(client))
		return;
	switch (answer.action)
	{
		case NAVWISE_ACTION_MOVE: Moves_PutOnRoute(client);
		case NAVWISE_ACTION_REMOVE: Moves_Remove(client, answer.position);
		case NAVWISE_ACTION_TAG_SMALL: Script_Ask("TagRobot(%d, `small`)", client);
		case NAVWISE_ACTION_TAG_GIANT: Script_Ask("TagRobot(%d, `giant`)", client);
	}
}
