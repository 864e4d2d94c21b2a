/**
 * Navwise: a bot's cheapest path.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_paths_included
 #endinput
#endif
#define _navwise_paths_included

#include <navwise/extension>
#include <navwise/bots>

/** Where a path ends. */
enum NavwisePathEnd
{
	NAVWISE_PATH_COMPLETE = 0,      /**< At the goal */
	NAVWISE_PATH_NO_WAY = 1,        /**< As near the goal as the bot can get */
	NAVWISE_PATH_BUDGET_SPENT = 2,  /**< As near the goal as the search got */
	NAVWISE_PATH_OFF_MESH = 3       /**< The bot is not on the mesh, and the path is empty */
};

/** How a waypoint is left. */
enum NavwiseMove
{
	NAVWISE_MOVE_WALK = 0,          /**< On foot */
	NAVWISE_MOVE_JUMP = 1,          /**< With a jump, up a ledge or over a gap */
	NAVWISE_MOVE_DROP = 2,          /**< Down over a ledge */
	NAVWISE_MOVE_CLIMB = 3          /**< On a ladder, which ends at the next waypoint */
};

/** A path to find. Fill it with Navwise_PathRequestInit() first. */
enum struct NavwisePathRequest
{
	int struct_size;
	float goal[3];
	int goal_area;                  /**< 0 for the nearest */
	bool avoid_hazards;             /**< Whether the bot's hazards are refused. If not, a deadly one is
	                                     crossed only if there is no other way */
	bool reserve;                   /**< Whether the bot reserves the path in place of its last.
	                                     It needs a number and a team for that */
	int budget;                     /**< The most areas to expand; 0 for the setting search_budget */
	bool ignore_penalties;          /**< Whether stucks, deaths and reservations cost nothing */
}

/** Multiplies the cost of the links into an area, for one path. */
enum struct NavwiseMultiplier
{
	int area;
	float multiplier;               /**< From 1 to a million */
}

/** A path's outcome, cost and counts. */
enum struct NavwisePath
{
	NavwisePathEnd end;
	float cost;                     /**< Its links from centre to centre, with multipliers and penalties */
	float length;                   /**< Along the waypoints */
	int area_count;                 /**< Of the whole path, which may be more than fit */
	int waypoint_count;             /**< Of the whole path, which may be more than fit */
	int expanded;                   /**< How much of the budget was used */
}

/**
 * A point at which a path starts, turns, ends or is not simply walked, with the way to the next one.
 * Unless the bot is a point, the segment after a jump or a drop starts at its landing, a drop starts
 * in the air past the ledge, and a segment starts wherever a crouch starts or ends.
 */
enum struct NavwiseSegment
{
	float position[3];
	int area;                       /**< The area in which the path continues */
	NavwiseMove leave_by;
	bool over_gap;                  /**< Whether the jump is over a gap, so that it needs a run-up */
	bool crouch;                    /**< Whether the bot must crouch */
	float facing[3];                /**< For a climb: the direction that the bot faces on the ladder */
}

/**
 * Fills a request with the defaults: it pays penalties and reserves nothing.
 *
 * @param request       NavwisePathRequest to fill.
 * @param size          Leave this out.
 */
native void Navwise_PathRequestInit(any request[sizeof(NavwisePathRequest)], int size = sizeof(NavwisePathRequest));

/**
 * Finds a bot's cheapest path. A list that is too short gets the path's beginning.
 *
 * @param bot               NavwiseBot that is to walk.
 * @param request           NavwisePathRequest.
 * @param path              NavwisePath to fill. Its end tells whether the goal is reached.
 * @param segments          List of NavwiseSegment to fill.
 * @param segments_size     Size of that list in cells.
 * @param areas             Array for the ids of the path's areas.
 * @param areas_size        Size of that array.
 * @param multipliers       List of NavwiseMultiplier.
 * @param multipliers_size  Number of cells used in that list.
 * @return                  Number of segments written.
 * @error                   No mesh, or an invalid bot, request or multiplier.
 */
native int Navwise_PathFindSegments(const any bot[sizeof(NavwiseBot)],
	const any request[sizeof(NavwisePathRequest)],
	any path[sizeof(NavwisePath)],
	any[] segments = {0}, int segments_size = 0,
	int[] areas = {0}, int areas_size = 0,
	const any[] multipliers = {0}, int multipliers_size = 0);

/**
 * Finds a client's path to a position, with the default options.
 *
 * @param client        Client index.
 * @param goal          Where to go.
 * @param segments      List of NavwiseSegment to fill.
 * @param size          Size of that list in cells.
 * @param complete      Set to whether the path reaches the goal.
 * @return              Number of segments written.
 * @error               No mesh.
 */
stock int Navwise_PathTo(int client, const float goal[3], any[] segments, int size, bool &complete = false)
{
	NavwiseBot bot;
	Navwise_BotFromClient(client, bot);
	NavwisePathRequest request;
	Navwise_PathRequestInit(request);
	request.goal = goal;
	NavwisePath path;
	int count = Navwise_PathFindSegments(bot, request, path, segments, size);
	complete = path.end == NAVWISE_PATH_COMPLETE;
	return count;
}
