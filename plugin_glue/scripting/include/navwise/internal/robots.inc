/**
 * Navwise: reports on the game's own robots, and the journal.
 *
 * Internal: only navwise.smx needs this file, and any release may change it.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_robots_included
 #endinput
#endif
#define _navwise_robots_included

#define NAVWISE_WATCH_CARRIER   1       /**< The bot carries a bomb, which takes priority over any nest */
#define NAVWISE_WATCH_MOVING    2       /**< It has asked to move since its last turn */
#define NAVWISE_WATCH_HELD      4       /**< Stunned, taunting, stopped by a door or an enemy, or kept there by its role */
#define NAVWISE_WATCH_FIGHTING  8       /**< It has shot at an enemy or been hit by one since its last turn */
#define NAVWISE_WATCH_ROBOT     16      /**< An MvM robot, which is watched even with neither a bomb nor a nest */

/** One of the game's own bots as it is now. */
enum struct NavwiseWatchedBot
{
	int number;                         /**< Client index */
	int team;
	float position[3];                  /**< Where its feet are */
	int nest;                           /**< The nest that it owns, or -1 */
	int bits;                           /**< NAVWISE_WATCH bits */
}

/**
 * Recognises the line that TF2 logs for a stuck bot. No chat message or player name can be mistaken
 * for one.
 *
 * @param line          A whole line as a game log hook gets it, untrimmed.
 * @return              The bot's user id, or 0 for any other line.
 */
native int Navwise_WatchParseStuck(const char[] line);

/**
 * Reports that a bot has spawned.
 *
 * @param bot           Client index.
 * @error               Bot not from 0 to 255.
 */
native void Navwise_WatchSpawned(int bot);

/**
 * Reports a death, for the area's record and the journal.
 *
 * @param bot           NavwiseWatchedBot.
 * @error               No mesh, or an unknown bot or team.
 */
native void Navwise_WatchDied(const any bot[sizeof(NavwiseWatchedBot)]);

/**
 * Reports that the game calls a bot stuck.
 *
 * @param bot           NavwiseWatchedBot.
 * @return              True if a stuck was added to the area and the journal. False if this repeats
 *                      an episode, or the bot is ignored, dead, held, at spawn or at a gate.
 * @error               No mesh, or an unknown bot or team.
 */
native bool Navwise_WatchStuck(const any bot[sizeof(NavwiseWatchedBot)]);

/**
 * Ends a turn of a living robot. Call it every turn_interval seconds. A turn with no bomb, no nest
 * and no NAVWISE_WATCH_ROBOT ends the robot's goal.
 *
 * @param bot           NavwiseWatchedBot.
 * @param advice        Set to what the bot should do, if it gives up.
 * @return              True if it gives up, which records a stuck and cools its nest down.
 * @error               No mesh, or an unknown bot, team or nest.
 */
native bool Navwise_WatchTurn(const any bot[sizeof(NavwiseWatchedBot)], NavwiseAdvice &advice);

/**
 * Lists places along the route of a robot that has given up, nearest first. Move it to the first
 * where it fits. There are none unless the settings rescue and mode are on.
 *
 * @param bot           NavwiseWatchedBot.
 * @param spots         List of positions to fill, three cells each.
 * @param size          Size of the list in cells.
 * @param total         Set to the full count, which may be more than fit.
 * @return              Number of positions written.
 * @error               No mesh, or an unknown bot, team or nest.
 */
native int Navwise_WatchRescueSpots(const any bot[sizeof(NavwiseWatchedBot)], float[] spots, int size, int &total = 0);

/**
 * Lists the areas that should have a func_nav_avoid at their centre. Within a round the list only
 * grows at its end. It is empty unless the settings avoid and mode are on.
 *
 * @param areas         Array to fill.
 * @param size          Size of the array.
 * @param total         Set to the full count, which may be more than fit.
 * @return              Number of areas written.
 */
native int Navwise_WatchAvoidedAreas(int[] areas, int size, int &total = 0);

/**
 * Names the folder for journals, until the map ends. It does not touch the disk.
 *
 * @param folder        Absolute, or from the game's folder as BuildPath() gives it. Empty for none.
 */
native void Navwise_JournalSetFolder(const char[] folder);

/**
 * Says in a line which journal is being written, how many entries were written and lost, and what
 * is wrong.
 *
 * @param buffer        Buffer to fill.
 * @param maxlen        Size of the buffer.
 * @return              Number of bytes written.
 */
native int Navwise_JournalExplain(char[] buffer, int maxlen);
