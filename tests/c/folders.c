// Folders are used byte for byte as they are given, and a settings file that sets nothing is logged.
#include <sys/stat.h>

#include "check.h"

static int empty_file_lines;

static void on_log(int32_t level, const char *message, void *user) {
    (void)level;
    (void)user;
    empty_file_lines += strstr(message, "empty.cfg holds no settings") != NULL;
}

static int exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0;
}

int main(void) {
    NavwiseWorld world = corridor();
    OK(navwise_log_set_callback(on_log, NULL));
    OK(navwise_settings_load(world, "empty.cfg", "", 0));
    OK(navwise_settings_select(world, "maps/mvm_demo.bsp", ""));

    // The byte 0xE9 alone is not UTF-8.
    OK(navwise_journal_set_folder(world, "journal\xE9"));
    NavwiseRobot robot = {.number = 7, .team = 3, .position = middle(20), .nest = -1};
    NavwiseRobotAction action;
    OK(navwise_robot_report(world, NAVWISE_EVENT_DIED, &robot, &action));
    OK(navwise_recording_start(world, "replays\xE9", 66.0f, 10.0f));
    OK(navwise_shutdown());

    CHECK(empty_file_lines == 1);
    CHECK(exists("journal\xE9/journal-mvm_demo.csv"));
    CHECK(exists("replays\xE9"));
    return 0;
}
