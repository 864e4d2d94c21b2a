// Areas, distances, nests and settings through the C ABI, on a corridor whose area n is 100 (n - 1) from the hatch.
#include "check.h"

static void areas(NavwiseWorld world) {
    NavwiseMeshInfo mesh;
    OK(navwise_mesh_info(world, &mesh));
    CHECK(mesh.areas == 100 && mesh.has_visibility && mesh.version == 0);

    NavwiseVec3 above = {420, 30, 64}, floor;
    uint32_t area;
    CHECK(navwise_area_nearest(world, &above, 64, &area) == NAVWISE_NO_AREA && area == 0);
    OK(navwise_area_nearest(world, &above, 65, &area));
    OK(navwise_area_floor_point(world, area, &above, &floor));
    CHECK(area == 5 && floor.x == 420 && floor.y == 30 && floor.z == 0);

    NavwiseLink links[2];
    int32_t sight;
    OK(navwise_area_links(world, 5, links, 2, NULL));
    CHECK(links[0].to == 6 && links[0].side == NAVWISE_SIDE_EAST && links[1].to == 4 && links[1].length == 100);
    OK(navwise_area_sight(world, 5, 6, &sight));
    CHECK(sight == NAVWISE_SIGHT_COMPLETE);
}

static void distances(NavwiseWorld world) {
    float distance;
    uint32_t area;
    NavwiseVec3 hatch;
    OK(navwise_area_set_blocked_for(world, 3, 0, 1));
    CHECK(navwise_area_distance(world, 5, NAVWISE_METRIC_AUTO, &distance) == NAVWISE_UNREACHABLE);
    OK(navwise_area_distance(world, 5, NAVWISE_METRIC_STOCK, &distance));
    CHECK(distance == 400);
    OK(navwise_world_clear_blocked(world));
    OK(navwise_area_next_toward_hatch(world, 5, &area));
    CHECK(area == 4);

    CHECK(navwise_hatch_set_from_zones(world, NULL, 0) == NAVWISE_NO_HATCH);
    CHECK(navwise_area_distance(world, 5, NAVWISE_METRIC_ROUTE, &distance) == NAVWISE_NO_HATCH);
    NavwiseCaptureZone zones[] = {{3, {0, 0, 0}, {100, 100, 40}}, {2, {0, 0, 900}, {100, 100, 940}}};
    CHECK(navwise_hatch_set_from_zones(world, zones + 1, 1) == NAVWISE_NO_AREA);
    OK(navwise_hatch_set_from_zones(world, zones, 2));
    OK(navwise_hatch_get(world, &hatch, &area));
    CHECK(area == 1 && hatch.z == 20);
}

static void spawns(NavwiseWorld world) {
    NavwiseVec3 spawn = middle(100), mins = {9910, 0, 0}, maxs = {9990, 100, 100}, probes[2];
    int32_t inside[] = {1, 1}, team;
    OK(navwise_spawn_add_point(world, 3, &spawn));
    OK(navwise_spawn_room_probes(world, &mins, &maxs, probes, 2, NULL));
    CHECK(probes[0].z == 0 && probes[1].z == 18);
    OK(navwise_spawn_add_room(world, &mins, &maxs, inside, 2, &team));
    NavwiseArea info;
    OK(navwise_area_info(world, 100, &info));
    CHECK(team == 3 && info.spawn_room_teams == 1 << 3 && info.center.x == 9950);

    float distance;
    uint32_t next;
    OK(navwise_area_incursion(world, 90, 3, &distance));
    OK(navwise_area_flow(world, 90, 3, &next, 1, NULL));
    CHECK(distance == 1000 && next == 89);
    OK(navwise_spawn_clear(world));
    CHECK(navwise_area_incursion(world, 90, 3, &distance) == NAVWISE_UNREACHABLE);
}

static void nests(NavwiseWorld world) {
    uint32_t close = add_nest(world, "close", 26), good = add_nest(world, "good", 41);
    uint32_t behind = add_nest(world, "behind", 61), nest;
    put_bomb(world, 21);
    NavwiseFront front;
    OK(navwise_bombs_front(world, &front));
    CHECK(front.distance == 2000 && front.bomb == 0 && !front.ignores_blocking);

    NavwiseNestReport reports[3];
    char text[128];
    OK(navwise_nest_reports(world, NAVWISE_ENGINEER_TELEPORT, reports, 3, NULL));
    CHECK(reports[good].candidate && reports[behind].verdict == NAVWISE_VERDICT_BEHIND);
    CHECK(reports[behind].has_distance && reports[behind].distance == 6000 && reports[behind].area == 61);
    OK(navwise_verdict_name(reports[close].verdict, text, sizeof text, NULL));
    CHECK(!strcmp(text, "too_close"));
    OK(navwise_nest_explain(world, close, NAVWISE_ENGINEER_TELEPORT, text, sizeof text, NULL));
    CHECK(strstr(text, "500 from the bomb"));

    OK(navwise_nest_pick(world, NAVWISE_ENGINEER_TELEPORT, &nest, NULL));
    CHECK(nest == good);
    CHECK(navwise_nest_move_up(world, behind, NAVWISE_ENGINEER_WALK, -1, &nest) == NAVWISE_NO_NEST);
    OK(navwise_nest_move_up(world, behind, NAVWISE_ENGINEER_WALK, 5, &nest));
    CHECK(nest == good);

    int32_t reason;
    OK(navwise_nest_set_state(world, good, NAVWISE_NEST_OCCUPIED));
    OK(navwise_nest_set_state(world, behind, NAVWISE_NEST_STALE));
    OK(navwise_nest_stale(world, &nest, 1, NULL));
    CHECK(nest == behind);
    OK(navwise_settings_set(world, "policy", "stock"));
    CHECK(navwise_nest_probe(world, NAVWISE_ENGINEER_TELEPORT, &reason) == NAVWISE_NO_NEST);
    OK(navwise_reason_explain(reason, text, sizeof text, NULL));
    CHECK(reason == NAVWISE_REASON_TOO_CLOSE && strstr(text, "min_distance"));
    OK(navwise_settings_set(world, "POLICY", NULL));
    OK(navwise_nest_probe(world, NAVWISE_ENGINEER_TELEPORT, NULL));
}

static void views(NavwiseWorld world) {
    NavwiseVec3 bomb = middle(21), origin = middle(42);
    uint32_t index;
    NavwiseHint hint;
    OK(navwise_hint_add(world, NAVWISE_HINT_TELEPORTER, "GOOD", &origin, &index));
    OK(navwise_nest_hints(world, 1, &hint, 1, NULL));
    CHECK(hint.index == index && hint.kind == NAVWISE_HINT_TELEPORTER && hint.origin.x == origin.x);

    // The sphere, areas 22 to 50, the hint and two nests.
    NavwiseMark marks[33];
    NavwiseBeam beams[5];
    size_t count;
    OK(navwise_view_what_if(world, &bomb, marks, 33, &count));
    CHECK(count == 33 && marks[30].kind == NAVWISE_MARK_TELEPORTER_HINT && marks[30].color == 0x0000FF);
    OK(navwise_view_beams(world, NAVWISE_VIEW_WHAT_IF, &bomb, beams, 5, &count));
    CHECK(count == 5 && beams[0].color == 0xFF0000 && beams[0].from.x == middle(26).x);
}

static void penalties(NavwiseWorld world) {
    NavwisePenalty penalty;
    OK(navwise_area_record_stuck(world, 9));
    OK(navwise_area_record_stuck(world, 9));
    OK(navwise_area_record_death(world, 9));
    OK(navwise_area_penalty(world, 9, &penalty));
    CHECK(penalty.cost == 2010 && penalty.stuck_prone);
    OK(navwise_world_new_round(world));
    OK(navwise_area_penalty(world, 9, &penalty));
    CHECK(penalty.stucks == 0 && penalty.deaths == 1);
    OK(navwise_world_new_map(world));
    OK(navwise_area_penalty(world, 9, &penalty));
    CHECK(penalty.deaths == 0);
}

int main(void) {
    NavwiseWorld world = corridor();
    areas(world);
    distances(world);
    spawns(world);
    nests(world);
    views(world);
    penalties(world);
    OK(navwise_shutdown());
    return 0;
}
