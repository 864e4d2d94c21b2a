// The source of plugin.smx, which was compiled against 0.2 and must never be compiled again.

#include <sourcemod>
#include <navwise>

#pragma semicolon 1
#pragma newdecls required

public void OnPluginStart()
{
	RegConsoleCmd("compat_walk", Command_Walk);
}

// Builds a row of three squares of 100, from x = 100 to 400, and reports on a BLU bot in the last.
Action Command_Walk(int client, int args)
{
	Navwise_MeshBegin();
	for (int area = 1; area <= 3; area++)
	{
		float nw[3], se[3] = { 0.0, 100.0, 0.0 };
		nw[0] = 100.0 * float(area);
		se[0] = nw[0] + 100.0;
		Navwise_MeshAddArea(area, nw, se, 0.0, 0.0);
		if (area > 1)
			Navwise_MeshAddLink(area, area - 1, NAVWISE_SIDE_WEST);
	}
	Navwise_MeshCommit();

	float goal[3] = { 150.0, 50.0, 0.0 }, start[3] = { 350.0, 50.0, 0.0 };
	NavwiseBot bot;
	Navwise_BotInit(bot);
	bot.number = 200;
	bot.team = 3;
	bot.position = start;
	bot.hull_width = 48.0;
	bot.hull_height = 82.0;

	Navwise_AreaSetBlockedFor(2, 2, true);
	ReplyToCommand(client, "blocked for red %d, for blu %d", Navwise_AreaIsBlockedFor(2, 2), Navwise_AreaIsBlockedFor(2, 3));
	ReportPath(client, bot, goal);
	ReportQueries(client, bot, goal);
	ReportFollower(client, bot, goal);
	ReportObservation(client, bot, goal);
	return Plugin_Handled;
}

void ReportPath(int client, const NavwiseBot bot, const float goal[3])
{
	Navwise_AreaRecordStuck(2);
	Navwise_CostSetArea(2, 30.0);
	Navwise_CostSetLink(2, 1, 7.0);
	NavwisePathRequest request;
	NavwisePath path;
	NavwiseSegment last;
	any segments[8 * sizeof(NavwiseSegment)];
	Navwise_PathRequestInit(request);
	request.goal = goal;
	request.ignore_penalties = true;
	int count = Navwise_PathFindSegments(bot, request, path, segments, sizeof(segments));
	Navwise_ListGet(segments, count - 1, last, sizeof(last));
	ReplyToCommand(client, "cost %.0f with %.0f and %.0f added, ends at %.0f",
		path.cost, Navwise_CostGetArea(2), Navwise_CostGetLink(2, 1), last.position[0]);
	Navwise_CostClear();
}

void ReportQueries(int client, const NavwiseBot bot, const float goal[3])
{
	int ids[4];
	any near[4 * sizeof(NavwiseAreaDistance)];
	ReplyToCommand(client, "in box %d, in radius %d, within %d", Navwise_AreasInBox(goal, bot.position, ids, sizeof(ids)),
		Navwise_AreasInRadius(goal, 40.0, near, sizeof(near)), Navwise_AreasWithin(bot, 150.0, near, sizeof(near)));

	float distance, point[3];
	NavwisePlace end;
	NavwisePointFilter filter;
	Navwise_TravelDistance(bot, goal, distance);
	Navwise_PointFilterInit(filter);
	filter.min_distance = 150.0;
	ReplyToCommand(client, "distance %.0f, straight %d, random area %d",
		distance, Navwise_StraightWalk(bot, goal, end), Navwise_RandomPointFor(bot, filter, point));
}

void ReportFollower(int client, const NavwiseBot bot, const float goal[3])
{
	float still[3];
	NavwiseFollow follow;
	NavwiseGuidance guidance;
	Navwise_FollowInit(follow);
	follow.goal = goal;
	Navwise_FollowerStart(bot, follow);
	bool isMoving = Navwise_FollowerUpdate(bot.number, bot.position, still, true, guidance) == NAVWISE_FOLLOW_MOVING;
	Navwise_FollowerStop(bot.number);
	ReplyToCommand(client, "moving %d along x by %.0f with %.0f left, following after a stop %d",
		isMoving, guidance.direction[0], guidance.distance_left, Navwise_FollowerMoveGoal(bot.number, goal));
}

void ReportObservation(int client, const NavwiseBot bot, const float goal[3])
{
	NavwiseFrame frame;
	NavwisePlayer player;
	float row[NAVWISE_OBSERVATION_WIDTH_2];
	player.bot = bot.number;
	player.team = bot.team;
	player.position = bot.position;
	player.rotation[1] = 90.0;
	Navwise_HatchSet(goal);
	Navwise_SettingsSet("observation_schema", "2");
	Navwise_FrameBegin(frame);
	Navwise_FrameAddPlayer(player);
	Navwise_FrameCommit();
	int width = Navwise_ObservationGet(bot.number, row, sizeof(row));
	ReplyToCommand(client, "width %d, hatch %.0f away at %.0f degrees",
		width, row[NAVWISE_COLUMN_HATCH_WAY_DISTANCE], row[NAVWISE_COLUMN_HATCH_WAY_ANGLE]);
}

public Action Navwise_OnRobotGaveUp(int bot, int nest, NavwiseAdvice advice)
{
	LogMessage("%d gave up with nest %d", bot, nest);
	return Plugin_Handled;
}
