// The natives of navwise/nests.inc.
#include "native.h"

NATIVE(Navwise_NestClear) { return done(navwise_nest_clear(world())); }

NATIVE(Navwise_NestAdd, const char *name, const NavwiseVec3 &origin) {
    uint32_t nest = 0;
    return answer(navwise_nest_add(world(), name, &origin, &nest), nest);
}

NATIVE(Navwise_NestSetState, uint32_t nest, uint32_t state) {
    return done(navwise_nest_set_state(world(), nest, state));
}

NATIVE(Navwise_NestName, uint32_t nest, Text out) {
    return fill_text(out, navwise_nest_name, world(), nest);
}

NATIVE(Navwise_HintAdd, int32_t kind, const char *name, const NavwiseVec3 &origin) {
    uint32_t hint = 0;
    return answer(navwise_hint_add(world(), kind, name, &origin, &hint), hint);
}

NATIVE(Navwise_NestHints, uint32_t nest, Array<NavwiseHint> out, int32_t &total) {
    return fill_list(out, total, navwise_nest_hints, world(), nest);
}

NATIVE(Navwise_BombsSet, Array<const NavwiseBomb> bombs) {
    return done(navwise_bombs_set(world(), bombs.data, bombs.size));
}

NATIVE(Navwise_BombsFront, NavwiseFront &front) {
    return done(navwise_bombs_front(world(), &front));
}
