/**
 * Navwise: what navwise.smx tells of the game's own robots.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_watch_included
 #endinput
#endif
#define _navwise_watch_included

/**
 * Called when any robot has made no progress for too long. The stuck is recorded by then, and an
 * engineer's nest is cooling. The game does not change the bot's task, so this is called again,
 * sooner each time, for as long as the bot is trapped.
 *
 * @param bot           Client index.
 * @param nest          Entity index of its bot_hint_engineer_nest, or -1 for a bomb carrier or any
 *                      other robot.
 * @param advice        What the bot should do. With NAVWISE_ADVICE_REMOVE it is about to be killed.
 * @param carrier       True if it carries a bomb.
 * @return              Plugin_Handled if you have dealt with the bot, so that it is neither rescued
 *                      nor removed.
 */
forward Action Navwise_OnRobotGaveUp(int bot, int nest, NavwiseAdvice advice, bool carrier);

/**
 * Turns the watch off or on again for a bot. Do so for a bot whose deaths, stucks and goals you
 * record yourself, or they count twice. This lasts until the bot disconnects or the map ends.
 *
 * @param bot           Client index.
 * @param ignored       True to record nothing about the bot and never rescue it.
 * @error               Bot not from 0 to 255.
 */
native void Navwise_WatchSetIgnored(int bot, bool ignored = true);
