/**
 * Navwise: the mesh as a whole, and building one area by area.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_mesh_included
 #endinput
#endif
#define _navwise_mesh_included

#include <navwise/extension>

/** The way by which a link leaves an area. */
enum NavwiseSide
{
	NAVWISE_SIDE_NORTH = 0,         /**< The edge toward -y */
	NAVWISE_SIDE_EAST = 1,          /**< The edge toward +x */
	NAVWISE_SIDE_SOUTH = 2,         /**< The edge toward +y */
	NAVWISE_SIDE_WEST = 3,          /**< The edge toward -x */
	NAVWISE_SIDE_LADDER = 4         /**< Given for a link that is a ladder */
};

/** How much of an area is seen from another. */
enum NavwiseSight
{
	NAVWISE_SIGHT_HIDDEN = 0,       /**< None of it */
	NAVWISE_SIGHT_PARTIAL = 1,      /**< Part of it may be visible */
	NAVWISE_SIGHT_COMPLETE = 2      /**< All of it */
};

/** A mesh's format and counts. A mesh built area by area sets only areas and has_visibility. */
enum struct NavwiseMeshInfo
{
	int version;
	int subversion;
	int areas;
	int links;
	int ladders;
	bool has_visibility;            /**< Whether nav_analyze was run; cover searches need it */
}

/**
 * Returns whether the world has a mesh. It has none from the start of a map until a plugin loads
 * one, on a map without a .nav, and after an internal error.
 *
 * @return              True if there is a mesh.
 */
native bool Navwise_HasMesh();

/**
 * Describes the mesh. All fields are 0 if there is no mesh.
 *
 * @param info          NavwiseMeshInfo to fill.
 */
native void Navwise_MeshInfo(any info[sizeof(NavwiseMeshInfo)]);

/**
 * Lists the ids of all areas, in stored order.
 *
 * @param areas         Array for the ids.
 * @param size          Size of the array.
 * @param total         Set to the full count, which may be more than fit.
 * @return              Number of ids written.
 */
native int Navwise_MeshAreas(int[] areas, int size, int &total = 0);

/**
 * Starts a mesh area by area. The old mesh stays in use until Navwise_MeshCommit().
 */
native void Navwise_MeshBegin();

/**
 * Adds an area to the mesh that was begun.
 *
 * @param area          Its id, not 0.
 * @param nw            The corner of least x and y.
 * @param se            The corner of greatest x and y.
 * @param ne_z          Height of the north-east corner.
 * @param sw_z          Height of the south-west corner.
 * @param flags         The engine's attribute bits.
 * @error               No mesh begun, an invalid area, or too many.
 */
native void Navwise_MeshAddArea(int area, const float nw[3], const float se[3], float ne_z, float sw_z, int flags = 0);

/**
 * Adds a one-way link to the mesh that was begun. Its areas may be added later.
 *
 * @param from          Area that it leaves.
 * @param to            Area that it enters.
 * @param side          Edge by which it leaves, north to west.
 * @error               No mesh begun, an invalid side, or too many links.
 */
native void Navwise_MeshAddLink(int from, int to, NavwiseSide side);

/**
 * Adds a one-way climb, up or down, to the mesh that was begun.
 *
 * @param from          Area that it leaves.
 * @param to            Area that it enters.
 * @param start         Where the ladder is mounted.
 * @param end           Where it is left.
 * @error               No mesh begun, or too many links.
 */
native void Navwise_MeshAddLadder(int from, int to, const float start[3], const float end[3]);

/**
 * Says how much of one area is seen from another. Pairs that are never named are hidden.
 *
 * @param from          Area of the viewer.
 * @param to            Area looked at.
 * @param sight         How much is seen.
 * @error               No mesh begun, or an invalid sight.
 */
native void Navwise_MeshAddSight(int from, int to, NavwiseSight sight);

/**
 * Checks what was added and starts a new map on it, as Navwise_MeshLoad() does.
 *
 * @param error         Buffer for the cause, if it makes no mesh.
 * @param maxlen        Size of the buffer.
 * @return              True on success. On false the world is as it was, and more can be added.
 */
native bool Navwise_MeshCommit(char[] error = "", int maxlen = 0);
