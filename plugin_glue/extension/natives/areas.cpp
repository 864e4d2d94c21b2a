// The natives of navwise/areas.inc.
#include "native.h"

NATIVE(Navwise_AreaExists, uint32_t area) {
    NavwiseArea info{};
    const int32_t status = navwise_area_info(world(), area, &info);
    if (status == NAVWISE_ERROR_UNKNOWN_AREA || status == NAVWISE_ERROR_NO_MESH) return false;
    return done(status);
}

NATIVE(Navwise_AreaNearest, const NavwiseVec3 &position, float limit) {
    uint32_t area = 0;
    return answer(navwise_area_nearest(world(), &position, limit, &area), area);
}

NATIVE(Navwise_AreaInfo, uint32_t area, NavwiseArea &info) {
    return done(navwise_area_info(world(), area, &info));
}

NATIVE(Navwise_AreaFloorPoint, uint32_t area, const NavwiseVec3 &position, NavwiseVec3 &floor) {
    return done(navwise_area_floor_point(world(), area, &position, &floor));
}

NATIVE(Navwise_AreaLinks, uint32_t area, Array<NavwiseLink> out, int32_t &total) {
    return fill_list(out, total, navwise_area_links, world(), area);
}

NATIVE(Navwise_AreaSight, uint32_t from, uint32_t to) {
    int32_t sight = 0;
    return answer(navwise_area_sight(world(), from, to, &sight), sight);
}

NATIVE(Navwise_AreaDistance, uint32_t area, float &distance, int32_t metric) {
    return done(navwise_area_distance(world(), area, metric, &distance));
}

NATIVE(Navwise_AreaNextTowardHatch, uint32_t area) {
    uint32_t next = 0;
    return answer(navwise_area_next_toward_hatch(world(), area, &next), next);
}

NATIVE(Navwise_AreaIncursion, uint32_t area, int32_t team, float &distance) {
    return done(navwise_area_incursion(world(), area, team, &distance));
}

NATIVE(Navwise_AreaFlow, uint32_t area, int32_t team, Array<uint32_t> out, int32_t &total) {
    return fill_list(out, total, navwise_area_flow, world(), area, team);
}

NATIVE(Navwise_AreaRecordStuck, uint32_t area) {
    return done(navwise_area_record_stuck(world(), area));
}

NATIVE(Navwise_AreaRecordDeath, uint32_t area) {
    return done(navwise_area_record_death(world(), area));
}

NATIVE(Navwise_AreaPenalty, uint32_t area, NavwisePenalty &penalty) {
    return done(navwise_area_penalty(world(), area, &penalty));
}

NATIVE(Navwise_AreaClearStucks, uint32_t area) { return done(navwise_area_clear_stucks(world(), area)); }

NATIVE(Navwise_LinkStucks, uint32_t from, uint32_t to) {
    uint32_t stucks = 0;
    return answer(navwise_link_stucks(world(), from, to, &stucks), stucks);
}

NATIVE(Navwise_LinkClearStucks, uint32_t from, uint32_t to) {
    return done(navwise_link_clear_stucks(world(), from, to));
}
