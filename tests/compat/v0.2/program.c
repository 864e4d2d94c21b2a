// Written against 0.2 and built with that release's header, which lies beside it. Later releases must pass it unchanged.
// It uses what 0.2 added. The replay beside it is the one that it recorded with that release.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "navwise.h"

#define REQUIRE(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, navwise_last_error()), exit(1)))
#define DONE(call) REQUIRE((call) == NAVWISE_OK)
#define NEAR(value, expected) (fabsf((value) - (expected)) < 0.01f)

enum { RED = 2, BLU = 3 };

static NavwiseWorld world;

// Area n of a row of 10 is a square of 100 with its centre at x = 100 n. The last is 40 higher than the others.
static NavwiseVec3 at(uint32_t area) { return (NavwiseVec3){100.0f * (float)area, 0, area == 10 ? 40.0f : 0}; }

static NavwiseBot bot_at(uint32_t area, int32_t team) {
    NavwiseBot bot;
    DONE(navwise_bot_init(&bot, sizeof bot));
    bot.number = 5, bot.team = team, bot.position = at(area);
    return bot;
}

static void load_settings(void) {
    static char path[4096], text[65536];
    snprintf(path, sizeof path, "%s/navwise.cfg", getenv("SOURCE_DIR"));
    FILE *file = fopen(path, "rb");
    REQUIRE(file);
    DONE(navwise_settings_load(world, path, text, fread(text, 1, sizeof text, file)));
    fclose(file);
    DONE(navwise_bare_name("workshop/mvm_row.ugc123", text, sizeof text, NULL));
    REQUIRE(!strcmp(text, "mvm_row"));
    DONE(navwise_settings_select(world, "mvm_row", "mvm_row_expert"));
    const char *expected[][2] = {{"observation_schema", "2"}, {"stuck_memory", "0.5"}, {"remove_after_rescues", "3"}};
    for (int i = 0; i < 3; i++) {
        DONE(navwise_settings_get(world, expected[i][0], text, sizeof text, NULL));
        REQUIRE(!strcmp(text, expected[i][1]));
    }
}

// The only sight is from area 4 to area 7.
static void build_row(void) {
    DONE(navwise_mesh_begin(world));
    for (uint32_t area = 1; area <= 10; area++) {
        float z = at(area).z;
        NavwiseVec3 nw = {at(area).x - 50, -50, z}, se = {at(area).x + 50, 50, z};
        DONE(navwise_mesh_add_area(world, area, &nw, &se, z, z, 0));
        if (area > 1) DONE(navwise_mesh_add_link(world, area, area - 1, NAVWISE_SIDE_WEST));
        if (area < 10) DONE(navwise_mesh_add_link(world, area, area + 1, NAVWISE_SIDE_EAST));
    }
    DONE(navwise_mesh_add_sight(world, 4, 7, NAVWISE_SIGHT_COMPLETE));
    DONE(navwise_mesh_commit(world));
    NavwiseVec3 hatch = at(1);
    DONE(navwise_hatch_set(world, &hatch));
}

static void block_for_one_team(void) {
    NavwiseBot red = bot_at(2, RED), blu = bot_at(2, BLU);
    NavwiseVec3 goal = at(5);
    NavwisePlace end;
    int32_t blocked;
    float distance;
    DONE(navwise_area_set_blocked_for(world, 4, RED, 1));
    DONE(navwise_area_is_blocked_for(world, 4, RED, &blocked));
    REQUIRE(blocked);
    DONE(navwise_area_is_blocked_for(world, 4, BLU, &blocked));
    REQUIRE(!blocked);
    REQUIRE(navwise_travel_distance(world, &red, 0, &goal, &distance) == NAVWISE_UNREACHABLE);
    DONE(navwise_travel_distance(world, &blu, 0, &goal, &distance));
    REQUIRE(NEAR(distance, 300));
    REQUIRE(navwise_straight_walk(world, &red, 0, &goal, &end) == NAVWISE_PARTIAL);
    REQUIRE(end.area == 3 && NEAR(end.position.x, 350));
    DONE(navwise_area_set_blocked_for(world, 4, RED, 0));
}

static float cost_of(uint32_t from, uint32_t to, int32_t ignore_penalties) {
    NavwiseBot bot = bot_at(from, BLU);
    NavwisePathRequest request;
    NavwisePath path;
    DONE(navwise_path_request_init(&request, sizeof request));
    request.goal = at(to), request.ignore_penalties = ignore_penalties;
    DONE(navwise_path_find(world, &bot, &request, NULL, 0, &path, NULL, 0, NULL, 0));
    return path.cost;
}

static void add_costs(void) {
    float area_cost, link_cost;
    DONE(navwise_cost_set_area(world, 2, 30));
    DONE(navwise_cost_set_link(world, 1, 2, 7));
    DONE(navwise_cost_get_area(world, 2, &area_cost));
    DONE(navwise_cost_get_link(world, 1, 2, &link_cost));
    REQUIRE(area_cost == 30 && link_cost == 7);
    DONE(navwise_area_record_stuck(world, 2));
    REQUIRE(cost_of(1, 3, 0) == 200 + 30 + 7 + 1000 && cost_of(1, 3, 1) == 200 + 30 + 7 && cost_of(3, 1, 1) == 200 + 30);
    DONE(navwise_cost_clear(world));
    // The settings remember half of the stuck.
    DONE(navwise_world_new_round(world));
    REQUIRE(cost_of(1, 3, 0) == 200 + 500);
}

static void query_areas(void) {
    NavwiseBot bot = bot_at(1, BLU);
    NavwiseAreaDistance near[10];
    NavwiseVec3 mins = at(3), maxs = at(4), center = {420, 0, 0};
    uint32_t ids[10], attributes;
    size_t count;
    DONE(navwise_areas_in_box(world, &mins, &maxs, ids, 10, &count));
    REQUIRE(count == 2 && ids[0] == 3 && ids[1] == 4);
    DONE(navwise_areas_in_radius(world, &center, 50, near, 10, &count));
    REQUIRE(count == 2 && near[0].area == 4 && near[1].area == 5 && NEAR(near[1].distance, 30));
    DONE(navwise_areas_within(world, &bot, 250, near, 10, &count));
    REQUIRE(count == 3 && near[2].area == 3 && near[2].distance == 200);

    NavwisePointFilter filter;
    NavwisePlace point;
    DONE(navwise_point_filter_init(&filter, sizeof filter));
    filter.min_distance = 450, filter.max_distance = 550, filter.margin = 40;
    DONE(navwise_random_point(world, &filter, &bot, &point));
    REQUIRE(point.area == 6 && fabsf(point.position.x - 600) <= 10 && fabsf(point.position.y) <= 10);

    NavwiseVisibleArea visible[10];
    DONE(navwise_area_visible(world, 4, visible, 10, &count));
    REQUIRE(count == 1 && visible[0].area == 7 && visible[0].sight == NAVWISE_SIGHT_COMPLETE);
    // A mesh that is built by calls has no annotations.
    DONE(navwise_area_hiding_spots(world, 4, NULL, 0, &count));
    REQUIRE(count == 0);
    DONE(navwise_area_place_name(world, 4, NULL, 0, &count));
    DONE(navwise_area_spawn_attributes(world, 4, &attributes));
    REQUIRE(count == 1 && attributes == 0);
}

static void jump_up_the_ledge(void) {
    NavwiseBot bot = bot_at(8, BLU);
    NavwisePathRequest request;
    NavwisePath path;
    NavwiseSegment segments[10];
    DONE(navwise_path_request_init(&request, sizeof request));
    request.goal = at(10), bot.hull_width = 48, bot.hull_height = 82;
    DONE(navwise_path_find_segments(world, &bot, &request, NULL, 0, &path, NULL, 0, segments, 10));
    int jumps = 0;
    for (uint32_t i = 0; i < path.waypoint_count; i++) {
        if (segments[i].leave_by != NAVWISE_MOVE_JUMP) continue;
        // The box takes off at least half its width before the ledge at 950, and lands on top.
        REQUIRE(segments[i].position.x <= 950 - 24 && !segments[i].over_gap && segments[i + 1].position.z == 40);
        jumps++;
    }
    REQUIRE(jumps == 1);
}

static void follow_a_path(void) {
    NavwiseBot bot = bot_at(5, BLU);
    NavwiseFollow follow;
    NavwiseGuidance guidance;
    NavwiseSegment segments[10];
    NavwiseVec3 still = {0, 0, 0}, goal = at(8);
    size_t count;
    DONE(navwise_follow_init(&follow, sizeof follow));
    follow.goal = goal;
    DONE(navwise_follower_start(world, &bot, &follow));
    DONE(navwise_follower_update(world, bot.number, &bot.position, &still, 1, &guidance));
    REQUIRE(guidance.status == NAVWISE_FOLLOW_MOVING && NEAR(guidance.direction.x, 1) && NEAR(guidance.distance_left, 300));
    DONE(navwise_follower_segments(world, bot.number, segments, 10, &count));
    REQUIRE(count >= 2 && segments[count - 1].area == 8);
    for (int tick = 1; tick <= 100 && guidance.status == NAVWISE_FOLLOW_MOVING; tick++) {
        bot.position.x += 5 * guidance.direction.x;
        DONE(navwise_world_set_time(world, 0.015f * (float)tick));
        DONE(navwise_follower_update(world, bot.number, &bot.position, &still, 1, &guidance));
    }
    REQUIRE(guidance.status == NAVWISE_FOLLOW_ARRIVED && fabsf(bot.position.x - goal.x) <= 24);
    DONE(navwise_follower_move_goal(world, bot.number, 2, NULL));
    DONE(navwise_follower_stop(world, bot.number));
    REQUIRE(navwise_follower_move_goal(world, bot.number, 2, NULL) == NAVWISE_NOTHING);
    REQUIRE(navwise_goal_move(world, bot.number, 2, NULL) == NAVWISE_NOTHING);
}

// The bot on area 4 faces across the row. The hatch is 300 to its left, and the bomb 400 to its right.
static void observe_and_record_schema_2(void) {
    NavwiseFrame frame = {.round = 1};
    NavwisePlayer bot = {.bot = 5, .team = BLU, .position = at(4), .rotation = {0, 90, 0}, .health = 125, .on_ground = 1};
    NavwiseObjective bomb = {.id = 1, .position = at(8)};
    NavwiseVec3 wish = {0, 450, 0};
    float row[NAVWISE_MAX_OBSERVATION_WIDTH];
    size_t width;
    DONE(navwise_world_set_time(world, 2));
    DONE(navwise_frame_begin(world, &frame));
    DONE(navwise_frame_add_player(world, &bot));
    DONE(navwise_frame_add_objective(world, &bomb));
    DONE(navwise_frame_commit(world));
    DONE(navwise_observation_get(world, 5, row, NAVWISE_MAX_OBSERVATION_WIDTH, &width));
    REQUIRE(width == NAVWISE_OBSERVATION_WIDTH_2 && row[NAVWISE_COLUMN_OBJECTIVE_WAY_FOUND] == 1);
    REQUIRE(NEAR(row[NAVWISE_COLUMN_OBJECTIVE_WAY_ANGLE], -90) && NEAR(row[NAVWISE_COLUMN_OBJECTIVE_WAY_DISTANCE], 400));
    REQUIRE(NEAR(row[NAVWISE_COLUMN_HATCH_WAY_SIDE], -1) && NEAR(row[NAVWISE_COLUMN_HATCH_WAY_DISTANCE], 300));
    REQUIRE(NEAR(row[NAVWISE_COLUMN_MESH_REACH], 50) && NEAR(row[NAVWISE_COLUMN_MESH_REACH + 2], 350));

    // A fourth opponent goes into a slot file. It stands on area 7, and so is the only one in sight.
    DONE(navwise_settings_set(world, "opponent_slots", "4"));
    DONE(navwise_recording_start(world, "replays", 66, 10));
    DONE(navwise_world_set_time(world, 3));
    DONE(navwise_frame_begin(world, &frame));
    DONE(navwise_frame_add_player(world, &bot));
    for (int32_t i = 0; i < 4; i++) {
        NavwisePlayer opponent = {.bot = 11 + i, .team = RED, .position = at(i == 3 ? 7 : 9), .health = 200};
        DONE(navwise_frame_add_player(world, &opponent));
    }
    DONE(navwise_frame_add_objective(world, &bomb));
    DONE(navwise_frame_commit(world));
    DONE(navwise_recording_add(world, 5, &wish, &bot.rotation, 2));
    DONE(navwise_recording_stop(world));
}

int main(void) {
    DONE(navwise_world_create(&world));
    load_settings();
    build_row();
    block_for_one_team();
    add_costs();
    query_areas();
    jump_up_the_ledge();
    follow_a_path();
    observe_and_record_schema_2();
    DONE(navwise_world_destroy(world));
    return navwise_shutdown();
}
