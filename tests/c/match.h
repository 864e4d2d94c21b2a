// A server's work for a number of bots, tick by tick, through every part of the C ABI. The bots hop about at random:
// this is a load, not a game.
#ifndef MATCH_H
#define MATCH_H

#include "check.h"

// Any status but an error.
#define FINE(call) CHECK((call) >= 0)

#define TICK_SECONDS 0.015

typedef struct {
    NavwiseWorld world;
    uint32_t random, tick, bots, nests, gate;
    size_t area_count;
    uint32_t *areas;
    NavwiseBuildings *buildings;
    NavwiseBot bot[256];
    // The paths that reached their goal and the searches that picked, to show that the work was real.
    unsigned long paths, picks;
} Match;

static inline uint32_t below(Match *match, size_t count) {
    match->random = match->random * 1664525u + 1013904223u;
    return (uint32_t)((uint64_t)match->random * count >> 32);
}

static inline NavwisePlace place_of(const Match *match, uint32_t area) {
    NavwiseArea info;
    OK(navwise_area_info(match->world, area, &info));
    NavwisePlace place = {area, info.center};
    return place;
}

static inline NavwisePlace anywhere(Match *match) {
    return place_of(match, match->areas[below(match, match->area_count)]);
}

static inline void spawn(Match *match, NavwiseBot *bot) {
    NavwiseGoal goal;
    OK(navwise_goal_init(&goal, sizeof goal));
    goal.position = anywhere(match).position;
    bot->position = anywhere(match).position;
    OK(navwise_bot_spawned(match->world, bot->number));
    FINE(navwise_goal_set(match->world, bot->number, &goal));
}

// Furnishes a world that has just been given its mesh.
static inline void match_start(Match *match, NavwiseWorld world, uint32_t bots, uint32_t nests) {
    memset(match, 0, sizeof *match);
    match->world = world, match->bots = bots, match->nests = nests;
    OK(navwise_mesh_areas(world, NULL, 0, &match->area_count));
    match->areas = malloc(match->area_count * sizeof(uint32_t));
    match->buildings = calloc(nests, sizeof(NavwiseBuildings));
    OK(navwise_mesh_areas(world, match->areas, match->area_count, NULL));
    NavwisePlace place = anywhere(match);
    OK(navwise_hatch_set(world, &place.position));
    for (uint32_t nest = 0, index; nest < nests; nest++) {
        place = anywhere(match);
        OK(navwise_nest_add(world, "nest", &place.position, &index));
    }
    for (uint32_t number = 0; number < bots; number++) {
        NavwiseBot *bot = &match->bot[number];
        OK(navwise_bot_init(bot, sizeof *bot));
        bot->number = (int32_t)number, bot->team = 2 + bot->number % 2;
        spawn(match, bot);
    }
    match->gate = anywhere(match).area;
}

static inline void match_end(Match *match) {
    free(match->areas);
    free(match->buildings);
}

// Four times a second a bot steps to a neighbouring area and ends a turn.
static inline void step(Match *match, NavwiseBot *bot) {
    NavwiseLink links[256];
    size_t count = 0;
    uint32_t area;
    if (navwise_area_nearest(match->world, &bot->position, 1000, &area) == NAVWISE_OK) {
        OK(navwise_area_links(match->world, area, links, 256, &count));
    }
    if (count > 0) bot->position = place_of(match, links[below(match, count)].to).position;
    NavwiseTurn turn;
    NavwiseTurnResult result;
    OK(navwise_turn_init(&turn, sizeof turn));
    FINE(navwise_turn_end(match->world, bot, &turn, &result));
    if (result.progress != NAVWISE_PROGRESS_PURSUING) {
        FINE(navwise_bot_died(match->world, bot->number, 0, &bot->position));
        spawn(match, bot);
    }
}

// Twice a second it reserves a path to anywhere on the map.
static inline void plan(Match *match, const NavwiseBot *bot) {
    NavwisePathRequest request;
    NavwisePath path;
    NavwiseSegment waypoints[1024];
    OK(navwise_path_request_init(&request, sizeof request));
    request.goal = anywhere(match).position, request.reserve = 1;
    NavwiseStatus status = navwise_path_find_segments(match->world, bot, &request, NULL, 0, &path, NULL, 0, waypoints, 1024);
    FINE(status);
    match->paths += status == NAVWISE_OK;
}

// Twice a second it runs one of the four searches; only the escape where the mesh has no visibility.
static inline void seek_cover(Match *match, const NavwiseBot *bot, int has_visibility) {
    NavwisePlace threat = {0, match->bot[((uint32_t)bot->number + 1) % match->bots].position};
    NavwiseFound found;
    int32_t kind = has_visibility ? (int32_t)below(match, 4) : NAVWISE_SEARCH_ESCAPE;
    size_t threats = kind != NAVWISE_SEARCH_ESCAPE;
    FINE(navwise_search_run(match->world, bot, kind, &threat.position, &threat, threats, NULL, 0, &found, NULL, 0));
    match->picks += found.area != 0;
}

// In every tick every bot is observed, and recorded if the world is recording.
static inline void observe(Match *match) {
    NavwiseFrame frame = {1, 0, 0, 0, 0};
    OK(navwise_frame_begin(match->world, &frame));
    for (const NavwiseBot *bot = match->bot; bot < match->bot + match->bots; bot++) {
        NavwisePlayer player = {.bot = bot->number, .team = bot->team, .position = bot->position, .health = 125};
        OK(navwise_frame_add_player(match->world, &player));
    }
    NavwiseObjective bomb = {.carried = 1, .carrier = 1};
    OK(navwise_frame_add_objective(match->world, &bomb));
    OK(navwise_frame_commit(match->world));
    for (const NavwiseBot *bot = match->bot; bot < match->bot + match->bots; bot++) {
        float observation[NAVWISE_OBSERVATION_WIDTH];
        OK(navwise_observation_get(match->world, bot->number, observation, NAVWISE_OBSERVATION_WIDTH, NULL));
        CHECK(observation[NAVWISE_COLUMN_SELF_POSITION] == bot->position.x);
        FINE(navwise_recording_add(match->world, bot->number, &bot->position, &bot->position, 0));
    }
}

static inline void match_tick(Match *match) {
    NavwiseWorld world = match->world;
    uint32_t tick = ++match->tick, nest;
    NavwiseMeshInfo mesh;
    NavwisePlan steering;
    NavwiseBomb bomb = {match->bot[1].position, 0};
    OK(navwise_mesh_info(world, &mesh));
    OK(navwise_world_set_time(world, tick * TICK_SECONDS));
    OK(navwise_bombs_set(world, &bomb, 1));
    OK(navwise_steering_plan(world, match->buildings, match->nests, 0, &steering));
    FINE(navwise_nest_pick(world, NAVWISE_ENGINEER_TELEPORT, &nest, NULL));
    // A gate opens or shuts every 7.5 s, and a grenade lands every second.
    if (tick % 500 == 0) OK(navwise_area_set_blocked_for(world, match->gate, 0, tick / 500 % 2));
    if (tick % 64 == 0) OK(navwise_hazard_mark(world, 2, anywhere(match).area, NAVWISE_HAZARD_DEADLY, 3, mesh.has_visibility));
    for (uint32_t number = 0; number < match->bots; number++) {
        NavwiseBot *bot = &match->bot[number];
        uint32_t phase = tick + number;
        if (phase % 16 == 0) step(match, bot);
        if (phase % 32 == 5) plan(match, bot);
        if (phase % 32 == 21) seek_cover(match, bot, mesh.has_visibility);
        if (phase % 4096 == 9) FINE(navwise_bot_stuck(world, bot->number, 0, &bot->position, NULL));
    }
    observe(match);
}

#endif
