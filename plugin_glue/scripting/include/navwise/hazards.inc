/**
 * Navwise: what a team marks on the mesh: hazards and reservations.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_hazards_included
 #endinput
#endif
#define _navwise_hazards_included

#include <navwise/extension>

/** A kind of hazard. */
enum NavwiseHazard
{
	NAVWISE_HAZARD_DEADLY = 0,      /**< To every bot of the team */
	NAVWISE_HAZARD_SMOKE = 1        /**< A hazard that a bot may ignore */
};

/**
 * Marks an area as a hazard to a team, unless it is already marked for longer.
 *
 * @param team          Team index, 2 or 3.
 * @param area          Area id.
 * @param kind          Kind of hazard.
 * @param seconds       For how long, from now.
 * @param spread        Whether the areas completely visible from it are marked too.
 * @error               Unknown team, area or kind, or spreading on a mesh without visibility.
 */
native void Navwise_HazardMark(int team, int area, NavwiseHazard kind, float seconds, bool spread = false);

/**
 * Returns for how long an area remains a hazard to a team.
 *
 * @param team          Team index, 2 or 3.
 * @param area          Area id.
 * @param ignores_smoke Whether to count only deadly hazards.
 * @return              Seconds, or 0.0 if it is none.
 * @error               Unknown team or area.
 */
native float Navwise_HazardTimeLeft(int team, int area, bool ignores_smoke = false);

/**
 * Reserves areas for a bot, in place of those that it held. This is for paths found elsewhere:
 * Navwise_PathFindSegments() can reserve its own.
 *
 * @param bot           Bot number.
 * @param team          Team index, 2 or 3.
 * @param areas         Area ids.
 * @param count         Number of ids; 0 releases what it held.
 * @error               Invalid bot number, or an unknown team or area.
 */
native void Navwise_ReservationSet(int bot, int team, const int[] areas, int count);

/**
 * Returns how many bots of a team have a live reservation on an area.
 *
 * @param team          Team index, 2 or 3.
 * @param area          Area id.
 * @param asker         Number of a bot to leave out, or -1.
 * @return              Number of bots.
 * @error               Invalid bot number, or an unknown team or area.
 */
native int Navwise_ReservationCount(int team, int area, int asker = -1);
