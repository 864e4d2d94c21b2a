// Paths, searches, hazards, reservations, stucks and goals through the C ABI.
#include <math.h>

#include "check.h"

enum { RED = 2, BLUE = 3 };

static NavwiseBot bot_on(int32_t number, uint32_t area) {
    NavwiseBot bot;
    OK(navwise_bot_init(&bot, sizeof bot));
    bot.number = number;
    bot.team = RED;
    bot.position = middle(area);
    return bot;
}

static NavwisePathRequest request_for(uint32_t area) {
    NavwisePathRequest request;
    OK(navwise_path_request_init(&request, sizeof request));
    request.goal = middle(area);
    return request;
}

static NavwisePath path;

static NavwiseStatus find(NavwiseWorld world, NavwiseBot bot, NavwisePathRequest request) {
    return navwise_path_find_segments(world, &bot, &request, NULL, 0, &path, NULL, 0, NULL, 0);
}

static NavwiseFound found;

static NavwiseStatus search(NavwiseWorld world, NavwiseBot bot, int32_t kind, uint32_t threat_area) {
    NavwisePlace threat = {0, middle(threat_area)};
    NavwiseVec3 goal = middle(100);
    return navwise_search_run(world, &bot, kind, &goal, &threat, threat_area != 0, NULL, 0, &found, NULL, 0);
}

static uint32_t reserved(NavwiseWorld world, uint32_t area) {
    uint32_t count;
    OK(navwise_reservation_count(world, RED, area, -1, &count));
    return count;
}

static void paths_give_areas_waypoints_and_costs(NavwiseWorld world) {
    NavwiseBot bot = bot_on(1, 2);
    NavwisePathRequest request = request_for(5);
    NavwiseMultiplier mud = {4, 3.0f};
    uint32_t areas[4];
    NavwiseSegment waypoints[2];
    OK(navwise_area_record_death(world, 3));
    OK(navwise_path_find_segments(world, &bot, &request, &mud, 1, &path, areas, 4, waypoints, 2));
    CHECK(path.end == NAVWISE_PATH_COMPLETE && path.cost == 510.0f && path.length == 300.0f);
    CHECK(path.area_count == 4 && areas[0] == 2 && areas[3] == 5 && path.waypoint_count == 2);
    CHECK(waypoints[1].position.x == 450.0f && waypoints[1].area == 5);

    request.budget = 1;
    CHECK(find(world, bot, request) == NAVWISE_PARTIAL && path.end == NAVWISE_PATH_BUDGET_SPENT);
    request.budget = 0;
    bot.jump_height = 0.0f;
    CHECK(find(world, bot, request) == NAVWISE_PARTIAL && path.area_count == 1);
    CHECK(find(world, bot_on(1, 200), request) == NAVWISE_NO_AREA && path.end == NAVWISE_PATH_OFF_MESH);
}

static void only_a_path_that_fits_is_reserved(NavwiseWorld world) {
    NavwiseBot bot = bot_on(1, 2);
    NavwisePathRequest request = request_for(5);
    request.reserve = 1;
    uint32_t areas[3];
    REFUSED(navwise_path_find_segments(world, &bot, &request, NULL, 0, &path, areas, 3, NULL, 0),
            NAVWISE_ERROR_SHORT_BUFFER, "4 are needed");
    CHECK(path.area_count == 4 && reserved(world, 3) == 0);
    OK(find(world, bot, request));
    OK(navwise_reservation_set(world, 2, RED, areas, 3));
    CHECK(reserved(world, 3) == 2 && reserved(world, 5) == 1);
    CHECK(navwise_bot_died(world, 1, 0, NULL) == NAVWISE_NO_AREA && reserved(world, 3) == 1);
    OK(navwise_world_set_time(world, 30.0));
    CHECK(reserved(world, 3) == 0);
}

static void hazards_spread_and_are_avoided_and_escaped(NavwiseWorld world) {
    float seconds;
    OK(navwise_hazard_mark(world, RED, 1, NAVWISE_HAZARD_SMOKE, 4.0f, 1));
    OK(navwise_hazard_time_left(world, RED, 2, 0, &seconds));
    CHECK(seconds == 4.0f);
    OK(navwise_hazard_time_left(world, BLUE, 2, 0, &seconds));
    CHECK(seconds == 0.0f);
    OK(search(world, bot_on(1, 1), NAVWISE_SEARCH_ESCAPE, 0));
    CHECK(found.area >= 3 && found.area <= 7 && found.hazard == 2);

    NavwiseBot bot = bot_on(1, 5);
    NavwisePathRequest request = request_for(1);
    request.avoid_hazards = 1;
    CHECK(find(world, bot, request) == NAVWISE_PARTIAL && path.end == NAVWISE_PATH_NO_WAY && path.cost == 200.0f);
    bot.ignores_smoke = 1;
    OK(find(world, bot, request));
}

static void searches_say_what_they_skipped(NavwiseWorld world) {
    NavwiseBot bot = bot_on(1, 1);
    NavwisePlace threat = {2, middle(2)};
    NavwiseVec3 goal = middle(100);
    NavwiseSkipped skipped[2];
    OK(navwise_area_record_stuck(world, 4));
    OK(navwise_area_record_stuck(world, 4));
    OK(navwise_search_run(world, &bot, NAVWISE_SEARCH_ATTACK, &goal, &threat, 1, NULL, 0, &found, skipped, 2));
    CHECK(found.area == 5 && found.position.x == 450.0f && found.distance == 400.0f && found.visited == 11);
    CHECK(found.skipped == 4 && found.no_nearer == 1 && found.exposed == 2 && found.stuck_prone == 1);
    CHECK(skipped[1].area == 2 && skipped[1].reason == NAVWISE_SKIP_EXPOSED);
    OK(search(world, bot, NAVWISE_SEARCH_GRENADE, 1));
    CHECK(found.area == 6 && found.too_close == 5);
    CHECK(search(world, bot_on(1, 100), NAVWISE_SEARCH_ATTACK, 1) == NAVWISE_NO_AREA && found.area == 0);
}

static void a_caller_may_bring_its_own_sight(NavwiseWorld world) {
    NavwiseBot bot = bot_on(1, 1);
    NavwisePlace threats[2] = {{0, middle(50)}, {0, middle(60)}};
    uint32_t areas[11];
    int32_t sights[22];
    OK(navwise_search_areas(world, &bot, NAVWISE_SEARCH_RETREAT, areas, 11, NULL));
    for (int at = 0; at < 11; at++) {
        sights[at] = areas[at] >= 7 ? NAVWISE_SIGHT_HIDDEN : NAVWISE_SIGHT_PARTIAL;
        sights[11 + at] = areas[at] <= 7 ? NAVWISE_SIGHT_HIDDEN : NAVWISE_SIGHT_COMPLETE;
    }
#define RETREAT(count) \
    navwise_search_run(world, &bot, NAVWISE_SEARCH_RETREAT, NULL, threats, 2, sights, count, &found, NULL, 0)
    OK(RETREAT(22));
    CHECK(found.area == 7 && found.seen_by == 0);
    REFUSED(RETREAT(21), NAVWISE_ERROR_BAD_ARGUMENT, "22 sights");
    sights[21] = 3;
    REFUSED(RETREAT(22), NAVWISE_ERROR_BAD_ARGUMENT, "sight");
}

static void a_new_round_forgets_stucks_but_not_deaths(NavwiseWorld world) {
    NavwiseVec3 position = middle(7);
    NavwisePenalty penalty;
    uint32_t charged;
    OK(navwise_bot_stuck(world, 1, 0, &position, &charged));
    CHECK(charged == 7 && navwise_bot_stuck(world, 1, 8, NULL, NULL) == NAVWISE_NOTHING);
    OK(navwise_bot_died(world, 1, 0, &position));
    CHECK(navwise_bot_stuck(world, 1, 7, NULL, NULL) == NAVWISE_NOTHING);
    OK(navwise_bot_spawned(world, 1));
    OK(navwise_bot_stuck(world, 1, 7, NULL, NULL));
    OK(navwise_area_penalty(world, 7, &penalty));
    CHECK(penalty.stucks == 2 && penalty.deaths == 1);
    OK(navwise_world_new_round(world));
    OK(navwise_area_penalty(world, 7, &penalty));
    CHECK(penalty.stucks == 0 && penalty.deaths == 1);
}

static void a_bot_gives_up_at_turn_41(NavwiseWorld world) {
    NavwiseBot bot = bot_on(1, 7);
    NavwiseGoal goal;
    NavwiseTurn turn;
    NavwiseTurnResult result;
    NavwiseGoalState state;
    OK(navwise_goal_init(&goal, sizeof goal));
    OK(navwise_turn_init(&turn, sizeof turn));
    goal.position = middle(20);
    turn.has_objective = 1;
    OK(navwise_goal_set(world, 1, &goal));
    for (uint32_t number = 0; number <= 40; number++) {
        OK(navwise_turn_end(world, &bot, &turn, &result));
        OK(navwise_goal_state(world, 1, &state));
        CHECK(result.progress == NAVWISE_PROGRESS_PURSUING && state.turns_without_progress == number);
    }
    OK(navwise_turn_end(world, &bot, &turn, &result));
    CHECK(result.progress == NAVWISE_PROGRESS_GAVE_UP && result.charged == 7);
    CHECK(result.advice == NAVWISE_ADVICE_HEAD_FOR_OBJECTIVE);

    OK(navwise_goal_set(world, 1, &goal));
    turn.has_distance = 1;
    OK(navwise_turn_end(world, &bot, &turn, &result));
    CHECK(result.progress == NAVWISE_PROGRESS_REACHED);
    OK(navwise_goal_set(world, 1, &goal));
    OK(navwise_goal_end(world, 1));
    OK(navwise_goal_state(world, 1, &state));
    CHECK(!state.has_goal && state.patience == 35);
}

static void bad_input_is_refused(NavwiseWorld world) {
    const NavwiseStatus bad = NAVWISE_ERROR_BAD_ARGUMENT;
    NavwiseBot bot = bot_on(1, 1), blank = {0};
    NavwisePathRequest request = request_for(5);
    REFUSED(navwise_bot_init(&bot, 4), bad, "size");
    REFUSED(find(world, blank, request), bad, "init");
    REFUSED(find(world, bot_on(256, 1), request), bad, "no bot 256");
    REFUSED(navwise_bot_spawned(world, -1), bad, "no bot -1");
    REFUSED(navwise_hazard_mark(world, 4, 1, 0, 1.0f, 0), bad, "no team 4");
    REFUSED(navwise_hazard_mark(world, RED, 1, 2, 1.0f, 0), bad, "hazard");
    REFUSED(navwise_hazard_mark(world, RED, 101, 0, 1.0f, 0), NAVWISE_ERROR_UNKNOWN_AREA, "101");
    REFUSED(navwise_bot_stuck(world, 1, 0, NULL, NULL), NAVWISE_ERROR_BAD_POINTER, "position");
    REFUSED(navwise_path_find_segments(world, NULL, &request, NULL, 0, &path, NULL, 0, NULL, 0), NAVWISE_ERROR_BAD_POINTER, "bot");
    REFUSED(search(world, bot, 4, 0), bad, "search");
    REFUSED(search(world, bot, NAVWISE_SEARCH_ATTACK, 0), bad, "threat_count");
    request.reserve = 1;
    REFUSED(find(world, bot_on(-1, 1), request), bad, "number");
    bot.max_drop = NAN;
    REFUSED(find(world, bot, request), bad, "max_drop");
    CHECK(reserved(world, 1) == 0);

    build_corridor(world, 1);
    REFUSED(search(world, bot_on(1, 1), NAVWISE_SEARCH_RETREAT, 1), NAVWISE_ERROR_NO_VISIBILITY, "nav_analyze");
    REFUSED(navwise_hazard_mark(world, RED, 1, 0, 1.0f, 1), NAVWISE_ERROR_NO_VISIBILITY, "nav_analyze");
}

static void a_follower_walks_a_bot_to_a_goal_that_moves(NavwiseWorld world) {
    NavwiseBot bot = bot_on(1, 1);
    NavwiseFollow follow;
    NavwiseGuidance guidance;
    NavwiseSegment segments[2];
    NavwiseVec3 still = {0, 0, 0}, bad = {NAN, 0, 0};
    size_t count;
    build_corridor(world, 10);
    OK(navwise_follow_init(&follow, sizeof follow));
    follow.goal = middle(3);
    CHECK(navwise_follower_move_goal(world, 1, 5, NULL) == NAVWISE_NOTHING);
    OK(navwise_follower_start(world, &bot, &follow));
    OK(navwise_follower_segments(world, 1, segments, 2, &count));
    CHECK(count == 2 && segments[1].area == 3);
    OK(navwise_follower_move_goal(world, 1, 5, NULL));
    CHECK(navwise_follower_update(world, 1, &bad, &still, 1, &guidance) < 0);
    CHECK(navwise_follower_update(world, 256, &bot.position, &still, 1, &guidance) < 0);
    for (int tick = 0; tick < 200; tick++) {
        OK(navwise_world_set_time(world, tick * 0.015));
        OK(navwise_follower_update(world, 1, &bot.position, &still, 1, &guidance));
        bot.position.x += 4 * guidance.direction.x;
    }
    CHECK(guidance.status == NAVWISE_FOLLOW_ARRIVED && bot.position.x == middle(5).x - 24);

    NavwisePathRequest request = request_for(9);
    bot.hull_width = 32;
    OK(navwise_path_find_segments(world, &bot, &request, NULL, 0, &path, NULL, 0, segments, 2));
    CHECK(path.length == 424 && segments[1].area == 9 && !segments[0].crouch);
    OK(navwise_follower_stop(world, 1));
    OK(navwise_follower_update(world, 1, &bot.position, &still, 1, &guidance));
    CHECK(guidance.status == NAVWISE_FOLLOW_IDLE);
}

static void a_stuck_at_a_body_is_none_and_one_at_a_door_is_read_and_cleared(NavwiseWorld world) {
    NavwiseBot bot = bot_on(1, 2);
    NavwiseFollow follow;
    NavwiseGuidance guidance;
    NavwiseVec3 still = {0, 0, 0}, human = bot.position;
    uint32_t stucks;
    OK(navwise_follow_init(&follow, sizeof follow));
    follow.goal = middle(9), human.x += 70;
    OK(navwise_follower_start(world, &bot, &follow));
    for (int tick = 0; tick < 90; tick++) {
        OK(navwise_world_set_time(world, tick * 0.1));
        if (tick < 45) OK(navwise_body_report(world, 7, 0, &human, &still, 100, 0));
        OK(navwise_follower_update(world, 1, &bot.position, &still, 1, &guidance));
        CHECK(tick > 45 || guidance.status == NAVWISE_FOLLOW_MOVING);
    }
    OK(navwise_link_stucks(world, 2, 3, &stucks));
    CHECK(stucks == 1);
    OK(navwise_link_clear_stucks(world, 2, 3));
    OK(navwise_link_stucks(world, 2, 3, &stucks));
    CHECK(stucks == 0);
}

int main(void) {
    void (*const tests[])(NavwiseWorld) = {
        paths_give_areas_waypoints_and_costs,
        only_a_path_that_fits_is_reserved,
        hazards_spread_and_are_avoided_and_escaped,
        searches_say_what_they_skipped,
        a_caller_may_bring_its_own_sight,
        a_new_round_forgets_stucks_but_not_deaths,
        a_bot_gives_up_at_turn_41,
        a_follower_walks_a_bot_to_a_goal_that_moves,
        a_stuck_at_a_body_is_none_and_one_at_a_door_is_read_and_cleared,
        bad_input_is_refused,
    };
    NavwiseWorld world = corridor();
    for (size_t test = 0; test < sizeof tests / sizeof *tests; test++) {
        OK(navwise_world_new_map(world));
        tests[test](world);
    }
    OK(navwise_world_destroy(world));
    navwise_shutdown();
    return 0;
}
