// A mod with its own bots and its own mesh in memory: a bot takes cover, runs into a trap, gives up, and finds a way
// around.
//
//   cc -Iinclude examples/own_bots.c -Ltarget/release -lnavwise -o own_bots
//   LD_LIBRARY_PATH=target/release ./own_bots
#include <stdio.h>
#include <stdlib.h>

#include "navwise.h"

enum { COLUMNS = 7, ROWS = 3, TEAM = 2 };

// The game's mesh: areas 100 wide, around a wall.
static const char *const MAP[ROWS] = {".......", ".#####.", "......."};

static uint32_t area_at(int column, int row) {
    int inside = column >= 0 && column < COLUMNS && row >= 0 && row < ROWS;
    return inside && MAP[row][column] == '.' ? (uint32_t)(1 + column + COLUMNS * row) : 0;
}

static NavwiseVec3 point(float column, float row) {
    return (NavwiseVec3){100.0f * column, 100.0f * row, 0.0f};
}

// Passes on "done" and ordinary outcomes; an error ends the program.
static NavwiseStatus must(NavwiseStatus status) {
    if (status < 0) {
        fprintf(stderr, "%s\n", navwise_last_error());
        exit(1);
    }
    return status;
}

static void give_mesh(NavwiseWorld world) {
    must(navwise_mesh_begin(world));
    for (int cell = 0; cell < COLUMNS * ROWS; cell++) {
        int x = cell % COLUMNS, y = cell / COLUMNS;
        uint32_t area = area_at(x, y);
        if (!area)
            continue;
        NavwiseVec3 nw = point(x, y), se = point(x + 1, y + 1);
        must(navwise_mesh_add_area(world, area, &nw, &se, 0.0f, 0.0f, 0));
        uint32_t around[4] = {area_at(x, y - 1), area_at(x + 1, y), area_at(x, y + 1), area_at(x - 1, y)};
        for (int side = NAVWISE_SIDE_NORTH; side <= NAVWISE_SIDE_WEST; side++)
            if (around[side])
                must(navwise_mesh_add_link(world, area, around[side], side));
        for (int other = 0; other < COLUMNS; other++)
            if (area_at(other, y))
                must(navwise_mesh_add_sight(world, area, area_at(other, y), NAVWISE_SIGHT_COMPLETE));
    }
    must(navwise_mesh_commit(world));
}

// A real bot would steer from each waypoint to the next.
static void plan(NavwiseWorld world, const NavwiseBot *bot, NavwiseVec3 goal) {
    NavwisePathRequest request;
    must(navwise_path_request_init(&request, sizeof request));
    request.goal = goal;
    request.avoid_hazards = request.reserve = 1;
    NavwisePath path;
    NavwiseSegment waypoints[64];
    must(navwise_path_find_segments(world, bot, &request, NULL, 0, &path, NULL, 0, waypoints, 64));
    printf("bot %d walks", bot->number);
    for (uint32_t at = 0; at < path.waypoint_count; at++)
        printf(" (%.0f, %.0f)", waypoints[at].position.x, waypoints[at].position.y);
    printf(" at a cost of %.0f\n", path.cost);
}

int main(void) {
    NavwiseWorld world;
    must(navwise_world_create(&world));
    give_mesh(world);

    NavwiseBot bot;
    must(navwise_bot_init(&bot, sizeof bot));
    bot.number = 1;
    bot.team = TEAM;
    bot.position = point(0.5f, 0.5f);
    must(navwise_bot_spawned(world, bot.number));

    // An enemy holds the far end of its lane.
    NavwisePlace enemy = {0, point(6.5f, 0.5f)};
    NavwiseFound cover;
    if (must(navwise_search_run(world, &bot, NAVWISE_SEARCH_ATTACK, &enemy.position, &enemy, 1, NULL, 0, &cover,
                                NULL, 0)) == NAVWISE_OK) {
        printf("area %u is cover; %u were exposed\n", cover.area, cover.exposed);
        plan(world, &bot, cover.position);
    }

    // Later it makes for that end itself, and something that the mesh does not show stops it half way.
    NavwiseGoal goal;
    must(navwise_goal_init(&goal, sizeof goal));
    goal.position = enemy.position;
    must(navwise_goal_set(world, bot.number, &goal));
    plan(world, &bot, goal.position);
    bot.position = point(3.5f, 0.5f);
    NavwiseTurn turn;
    must(navwise_turn_init(&turn, sizeof turn));
    NavwiseTurnResult result = {NAVWISE_PROGRESS_PURSUING, -1, 0};
    double now = 0.0;
    for (; result.progress == NAVWISE_PROGRESS_PURSUING; now += 0.25) {
        must(navwise_world_set_time(world, now));
        must(navwise_bot_stuck(world, bot.number, 0, &bot.position, NULL));
        must(navwise_turn_end(world, &bot, &turn, &result));
    }
    printf("it gives up after %.1f s\n", now);

    // A grenade gets it. Its next life avoids the trap.
    must(navwise_hazard_mark(world, TEAM, area_at(3, 0), NAVWISE_HAZARD_DEADLY, 2.0f, 0));
    must(navwise_bot_died(world, bot.number, 0, &bot.position));
    must(navwise_world_set_time(world, now + 5.0));
    must(navwise_bot_spawned(world, bot.number));
    bot.position = point(0.5f, 0.5f);
    plan(world, &bot, goal.position);

    // A new round forgets the trap, and remembers the death.
    must(navwise_world_new_round(world));
    plan(world, &bot, goal.position);
    must(navwise_world_destroy(world));
    return 0;
}
