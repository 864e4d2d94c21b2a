/**
 * Navwise: masking nests, so that the game's own finder takes Navwise's pick.
 *
 * Internal: only navwise.smx needs this file, and any release may change it.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_steering_included
 #endinput
#endif
#define _navwise_steering_included

#include <navwise/extension>

/** The buildings of the engineer that owns a nest. All fields are 0 for a nest with no owner. */
enum struct NavwiseBuildings
{
	int life;                       /**< A number that stays with the engineer from its spawn to its death */
	bool finished;                  /**< Its sentry stands there, or has no hint, and nothing is going up */
	bool damaged;                   /**< One of its buildings, anywhere, is below full health */
	bool lacks_teleporter;          /**< The nest has a teleporter hint, and it has built none */
}

/**
 * Ranges of plus and minus this value cover any map. No operator would choose this exact number, so
 * the plugin can tell its own cvar values from an operator's.
 */
#define NAVWISE_WIDE_RANGE 1048576

/** What to do to the game until the next step. */
enum struct NavwisePlan
{
	int offer;                      /**< Index of the nest for the next engineer that asks, or -1 */
	bool masks;                     /**< Every other empty nest is to be masked */
	bool walkers_only;              /**< A teleporting engineer will refuse the offer */
	bool evicts;                    /**< backward_range sends an engineer to the offer; step when bombs move */
	bool destroys_stale;            /**< Destroy what stands on the nests of Navwise_NestStale() */
	float forward_range;            /**< The values for the game's three cvars */
	float backward_range;
	float min_distance;
}

/**
 * Says how to make the game's own finder choose Navwise's pick, given the nests and bombs as last
 * set. Call it several times a second, and whenever a nest's owner changes.
 *
 * @param buildings     List of NavwiseBuildings, one for each nest.
 * @param size          Cells used.
 * @param waiting       Number of living engineer bots that own no nest.
 * @param plan          NavwisePlan to fill.
 * @error               No mesh, or a count that is not that of the nests.
 */
native void Navwise_SteeringPlan(const any[] buildings, int size, int waiting, any plan[sizeof(NavwisePlan)]);

/**
 * Overrules the last plan's offer, from the next step on.
 *
 * @param nest          Index of an enabled, empty nest, which stands for as long as the offer would
 *                      have; or -1 to pass the offer over for offer_timeout seconds.
 * @error               Unknown nest.
 */
native void Navwise_SteeringReplaceOffer(int nest);

/**
 * Says whether the game's own rule could give a nest to some kind of engineer, whatever the policy
 * and ranges in force.
 *
 * @param nest          Nest index.
 * @param forward_range Value of the game's forward range cvar.
 * @param backward_range Value of its backward range cvar.
 * @param min_distance  Value of its minimum distance cvar.
 * @return              1 or 0; or -1 on a mesh that has no stock distances.
 * @error               Unknown nest.
 */
native int Navwise_SteeringStockAllows(int nest, float forward_range, float backward_range, float min_distance);

/**
 * Gives the area that the game itself finds for a nest.
 *
 * @param nest          Nest index.
 * @param area          Area id, or 0 to go by the nearest area.
 * @error               Unknown nest or area.
 */
native void Navwise_SteeringSetNestArea(int nest, int area);
