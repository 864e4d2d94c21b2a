/**
 * Navwise: what navwise.smx announces about the mesh and engineers' nests.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_forwards_included
 #endinput
#endif
#define _navwise_forwards_included

/** The library that navwise.smx registers, for LibraryExists(). The extension's is "navwise". */
#define NAVWISE_PLUGIN_LIBRARY "navwise_plugin"

/**
 * Called when the world has started afresh on a mesh, whichever plugin loaded it: after every
 * plugin's OnMapStart(), and again if a mission brings its own mesh. Set your costs here, and forget
 * the area ids and followers that you had. A plugin that loads late should ask Navwise_HasMesh().
 */
forward void Navwise_OnMeshLoaded();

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
