// The natives of navwise/searches.inc.
#include "native.h"

NATIVE(Navwise_SearchRun, Options<NavwiseBot> bot, int32_t kind, NavwiseFound &found,
       Array<const NavwisePlace> threats, const NavwiseVec3 *goal, Array<const int32_t> sights,
       Array<NavwiseSkipped> skipped) {
    return done(navwise_search_run(world(), bot, kind, goal, threats.data, threats.size,
                                   sights.or_null(), sights.size, &found, skipped.or_null(),
                                   skipped.size));
}

NATIVE(Navwise_SearchAreas, Options<NavwiseBot> bot, int32_t kind, Array<uint32_t> out,
       int32_t &total) {
    return fill_list(out, total, navwise_search_areas, world(), bot, kind);
}
