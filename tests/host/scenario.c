/* One seeded match through the C ABI. It prints a line for each subject, with how many calls
 * found something and a hash of every byte that came back, which must not depend on the platform.
 *
 * All inputs are whole numbers, so that this program's own arithmetic cannot differ. */
#include "../c/check.h"

enum { SIDE = 24, AREAS = SIDE * SIDE, CELL = 190, NESTS = 16, BOTS = 8, ROUNDS = 3, TURNS = 120 };

typedef struct {
    const char *name;
    uint64_t hash;
    unsigned found;
} Subject;

enum { MESH, PICKS, PENALTIES, PATHS, SEARCHES, GOALS, OBSERVATIONS, VIEWS, SUBJECTS };
static Subject subjects[SUBJECTS] = {
    {"mesh", 0, 0},     {"nests", 0, 0}, {"penalties", 0, 0},    {"paths", 0, 0},
    {"searches", 0, 0}, {"goals", 0, 0}, {"observations", 0, 0}, {"views", 0, 0},
};

static NavwiseWorld world;
static uint32_t random_state;
static NavwiseBot bots[BOTS];

static int below(int limit) {
    random_state = random_state * 1664525u + 1013904223u;
    return (int)((random_state >> 8) % (uint32_t)limit);
}

static void note(int subject, NavwiseStatus status, const void *answer, size_t size) {
    CHECK(status >= 0);
    Subject *into = &subjects[subject];
    into->found += status == NAVWISE_OK;
    into->hash = (into->hash ^ (uint32_t)status) * 1099511628211u + 1;
    for (size_t i = 0; i < size; i++)
        into->hash = (into->hash ^ ((const unsigned char *)answer)[i]) * 1099511628211u;
}

/* Makes the call before reading the size, which the call may set. */
#define NOTE(subject, call, answer, size)                                                          \
    do {                                                                                           \
        const NavwiseStatus status = (call);                                                       \
        note(subject, status, answer, size);                                                       \
    } while (0)

static uint32_t any_area(void) { return 1 + (uint32_t)below(AREAS); }

static NavwiseVec3 any_point(int spread) {
    NavwiseVec3 point;
    point.x = (float)below(spread);
    point.y = (float)below(spread);
    point.z = (float)below(60);
    return point;
}

/* Sloping squares at uneven heights, with gaps, ladders and patchy visibility. */
static void build_mesh(void) {
    OK(navwise_mesh_begin(world));
    for (int at = 0; at < AREAS; at++) {
        const int i = at % SIDE, j = at / SIDE;
        const uint32_t area = (uint32_t)at + 1;
        const int z = below(12) ? below(14) : 50 + below(50);
        const NavwiseVec3 nw = {(float)(i * CELL), (float)(j * CELL), (float)z};
        const NavwiseVec3 se = {nw.x + CELL, nw.y + CELL, (float)(z + below(9))};
        OK(navwise_mesh_add_area(world, area, &nw, &se, (float)(z + 3), (float)(z + 1), 0));
        const int neighbours[4] = {j > 0 ? -SIDE : 0, i < SIDE - 1, j < SIDE - 1 ? SIDE : 0, -(i > 0)};
        for (int side = 0; side < 4; side++) {
            if (neighbours[side] && below(8))
                OK(navwise_mesh_add_link(world, area, area + (uint32_t)neighbours[side], side));
        }
        if (!below(50)) OK(navwise_mesh_add_ladder(world, area, area % AREAS + 1, &nw, &se));
        for (uint32_t seen = 1; seen <= AREAS; seen++) {
            if (seen != area && !below(3)) OK(navwise_mesh_add_sight(world, area, seen, 1 + below(2)));
        }
    }
    OK(navwise_mesh_commit(world));

    const NavwiseVec3 hatch = {300, 300, 10}, spawn = {4200, 4200, 10};
    OK(navwise_hatch_set(world, &hatch));
    OK(navwise_spawn_add_point(world, 3, &spawn));
    for (int i = 0; i < NESTS; i++) {
        const NavwiseVec3 origin = any_point(SIDE * CELL);
        uint32_t nest;
        OK(navwise_nest_add(world, "nest", &origin, &nest));
    }
}

static void measure_distances(void) {
    for (uint32_t area = 1; area <= AREAS; area++) {
        float distance;
        for (int metric = NAVWISE_METRIC_ROUTE; metric <= NAVWISE_METRIC_STOCK; metric++)
            NOTE(MESH, navwise_area_distance(world, area, metric, &distance), &distance, 4);
        NOTE(MESH, navwise_area_incursion(world, area, 3, &distance), &distance, 4);
    }
}

static void pick_nests(const NavwiseVec3 *bomb_position) {
    const NavwiseBomb bomb = {*bomb_position, 0};
    OK(navwise_bombs_set(world, &bomb, 1));
    const uint32_t changed = (uint32_t)below(NESTS);
    OK(navwise_nest_set_state(world, changed, (1u << below(6)) & 15));
    for (int engineer = NAVWISE_ENGINEER_TELEPORT; engineer <= NAVWISE_ENGINEER_WALK; engineer++) {
        uint32_t nest;
        NavwiseNestReport reports[NESTS];
        char words[512];
        size_t size;
        NOTE(PICKS, navwise_nest_pick(world, engineer, &nest, NULL), &nest, 4);
        NOTE(PICKS, navwise_nest_reports(world, engineer, reports, NESTS, NULL), reports, sizeof reports);
        NOTE(PICKS, navwise_nest_explain(world, changed, engineer, words, sizeof words, &size), words, size);
    }
}

static void suffer(const NavwiseBot *bot) {
    uint32_t charged;
    NavwisePenalty penalty;
    NOTE(PENALTIES, navwise_bot_stuck(world, bot->number, 0, &bot->position, &charged), &charged, 4);
    OK(navwise_area_record_death(world, any_area()));
    OK(navwise_hazard_mark(world, bot->team, any_area(), NAVWISE_HAZARD_DEADLY, 2.5f, !below(9)));
    NOTE(PENALTIES, navwise_area_penalty(world, any_area(), &penalty), &penalty, sizeof penalty);
}

static void search(const NavwiseBot *bot, const NavwiseVec3 *goal) {
    const NavwisePlace threats[2] = {{0, bots[(bot->number + 1) % BOTS].position},
                                     {0, bots[(bot->number + 3) % BOTS].position}};
    const size_t threat_counts[4] = {1, 2, 1, 0};
    for (int kind = NAVWISE_SEARCH_ATTACK; kind <= NAVWISE_SEARCH_ESCAPE; kind++) {
        NavwiseFound found;
        NOTE(SEARCHES,
             navwise_search_run(world, bot, kind, goal, threats, threat_counts[kind], NULL, 0, &found, NULL, 0),
             &found, sizeof found);
    }
}

/* Every other bot walks to its next waypoint. The rest stand still, and so give up. */
static void take_turn(NavwiseBot *bot, NavwiseGoal *goal) {
    static NavwiseSegment waypoints[2 * AREAS];
    static uint32_t areas[AREAS];
    NavwiseGoalState state;
    OK(navwise_goal_state(world, bot->number, &state));
    if (!state.has_goal) {
        OK(navwise_goal_init(goal, sizeof *goal));
        goal->position = any_point(SIDE * CELL);
        goal->radius = 100;
        OK(navwise_goal_set(world, bot->number, goal));
    }

    NavwisePathRequest request;
    NavwisePath path;
    OK(navwise_path_request_init(&request, sizeof request));
    request.goal = goal->position;
    request.reserve = 1;
    request.avoid_hazards = !below(4);
    NOTE(PATHS, navwise_path_find_segments(world, bot, &request, NULL, 0, &path, areas, AREAS, waypoints, 2 * AREAS),
         &path, sizeof path);
    note(PATHS, NAVWISE_NOTHING, areas, path.area_count * sizeof *areas);
    note(PATHS, NAVWISE_NOTHING, waypoints, path.waypoint_count * sizeof *waypoints);
    if (bot->number % 2 && path.waypoint_count > 1) bot->position = waypoints[1].position;

    NavwiseTurn turn;
    NavwiseTurnResult result;
    OK(navwise_turn_init(&turn, sizeof turn));
    OK(navwise_turn_end(world, bot, &turn, &result));
    note(GOALS, result.progress == NAVWISE_PROGRESS_GAVE_UP ? NAVWISE_OK : NAVWISE_NOTHING, &result, sizeof result);
}

static void observe(uint32_t round, int turn) {
    const NavwiseFrame frame = {.round = round, .red_score = turn / 50, .blue_score = turn / 70};
    OK(navwise_frame_begin(world, &frame));
    for (int i = 0; i < BOTS; i++) {
        NavwisePlayer player = {.bot = i, .team = bots[i].team, .position = bots[i].position, .health = 125};
        player.rotation = any_point(360);
        player.velocity = any_point(300);
        OK(navwise_frame_add_player(world, &player));
    }
    const NavwiseObjective bomb = {.id = 1, .position = bots[1].position, .carried = turn / 20 % 2, .carrier = 1};
    OK(navwise_frame_add_objective(world, &bomb));
    OK(navwise_frame_commit(world));
    for (int i = 0; i < BOTS; i++) {
        float columns[1024];
        size_t count;
        NOTE(OBSERVATIONS, navwise_observation_get(world, i, columns, 1024, &count), columns, 4 * count);
        NOTE(OBSERVATIONS, navwise_observation_derived(world, i, columns, 1024, &count), columns, 4 * count);
    }
}

static void draw_views(void) {
    for (int view = NAVWISE_VIEW_WHAT_IF; view <= NAVWISE_VIEW_FLOW_BLUE; view++) {
        NavwiseBeam beams[100];
        size_t count;
        NOTE(VIEWS, navwise_view_beams(world, view, &bots[1].position, beams, 100, &count), beams,
             count * sizeof *beams);
    }
}

static void play_round(uint32_t round) {
    static const char *const policies[ROUNDS] = {"nearest", "lists", "stock"};
    NavwiseGoal goals[BOTS];
    OK(navwise_world_new_round(world));
    OK(navwise_settings_set(world, "policy", policies[round]));
    for (int i = 0; i < 10; i++) OK(navwise_area_set_blocked_for(world, AREAS / 2 + (uint32_t)below(AREAS / 2), 0, 1));
    measure_distances();
    for (int i = 0; i < BOTS; i++) {
        OK(navwise_bot_init(&bots[i], sizeof bots[i]));
        bots[i].number = i;
        bots[i].team = 2 + i % 2;
        bots[i].position = any_point(SIDE * CELL);
        OK(navwise_bot_spawned(world, i));
    }
    for (int turn = 0; turn < TURNS; turn++) {
        OK(navwise_world_set_time(world, 0.25 * (int)(1 + round * TURNS + (uint32_t)turn)));
        pick_nests(&bots[1].position);
        suffer(&bots[below(BOTS)]);
        for (int i = 0; i < BOTS; i++) take_turn(&bots[i], &goals[i]);
        search(&bots[turn % BOTS], &goals[turn % BOTS].position);
        observe(round, turn);
    }
    draw_views();
}

int main(int argc, char **argv) {
    random_state = argc > 1 ? (uint32_t)atoi(argv[1]) : 1;
    OK(navwise_world_create(&world));
    OK(navwise_world_set_seed(world, random_state));
    build_mesh();
    for (uint32_t round = 0; round < ROUNDS; round++) play_round(round);
    OK(navwise_shutdown());
    for (const Subject *s = subjects; s < subjects + SUBJECTS; s++)
        printf("%s %u %08lx%08lx\n", s->name, s->found, (unsigned long)(s->hash >> 32),
               (unsigned long)(s->hash & 0xFFFFFFFFu));
    return 0;
}
