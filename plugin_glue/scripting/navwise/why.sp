// sm_navwise_why: each nest's verdict, and why no engineer is spawning.

void Why_OnPluginStart()
{
	RegAdminCmd("sm_navwise_why", Command_Why, ADMFLAG_GENERIC, "sm_navwise_why [walk]: gives each nest's verdict, and why no engineer is spawning");
}

static Action Command_Why(int client, int argumentCount)
{
	CatchUp();
	if (!RequireMesh(client) || !Metric_Require(client))
		return Plugin_Handled;
	char text[256];
	GetCmdArg(1, text, sizeof(text));
	if (argumentCount && !StrEqual(text, "walk", false) && !StrEqual(text, "teleport", false))
	{
		Reply(client, "Usage: sm_navwise_why [teleport|walk]");
		return Plugin_Handled;
	}
	NavwiseEngineer engineer = StrEqual(text, "walk", false) ? NAVWISE_ENGINEER_WALK : NAVWISE_ENGINEER_TELEPORT;

	ReplyWithProbe(client, engineer);
	Status_DescribeMasking(text, sizeof(text));
	Reply(client, "Mode %s; %s.", g_ModeNames[g_Mode], text);
	NavwiseFront front;
	Navwise_BombsFront(front);
	Report(client, "The front is %.0f from the hatch%s.", front.distance, front.bomb == -1 ? ", with no bomb on the mesh" : "");
	ReportNests(client, engineer);
	EndReport(client);
	return Plugin_Handled;
}

static void ReplyWithProbe(int client, NavwiseEngineer engineer)
{
	char cause[192];
	NavwiseReason reason;
	bool teleports = engineer == NAVWISE_ENGINEER_TELEPORT;
	bool masks = Masking_IsActive() && g_Plan.masks;
	bool isOffered = masks && g_Plan.offer != -1 && !(teleports && g_Plan.walkers_only);
	if (!Navwise_NestProbe(engineer, reason))
	{
		Navwise_ReasonExplain(reason, cause, sizeof(cause));
		if (isOffered)
			Reply(client, "The nest on offer is the one that the game's own rule gives. The policy has none: %s.", cause);
		else
			Reply(client, teleports ? "No teleporting engineer can spawn: %s." : "A walking engineer finds no nest: %s.", cause);
	}
	else if (masks && !isOffered)
		Reply(client, "No nest is on offer for it: those that would do are blocked, refused by the game, or vetoed by another plugin.");
	else
		Reply(client, "Navwise has a nest for a %s engineer.", teleports ? "teleporting" : "walking");
}

static void ReportNests(int client, NavwiseEngineer engineer)
{
	any[] reports = new any[(g_NestCount + 1) * sizeof(NavwiseNestReport)];
	int count = Navwise_NestReports(engineer, reports, g_NestCount * sizeof(NavwiseNestReport));
	for (int nest = 0; nest < count; nest++)
	{
		NavwiseNestReport report;
		Navwise_ListGet(reports, nest, report, sizeof(report));
		char name[96], verdict[32], explanation[256];
		Nests_Describe(nest, name, sizeof(name));
		Navwise_VerdictName(report.verdict, verdict, sizeof(verdict));
		if (!Nests_ExplainWithheld(nest, explanation, sizeof(explanation)))
			Navwise_NestExplain(nest, engineer, explanation, sizeof(explanation));
		Report(client, "%s %s at %.0f %.0f %.0f: %s: %s", nest == g_Plan.offer ? "*" : " ", name,
			report.origin[0], report.origin[1], report.origin[2], verdict, explanation);
	}
}
