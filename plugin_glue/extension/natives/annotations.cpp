// The natives of navwise/annotations.inc.
#include "native.h"

NATIVE(Navwise_AreaVisible, uint32_t area, Array<NavwiseVisibleArea> out, int32_t &total) {
    return fill_list(out, total, navwise_area_visible, world(), area);
}

NATIVE(Navwise_AreaHidingSpots, uint32_t area, Array<NavwiseHidingSpot> out, int32_t &total) {
    return fill_list(out, total, navwise_area_hiding_spots, world(), area);
}

NATIVE(Navwise_AreaPlaceName, uint32_t area, Text out) {
    return fill_text(out, navwise_area_place_name, world(), area);
}

NATIVE(Navwise_AreaSpawnAttributes, uint32_t area) {
    uint32_t attributes = 0;
    return answer(navwise_area_spawn_attributes(world(), area, &attributes), attributes);
}
