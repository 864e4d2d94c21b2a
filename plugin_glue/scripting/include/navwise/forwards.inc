/**
 * Navwise: what navwise.smx announces about engineers' nests.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_forwards_included
 #endinput
#endif
#define _navwise_forwards_included

/**
 * Called when navwise.smx is about to offer a nest to the game's engineers.
 *
 * @param nest          Entity index of the bot_hint_engineer_nest.
 * @return              Plugin_Continue to let it be, Plugin_Changed to offer the nest that you put
 *                      in its place, or Plugin_Handled to veto it.
 */
forward Action Navwise_OnNestOffered(int &nest);

/**
 * Called when an engineer has taken a nest.
 *
 * @param engineer      Client index.
 * @param nest          Entity index of the bot_hint_engineer_nest.
 */
forward void Navwise_OnNestTaken(int engineer, int nest);
