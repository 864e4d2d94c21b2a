// The watch and the journal through the C ABI, with what a caller can get wrong.
#include <math.h>

#include "check.h"

static NavwiseRobot carrier(uint32_t area) {
    NavwiseRobot robot = {.number = 7, .team = 3, .position = middle(area), .nest = -1, .carrier = 1};
    robot.forward_speed = 400;
    return robot;
}

static void bad_reports_are_refused(NavwiseWorld world) {
    NavwiseRobot robots[] = {carrier(20), carrier(20), carrier(20), carrier(20)};
    robots[0].number = 256;
    robots[1].team = 1;
    robots[2].position.y = NAN;
    NavwiseRobotAction action;
    for (int32_t event = NAVWISE_EVENT_TURN; event <= NAVWISE_EVENT_MOVED; event++) {
        for (size_t i = 0; i < 3; i++)
            CHECK(navwise_robot_report(world, event, &robots[i], &action) == NAVWISE_ERROR_BAD_ARGUMENT);
    }
    REFUSED(navwise_robot_report(world, 7, &robots[3], &action), NAVWISE_ERROR_BAD_ARGUMENT, "event");
    robots[3].nest = 5;
    REFUSED(navwise_robot_report(world, NAVWISE_EVENT_TURN, &robots[3], &action), NAVWISE_ERROR_UNKNOWN_NEST, "nest 5");
    REFUSED(navwise_robot_report(world, NAVWISE_EVENT_DIED, NULL, &action), NAVWISE_ERROR_BAD_POINTER, "robot");

    char text[256];
    NavwiseSearchView view = {4, 3, middle(20), middle(25)};
    REFUSED(navwise_view_search_text(world, &view, text, sizeof text, NULL), NAVWISE_ERROR_BAD_ARGUMENT, "search");
    OK(navwise_view_penalty_text(world, text, sizeof text, NULL));
    CHECK(strstr(text, "Stucks this round: 0. Deaths on this map: 0."));
}

static void a_pinned_carrier_gives_up_and_has_somewhere_to_go(NavwiseWorld world) {
    NavwiseRobot robot = carrier(20);
    NavwiseRobotLook look = {.half_width = 24, .top_speed = 300, .move_type = 2};
    NavwiseRobotAction action;
    OK(navwise_settings_set(world, "rescue", "on"));
    for (int turn = 0; turn <= 41; turn++) {
        OK(navwise_world_set_time(world, turn * 0.25));
        OK(navwise_robot_report(world, NAVWISE_EVENT_TURN, &robot, &action));
        if (action.action == NAVWISE_ACTION_LOOK || action.action == NAVWISE_ACTION_LOOK_AND_ASK) {
            OK(navwise_robot_set_look(world, robot.number, &look));
            OK(navwise_robot_report(world, NAVWISE_EVENT_TURN, &robot, &action));
        }
        CHECK(action.gave_up == (turn == 41));
    }
    CHECK(action.action == NAVWISE_ACTION_MOVE && action.advice == NAVWISE_ADVICE_HOLD);

    // Where it is, and then the way into each of the ten areas within 1000, and its centre.
    NavwiseRobotSpot spots[3];
    size_t needed;
    CHECK(navwise_robot_spots(world, 7, NULL, NULL, 0, NULL, 0, spots, 3, &needed) == NAVWISE_ERROR_SHORT_BUFFER);
    CHECK(needed == 21 && !spots[1].is_target && spots[2].is_target && spots[2].position.x == middle(19).x);
}

static void a_bot_stays_ignored_on_another_mesh(NavwiseWorld world) {
    NavwiseRobot robot = carrier(20);
    NavwiseRobotAction action;
    OK(navwise_watch_set_ignored(world, robot.number, 1));
    build_corridor(world, 50);
    OK(navwise_robot_report(world, NAVWISE_EVENT_DIED, &robot, &action));
    OK(navwise_watch_set_ignored(world, robot.number, 0));
    OK(navwise_robot_report(world, NAVWISE_EVENT_DIED, &robot, &action));
}

int main(void) {
    NavwiseWorld world = corridor();
    OK(navwise_settings_select(world, "../map.bsp", "scripts/mission.pop"));
    OK(navwise_journal_set_folder(world, "journals"));
    bad_reports_are_refused(world);
    a_pinned_carrier_gives_up_and_has_somewhere_to_go(world);
    a_bot_stays_ignored_on_another_mesh(world);
    OK(navwise_shutdown());

    const char *starts[] = {"# navwise journal 1", "kind,", "stuck,setpos 1950 50 0,20,3,mission,", "give_up,", "death,"};
    char line[256];
    FILE *journal = fopen("journals/journal-map.csv", "r");
    CHECK(journal);
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        CHECK(fgets(line, sizeof line, journal) && strstr(line, starts[i]) == line);
    CHECK(!fgets(line, sizeof line, journal));
    return fclose(journal);
}
