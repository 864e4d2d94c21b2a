// The natives of navwise/followers.inc.
#include "native.h"

NATIVE(Navwise_FollowInit, Array<uint32_t> follow) {
    return init_options(follow, navwise_follow_init);
}

NATIVE(Navwise_FollowerStart, Options<NavwiseBot> bot, Options<NavwiseFollow> follow) {
    return done(navwise_follower_start(world(), bot, follow));
}

NATIVE(Navwise_FollowerMoveGoal, int32_t bot, const NavwiseVec3 *position, uint32_t area) {
    return done(navwise_follower_move_goal(world(), bot, area, position));
}

NATIVE(Navwise_FollowerUpdate, int32_t bot, const NavwiseVec3 &position,
       const NavwiseVec3 &velocity, bool on_ground, NavwiseGuidance &guidance) {
    return answer(navwise_follower_update(world(), bot, &position, &velocity, on_ground, &guidance),
                  guidance.status);
}

NATIVE(Navwise_FollowerStop, int32_t bot) { return done(navwise_follower_stop(world(), bot)); }

NATIVE(Navwise_FollowerSegments, int32_t bot, Array<NavwiseSegment> out, int32_t &total) {
    return fill_list(out, total, navwise_follower_segments, world(), bot);
}

NATIVE(Navwise_FollowerSetMultipliers, int32_t bot, Array<const NavwiseMultiplier> multipliers) {
    return done(navwise_follower_set_multipliers(world(), bot, multipliers.data, multipliers.size));
}

NATIVE(Navwise_BodyReport, int32_t number, int32_t team, const NavwiseVec3 &position,
       const NavwiseVec3 &velocity, float width, float height) {
    return done(navwise_body_report(world(), number, team, &position, &velocity, width, height));
}
