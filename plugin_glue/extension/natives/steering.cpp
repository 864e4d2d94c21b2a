// The natives of navwise/internal/steering.inc.
#include "native.h"

NATIVE(Navwise_SteeringPlan, Array<const NavwiseBuildings> buildings, uint32_t waiting,
       NavwisePlan &plan) {
    return done(navwise_steering_plan(world(), buildings.data, buildings.size, waiting, &plan));
}

NATIVE(Navwise_SteeringReplaceOffer, int32_t nest) {
    return done(navwise_steering_replace_offer(world(), nest));
}

NATIVE(Navwise_SteeringStockAllows, uint32_t nest, float forward_range, float backward_range,
       float min_distance) {
    int32_t allowed = 0;
    return answer(navwise_steering_stock_allows(world(), nest, forward_range, backward_range,
                                                min_distance, &allowed),
                  allowed);
}

NATIVE(Navwise_SteeringSetNestArea, uint32_t nest, uint32_t area) {
    return done(navwise_steering_set_nest_area(world(), nest, area));
}
