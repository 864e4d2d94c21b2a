/**
 * Navwise: one area's shape, neighbours, distances and penalties.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_areas_included
 #endinput
#endif
#define _navwise_areas_included

#include <navwise/extension>
#include <navwise/mesh>

/** How the distance to the hatch is measured. */
enum NavwiseMetric
{
	NAVWISE_METRIC_AUTO = -1,       /**< As the settings choose for nests */
	NAVWISE_METRIC_ROUTE = 0,       /**< The true shortest walk, around blocked areas */
	NAVWISE_METRIC_STOCK = 1        /**< What TF2 computes, faults included */
};

/** The bits of an area's flags. */
enum
{
	NAVWISE_AREA_CROUCH = 0x1,                        /**< Crouched through */
	NAVWISE_AREA_JUMP = 0x2,                          /**< Entered with a jump */
	NAVWISE_AREA_PRECISE = 0x4,                       /**< Paths keep to its middle, and followers do not step aside */
	NAVWISE_AREA_NO_JUMP = 0x8,                       /**< Never jumped onto or on */
	NAVWISE_AREA_STOP = 0x10,                         /**< Bots should stop on entering */
	NAVWISE_AREA_RUN = 0x20,                          /**< Bots should run */
	NAVWISE_AREA_WALK = 0x40,                         /**< Bots should walk */
	NAVWISE_AREA_AVOID = 0x80,                        /**< Costs avoid_multiplier times as much */
	NAVWISE_AREA_TRANSIENT = 0x100,                   /**< May become blocked */
	NAVWISE_AREA_DONT_HIDE = 0x200,                   /**< Gets no hiding spots */
	NAVWISE_AREA_STAND = 0x400,                       /**< A bot that hides there should stand */
	NAVWISE_AREA_NO_HOSTAGES = 0x800,                 /**< Not for hostages */
	NAVWISE_AREA_STAIRS = 0x1000,                     /**< A rise at its top or foot is walked */
	NAVWISE_AREA_OBSTACLE_TOP = 0x4000,               /**< The top of an obstacle */
	NAVWISE_AREA_CLIFF = 0x8000                       /**< Beside a deep drop */
};

/** The bits of an area's tf_flags. The spawn rooms, their exits and the bomb's places are worked out as in the game. */
enum
{
	NAVWISE_TF_SPAWN_ROOM_RED = 0x2,                  /**< In one of RED's spawn rooms */
	NAVWISE_TF_SPAWN_ROOM_BLUE = 0x4,                 /**< In one of BLU's spawn rooms */
	NAVWISE_TF_SPAWN_ROOM_EXIT = 0x8,                 /**< In a spawn room, with a link out of it */
	NAVWISE_TF_BLUE_SETUP_GATE = 0x800,               /**< BLU's gate, shut during setup */
	NAVWISE_TF_RED_SETUP_GATE = 0x1000,               /**< RED's gate, shut during setup */
	NAVWISE_TF_BLOCKED_AFTER_POINT_CAPTURE = 0x2000,  /**< Blocked once a point is captured */
	NAVWISE_TF_BLOCKED_UNTIL_POINT_CAPTURE = 0x4000,  /**< Blocked until a point is captured */
	NAVWISE_TF_BLUE_ONE_WAY_DOOR = 0x8000,            /**< BLU's one-way door */
	NAVWISE_TF_RED_ONE_WAY_DOOR = 0x10000,            /**< RED's one-way door */
	NAVWISE_TF_SNIPER_SPOT = 0x200000,                /**< Marked for snipers */
	NAVWISE_TF_SENTRY_SPOT = 0x400000,                /**< Marked for sentries */
	NAVWISE_TF_NO_SPAWNING = 0x2000000,               /**< No bot is spawned there */
	NAVWISE_TF_BOMB_CAN_DROP_HERE = 0x8000000,        /**< Robots reach it with no jump, so the bomb may be left there */
	NAVWISE_TF_DOOR_NEVER_BLOCKS = 0x10000000,        /**< A door over it does not block it */
	NAVWISE_TF_DOOR_ALWAYS_BLOCKS = 0x20000000,       /**< A door over it always blocks it */
	NAVWISE_TF_UNBLOCKABLE = 0x40000000               /**< Nothing blocks it */
};

/** An area as it is now. */
enum struct NavwiseArea
{
	float nw[3];                    /**< The corner of least x and y */
	float se[3];                    /**< The corner of greatest x and y */
	float ne_z;                     /**< Height of the north-east corner */
	float sw_z;                     /**< Height of the south-west corner */
	float center[3];
	int flags;                      /**< NAVWISE_AREA bits */
	int tf_flags;                   /**< NAVWISE_TF bits */
	bool blocked;                   /**< For either team */
	int spawn_room_teams;           /**< Bit (1 << team) is set if it lies in that team's spawn room */
}

/** A one-way connection out of an area. */
enum struct NavwiseLink
{
	int to;                         /**< The area that it enters */
	NavwiseSide side;
	float length;                   /**< From centre to centre, or the length of the ladder */
	float rise;                     /**< The step up at the shared edge; negative for a drop */
}

/** The stucks and deaths recorded in an area. */
enum struct NavwisePenalty
{
	int stucks;                     /**< In this round */
	int deaths;                     /**< On this map */
	float cost;                     /**< What the stucks and deaths add to the cost of entering the area */
	bool stuck_prone;               /**< Whether the searches skip it */
}

/**
 * Returns whether the mesh has an area of this id.
 *
 * @param area          Any number.
 * @return              True if it has; false if not, or if there is no mesh.
 */
native bool Navwise_AreaExists(int area);

/**
 * Finds the unblocked area whose floor is closest to a position. Walls are not considered.
 *
 * @param position      Position.
 * @param limit         The area must be nearer than this.
 * @return              Area id, or 0 if there is none.
 * @error               No mesh.
 */
native int Navwise_AreaNearest(const float position[3], float limit = 1000.0);

/**
 * Describes an area.
 *
 * @param area          Area id.
 * @param info          NavwiseArea to fill.
 * @error               Unknown area.
 */
native void Navwise_AreaInfo(int area, any info[sizeof(NavwiseArea)]);

/**
 * Finds the point of an area's floor above or below a position, after clamping the position to the
 * area.
 *
 * @param area          Area id.
 * @param position      Position.
 * @param floor         Vector for the point. It may be the same as position.
 * @error               Unknown area.
 */
native void Navwise_AreaFloorPoint(int area, const float position[3], float floor[3]);

/**
 * Lists the links out of an area: north, east, south, west, then ladders.
 *
 * @param area          Area id.
 * @param links         List of NavwiseLink to fill.
 * @param size          Size of the list in cells.
 * @param total         Set to the full count, which may be more than fit.
 * @return              Number of links written.
 * @error               Unknown area.
 */
native int Navwise_AreaLinks(int area, any[] links, int size, int &total = 0);

/**
 * Returns how much of one area is seen from another, by the mesh's stored visibility.
 *
 * @param from          Area of the viewer.
 * @param to            Area looked at.
 * @return              How much is seen.
 * @error               Unknown area, or a mesh without visibility.
 */
native NavwiseSight Navwise_AreaSight(int from, int to);

/**
 * Retrieves an area's distance to the hatch: its bomb-target distance.
 *
 * @param area          Area id.
 * @param distance      Set to the distance.
 * @param metric        How to measure.
 * @return              True if it has one; false if there is no hatch, or no way to it.
 * @error               Unknown area or metric.
 */
native bool Navwise_AreaDistance(int area, float &distance, NavwiseMetric metric = NAVWISE_METRIC_AUTO);

/**
 * Returns the next area on the shortest route to the hatch.
 *
 * @param area          Area id.
 * @return              Area id, or 0 at the hatch and where there is no route.
 * @error               Unknown area.
 */
native int Navwise_AreaNextTowardHatch(int area);

/**
 * Retrieves a team's walking distance from its nearest spawn point: the incursion distance.
 *
 * @param area          Area id.
 * @param team          Team index, 2 or 3.
 * @param distance      Set to the distance.
 * @return              True if the team can reach the area.
 * @error               Unknown area or team.
 */
native bool Navwise_AreaIncursion(int area, int team, float &distance);

/**
 * Lists the neighbours that a team can walk to and that lie further from its spawn.
 *
 * @param area          Area id.
 * @param team          Team index, 2 or 3.
 * @param areas         Array for the ids.
 * @param size          Size of the array.
 * @param total         Set to the full count, which may be more than fit.
 * @return              Number of ids written.
 * @error               Unknown area or team.
 */
native int Navwise_AreaFlow(int area, int team, int[] areas, int size, int &total = 0);

/**
 * Charges one stuck to an area. It always counts, because it belongs to no bot's stuck episode.
 *
 * @param area          Area id.
 * @error               Unknown area.
 */
native void Navwise_AreaRecordStuck(int area);

/**
 * Charges one death to an area.
 *
 * @param area          Area id.
 * @error               Unknown area.
 */
native void Navwise_AreaRecordDeath(int area);

/**
 * Retrieves an area's stucks and deaths.
 *
 * @param area          Area id.
 * @param penalty       NavwisePenalty to fill.
 * @error               Unknown area.
 */
native void Navwise_AreaPenalty(int area, any penalty[sizeof(NavwisePenalty)]);

/**
 * Forgets an area's stucks, whoever recorded them. Those of its links stay.
 *
 * @param area          Area id.
 * @error               Unknown area.
 */
native void Navwise_AreaClearStucks(int area);

/**
 * Returns the stucks that followers have recorded on a link in this round, and that no crossing has
 * taken back.
 *
 * @param from          Area that the link leaves.
 * @param to            Area that it enters.
 * @return              Number of stucks.
 * @error               No such link.
 */
native int Navwise_LinkStucks(int from, int to);

/**
 * Forgets a link's stucks and those that came with them to the area that it leaves, as a crossing
 * does. Call it when you open a door, and followers use the door again at once.
 *
 * @param from          Area that the link leaves.
 * @param to            Area that it enters.
 * @error               No such link.
 */
native void Navwise_LinkClearStucks(int from, int to);
