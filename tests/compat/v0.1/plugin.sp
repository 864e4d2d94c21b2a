// The source of plugin.smx, which was compiled against 0.1 and must never be compiled again.

#include <sourcemod>
#include <navwise>

#pragma semicolon 1
#pragma newdecls required

public void OnPluginStart()
{
	RegConsoleCmd("compat_walk", Command_Walk);
}

// Builds a row of three areas 100 apart, with the hatch on the first, and reports on the last.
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

	NavwiseArea first, last;
	Navwise_AreaInfo(1, first);
	Navwise_AreaInfo(3, last);
	Navwise_HatchSet(first.center);
	Navwise_AreaRecordStuck(2);

	NavwiseBot bot;
	NavwisePathRequest request;
	NavwisePath path;
	any waypoints[4 * sizeof(NavwiseWaypoint)];
	Navwise_BotInit(bot);
	Navwise_PathRequestInit(request);
	bot.position = last.center;
	request.goal = first.center;
	Navwise_PathFind(bot, request, path, waypoints, sizeof(waypoints));

	char name[16];
	float distance;
	Navwise_NestAdd("yard", last.center);
	Navwise_NestName(Navwise_NestPick(NAVWISE_ENGINEER_WALK), name, sizeof(name));
	Navwise_AreaDistance(Navwise_AreaNearest(last.center), distance);
	ReplyToCommand(client, "nest %s, distance %.0f, cost %.0f", name, distance, path.cost);
	return Plugin_Handled;
}

public Action Navwise_OnNestOffered(int &nest)
{
	LogMessage("offered %d", nest);
	return Plugin_Continue;
}

public void Navwise_OnNestTaken(int engineer, int nest)
{
	LogMessage("%d took %d", engineer, nest);
}
