/**
 * Navwise: blocked areas, the hatch and spawn rooms. navwise.smx keeps them up to date.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_terrain_included
 #endinput
#endif
#define _navwise_terrain_included

#include <navwise/extension>

/** A func_capturezone, with its box in world space. */
enum struct NavwiseCaptureZone
{
	int team;
	float mins[3];
	float maxs[3];
}

/**
 * Blocks or opens an area for one team, or for both. Distances are recomputed when they are next
 * asked for, so a burst of changes is cheap.
 *
 * Route distances avoid the areas that are blocked for BLU, the robots. A path or a search avoids
 * those of the bot's team, or those of either team if the bot has none.
 *
 * @param area          Area id.
 * @param team          Team index, 2 or 3; or 0 for both.
 * @param blocked       True to block it.
 * @error               Unknown area or team.
 */
native void Navwise_AreaSetBlockedFor(int area, int team, bool blocked);

/**
 * Returns whether an area is blocked for one team.
 *
 * @param area          Area id.
 * @param team          Team index, 2 or 3.
 * @return              True if it is blocked for that team.
 * @error               Unknown area or team.
 */
native bool Navwise_AreaIsBlockedFor(int area, int team);

/**
 * Opens every area, for both teams.
 */
native void Navwise_WorldClearBlocked();

/**
 * Places the hatch, to which bomb-target distances are measured.
 *
 * @param position      Position, or NULL_VECTOR to remove the hatch.
 * @return              True if there is now a hatch with an area near it.
 * @error               No mesh.
 */
native bool Navwise_HatchSet(const float position[3]);

/**
 * Places the hatch as the game would.
 *
 * @param zones         List of every NavwiseCaptureZone, in entity order.
 * @param size          Cells used: the number of zones times sizeof(NavwiseCaptureZone).
 * @return              True if there is now a hatch with an area near it.
 * @error               No mesh.
 */
native bool Navwise_HatchSetFromZones(const any[] zones, int size);

/**
 * Retrieves the hatch.
 *
 * @param position      Vector for its position.
 * @param area          Set to its area, or 0 if it is off the mesh.
 * @return              True if there is a hatch.
 */
native bool Navwise_HatchGet(float position[3], int &area = 0);

/**
 * Forgets all spawn points and spawn rooms.
 */
native void Navwise_SpawnClear();

/**
 * Adds an enabled info_player_teamspawn. Add them all, in entity order, before any spawn room.
 *
 * @param team          Team index, 2 or 3.
 * @param position      Its origin.
 * @error               No mesh, an unknown team, or too many.
 */
native void Navwise_SpawnAddPoint(int team, const float position[3]);

/**
 * Lists the points to test against the solids of an enabled func_respawnroom.
 *
 * @param mins          Least corner of the box around the room, in world space.
 * @param maxs          Its greatest corner.
 * @param points        List of vectors to fill.
 * @param size          Size of the list in cells, three to a point.
 * @param total         Set to the full count of points, which may be more than fit.
 * @return              Number of points written.
 * @error               No mesh.
 */
native int Navwise_SpawnRoomProbes(const float mins[3], const float maxs[3], float[] points, int size, int &total = 0);

/**
 * Adds a spawn room. It takes the team of its first spawn point.
 *
 * @param mins          As for Navwise_SpawnRoomProbes().
 * @param maxs          As for Navwise_SpawnRoomProbes().
 * @param inside        For each of those points, whether it is inside the room.
 * @param count         Number of points.
 * @return              Team index, or 0 if it holds no spawn point and so is not a spawn room.
 * @error               No mesh, or a count that is not that of the points.
 */
native int Navwise_SpawnAddRoom(const float mins[3], const float maxs[3], const bool[] inside, int count);
