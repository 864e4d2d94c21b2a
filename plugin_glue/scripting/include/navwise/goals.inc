/**
 * Navwise: goal decay, by which a bot that gets no closer gives up.
 * SPDX-License-Identifier: GPL-3.0-only
 */

#if defined _navwise_goals_included
 #endinput
#endif
#define _navwise_goals_included

#include <navwise/extension>
#include <navwise/bots>

/** What a goal is. */
enum NavwiseGoalKind
{
	NAVWISE_GOAL_OTHER = 0,                 /**< Cover, an enemy, a pickup */
	NAVWISE_GOAL_OBJECTIVE = 1,             /**< The round's objective */
	NAVWISE_GOAL_NEST = 2                   /**< A nest, which cools down when the bot gives up */
};

/** The outcome of one turn for a goal. */
enum NavwiseProgress
{
	NAVWISE_PROGRESS_NO_GOAL = 0,           /**< The bot has none */
	NAVWISE_PROGRESS_PURSUING = 1,          /**< It keeps trying */
	NAVWISE_PROGRESS_REACHED = 2,           /**< It is there, and the goal has ended */
	NAVWISE_PROGRESS_GAVE_UP = 3            /**< Its patience ran out, and the goal has ended */
};

/** What a bot that has given up should do. */
enum NavwiseAdvice
{
	NAVWISE_ADVICE_LEAVE_HAZARD = 0,        /**< It stands in a hazard: search for an escape */
	NAVWISE_ADVICE_TAKE_COVER = 1,          /**< A threat may see it: search for a retreat */
	NAVWISE_ADVICE_PICK_ANOTHER_NEST = 2,   /**< It gave up on a nest, and there is another */
	NAVWISE_ADVICE_HEAD_FOR_OBJECTIVE = 3,  /**< It has an objective, and gave up on something else */
	NAVWISE_ADVICE_HOLD = 4,                /**< Stay put: no other advice applies */
	NAVWISE_ADVICE_REMOVE = 5               /**< Rescues have not freed it; only for a watched robot */
};

/** Where a bot wants to be. Fill it with Navwise_GoalInit() first. */
enum struct NavwiseGoal
{
	int struct_size;
	float position[3];
	int area;                       /**< 0 for the nearest */
	NavwiseGoalKind kind;
	int nest;                       /**< The nest's index, for NAVWISE_GOAL_NEST */
	float radius;                   /**< The goal is reached at this distance or less */
	bool takes_detours;             /**< For a bot that picks its own way: the goal is set anew when it
	                                     is more than detour_distance from where it last progressed */
}

/** How a bot's turn went. Fill it with Navwise_TurnInit() first. */
enum struct NavwiseTurn
{
	int struct_size;
	bool has_distance;              /**< Whether to use distance instead of the mesh's travel distance */
	float distance;                 /**< Any decrease counts as progress */
	bool excused;                   /**< It could not be expected to advance: the turn does not count */
	bool has_threat;                /**< Whether it has an enemy, whose position is threat */
	float threat[3];
	bool has_objective;             /**< Whether it has an objective to fall back on */
}

/** The outcome of a turn. */
enum struct NavwiseTurnResult
{
	NavwiseProgress progress;
	NavwiseAdvice advice;           /**< On giving up; else -1 */
	int charged;                    /**< The area that giving up charged a stuck to; else 0 */
}

/** A bot's progress toward its goal. */
enum struct NavwiseGoalState
{
	bool has_goal;
	int turns_without_progress;     /**< The turns that counted since its last progress */
	int patience;                   /**< It gives up when its turns without progress exceed this */
}

/**
 * Fills a goal with the defaults: NAVWISE_GOAL_OTHER and a radius of 0.
 *
 * @param goal          NavwiseGoal to fill.
 * @param size          Leave this out.
 */
native void Navwise_GoalInit(any goal[sizeof(NavwiseGoal)], int size = sizeof(NavwiseGoal));

/**
 * Gives a bot a goal, in place of any that it had.
 *
 * @param bot           Bot number.
 * @param goal          NavwiseGoal.
 * @error               Invalid bot number or goal.
 */
native void Navwise_GoalSet(int bot, const any goal[sizeof(NavwiseGoal)]);

/**
 * Moves a bot's goal without restarting its patience, as when it chases someone. Only the bot's own
 * movement then counts as progress.
 *
 * @param bot          The bot's number.
 * @param position     The new place; NULL_VECTOR for the centre of area.
 * @param area         Its area; 0 for the nearest.
 * @return             False if the bot has no goal.
 * @error              No mesh, or an invalid bot or place.
 */
native bool Navwise_GoalMove(int bot, const float position[3], int area = 0);

/**
 * Ends a bot's goal with no loss of patience, as when it is reached.
 *
 * @param bot           Bot number.
 * @error               Invalid bot number.
 */
native void Navwise_GoalEnd(int bot);

/**
 * Retrieves a bot's progress toward its goal.
 *
 * @param bot           Bot number.
 * @param decay         NavwiseGoalState to fill.
 * @error               Invalid bot number.
 */
native void Navwise_GoalState(int bot, any decay[sizeof(NavwiseGoalState)]);

/**
 * Fills a turn with the defaults: it counts, it is measured by travel distance, and there is no
 * threat or objective.
 *
 * @param turn          NavwiseTurn to fill.
 * @param size          Leave this out.
 */
native void Navwise_TurnInit(any turn[sizeof(NavwiseTurn)], int size = sizeof(NavwiseTurn));

/**
 * Ends one turn of a bot. Giving up records a stuck where it stands, and cools its nest down.
 * The default patience suits four turns a second.
 *
 * @param bot           NavwiseBot, with its number and position.
 * @param turn          NavwiseTurn.
 * @param result        NavwiseTurnResult to fill.
 * @return              The result's progress.
 * @error               Invalid bot or turn.
 */
native NavwiseProgress Navwise_TurnEnd(const any bot[sizeof(NavwiseBot)],
	const any turn[sizeof(NavwiseTurn)],
	any result[sizeof(NavwiseTurnResult)]);
