/**
 * Navwise: recording observations and controls as replays. No call here waits for the disk.
 * SPDX-License-Identifier: GPL-3.0-only
 *
 * The world has one recording, which ends with the map. navwise.smx runs it for sm_navwise_record.
 */

#if defined _navwise_recording_included
 #endinput
#endif
#define _navwise_recording_included

#include <navwise/extension>

/** The state of a recording. */
enum NavwiseRecordingState
{
	NAVWISE_RECORDING_RUNNING = 0,          /**< It takes frames */
	NAVWISE_RECORDING_STOPPING = 1,         /**< It was told to stop, and is still writing what is queued */
	NAVWISE_RECORDING_STOPPED = 2,          /**< Its files are closed, or there has been none */
	NAVWISE_RECORDING_QUOTA_REACHED = 3,    /**< The folder has reached replay_quota_mib */
	NAVWISE_RECORDING_FAILED = 4            /**< The folder or a file cannot be written */
};

/** What the latest recording has done. */
enum struct NavwiseRecording
{
	NavwiseRecordingState state;
	int written;                            /**< Frames on disk */
	int dropped;                            /**< Frames lost to a slow or full disk, or to a forced stop */
	int replays;                            /**< Replays begun */
}

/**
 * Starts recording, in place of any earlier recording. An unwritable folder shows a moment later,
 * in the log and in Navwise_RecordingStatus().
 *
 * @param folder        Folder for the replays, made if need be. A relative path starts at the
 *                      game's folder, as those of BuildPath() do.
 * @param tick_rate     The game's ticks a second, for the replay's description.
 * @param frame_rate    The frames a second that you will give, also for the description.
 * @param error         Buffer for the cause, if it cannot start.
 * @param maxlen        Size of the buffer.
 * @return              True if it has started.
 */
native bool Navwise_RecordingStart(const char[] folder, float tick_rate, float frame_rate, char[] error = "", int maxlen = 0);

/**
 * Queues a player's observation of the latest frame, with the controls that the player gave after it.
 *
 * @param bot           Client index.
 * @param wish_velocity Forward, side and up, as OnPlayerRunCmd gives them.
 * @param view_angles   View angles.
 * @param buttons       IN_* bits.
 * @return              False if no recording is running, the player is already recorded for this frame,
 *                      or the disk is behind and the frame is dropped.
 * @error               The player is not in the latest frame, or a control is not finite.
 */
native bool Navwise_RecordingAdd(int bot, const float wish_velocity[3], const float view_angles[3], int buttons);

/**
 * Takes no more frames. Those that are queued are still written.
 */
native void Navwise_RecordingStop();

/**
 * Retrieves what the latest recording has done.
 *
 * @param recording     NavwiseRecording to fill.
 */
native void Navwise_RecordingStatus(any recording[sizeof(NavwiseRecording)]);

/**
 * Says what is wrong with the latest recording, or else gives the path of its latest replay, if any.
 *
 * @param buffer        Buffer for the text.
 * @param maxlen        Size of the buffer.
 * @return              Number of bytes written.
 */
native int Navwise_RecordingExplain(char[] buffer, int maxlen);
