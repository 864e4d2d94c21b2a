// The natives of navwise/terrain.inc.
#include "native.h"

NATIVE(Navwise_AreaSetBlockedFor, uint32_t area, int32_t team, bool blocked) {
    return done(navwise_area_set_blocked_for(world(), area, team, blocked));
}

NATIVE(Navwise_AreaIsBlockedFor, uint32_t area, int32_t team) {
    int32_t blocked = 0;
    return answer(navwise_area_is_blocked_for(world(), area, team, &blocked), blocked);
}

NATIVE(Navwise_WorldClearBlocked) { return done(navwise_world_clear_blocked(world())); }

NATIVE(Navwise_HatchSet, const NavwiseVec3 *position) {
    return done(navwise_hatch_set(world(), position));
}

NATIVE(Navwise_HatchSetFromZones, Array<const NavwiseCaptureZone> zones) {
    return done(navwise_hatch_set_from_zones(world(), zones.data, zones.size));
}

NATIVE(Navwise_HatchGet, NavwiseVec3 &position, uint32_t &area) {
    const int32_t status = navwise_hatch_get(world(), &position, &area);
    return answer(status, status != NAVWISE_NO_HATCH);
}

NATIVE(Navwise_SpawnClear) { return done(navwise_spawn_clear(world())); }

NATIVE(Navwise_SpawnAddPoint, int32_t team, const NavwiseVec3 &position) {
    return done(navwise_spawn_add_point(world(), team, &position));
}

NATIVE(Navwise_SpawnRoomProbes, const NavwiseVec3 &mins, const NavwiseVec3 &maxs,
       Array<NavwiseVec3> out, int32_t &total) {
    return fill_list(out, total, navwise_spawn_room_probes, world(), &mins, &maxs);
}

NATIVE(Navwise_SpawnAddRoom, const NavwiseVec3 &mins, const NavwiseVec3 &maxs,
       Array<const int32_t> inside) {
    int32_t team = 0;
    return answer(navwise_spawn_add_room(world(), &mins, &maxs, inside.data, inside.size, &team),
                  team);
}
