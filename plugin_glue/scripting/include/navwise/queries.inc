/**
 * Navwise: the areas around a place, and where a bot can walk.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_queries_included
 #endinput
#endif
#define _navwise_queries_included

#include <navwise/extension>
#include <navwise/bots>

/** An area, and how far away it is. */
enum struct NavwiseAreaDistance
{
	int area;
	float distance;
}

/** Which areas a random point may lie on. Fill it with Navwise_PointFilterInit() first. */
enum struct NavwisePointFilter
{
	int struct_size;
	float min_distance;             /**< The least travel distance from the bot's area */
	float max_distance;             /**< The greatest */
	float margin;                   /**< How far the point keeps from its area's edges */
	int required_flags;             /**< The area has all of these engine attribute bits */
	int forbidden_flags;            /**< It has none of these */
	int required_game_flags;        /**< It has all of these TF2 attributes or Left 4 Dead spawn attributes */
	int forbidden_game_flags;       /**< It has none of these */
	bool outside_spawn_rooms;       /**< Whether both teams' spawn rooms are left out */
	int hidden_from_area;           /**< An area that sees nothing of the point's area, or 0 */
}

/**
 * Lists the areas whose bounding box overlaps or touches a box, blocked or not.
 *
 * @param mins         A corner of the box.
 * @param maxs         The opposite corner.
 * @param areas        List of area ids to fill.
 * @param size         Size of that list in cells.
 * @param total        Set to the number there are, which may be more than fit.
 * @return             Number written.
 */
native int Navwise_AreasInBox(const float mins[3], const float maxs[3], int[] areas, int size, int &total = 0);

/**
 * Lists the areas with a point of their floor within a straight distance, blocked or not, nearest
 * first.
 *
 * @param center       Position to measure from.
 * @param radius       The distance.
 * @param areas        List of NavwiseAreaDistance to fill.
 * @param size         Size of that list in cells.
 * @param total        Set to the number there are, which may be more than fit.
 * @return             Number written.
 * @error              A negative radius.
 */
native int Navwise_AreasInRadius(const float center[3], float radius, any[] areas, int size, int &total = 0);

/**
 * Lists the areas that a bot can reach within a travel distance, nearest first. Distances run along
 * the links from centre to centre, with no penalties.
 *
 * @param bot          NavwiseBot that is to walk.
 * @param range        The distance.
 * @param areas        List of NavwiseAreaDistance to fill.
 * @param size         Size of that list in cells.
 * @param total        Set to the number there are, which may be more than fit.
 * @return             Number written; 0 for a bot off the mesh.
 * @error              No mesh, an invalid bot or a negative range.
 */
native int Navwise_AreasWithin(const any bot[sizeof(NavwiseBot)], float range,
	any[] areas, int size, int &total = 0);

/**
 * Measures a bot's path to a place along its waypoints, with no penalties or added costs.
 *
 * @param bot          NavwiseBot that is to walk.
 * @param goal         Where to; NULL_VECTOR for the centre of area.
 * @param distance     Set to the length.
 * @param area         The goal's area; 0 for the nearest.
 * @return             False if no way is found.
 * @error              No mesh, or an invalid bot or goal.
 */
native bool Navwise_TravelDistance(const any bot[sizeof(NavwiseBot)], const float goal[3],
	float &distance, int area = 0);

/**
 * Follows a straight line from a bot toward a place, for as long as it stays on linked areas that
 * are open to the bot and takes no jump or drop. The bot counts as a point.
 *
 * @param bot          NavwiseBot that is to walk.
 * @param goal         Where to; NULL_VECTOR for the centre of area.
 * @param end          NavwisePlace set to the last point reached; its area is 0 off the mesh.
 * @param area         The goal's area; 0 for the nearest.
 * @return             True if the walk gets all the way.
 * @error              No mesh, or an invalid bot or goal.
 */
native bool Navwise_StraightWalk(const any bot[sizeof(NavwiseBot)], const float goal[3],
	any end[sizeof(NavwisePlace)], int area = 0);

/**
 * Fills a filter with the defaults, which allow every open area.
 *
 * @param filter       NavwisePointFilter to fill.
 * @param size         Leave this out.
 */
native void Navwise_PointFilterInit(any filter[sizeof(NavwisePointFilter)], int size = sizeof(NavwisePointFilter));

/**
 * Draws a point of the floor from the world's random stream, evenly over the areas that pass a
 * filter. Blocked and stuck-prone areas are left out, and the filter's distances have no effect.
 *
 * @param filter       NavwisePointFilter.
 * @param position     Set to the point.
 * @return             The point's area; 0 if none passes.
 * @error              No mesh, or an invalid filter.
 */
native int Navwise_RandomPoint(const any filter[sizeof(NavwisePointFilter)], float position[3]);

/**
 * Like Navwise_RandomPoint(), among the areas that a bot can reach within the filter's distances
 * and that are no hazard to it.
 *
 * @param bot          NavwiseBot that is to walk.
 * @param filter       NavwisePointFilter.
 * @param position     Set to the point.
 * @return             The point's area; 0 if none passes.
 * @error              No mesh, or an invalid bot or filter.
 */
native int Navwise_RandomPointFor(const any bot[sizeof(NavwiseBot)],
	const any filter[sizeof(NavwisePointFilter)], float position[3]);
