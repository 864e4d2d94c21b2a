// Records into a folder with slots for 22 robots, and prints the number of flushed frames, until it is killed.
#include <unistd.h>

#include "../c/frames.h"

int main(int count, char **arguments) {
    NavwiseWorld world;
    CHECK(count == 2);
    OK(navwise_world_create(&world));
    OK(navwise_settings_set(world, "teammate_slots", "21"));
    OK(navwise_settings_set(world, "opponent_slots", "22"));
    OK(navwise_settings_set(world, "replay_file_mib", "16"));
    OK(navwise_settings_set(world, "replay_quota_mib", "512"));
    OK(navwise_recording_start(world, arguments[1], 66, 1));
    for (int step = 1, flushed = 0; status_of(world).state == NAVWISE_RECORDING_RUNNING; step++) {
        begin(world, step, 28);
        OK(navwise_frame_commit(world));
        for (int bot = 1; bot <= 28; bot++) navwise_recording_add(world, bot, &WISH, &VIEW, (uint32_t)step);
        if (status_of(world).written > flushed) {
            printf("%d\n", flushed = status_of(world).written);
            fflush(stdout);
        }
        usleep(1000);
    }
    return 1;
}
