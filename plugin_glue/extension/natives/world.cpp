// The natives of navwise/world.inc.
#include "native.h"

NATIVE(Navwise_Version, Text out) { return out.set(navwise_version()); }

NATIVE(Navwise_WorldNewMap) {
    ++mesh_history().serial;
    return done(navwise_world_new_map(world()));
}

NATIVE(Navwise_WorldNewRound) { return done(navwise_world_new_round(world())); }

NATIVE(Navwise_WorldSetTime, float now) { return done(navwise_world_set_time(world(), now)); }

NATIVE(Navwise_WorldSetSeed, uint32_t seed) { return done(navwise_world_set_seed(world(), seed)); }
