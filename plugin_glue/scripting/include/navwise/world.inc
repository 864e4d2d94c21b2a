/**
 * Navwise: the shared world's rounds, time and seed.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_world_included
 #endinput
#endif
#define _navwise_world_included

#include <navwise/extension>

/**
 * Retrieves the extension's version, such as "0.1.0".
 *
 * @param buffer        Buffer for the version.
 * @param maxlen        Size of the buffer.
 * @return              Number of bytes written.
 */
native int Navwise_Version(char[] buffer, int maxlen);

/**
 * Starts afresh on the same mesh, as loading one does: only the settings and the random stream are
 * kept.
 */
native void Navwise_WorldNewMap();

/**
 * Forgets stucks, hazards, reservations, goals and nest cool-downs. Deaths are kept.
 * navwise.smx calls this at the start of each round.
 */
native void Navwise_WorldNewRound();

/**
 * Gives the game's time, which drives every timer and expiry. It is 0 on a new mesh.
 * navwise.smx calls this every frame; call it only on a server without that plugin.
 *
 * @param now           Time in seconds.
 * @error               The time is earlier than the last one given.
 */
native void Navwise_WorldSetTime(float now);

/**
 * Restarts the random stream from which all picks are drawn. Each map's world starts with seed 0.
 *
 * @param seed          Any number.
 */
native void Navwise_WorldSetSeed(int seed);
