// A caller's mistakes get an error that names the cause, and change nothing.
#include <math.h>

#include "check.h"

static void stale_handles(void) {
    NavwiseWorld first = corridor(), second;
    OK(navwise_world_destroy(first));
    OK(navwise_world_create(&second));
    CHECK(second != first && (int32_t)second > 0);
    const NavwiseWorld bad[] = {0, first, second + 1, 0xFFFFFFFF};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        REFUSED(navwise_world_new_round(bad[i]), NAVWISE_ERROR_BAD_HANDLE, "not the handle");
        REFUSED(navwise_world_destroy(bad[i]), NAVWISE_ERROR_BAD_HANDLE, "not the handle");
    }
    OK(navwise_shutdown());
    corridor();
    REFUSED(navwise_world_new_round(second), NAVWISE_ERROR_BAD_HANDLE, "not the handle");
}

static void bad_pointers_and_numbers(void) {
    NavwiseWorld world = corridor();
    NavwiseVec3 point = middle(3), nan = {0, NAN, 0};
    uint32_t area[2] = {9, 9};
    float distance;
    size_t count;
    REFUSED(navwise_world_create(NULL), NAVWISE_ERROR_BAD_POINTER, "`world` is NULL");
    REFUSED(navwise_area_nearest(world, NULL, 9, area), NAVWISE_ERROR_BAD_POINTER, "`position`");
    REFUSED(navwise_area_nearest(world, &point, 9, (uint32_t *)((char *)area + 1)), NAVWISE_ERROR_BAD_POINTER,
            "misaligned");
    REFUSED(navwise_area_nearest(world, &nan, 9, area), NAVWISE_ERROR_BAD_ARGUMENT, "finite");
    REFUSED(navwise_area_nearest(world, &point, INFINITY, area), NAVWISE_ERROR_BAD_ARGUMENT, "finite");
    REFUSED(navwise_bombs_set(world, (NavwiseBomb *)area, SIZE_MAX), NAVWISE_ERROR_BAD_POINTER, "count");
    REFUSED(navwise_mesh_load(world, "a.nav", NULL, 5), NAVWISE_ERROR_BAD_POINTER, "NULL");
    REFUSED(navwise_area_distance(world, 101, 0, &distance), NAVWISE_ERROR_UNKNOWN_AREA, "no area 101");
    REFUSED(navwise_area_distance(world, 1, 7, &distance), NAVWISE_ERROR_BAD_ARGUMENT, "metric");
    REFUSED(navwise_area_incursion(world, 1, 1, &distance), NAVWISE_ERROR_BAD_ARGUMENT, "no team 1");
    REFUSED(navwise_nest_pick(world, -1, area, NULL), NAVWISE_ERROR_BAD_ARGUMENT, "engineer");
    REFUSED(navwise_nest_set_state(world, 0, 0), NAVWISE_ERROR_UNKNOWN_NEST, "no nest 0");
    OK(navwise_world_set_time(world, 2));
    REFUSED(navwise_world_set_time(world, 1), NAVWISE_ERROR_TIME_BACKWARDS, "from 2 s to 1 s");

    REFUSED(navwise_nest_add(world, "a", &point, NULL), NAVWISE_ERROR_BAD_POINTER, "`nest`");
    OK(navwise_nest_reports(world, NAVWISE_ENGINEER_WALK, NULL, 0, &count));
    CHECK(count == 0);
    REFUSED(navwise_nest_set_state(world, add_nest(world, "a", 3), 16), NAVWISE_ERROR_BAD_ARGUMENT, "bits");
}

static void short_buffers(void) {
    NavwiseWorld world = corridor();
    size_t needed;
    uint32_t *areas = malloc(3 * sizeof *areas);
    REFUSED(navwise_mesh_areas(world, areas, 3, &needed), NAVWISE_ERROR_SHORT_BUFFER, "100 are needed");
    CHECK(needed == 100 && areas[2] == 3);
    REFUSED(navwise_mesh_areas(world, NULL, 3, &needed), NAVWISE_ERROR_BAD_POINTER, "`out`");
    free(areas);

    // Windows-1252 comes back as UTF-8, and is never cut inside a character.
    uint32_t nest = add_nest(world, "caf\xE9", 3);
    char name[6];
    CHECK(navwise_nest_name(world, nest, name, 5, &needed) == NAVWISE_ERROR_SHORT_BUFFER);
    CHECK(needed == 6 && !strcmp(name, "caf"));
    OK(navwise_nest_name(world, nest, name, 6, NULL));
    CHECK(!strcmp(name, "caf\xC3\xA9"));
    CHECK(navwise_nest_name(world, nest, name, 0, NULL) == NAVWISE_ERROR_SHORT_BUFFER && name[0] == 'c');
}

static void a_failed_load_leaves_the_old_world(void) {
    NavwiseWorld world = corridor();
    OK(navwise_area_record_death(world, 7));
    REFUSED(navwise_mesh_load(world, "cut.nav", "\xCE\xFA\xED\xFE\x10\0\0\0\2", 9), NAVWISE_ERROR_BAD_MESH,
            "cut.nav: the file ends at byte 9");
    REFUSED(navwise_mesh_load(world, "cs2.nav", "\xCE\xFA\xED\xFE\x23\0\0\0", 8), NAVWISE_ERROR_UNSUPPORTED,
            "Source 2");
    REFUSED(navwise_mesh_commit(world), NAVWISE_ERROR_BAD_ARGUMENT, "navwise_mesh_begin");
    OK(navwise_mesh_begin(world));
    REFUSED(navwise_mesh_commit(world), NAVWISE_ERROR_BAD_MESH, "no areas");
    NavwisePenalty penalty;
    OK(navwise_area_penalty(world, 7, &penalty));
    CHECK(penalty.deaths == 1);

    char value[16];
    const char good[] = "defaults { min_distance 5 }", bad[] = "defaults {\nmin_distance 6\npolcy lists }";
    OK(navwise_settings_load(world, "good.cfg", good, strlen(good)));
    REFUSED(navwise_settings_load(world, "bad.cfg", bad, strlen(bad)), NAVWISE_ERROR_BAD_SETTINGS,
            "bad.cfg: line 3, column 1: unknown setting \"polcy\"; did you mean \"policy\"?");
    REFUSED(navwise_settings_set(world, "min_distance", "far"), NAVWISE_ERROR_BAD_ARGUMENT, "min_distance");
    OK(navwise_settings_select(world, "mvm_a", ""));
    OK(navwise_settings_get(world, "min_distance", value, sizeof value, NULL));
    CHECK(!strcmp(value, "5"));
}

// Each struct is on the heap at its exact size, so that the memory checker sees a step past it.
static void option_structs_of_other_sizes(void) {
    NavwiseWorld world = corridor();
    NavwisePathRequest request;
    NavwisePath path;
    OK(navwise_path_request_init(&request, sizeof request));
    request.goal = middle(9);
    const size_t sizes[] = {offsetof(NavwiseBot, ignores_smoke), sizeof(NavwiseBot) + 8};
    for (size_t i = 0; i < 2; i++) {
        const size_t size = sizes[i];
        NavwiseBot *volatile bot = memset(malloc(size), 0xFF, size);
        OK(navwise_bot_init(bot, size));
        CHECK(bot->struct_size == (i ? sizeof(NavwiseBot) : size) && bot->number == -1);
        CHECK(((uint32_t *)bot)[size / 4 - 1] == 0);
        bot->position = middle(4);
        // A multiplier of 0 is refused, so this fails unless the missing profile gets its defaults.
        OK(navwise_path_find_segments(world, bot, &request, NULL, 0, &path, NULL, 0, NULL, 0));
        CHECK(path.cost == 500);
        free(bot);
    }
    const size_t impossible[] = {0, 10, SIZE_MAX};
    for (size_t i = 0; i < 3; i++) {
        NavwiseGoal goal = {.struct_size = (uint32_t)impossible[i]};
        REFUSED(navwise_goal_init(&goal, impossible[i]), NAVWISE_ERROR_BAD_ARGUMENT, "sizeof");
        REFUSED(navwise_goal_set(world, 1, &goal), NAVWISE_ERROR_BAD_ARGUMENT, "init function");
    }
}

static int logged_errors;

// Calls back into the world that logged, which would hang if its lock were still held.
static void on_log(int32_t level, const char *message, void *user) {
    CHECK(navwise_world_new_round(*(NavwiseWorld *)user) == NAVWISE_ERROR_POISONED);
    logged_errors += level == NAVWISE_LOG_ERROR && strstr(message, "debug_panic");
}

static void a_panic_poisons_that_world_alone(void) {
    NavwiseWorld world = corridor(), other = corridor();
    OK(navwise_log_set_callback(on_log, &world));
    REFUSED(navwise_settings_set(world, "debug_panic", "1"), NAVWISE_ERROR_PANIC, "debug_panic");
    CHECK(logged_errors == 1);
    REFUSED(navwise_area_record_death(world, 1), NAVWISE_ERROR_POISONED, "destroyed");
    OK(navwise_area_record_death(other, 1));
    OK(navwise_world_destroy(world));
    OK(navwise_log_set_callback(NULL, NULL));
}

int main(void) {
    stale_handles();
    bad_pointers_and_numbers();
    short_buffers();
    option_structs_of_other_sizes();
    a_failed_load_leaves_the_old_world();
    a_panic_poisons_that_world_alone();
    OK(navwise_shutdown());
    return 0;
}
