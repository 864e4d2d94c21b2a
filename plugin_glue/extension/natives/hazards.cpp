// The natives of navwise/hazards.inc.
#include "native.h"

NATIVE(Navwise_HazardMark, int32_t team, uint32_t area, int32_t kind, float seconds, bool spread) {
    return done(navwise_hazard_mark(world(), team, area, kind, seconds, spread));
}

NATIVE(Navwise_HazardTimeLeft, int32_t team, uint32_t area, bool ignores_smoke) {
    float seconds = 0;
    return answer(navwise_hazard_time_left(world(), team, area, ignores_smoke, &seconds), seconds);
}

NATIVE(Navwise_ReservationSet, int32_t bot, int32_t team, Array<const uint32_t> areas) {
    return done(navwise_reservation_set(world(), bot, team, areas.data, areas.size));
}

NATIVE(Navwise_ReservationCount, int32_t team, uint32_t area, int32_t asker) {
    uint32_t count = 0;
    return answer(navwise_reservation_count(world(), team, area, asker, &count), count);
}
