// The commands that draw the library's views.

static const int ADMIN_FLAGS = ADMFLAG_GENERIC;

// Where each admin has put the bomb of their what-if view, and whose flow they are shown.
static float s_Bomb[MAXPLAYERS + 1][3];
static NavwiseView s_Flow[MAXPLAYERS + 1];

void Views_OnPluginStart()
{
	RegAdminCmd("sm_navwise_whatif", Command_WhatIf, ADMIN_FLAGS, "Draws the band and its nests for a bomb at your crosshair");
	RegAdminCmd("sm_navwise_distance", Command_Distance, ADMIN_FLAGS, "Draws the distance to the hatch around your crosshair");
	RegAdminCmd("sm_navwise_flow", Command_Flow, ADMIN_FLAGS, "sm_navwise_flow [blue|red]: draws a team's flow around your crosshair");
	RegAdminCmd("sm_navwise_hide", Command_Hide, ADMIN_FLAGS, "Ends your Navwise overlay");
}

static Action Command_WhatIf(int client, int argumentCount)
{
	if (!RequirePlayer(client) || !RequireMesh(client) || !Metric_Require(client))
		return Plugin_Handled;
	float bomb[3], distance;
	GetAimPosition(client, bomb);
	if (!GetDistanceAt(bomb, distance))
	{
		Reply(client, "A bomb at your crosshair would not count: no way leads from there to a hatch.");
		return Plugin_Handled;
	}
	s_Bomb[client] = bomb;
	Beams_Show(client, PaintWhatIf);
	Reply(client, "With the bomb %.0f from the hatch. Orange: band. Posts: nest yellow (red if too close), sentry green, teleporter blue.", distance);
	return Plugin_Handled;
}

static Action Command_Distance(int client, int argumentCount)
{
	if (!RequirePlayer(client) || !RequireMesh(client) || !Metric_Require(client))
		return Plugin_Handled;
	char text[96];
	float aim[3];
	GetAimPosition(client, aim);
	DescribeDistance(aim, text, sizeof(text));
	Beams_Show(client, PaintDistance);
	Reply(client, "%s. Green is near the hatch, red far, grey unreachable.", text);
	return Plugin_Handled;
}

static Action Command_Flow(int client, int argumentCount)
{
	if (!RequirePlayer(client) || !RequireMesh(client))
		return Plugin_Handled;
	char team[8];
	GetCmdArg(1, team, sizeof(team));
	bool isRed = StrEqual(team, "red", false);
	if (argumentCount && !isRed && strncmp(team, "blu", 3, false))
	{
		Reply(client, "Usage: sm_navwise_flow [blue|red]");
		return Plugin_Handled;
	}
	s_Flow[client] = isRed ? NAVWISE_VIEW_FLOW_RED : NAVWISE_VIEW_FLOW_BLUE;
	Beams_Show(client, PaintFlow);
	Reply(client, "The arrows lead away from %s's spawn.", isRed ? "RED" : "BLU");
	return Plugin_Handled;
}

static Action Command_Hide(int client, int argumentCount)
{
	if (RequirePlayer(client))
		Beams_Hide(client);
	return Plugin_Handled;
}

static bool GetDistanceAt(const float position[3], float &distance, NavwiseMetric metric = NAVWISE_METRIC_AUTO)
{
	int area = Navwise_AreaNearest(position);
	return area && Navwise_AreaDistance(area, distance, metric);
}

static void DescribeDistance(const float position[3], char[] text, int size)
{
	char route[16] = "none", game[16] = "none";
	float distance;
	if (GetDistanceAt(position, distance, NAVWISE_METRIC_ROUTE))
		IntToString(RoundToNearest(distance), route, sizeof(route));
	if (Metric_HasStockDistances() && GetDistanceAt(position, distance, NAVWISE_METRIC_STOCK))
		IntToString(RoundToNearest(distance), game, sizeof(game));
	FormatEx(text, size, "To the hatch: route %s, stock %s", route, game);
}

static void PaintWhatIf(int client)
{
	Paint(client, NAVWISE_VIEW_WHAT_IF, s_Bomb[client]);
}

static void PaintDistance(int client)
{
	char text[96];
	float aim[3];
	GetAimPosition(client, aim);
	Paint(client, NAVWISE_VIEW_DISTANCE, aim);
	DescribeDistance(aim, text, sizeof(text));
	PrintCenterText(client, "%s", text);
}

static void PaintFlow(int client)
{
	float aim[3];
	GetAimPosition(client, aim);
	Paint(client, s_Flow[client], aim);
}

static void Paint(int client, NavwiseView view, const float position[3])
{
	// The settings may have changed since the overlay was asked for.
	if ((view == NAVWISE_VIEW_WHAT_IF || view == NAVWISE_VIEW_DISTANCE) && !Metric_IsUsable())
		return;
	any beams[MAX_BEAMS * sizeof(NavwiseBeam)];
	Beams_AddList(client, beams, Navwise_ViewBeams(view, position, beams, sizeof(beams)));
}
