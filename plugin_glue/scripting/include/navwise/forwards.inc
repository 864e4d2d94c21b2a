/**
 * Navwise: what navwise.smx announces about engineers' nests.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_forwards_included
 #endinput
#endif
#define _navwise_forwards_included

/**
 * Called when navwise.smx is about to offer another nest to the game's engineers, who all get the
 * same offer. It is only called while navwise.smx steers: during a wave, in the mode "on".
 *
 * After a veto the next best nest is offered, and the vetoed one may come again after the setting
 * offer_timeout. A replacement must be enabled and empty. It stands until it is taken or Navwise
 * picks another nest.
 *
 * @param nest          Entity index of the bot_hint_engineer_nest.
 * @return              Plugin_Continue to accept it, Plugin_Changed to offer the nest that you put
 *                      in its place, or Plugin_Handled to veto it.
 */
forward Action Navwise_OnNestOffered(int &nest);

/**
 * Called when an engineer has taken a nest, in any mode.
 *
 * @param engineer      Client index.
 * @param nest          Entity index of the bot_hint_engineer_nest.
 */
forward void Navwise_OnNestTaken(int engineer, int nest);
