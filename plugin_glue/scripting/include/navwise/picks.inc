/**
 * Navwise: which nest an engineer gets, and why.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_picks_included
 #endinput
#endif
#define _navwise_picks_included

#include <navwise/extension>

/** Who asks for a nest. */
enum NavwiseEngineer
{
	NAVWISE_ENGINEER_TELEPORT = 0,      /**< About to teleport to the nest */
	NAVWISE_ENGINEER_WALK = 1,          /**< Walks from the spawn */
	NAVWISE_ENGINEER_TELEPORTED = 2     /**< Has teleported in and asks again; no nest counts as blocked */
};

/** The verdict on one nest. The first that applies is given. */
enum NavwiseVerdict
{
	NAVWISE_VERDICT_DISABLED = 0,       /**< The map has switched it off */
	NAVWISE_VERDICT_OCCUPIED = 1,       /**< An engineer owns it */
	NAVWISE_VERDICT_OFF_MESH = 2,       /**< No area is near it */
	NAVWISE_VERDICT_NO_ROUTE = 3,       /**< It has no route to the hatch */
	NAVWISE_VERDICT_BLOCKED = 4,        /**< In the band, but something stands where the engineer would
	                                         teleport in */
	NAVWISE_VERDICT_STALE = 5,          /**< In the band, with abandoned buildings: list 1 */
	NAVWISE_VERDICT_TOO_CLOSE = 6,      /**< In the band, but too near the bomb */
	NAVWISE_VERDICT_FREE = 7,           /**< In the band: list 2 */
	NAVWISE_VERDICT_BEHIND = 8,         /**< Further from the hatch than the band: list 3 */
	NAVWISE_VERDICT_AHEAD = 9           /**< Any other nest: list 4 */
};

/** Why there is no nest. */
enum NavwiseReason
{
	NAVWISE_REASON_NO_NESTS = 0,        /**< The map has none */
	NAVWISE_REASON_ALL_DISABLED = 1,    /**< All are switched off */
	NAVWISE_REASON_NO_HATCH = 2,        /**< There is no hatch, or no area near it */
	NAVWISE_REASON_BLOCKED = 3,         /**< One would qualify, but something stands on it */
	NAVWISE_REASON_TOO_CLOSE = 4,       /**< The empty ones in the band are too near the bomb */
	NAVWISE_REASON_OUT_OF_BAND = 5,     /**< The empty ones lie outside the band, where this engineer may
	                                         not go */
	NAVWISE_REASON_ALL_OCCUPIED = 6,    /**< Every usable one has its engineer */
	NAVWISE_REASON_NO_ROUTE = 7         /**< The enabled ones are off the mesh or have no route */
};

/** One nest as an engineer sees it now. */
enum struct NavwiseNestReport
{
	float origin[3];
	int state_bits;                     /**< NAVWISE_NEST bits */
	NavwiseVerdict verdict;
	int area;                           /**< 0 if it is off the mesh */
	bool has_distance;
	float distance;                     /**< From the hatch, by the metric in force */
	bool candidate;                     /**< Whether the pick could be this nest */
}

/**
 * Picks a nest by the policy in force. It does not mark the nest occupied.
 *
 * @param engineer      Who asks.
 * @param reason        Set to the cause if there is no nest.
 * @return              Nest index, or -1 if there is none.
 * @error               No mesh.
 */
native int Navwise_NestPick(NavwiseEngineer engineer, NavwiseReason &reason = NAVWISE_REASON_NO_NESTS);

/**
 * Returns whether Navwise_NestPick() would find a nest, without drawing a random number.
 *
 * @param engineer      Who asks.
 * @param reason        Set to the cause if there is no nest.
 * @return              True if there is one.
 * @error               No mesh.
 */
native bool Navwise_NestProbe(NavwiseEngineer engineer, NavwiseReason &reason = NAVWISE_REASON_NO_NESTS);

/**
 * Lists every nest, by index, with its verdict.
 *
 * @param engineer      Who asks.
 * @param reports       List of NavwiseNestReport to fill.
 * @param size          Size of the list in cells.
 * @param total         Set to the number of nests, which may be more than fit.
 * @return              Number of reports written.
 * @error               No mesh.
 */
native int Navwise_NestReports(NavwiseEngineer engineer, any[] reports, int size, int &total = 0);

/**
 * Says in words why a nest has its verdict, and what counts against picking it.
 *
 * @param nest          Nest index.
 * @param engineer      Who asks.
 * @param buffer        Buffer for the text.
 * @param maxlen        Size of the buffer.
 * @return              Number of bytes written.
 * @error               Unknown nest.
 */
native int Navwise_NestExplain(int nest, NavwiseEngineer engineer, char[] buffer, int maxlen);

/**
 * Retrieves the name of a verdict, such as "too_close".
 *
 * @param verdict       Verdict.
 * @param buffer        Buffer for the name.
 * @param maxlen        Size of the buffer.
 * @return              Number of bytes written.
 * @error               Unknown verdict.
 */
native int Navwise_VerdictName(NavwiseVerdict verdict, char[] buffer, int maxlen);

/**
 * Says in words why there is no nest.
 *
 * @param reason        Reason.
 * @param buffer        Buffer for the text.
 * @param maxlen        Size of the buffer.
 * @return              Number of bytes written.
 * @error               Unknown reason.
 */
native int Navwise_ReasonExplain(NavwiseReason reason, char[] buffer, int maxlen);

/**
 * Returns the nest that a nest's owner should move up to.
 *
 * @param nest          Index of the engineer's current nest.
 * @param engineer      Kind of engineer.
 * @param whole_for     Seconds for which all the owner's buildings have been at full health; negative
 *                      while one is not.
 * @return              Nest index, or -1 if the owner should stay.
 * @error               Unknown nest.
 */
native int Navwise_NestMoveUp(int nest, NavwiseEngineer engineer, float whole_for);

/**
 * Lists the nests whose buildings should be destroyed once an engineer has finished building.
 *
 * @param nests         Array for the nest indexes.
 * @param size          Size of the array.
 * @param total         Set to the full count, which may be more than fit.
 * @return              Number of indexes written.
 */
native int Navwise_NestStale(int[] nests, int size, int &total = 0);

/**
 * Makes the "nearest" policy skip a nest for nest_cooldown seconds, as after a bot gave up on it.
 *
 * @param nest          Nest index.
 * @error               Unknown nest.
 */
native void Navwise_NestCool(int nest);
