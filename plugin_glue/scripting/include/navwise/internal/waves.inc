/**
 * Navwise: reports on a wave and its mission.
 *
 * Internal: only navwise.smx needs this file, and any release may change it.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_waves_included
 #endinput
#endif
#define _navwise_waves_included

#include <navwise/extension>
#include <navwise/watch>

/** What would let a wave go on. */
enum NavwiseCure
{
	NAVWISE_CURE_NONE,            /**< Nothing can be done */
	NAVWISE_CURE_MOVE_ROBOT,      /**< Move the robot to the first of its spots where it fits, and hold it there */
	NAVWISE_CURE_REMOVE_ROBOT,    /**< Put the robot at the target, and kill it */
	NAVWISE_CURE_RESUME_SPAWNING, /**< Send UnpauseBotSpawning */
	NAVWISE_CURE_MOVE_TANK,       /**< Put the tank on its next node */
	NAVWISE_CURE_MOVE_BOMB        /**< Put the bomb at the target */
};

/** A wave as it is now. */
enum struct NavwiseWave
{
	bool is_running;
	bool is_paused;             /**< The mission has paused spawning */
	bool has_reverse_win_conditions; /**< The mission's file sets ReverseWinConditions */
	bool has_human_invader;     /**< A human is on the robots' team */
	bool has_human_defender;    /**< A human is on the defenders' team */
	bool is_unchecked;          /**< The world is not known to match the game, so nothing may be moved */
}

/** A tank_boss of the robots. */
enum struct NavwiseTank
{
	int id;                     /**< A number that stays with it */
	float position[3];
	int health;
	float speed;                /**< The speed that the mission has given it */
}

/** An enabled bomb that is away from home. */
enum struct NavwiseWaveBomb
{
	int id;                     /**< A number that stays with it */
	float position[3];          /**< Where it or its carrier is */
	bool is_dropped;
}

/** A path_track and the next one. */
enum struct NavwiseStretch
{
	float start[3];
	float end[3];
}

/** What to say and do about a wave. */
enum struct NavwiseWaveVerdict
{
	NavwiseCause cause;         /**< A NAVWISE_CAUSE */
	NavwiseCure cure;           /**< A NAVWISE_CURE */
	int subject;                /**< The robot's number, or the tank's or bomb's id; or -1 */
	float position[3];          /**< Where that is */
	float target[3];            /**< Where the cure puts a bomb, or a robot that it removes */
	bool is_news;               /**< The admins have not been told yet */
	bool acts;                  /**< Carry the cure out now */
}

/**
 * Sets one of the 24 icons on the wave's bar.
 *
 * @param slot          Its place, from 0.
 * @param icon          Its name, or empty for an unused slot.
 * @param count         Its robots that are left.
 * @param flags         The game's MVM_CLASS_FLAG bits.
 */
native void Navwise_WaveSetClass(int slot, const char[] icon, int count, int flags);

/**
 * Reports the wave. Call it about once a second.
 *
 * @param wave          NavwiseWave.
 * @param defenders     List of the positions of the living defenders and their buildings.
 * @param defenders_size Cells used.
 * @param tanks         List of NavwiseTank.
 * @param tanks_size    Cells used.
 * @param bombs         List of NavwiseWaveBomb.
 * @param bombs_size    Cells used.
 * @param verdict       NavwiseWaveVerdict to fill.
 * @return              True if something is to be said or done.
 * @error               No mesh.
 */
native bool Navwise_WaveReport(const any wave[sizeof(NavwiseWave)], const any[] defenders, int defenders_size,
	const any[] tanks, int tanks_size, const any[] bombs, int bombs_size, any verdict[sizeof(NavwiseWaveVerdict)]);

/**
 * Diagnoses the wave as it was last reported, stalled or not.
 *
 * @param cures         True to act, if the cure is the one that the previous verdict named.
 * @param verdict       NavwiseWaveVerdict to fill.
 * @error               No mesh.
 */
native void Navwise_WaveAsk(bool cures, any verdict[sizeof(NavwiseWaveVerdict)]);

/**
 * Gives the latest verdict in a few lines for an admin.
 *
 * @param buffer        Buffer to fill.
 * @param maxlen        Size of the buffer.
 * @return              Number of bytes written.
 */
native int Navwise_WaveExplain(char[] buffer, int maxlen);

/**
 * Finds the node that a tank is making for.
 *
 * @param tank          Its origin.
 * @param stretches     List of every NavwiseStretch.
 * @param size          Cells used.
 * @param node          Set to the node's position.
 * @return              True if there is one.
 */
native bool Navwise_WaveNextNode(const float tank[3], const any[] stretches, int size, float node[3]);

/**
 * Reads the pending file as a mission, and gives a line for each value of a key that stands
 * directly in its outermost block, or before that block. The file stays pending.
 *
 * @param key           Such as CustomNavFile or #base.
 * @param buffer        Buffer to fill.
 * @param maxlen        Size of the buffer.
 * @return              True if there is a value. False too if the file cannot be read.
 */
native bool Navwise_MissionValues(const char[] key, char[] buffer, int maxlen);
