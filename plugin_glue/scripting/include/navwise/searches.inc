/**
 * Navwise: the four searches for somewhere safer.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_searches_included
 #endinput
#endif
#define _navwise_searches_included

#include <navwise/extension>
#include <navwise/bots>

/** What to search for. */
enum NavwiseSearch
{
	NAVWISE_SEARCH_ATTACK = 0,      /**< The next cover on the way to a goal, from one threat */
	NAVWISE_SEARCH_RETREAT = 1,     /**< The area that the fewest of up to 256 threats see */
	NAVWISE_SEARCH_GRENADE = 2,     /**< The nearest area far and hidden from the one threat, a grenade */
	NAVWISE_SEARCH_ESCAPE = 3       /**< A way out of a hazard. It takes no threat */
};

/** Why an area could not be picked. */
enum NavwiseSkip
{
	NAVWISE_SKIP_NO_NEARER = 0,     /**< In an attack: the bot's own area, or no nearer the goal */
	NAVWISE_SKIP_TOO_CLOSE = 1,     /**< Too close to the grenade */
	NAVWISE_SKIP_EXPOSED = 2,       /**< Completely visible in an attack; visible at all to a grenade */
	NAVWISE_SKIP_HAZARD = 3,        /**< A hazard to the bot */
	NAVWISE_SKIP_STUCK_PRONE = 4    /**< Bots keep getting stuck there */
};

/** What a search found. */
enum struct NavwiseFound
{
	int area;                       /**< The pick; 0 for none */
	float position[3];              /**< Its centre */
	float distance;                 /**< The travel distance to it */
	int seen_by;                    /**< How many of the threats may see it */
	int visited;                    /**< How many areas were looked at; 0 for a bot off the mesh */
	int skipped;                    /**< How many could not be picked: the sum of the next five */
	int no_nearer;
	int too_close;
	int exposed;
	int hazard;
	int stuck_prone;
}

/** An area that a search could not pick. */
enum struct NavwiseSkipped
{
	int area;
	NavwiseSkip reason;
}

/**
 * Searches around a bot for somewhere safer.
 *
 * @param bot           NavwiseBot that searches.
 * @param kind          What to search for.
 * @param found         NavwiseFound to fill.
 * @param threats       List of NavwisePlace, or a single one.
 * @param threats_size  Cells used: the number of threats times sizeof(NavwisePlace).
 * @param goal          Where an attack should lead. The other searches ignore it.
 * @param sights        To use your own traces and not the mesh's visibility: for each threat in
 *                      turn, the NavwiseSight of each area that Navwise_SearchAreas() lists.
 * @param sights_size   Number of sights, or 0 for the mesh's visibility.
 * @param skipped       List of NavwiseSkipped to fill, nearest first, as far as they fit.
 * @param skipped_size  Size of that list in cells.
 * @return              True if an area was picked.
 * @error               No mesh, an invalid bot, the wrong number of threats or sights, or a mesh
 *                      without visibility when that is needed.
 */
native bool Navwise_SearchRun(const any bot[sizeof(NavwiseBot)],
	NavwiseSearch kind,
	any found[sizeof(NavwiseFound)],
	const any[] threats = {0}, int threats_size = 0,
	const float goal[3] = NULL_VECTOR,
	const any[] sights = {0}, int sights_size = 0,
	any[] skipped = {0}, int skipped_size = 0);

/**
 * Lists the areas that a search would look at, nearest first.
 *
 * @param bot           NavwiseBot that would search.
 * @param kind          What it would search for.
 * @param areas         Array for the ids.
 * @param size          Size of the array.
 * @param total         Set to the full count, which may be more than fit.
 * @return              Number of ids written.
 * @error               No mesh, or an invalid bot.
 */
native int Navwise_SearchAreas(const any bot[sizeof(NavwiseBot)], NavwiseSearch kind, int[] areas, int size, int &total = 0);
