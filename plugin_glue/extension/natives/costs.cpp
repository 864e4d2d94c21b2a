// The natives of navwise/costs.inc.
#include "native.h"

NATIVE(Navwise_CostSetArea, uint32_t area, float cost) {
    return done(navwise_cost_set_area(world(), area, cost));
}

NATIVE(Navwise_CostGetArea, uint32_t area) {
    float cost = 0;
    return answer(navwise_cost_get_area(world(), area, &cost), cost);
}

NATIVE(Navwise_CostSetLink, uint32_t from, uint32_t to, float cost) {
    return done(navwise_cost_set_link(world(), from, to, cost));
}

NATIVE(Navwise_CostGetLink, uint32_t from, uint32_t to) {
    float cost = 0;
    return answer(navwise_cost_get_link(world(), from, to, &cost), cost);
}

NATIVE(Navwise_CostClear) { return done(navwise_cost_clear(world())); }

NATIVE(Navwise_CostSetAreaFor, uint32_t area, int32_t team, float cost) {
    return done(navwise_cost_set_area_for(world(), area, team, cost));
}

NATIVE(Navwise_CostGetAreaFor, uint32_t area, int32_t team) {
    float cost = 0;
    return answer(navwise_cost_get_area_for(world(), area, team, &cost), cost);
}

NATIVE(Navwise_CostSetLinkFor, uint32_t from, uint32_t to, int32_t team, float cost) {
    return done(navwise_cost_set_link_for(world(), from, to, team, cost));
}

NATIVE(Navwise_CostGetLinkFor, uint32_t from, uint32_t to, int32_t team) {
    float cost = 0;
    return answer(navwise_cost_get_link_for(world(), from, to, team, &cost), cost);
}
