/**
 * Navwise: what navwise.smx tells of the game's own robots.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_watch_included
 #endinput
#endif
#define _navwise_watch_included

#include <navwise/extension>
#include <navwise/goals>

/** Why a wave does not go on. Later releases may add causes. */
enum NavwiseCause
{
	NAVWISE_CAUSE_WEDGED,         /**< A robot hangs off the ground */
	NAVWISE_CAUSE_STUCK_IN_SPAWN, /**< A robot tries and fails to leave its spawn room */
	NAVWISE_CAUSE_IDLE_ENGINEER,  /**< An engineer has no nest, or one with no hints, and stands still */
	NAVWISE_CAUSE_IDLE_SPY,       /**< A spy finds no hidden place to teleport to */
	NAVWISE_CAUSE_TRAPPED,        /**< A robot is in a pit or against an obstacle */
	NAVWISE_CAUSE_BLOCKED_ROUTE,  /**< A robot waits for a gate */
	NAVWISE_CAUSE_STUCK_TANK,     /**< A tank should move, and does not */
	NAVWISE_CAUSE_PAUSED,         /**< The mission has paused spawning */
	NAVWISE_CAUSE_NO_SPAWN_POINT, /**< The robots have no enabled spawn point */
	NAVWISE_CAUSE_NO_NEST,        /**< An engineer is due, and there is no nest to teleport to */
	NAVWISE_CAUSE_FROZEN,         /**< A robot is frozen, or too slow to move */
	NAVWISE_CAUSE_OUT_OF_REACH,   /**< A robot stands where the players cannot get at it */
	NAVWISE_CAUSE_STOPPED_TANK,   /**< The mission has given a tank no speed */
	NAVWISE_CAUSE_LOOPING_TANK,   /**< A tank moves, and gets no nearer to the hatch */
	NAVWISE_CAUSE_LOST_BOMB,      /**< No robot can fetch the bomb, so the wave cannot be lost. This is noticed without a stall */
	NAVWISE_CAUSE_UNKNOWN         /**< None of the others */
};

/**
 * Called when a wave has stalled, once for each cause that is found, and when no robot can fetch a
 * bomb. It is called in the modes "on" and "observe".
 *
 * @param cause         The likeliest cause.
 * @param entity        Index of the robot, tank or bomb concerned, or -1.
 * @param position      Where that is.
 * @param text          What the admins are told, in a few lines.
 * @return              Plugin_Handled if you deal with it, so that the setting unstall moves nothing.
 */
forward Action Navwise_OnWaveStalled(NavwiseCause cause, int entity, const float position[3], const char[] text);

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
