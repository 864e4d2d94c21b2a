/**
 * Navwise: the map's nests, hints and bombs. navwise.smx keeps them up to date.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_nests_included
 #endinput
#endif
#define _navwise_nests_included

#include <navwise/extension>

/**
 * Bits of a nest's state. 0 is enabled and empty.
 */
#define NAVWISE_NEST_DISABLED   1   /**< The map has switched it off */
#define NAVWISE_NEST_OCCUPIED   2   /**< An engineer owns it */
#define NAVWISE_NEST_STALE      4   /**< A building with no builder stands on one of its hints */
#define NAVWISE_NEST_BLOCKED    8   /**< A player or a building is where an engineer would teleport in */

/** What is built on a hint. */
enum NavwiseHintKind
{
	NAVWISE_HINT_SENTRY = 0,        /**< A bot_hint_sentrygun */
	NAVWISE_HINT_TELEPORTER = 1     /**< A bot_hint_teleporter_exit */
};

/** A place where an engineer builds. */
enum struct NavwiseHint
{
	int index;                      /**< Its place in the order in which hints were added */
	NavwiseHintKind kind;
	float origin[3];
}

/** An item_teamflag. */
enum struct NavwiseBomb
{
	float position[3];              /**< For a carried bomb, the carrier's position */
	bool disabled;
}

/** The front: how far the leading bomb has come. */
enum struct NavwiseFront
{
	float distance;                 /**< The leading bomb's distance from the hatch; with no bomb, the
	                                     largest of any area outside spawn rooms */
	int bomb;                       /**< The index of that bomb, or -1 */
	bool ignores_blocking;          /**< Blocked areas cut every bomb off, so distances ignore blocking */
}

/**
 * Removes all nests and hints. A nest added again at the same origin keeps its cool-down.
 */
native void Navwise_NestClear();

/**
 * Adds an enabled, empty nest. Add them in entity order.
 *
 * @param name          Its targetname.
 * @param origin        Its origin.
 * @return              Nest index, counted from 0. It is not an entity index.
 * @error               No mesh, or too many nests.
 */
native int Navwise_NestAdd(const char[] name, const float origin[3]);

/**
 * Sets a nest's state.
 *
 * @param nest          Nest index.
 * @param state_bits    NAVWISE_NEST bits.
 * @error               Unknown nest or bits.
 */
native void Navwise_NestSetState(int nest, int state_bits);

/**
 * Retrieves a nest's targetname.
 *
 * @param nest          Nest index.
 * @param buffer        Buffer for the name.
 * @param maxlen        Size of the buffer.
 * @return              Number of bytes written.
 * @error               Unknown nest.
 */
native int Navwise_NestName(int nest, char[] buffer, int maxlen);

/**
 * Adds a hint. It belongs to every nest with the same name, ignoring case.
 *
 * @param kind          What is built on it.
 * @param name          Its targetname.
 * @param origin        Its origin.
 * @return              Hint index, counted from 0.
 * @error               No mesh, an unknown kind, or too many hints.
 */
native int Navwise_HintAdd(NavwiseHintKind kind, const char[] name, const float origin[3]);

/**
 * Lists a nest's hints.
 *
 * @param nest          Nest index.
 * @param hints         List of NavwiseHint to fill.
 * @param size          Size of the list in cells.
 * @param total         Set to the full count, which may be more than fit.
 * @return              Number of hints written.
 * @error               Unknown nest.
 */
native int Navwise_NestHints(int nest, any[] hints, int size, int &total = 0);

/**
 * Replaces the bombs. Call it whenever one has moved.
 *
 * @param bombs         List of NavwiseBomb, or a single one.
 * @param size          Cells used: the number of bombs times sizeof(NavwiseBomb).
 * @error               No mesh, or too many bombs.
 */
native void Navwise_BombsSet(const any[] bombs, int size);

/**
 * Retrieves the front, under the policy and metric in force.
 *
 * @param front         NavwiseFront to fill.
 * @error               No mesh.
 */
native void Navwise_BombsFront(any front[sizeof(NavwiseFront)]);
