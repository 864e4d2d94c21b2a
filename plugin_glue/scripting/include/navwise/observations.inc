/**
 * Navwise: each player's view of the game as one flat vector.
 * SPDX-License-Identifier: GPL-3.0-only
 *
 * Most plugins need only Navwise_OnObservation() and the indices in navwise/columns.inc. A mod with
 * more to tell than navwise.smx can read builds its own frames, from Navwise_FrameBegin() to
 * Navwise_FrameCommit().
 */

#if defined _navwise_observations_included
 #endinput
#endif
#define _navwise_observations_included

#include <navwise/extension>
#include <navwise/columns>

/** The layout of observations under the settings in force. */
enum struct NavwiseSchema
{
	int version;                    /**< The setting observation_schema */
	int width;                      /**< Number of columns */
	int teammate_slots;
	int opponent_slots;
	bool nearest_first;             /**< Other players are ordered by distance, not by ascending index */
	bool scaled;                    /**< Each value is divided by its column's scale */
}

/** The state of the round in one frame. */
enum struct NavwiseFrame
{
	int round;                      /**< Wave or round number */
	bool round_ended;               /**< It has ended since the previous frame */
	int winner;                     /**< The team that won it, or 0 */
	int red_score;                  /**< Only increases in the two scores matter */
	int blue_score;
}

/** A bot or a person in one frame. Leave a field 0 if the game has no such thing. */
enum struct NavwisePlayer
{
	int bot;                        /**< Client index */
	int team;                       /**< 2 or 3 */
	bool human;                     /**< Replays record it, but it is not a column of the observation */
	float position[3];
	float rotation[3];              /**< View angles */
	float velocity[3];
	float health;
	bool on_ground;
	bool speed_boosted;
	bool dead;
	bool jumped;
	bool double_jumped;
	int player_class;
	int weapon_slot;                /**< -1 for no weapon in hand */
	int points;
	int captures;
	int self_inflicted_deaths;
	int assists;
	int defences;                   /**< Carriers killed */
	int shots;                      /**< Attempts to deliver the objective */
	int kills;
}

/** An active bomb, flag or the like in one frame. */
enum struct NavwiseObjective
{
	int id;                         /**< Any number that stays with it, such as its entity reference */
	float position[3];              /**< While it is carried, its carrier's position and velocity are used */
	float rotation[3];
	float velocity[3];
	bool carried;
	int carrier;                    /**< One of the frame's players; read only if it is carried */
}

/**
 * Called by navwise.smx for each bot, frame_rate times a second, before that tick's commands are
 * run. People are included if record_humans is on, or while they are being recorded.
 *
 * @param client        Client index. The player is on a team, and may be dead.
 * @param observation   The player's observation, by the NAVWISE_COLUMN indices.
 * @param width         Number of its columns.
 * @param derived       The player's derived features, by the NAVWISE_DERIVED indices.
 */
forward void Navwise_OnObservation(int client, const float[] observation, int width, const float[] derived);

/**
 * Retrieves the layout of observations.
 *
 * @param schema        NavwiseSchema to fill.
 */
native void Navwise_SchemaGet(any schema[sizeof(NavwiseSchema)]);

/**
 * Describes one column of an observation.
 *
 * @param index         Column index.
 * @param name          Buffer for its name, such as "self_position_x".
 * @param namelen       Size of that buffer.
 * @param unit          Buffer for the unit of its raw value.
 * @param unitlen       Size of that buffer.
 * @return              What scale_observations divides the raw value by.
 * @error               No such column.
 */
native float Navwise_SchemaColumn(int index, char[] name, int namelen, char[] unit = "", int unitlen = 0);

/**
 * Finds a column by its name. This is slow, so keep the answer while the width stays the same.
 *
 * @param name          Name. Case is ignored.
 * @return              Column index, or -1 if there is none.
 */
native int Navwise_SchemaFind(const char[] name);

/**
 * Begins a frame with no players, objectives or pickups, in place of any that was not committed.
 *
 * @param frame         NavwiseFrame.
 * @error               The winner is not 0, 2 or 3.
 */
native void Navwise_FrameBegin(const any frame[sizeof(NavwiseFrame)]);

/**
 * Adds a player to the frame, alive or dead, in any order.
 *
 * @param player        NavwisePlayer.
 * @error               No frame begun, unknown bot or team, or more than 256 players.
 */
native void Navwise_FrameAddPlayer(const any player[sizeof(NavwisePlayer)]);

/**
 * Adds an objective to the frame. Of several, the one that sets the front is observed.
 *
 * @param objective     NavwiseObjective.
 * @error               No frame begun, unknown carrier, or more than 256 objectives.
 */
native void Navwise_FrameAddObjective(const any objective[sizeof(NavwiseObjective)]);

/**
 * Fills the frame's next pickup slot. Add packs in the same order in every frame.
 *
 * @param available     Whether it can be taken now.
 * @param returns_in    Seconds until it comes back; 0.0 if it is there or will not return.
 * @return              False if all NAVWISE_PICKUP_SLOTS are filled already.
 * @error               No frame begun.
 */
native bool Navwise_FrameAddPickup(bool available, float returns_in = 0.0);

/**
 * Makes the frame the latest one, at the world's time. It is refused if it holds a NaN or an id
 * twice, or if the time has not moved since the last frame. No mesh is needed.
 *
 * @param error         Buffer for the cause of a refusal.
 * @param maxlen        Size of the buffer.
 * @return              True on success. On false the last good frame stays.
 */
native bool Navwise_FrameCommit(char[] error = "", int maxlen = 0);

/**
 * Retrieves a player's observation of the latest frame.
 *
 * @param bot           Client index.
 * @param observation   Array to fill. NAVWISE_MAX_OBSERVATION_WIDTH is enough under any settings.
 * @param size          Its size in cells.
 * @return              Number of columns.
 * @error               The player is not in the latest frame, or the array is too short.
 */
native int Navwise_ObservationGet(int bot, float[] observation, int size);

/**
 * Retrieves a player's derived features in the latest frame. With no objective they are 0.0.
 *
 * @param bot           Client index.
 * @param derived       Array to fill, by the NAVWISE_DERIVED indices.
 * @param size          Its size in cells.
 * @error               The player is not in the latest frame, or the array is too short.
 */
native void Navwise_ObservationDerived(int bot, float[] derived, int size);
