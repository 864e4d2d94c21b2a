// The natives of navwise/queries.inc.
#include "native.h"

NATIVE(Navwise_AreasInBox, const NavwiseVec3 &mins, const NavwiseVec3 &maxs, Array<uint32_t> out,
       int32_t &total) {
    return fill_list(out, total, navwise_areas_in_box, world(), &mins, &maxs);
}

NATIVE(Navwise_AreasInRadius, const NavwiseVec3 &center, float radius,
       Array<NavwiseAreaDistance> out, int32_t &total) {
    return fill_list(out, total, navwise_areas_in_radius, world(), &center, radius);
}

NATIVE(Navwise_AreasWithin, Options<NavwiseBot> bot, float range, Array<NavwiseAreaDistance> out,
       int32_t &total) {
    return fill_list(out, total, navwise_areas_within, world(), bot, range);
}

NATIVE(Navwise_TravelDistance, Options<NavwiseBot> bot, const NavwiseVec3 *goal, float &distance,
       uint32_t area) {
    return done(navwise_travel_distance(world(), bot, area, goal, &distance));
}

NATIVE(Navwise_StraightWalk, Options<NavwiseBot> bot, const NavwiseVec3 *goal, NavwisePlace &end,
       uint32_t area) {
    return done(navwise_straight_walk(world(), bot, area, goal, &end));
}

NATIVE(Navwise_PointFilterInit, Array<uint32_t> filter) {
    return init_options(filter, navwise_point_filter_init);
}

static Reply draw_point(const NavwisePointFilter *filter, const NavwiseBot *bot, NavwiseVec3 &position) {
    NavwisePlace point{};
    const int32_t status = navwise_random_point(world(), filter, bot, &point);
    position = point.position;
    return answer(status, point.area);
}

NATIVE(Navwise_RandomPoint, Options<NavwisePointFilter> filter, NavwiseVec3 &position) {
    return draw_point(filter, nullptr, position);
}

NATIVE(Navwise_RandomPointFor, Options<NavwiseBot> bot, Options<NavwisePointFilter> filter,
       NavwiseVec3 &position) {
    return draw_point(filter, bot, position);
}
