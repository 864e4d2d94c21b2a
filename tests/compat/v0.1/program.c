// Written against 0.1 and built with that release's header, which lies beside it. Later releases must pass it unchanged.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "navwise.h"

#define REQUIRE(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, navwise_last_error()), exit(1)))
#define DONE(call) REQUIRE((call) == NAVWISE_OK)

static NavwiseWorld world;

// Area n of a row of 50 has its centre at x = 100 n.
static NavwiseVec3 at(uint32_t area) { return (NavwiseVec3){100.0f * (float)area, 0, 0}; }

static void load_settings(void) {
    static char path[4096], text[65536];
    snprintf(path, sizeof path, "%s/navwise.cfg", getenv("SOURCE_DIR"));
    FILE *file = fopen(path, "rb");
    REQUIRE(file);
    DONE(navwise_settings_load(world, path, text, fread(text, 1, sizeof text, file)));
    fclose(file);
    DONE(navwise_settings_select(world, "mvm_row_b2", "mvm_row_b2_expert"));
    const char *expected[][2] = {{"min_distance", "500"}, {"policy", "lists"}, {"teleport_ahead", "off"}};
    for (int i = 0; i < 3; i++) {
        DONE(navwise_settings_get(world, expected[i][0], text, sizeof text, NULL));
        REQUIRE(!strcmp(text, expected[i][1]));
    }
}

// Area 30 sees all others but 24.
static void build_row(void) {
    DONE(navwise_mesh_begin(world));
    for (uint32_t area = 1; area <= 50; area++) {
        NavwiseVec3 nw = {at(area).x - 50, -50, 0}, se = {at(area).x + 50, 50, 0};
        DONE(navwise_mesh_add_area(world, area, &nw, &se, 0, 0, 0));
        if (area > 1) DONE(navwise_mesh_add_link(world, area, area - 1, NAVWISE_SIDE_WEST));
        if (area < 50) DONE(navwise_mesh_add_link(world, area, area + 1, NAVWISE_SIDE_EAST));
        if (area != 24) DONE(navwise_mesh_add_sight(world, 30, area, NAVWISE_SIGHT_COMPLETE));
    }
    DONE(navwise_mesh_commit(world));
    NavwiseVec3 hatch = at(1);
    DONE(navwise_hatch_set(world, &hatch));
}

static void pick_a_nest(void) {
    NavwiseVec3 near = at(14), far = at(15);
    NavwiseBomb bomb = {at(10), 0};
    NavwiseNestReport reports[2];
    uint32_t nest;
    DONE(navwise_nest_add(world, "near", &near, &nest));
    DONE(navwise_nest_add(world, "far", &far, &nest));
    DONE(navwise_bombs_set(world, &bomb, 1));
    DONE(navwise_nest_reports(world, NAVWISE_ENGINEER_TELEPORT, reports, 2, NULL));
    REQUIRE(reports[0].verdict == NAVWISE_VERDICT_TOO_CLOSE && reports[1].distance == 1400 && reports[1].area == 15);
    DONE(navwise_nest_pick(world, NAVWISE_ENGINEER_TELEPORT, &nest, NULL));
    REQUIRE(nest == 1);
    DONE(navwise_nest_set_state(world, 1, NAVWISE_NEST_OCCUPIED));
    int32_t reason;
    REQUIRE(navwise_nest_probe(world, NAVWISE_ENGINEER_WALK, &reason) == NAVWISE_NO_NEST && reason == NAVWISE_REASON_TOO_CLOSE);
}

static void move_a_bot(void) {
    NavwiseBot bot;
    NavwisePathRequest request;
    NavwisePath path;
    DONE(navwise_bot_init(&bot, sizeof bot));
    DONE(navwise_path_request_init(&request, sizeof request));
    bot.number = 5, bot.team = 3, bot.position = at(20), request.goal = at(25);
    DONE(navwise_area_record_stuck(world, 22));
    DONE(navwise_area_record_death(world, 20));
    DONE(navwise_area_record_death(world, 23));
    DONE(navwise_path_find(world, &bot, &request, NULL, 0, &path, NULL, 0, NULL, 0));
    REQUIRE(path.end == NAVWISE_PATH_COMPLETE && path.cost == 500 + 1000 + 10 && path.area_count == 6);

    NavwisePlace threat = {0, at(30)};
    NavwiseFound found;
    DONE(navwise_search_run(world, &bot, NAVWISE_SEARCH_RETREAT, NULL, &threat, 1, NULL, 0, &found, NULL, 0));
    REQUIRE(found.area == 24 && found.distance == 400);

    NavwiseGoal goal;
    NavwiseTurn turn;
    NavwiseTurnResult result;
    DONE(navwise_goal_init(&goal, sizeof goal));
    DONE(navwise_turn_init(&turn, sizeof turn));
    goal.position = bot.position;
    DONE(navwise_goal_set(world, bot.number, &goal));
    DONE(navwise_turn_end(world, &bot, &turn, &result));
    REQUIRE(result.progress == NAVWISE_PROGRESS_REACHED);
}

static void observe_it(void) {
    NavwiseFrame frame = {.round = 2};
    NavwisePlayer player = {.bot = 5, .team = 3, .position = at(20), .health = 125, .kills = 7};
    float row[NAVWISE_OBSERVATION_WIDTH];
    DONE(navwise_world_set_time(world, 1));
    DONE(navwise_frame_begin(world, &frame));
    DONE(navwise_frame_add_player(world, &player));
    DONE(navwise_frame_commit(world));
    DONE(navwise_observation_get(world, 5, row, NAVWISE_OBSERVATION_WIDTH, NULL));
    REQUIRE(row[NAVWISE_COLUMN_SCORE_KILLS] == 7 && row[NAVWISE_COLUMN_SELF_HEALTH] == 125);
    REQUIRE(row[NAVWISE_COLUMN_NAV_BOMB_TARGET_DISTANCE] == 1900 && row[NAVWISE_COLUMN_NAV_DEATHS] == 1);
}

int main(void) {
    DONE(navwise_world_create(&world));
    load_settings();
    build_row();
    pick_a_nest();
    move_a_bot();
    observe_it();
    DONE(navwise_world_destroy(world));
    REQUIRE(navwise_world_new_round(world) == NAVWISE_ERROR_BAD_HANDLE);
    return navwise_shutdown();
}
