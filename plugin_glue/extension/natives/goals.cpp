// The natives of navwise/goals.inc.
#include "native.h"

NATIVE(Navwise_GoalInit, Array<uint32_t> goal) { return init_options(goal, navwise_goal_init); }

NATIVE(Navwise_GoalSet, int32_t bot, Options<NavwiseGoal> goal) {
    return done(navwise_goal_set(world(), bot, goal));
}

NATIVE(Navwise_GoalMove, int32_t bot, const NavwiseVec3 *position, uint32_t area) {
    return done(navwise_goal_move(world(), bot, area, position));
}

NATIVE(Navwise_GoalEnd, int32_t bot) { return done(navwise_goal_end(world(), bot)); }

NATIVE(Navwise_GoalState, int32_t bot, NavwiseGoalState &state) {
    return done(navwise_goal_state(world(), bot, &state));
}

NATIVE(Navwise_TurnInit, Array<uint32_t> turn) { return init_options(turn, navwise_turn_init); }

NATIVE(Navwise_TurnEnd, Options<NavwiseBot> bot, Options<NavwiseTurn> turn,
       NavwiseTurnResult &result) {
    return answer(navwise_turn_end(world(), bot, turn, &result), result.progress);
}
