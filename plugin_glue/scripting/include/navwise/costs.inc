/**
 * Navwise: costs that plugins add to areas and links.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_costs_included
 #endinput
#endif
#define _navwise_costs_included

#include <navwise/extension>

/**
 * Adds a cost to entering an area, in place of its earlier one. It applies to the paths of every
 * plugin's bots, and stays until the map ends.
 *
 * @param area         Area id.
 * @param cost         From 0 to a billion, in units of path length.
 * @error              Unknown area, or a cost out of range.
 */
native void Navwise_CostSetArea(int area, float cost);

/**
 * Returns the cost that was added to an area.
 *
 * @param area         Area id.
 * @return             The cost, or 0.0.
 * @error              Unknown area.
 */
native float Navwise_CostGetArea(int area);

/**
 * Like Navwise_CostSetArea(), for one link in one direction.
 *
 * @param from         Area that the link leaves.
 * @param to           Area that it enters.
 * @param cost         From 0 to a billion, in units of path length.
 * @error              No such link, or a cost out of range.
 */
native void Navwise_CostSetLink(int from, int to, float cost);

/**
 * Returns the cost that was added to a link.
 *
 * @param from         Area that the link leaves.
 * @param to           Area that it enters.
 * @return             The cost, or 0.0.
 * @error              No such link.
 */
native float Navwise_CostGetLink(int from, int to);

/**
 * Removes all added costs, those of other plugins too.
 */
native void Navwise_CostClear();

/**
 * Like Navwise_CostSetArea(), for one team. Its bots pay this on top of the cost for every bot.
 *
 * @param area         Area id.
 * @param team         Team index, 2 or 3.
 * @param cost         From 0 to a billion, in units of path length.
 * @error              Unknown area or team, or a cost out of range.
 */
native void Navwise_CostSetAreaFor(int area, int team, float cost);

/**
 * Returns the cost that was added to an area for one team alone.
 *
 * @param area         Area id.
 * @param team         Team index, 2 or 3.
 * @return             The cost, or 0.0.
 * @error              Unknown area or team.
 */
native float Navwise_CostGetAreaFor(int area, int team);

/**
 * Like Navwise_CostSetLink(), for one team.
 *
 * @param from         Area that the link leaves.
 * @param to           Area that it enters.
 * @param team         Team index, 2 or 3.
 * @param cost         From 0 to a billion, in units of path length.
 * @error              No such link or team, or a cost out of range.
 */
native void Navwise_CostSetLinkFor(int from, int to, int team, float cost);

/**
 * Returns the cost that was added to a link for one team alone.
 *
 * @param from         Area that the link leaves.
 * @param to           Area that it enters.
 * @param team         Team index, 2 or 3.
 * @return             The cost, or 0.0.
 * @error              No such link or team.
 */
native float Navwise_CostGetLinkFor(int from, int to, int team);
