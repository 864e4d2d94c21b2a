// The commands that show the penalties, and what a search makes of them.

// In the order of NavwiseSearch.
static const char SEARCH_NAMES[][] = { "attack", "retreat", "grenade", "escape" };

static NavwiseSearchView s_Searches[MAXPLAYERS + 1];

void Overlays_OnPluginStart()
{
	RegAdminCmd("sm_navwise_penalties", Command_Penalties, ADMFLAG_GENERIC,
		"Lists the areas with the most stucks and deaths, and draws those around your crosshair");
	RegAdminCmd("sm_navwise_search", Command_Search, ADMFLAG_GENERIC,
		"sm_navwise_search attack|retreat|grenade|escape [blue|red]: draws the pick of a bot in your place, with the threat at your crosshair");
}

static Action Command_Penalties(int client, int argumentCount)
{
	if (!RequireMesh(client))
		return Plugin_Handled;
	if (client)
	{
		Beams_Show(client, PaintPenalties);
		Reply(client, "Red cross: stuck-prone, with a post if avoided. Yellow: fewer stucks. Blue: only deaths.");
	}
	char text[4096];
	Navwise_ViewPenaltyText(text, sizeof(text));
	ReportLines(client, text);
	EndReport(client);
	return Plugin_Handled;
}

static void PaintPenalties(int client)
{
	float aim[3];
	GetAimPosition(client, aim);
	any beams[MAX_BEAMS * sizeof(NavwiseBeam)];
	Beams_AddList(client, beams, Navwise_ViewPenaltyBeams(aim, beams, sizeof(beams)));

	int area = Navwise_AreaNearest(aim);
	if (!area)
		return;
	NavwisePenalty penalty;
	Navwise_AreaPenalty(area, penalty);
	PrintCenterText(client, "Area %d: stucks %d, deaths %d, cost %.0f", area, penalty.stucks, penalty.deaths, penalty.cost);
}

static Action Command_Search(int client, int argumentCount)
{
	if (!RequirePlayer(client) || !RequireMesh(client))
		return Plugin_Handled;
	NavwiseSearchView view;
	if (!ReadSearch(argumentCount, view))
	{
		Reply(client, "Usage: sm_navwise_search attack|retreat|grenade|escape [blue|red]");
		return Plugin_Handled;
	}
	if (!CanRun(view))
	{
		Reply(client, "The mesh stores no visibility: run nav_analyze in the game and save it.");
		return Plugin_Handled;
	}
	// Both places stay, so that the admin can walk over and look.
	GetClientAbsOrigin(client, view.position);
	GetAimPosition(client, view.threat);
	s_Searches[client] = view;
	Beams_Show(client, PaintSearch);

	char text[2048];
	Navwise_ViewSearchText(view, text, sizeof(text));
	ReportLines(client, text);
	EndReport(client);
	return Plugin_Handled;
}

static bool ReadSearch(int argumentCount, NavwiseSearchView view)
{
	char word[16];
	GetCmdArg(2, word, sizeof(word));
	view.team = StrEqual(word, "red", false) ? TEAM_RED : TEAM_ROBOTS;
	if (argumentCount > 1 && view.team != TEAM_RED && strncmp(word, "blu", 3, false))
		return false;
	GetCmdArg(1, word, sizeof(word));
	for (int i = 0; i < sizeof(SEARCH_NAMES); i++)
	{
		view.search = view_as<NavwiseSearch>(i);
		if (StrEqual(word, SEARCH_NAMES[i], false))
			return true;
	}
	return false;
}

static bool CanRun(const NavwiseSearchView view)
{
	NavwiseMeshInfo mesh;
	Navwise_MeshInfo(mesh);
	return mesh.has_visibility || view.search == NAVWISE_SEARCH_ESCAPE;
}

static void PaintSearch(int client)
{
	// A mission may have brought another mesh.
	if (!CanRun(s_Searches[client]))
		return;
	any beams[MAX_BEAMS * sizeof(NavwiseBeam)];
	Beams_AddList(client, beams, Navwise_ViewSearchBeams(s_Searches[client], beams, sizeof(beams)));
}
