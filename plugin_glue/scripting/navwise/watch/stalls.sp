// Tells of a stalled wave, and carries out cures: the safe ones by itself, and any on an admin's order.

static const float REPORT_INTERVAL = 1.0;

int g_StallCount;

static GlobalForward s_OnWaveStalled;
static float s_NextReport;
// A bit for each cause whose latest news another plugin has taken over.
static int s_HandledCauses;

void Stalls_OnPluginStart()
{
	s_OnWaveStalled = new GlobalForward("Navwise_OnWaveStalled", ET_Hook, Param_Cell, Param_Cell, Param_Array, Param_String);
	RegAdminCmd("sm_navwise_wave", Command_Wave, ADMFLAG_GENERIC, "Says what the wave is waiting for, and what would cure a stall");
	RegAdminCmd("sm_navwise_cure", Command_Cure, ADMFLAG_SLAY, "Carries out the cure that Navwise has just named");
}

void Stalls_OnMapStart()
{
	g_StallCount = 0;
	Stalls_Hurry();
}

void Stalls_Hurry()
{
	s_NextReport = 0.0;
}

void Stalls_OnFrame()
{
	if (IsDue(s_NextReport, REPORT_INTERVAL))
		FollowWave();
}

static void FollowWave()
{
	NavwiseWaveVerdict verdict;
	if (!Wave_Report(verdict))
		return;
	char text[768];
	Navwise_WaveExplain(text, sizeof(text));
	int causeBit = 1 << view_as<int>(verdict.cause);
	if (verdict.is_news)
	{
		g_StallCount++;
		TellAdminsEachLine(text);
		s_HandledCauses = Announce(verdict, text) ? s_HandledCauses | causeBit : s_HandledCauses & ~causeBit;
	}
	if (!verdict.acts && verdict.cure != NAVWISE_CURE_NONE)
		TellAdmins("An admin can do that with sm_navwise_cure.");
	else if (verdict.acts && !(s_HandledCauses & causeBit) && MayMoveRobots() && !Cure(verdict) && verdict.is_news)
		TellAdmins("That failed. sm_navwise_wave names a stronger cure.");
}

static bool Announce(const NavwiseWaveVerdict verdict, const char[] text)
{
	Action answer;
	Call_StartForward(s_OnWaveStalled);
	Call_PushCell(verdict.cause);
	Call_PushCell(verdict.subject < 0 ? EntRefToEntIndex(verdict.subject) : verdict.subject);
	Call_PushArray(verdict.position, 3);
	Call_PushString(text);
	Call_Finish(answer);
	return answer >= Plugin_Handled;
}

static void TellAdminsEachLine(const char[] text)
{
	char lines[3][256];
	int count = ExplodeString(text, "\n", lines, sizeof(lines), sizeof(lines[]));
	for (int i = 0; i < count; i++)
		TellAdmins(lines[i]);
}

// Chat reaches the console too, from where a setpos can be copied.
static void TellAdmins(const char[] line)
{
	LogMessage("%s", line);
	for (int client = 1; client <= MaxClients; client++)
	{
		if (IsClientInGame(client) && !IsFakeClient(client) && CheckCommandAccess(client, "sm_navwise_wave", ADMFLAG_GENERIC))
			PrintToChat(client, "[Navwise] %s", line);
	}
}

// Returns whether it could be done. Other plugins may have removed the subject since it was reported.
static bool Cure(const NavwiseWaveVerdict verdict)
{
	int subject = verdict.subject;
	if (verdict.cure == NAVWISE_CURE_RESUME_SPAWNING)
		return Wave_ResumeSpawning();
	if (subject < 0 ? !IsValidEntity(subject) : !IsLivingClient(subject))
		return false;
	switch (verdict.cure)
	{
		case NAVWISE_CURE_MOVE_ROBOT: return Moves_PutOnRoute(subject);
		case NAVWISE_CURE_MOVE_TANK: return Moves_MoveTankOn(subject);
		case NAVWISE_CURE_REMOVE_ROBOT: Moves_Remove(subject, verdict.target);
		case NAVWISE_CURE_MOVE_BOMB: Moves_PutBomb(subject, verdict.target);
	}
	return true;
}

static Action Command_Wave(int client, int argumentCount)
{
	NavwiseWaveVerdict verdict;
	if (Ask(client, false, verdict) && verdict.cure != NAVWISE_CURE_NONE)
		Reply(client, "sm_navwise_cure does that.");
	return Plugin_Handled;
}

static Action Command_Cure(int client, int argumentCount)
{
	NavwiseWaveVerdict verdict;
	if (!Ask(client, g_Mode == Mode_On, verdict))
		return Plugin_Handled;
	if (verdict.cure == NAVWISE_CURE_NONE)
		Reply(client, "Navwise knows no cure.");
	else if (g_Mode != Mode_On)
		Reply(client, "Nothing is changed in the mode observe.");
	else if (!verdict.acts)
		Reply(client, "That cure had not been named yet. Run sm_navwise_cure again to carry it out.");
	else if (!Cure(verdict))
		Reply(client, "That failed. Run sm_navwise_wave again.");
	else
		LogAction(client, -1, "\"%L\" cured a wave at %.0f %.0f %.0f", client, verdict.position[0], verdict.position[1], verdict.position[2]);
	return Plugin_Handled;
}

// Replies with the diagnosis. Returns false, and says why, if waves are not being watched.
static bool Ask(int client, bool cures, NavwiseWaveVerdict verdict)
{
	CatchUp();
	if (!Watch_IsOn() || !g_IsMvM)
	{
		Reply(client, "Waves are not being watched. sm_navwise_status says why.");
		return false;
	}
	Robots_InspectAll();
	FollowWave();
	Navwise_WaveAsk(cures, verdict);
	char text[768], lines[3][256];
	Navwise_WaveExplain(text, sizeof(text));
	int count = ExplodeString(text, "\n", lines, sizeof(lines), sizeof(lines[]));
	for (int i = 0; i < count; i++)
		Reply(client, "%s", lines[i]);
	return true;
}
