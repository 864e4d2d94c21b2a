// Frames, observations, the schema and recording, with their refusals.
#include <math.h>
#include <unistd.h>

#include "frames.h"

static void every_field_reaches_its_column(NavwiseWorld world) {
    const NavwiseFrame frame = {.round = 4, .round_ended = 1, .winner = 3};
    const NavwisePlayer player = {
        .bot = 0, .team = 3, .position = {11, 12, 13}, .rotation = {14, 90, 16}, .velocity = {17, 18, 19},
        .health = 20, .on_ground = 1, .dead = 1, .double_jumped = 1, .player_class = 21, .weapon_slot = 22,
        .points = 1, .captures = 2, .self_inflicted_deaths = 3, .assists = 4, .defences = 5, .shots = 6, .kills = 7};
    const NavwiseObjective bomb = {.position = {-89, 12, 13}, .rotation = {31, 32, 33}, .velocity = {34, 35, 36}};
    OK(navwise_frame_begin(world, &frame));
    OK(navwise_frame_add_player(world, &player));
    OK(navwise_frame_add_objective(world, &bomb));
    for (int i = 0; i < NAVWISE_PICKUP_SLOTS; i++) OK(navwise_frame_add_pickup(world, i == 0, (float)i));
    CHECK(navwise_frame_add_pickup(world, 1, 0) == NAVWISE_NOTHING);
    OK(navwise_frame_commit(world));

    const float start[] = {0, 1, 2, 3, 4, 5, 6,  7, 0,   11, 12, 13, 14, 90, 16, 17, 18, 19, 0,
                           0, 0, 1, 0, 1, 0, 1, 3, 20, 0, -89, 12, 13, 31, 32, 33, 34, 35, 36};
    const float context[] = {21, 22, 4, 1, 3, 1, 0, 0, 1};
    float seen[NAVWISE_OBSERVATION_WIDTH], derived[NAVWISE_DERIVED_WIDTH];
    OK(navwise_observation_get(world, 0, seen, NAVWISE_OBSERVATION_WIDTH, NULL));
    CHECK(memcmp(seen, start, sizeof start) == 0);
    CHECK(memcmp(seen + NAVWISE_COLUMN_CONTEXT_CLASS, context, sizeof context) == 0);
    OK(navwise_observation_derived(world, 0, derived, NAVWISE_DERIVED_WIDTH, NULL));
    CHECK(fabs(derived[NAVWISE_DERIVED_OBJECTIVE_ANGLE] - M_PI / 2) < 1e-6);
    CHECK(derived[NAVWISE_DERIVED_OBJECTIVE_DISTANCE] == 100);

    size_t needed;
    REFUSED(navwise_observation_get(world, 0, seen, 140, &needed), NAVWISE_ERROR_SHORT_BUFFER, "246 are needed");
    CHECK(needed == NAVWISE_OBSERVATION_WIDTH);
    REFUSED(navwise_observation_get(world, 5, seen, 246, NULL), NAVWISE_ERROR_BAD_ARGUMENT, "bot 5 is not among");
}

static void the_schema_can_be_asked_for(NavwiseWorld world) {
    NavwiseSchema schema;
    NavwiseColumn column;
    uint32_t index;
    OK(navwise_schema_find(world, "SELF_HEALTH", &index));
    CHECK(index == NAVWISE_COLUMN_SELF_HEALTH);
    OK(navwise_schema_column(world, index, &column));
    CHECK(!strcmp(column.name, "self_health") && !strcmp(column.unit, "hit points") && column.scale == 4096);
    CHECK(navwise_schema_find(world, "opponent3_health", &index) == NAVWISE_NOTHING);

    OK(navwise_settings_set(world, "teammate_slots", "64"));
    OK(navwise_settings_set(world, "opponent_slots", "64"));
    OK(navwise_schema_get(world, &schema));
    CHECK(schema.version == NAVWISE_SCHEMA_VERSION && schema.width == NAVWISE_MAX_OBSERVATION_WIDTH);
    OK(navwise_schema_find(world, "opponent63_in_sight", &index));
    CHECK(index == schema.width - 1);
    OK(navwise_settings_set(world, "observation_schema", "1"));
    CHECK(navwise_schema_find(world, "opponent63_in_sight", &index) == NAVWISE_NOTHING);
    const char *longest = "opponent63_angular_velocity_pitch";
    OK(navwise_schema_find(world, longest, &index));
    OK(navwise_schema_column(world, index, &column));
    CHECK(!strcmp(column.name, longest));
    REFUSED(navwise_schema_column(world, schema.width, &column), NAVWISE_ERROR_BAD_ARGUMENT, "no column 2583");
}

// Leaves one replay, of player 1 in steps 1 and 4.
static void refusals_leave_earlier_frames_whole(NavwiseWorld world, const char *folder) {
    OK(navwise_settings_select(world, "mvm_c", "mvm_c_expert"));
    REFUSED(navwise_recording_start(world, folder, NAN, 1), NAVWISE_ERROR_BAD_ARGUMENT, "tick rate");
    REFUSED(navwise_frame_commit(world), NAVWISE_ERROR_BAD_ARGUMENT, "no frame has been begun");
    begin(world, 1, 2);
    OK(navwise_frame_commit(world));
    CHECK(navwise_recording_add(world, 1, &WISH, &VIEW, 1) == NAVWISE_NOTHING);
    OK(navwise_recording_start(world, folder, 66, 1));
    OK(navwise_recording_add(world, 1, &WISH, &VIEW, 1));

    NavwisePlayer bad = player_at(3, 2);
    bad.velocity.z = NAN;
    begin(world, 2, 2);
    OK(navwise_frame_add_player(world, &bad));
    REFUSED(navwise_frame_commit(world), NAVWISE_ERROR_BAD_ARGUMENT, "the velocity of player 3");
    CHECK(navwise_recording_add(world, 1, &WISH, &VIEW, 2) == NAVWISE_NOTHING);
    REFUSED(navwise_recording_add(world, 2, &bad.velocity, &VIEW, 2), NAVWISE_ERROR_BAD_ARGUMENT, "wish_velocity");

    begin(world, 3, 255);
    bad = player_at(256, 3);
    REFUSED(navwise_frame_add_player(world, &bad), NAVWISE_ERROR_BAD_ARGUMENT, "no bot 256");
    bad.bot = 0;
    OK(navwise_frame_add_player(world, &bad));
    REFUSED(navwise_frame_add_player(world, &bad), NAVWISE_ERROR_LIMIT, "the limit is 256");
    REFUSED(navwise_frame_add_player(world, NULL), NAVWISE_ERROR_BAD_POINTER, "player");

    begin(world, 4, 2);
    OK(navwise_frame_commit(world));
    OK(navwise_recording_add(world, 1, &WISH, &VIEW, 4));
}

// `program` is a file, so no folder can be made below it.
static void an_unwritable_folder_fails_the_recording(NavwiseWorld world, const char *program) {
    char folder[4096], text[4096];
    snprintf(folder, sizeof folder, "%s/replays", program);
    begin(world, 1, 1);
    OK(navwise_frame_commit(world));
    OK(navwise_recording_start(world, folder, 66, 1));
    while (status_of(world).state == NAVWISE_RECORDING_RUNNING) usleep(1000);
    CHECK(status_of(world).state == NAVWISE_RECORDING_FAILED);
    REFUSED(navwise_recording_add(world, 1, &WISH, &VIEW, 1), NAVWISE_ERROR_IO, folder);
    OK(navwise_recording_explain(world, text, sizeof text, NULL));
    CHECK(strstr(text, "cannot create the folder"));
}

int main(int count, char **arguments) {
    NavwiseWorld worlds[4];
    CHECK(count == 1);
    for (int i = 0; i < 4; i++) OK(navwise_world_create(&worlds[i]));
    every_field_reaches_its_column(worlds[0]);
    the_schema_can_be_asked_for(worlds[1]);
    an_unwritable_folder_fails_the_recording(worlds[2], arguments[0]);
    refusals_leave_earlier_frames_whole(worlds[3], "replays \xc3\xa9 [1]");
    // The recording is still running: this has to write what is queued.
    OK(navwise_shutdown());
    return 0;
}
