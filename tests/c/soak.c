// 1,000 map changes and 10,000 rounds, with recording now and then: memory stays flat, and no thread or file stays open.
#include <unistd.h>

#include "match.h"
#include "process.h"

// Far less than one map or one leaked allocation a round would take.
#define SLACK (8 * 1024)

static void play_map(NavwiseWorld world, int map) {
    static Match match;
    build_corridor(world, 40 + (uint32_t)map % 4 * 20);
    OK(navwise_settings_select(world, map % 2 ? "mvm_odd" : "mvm_even", "mission"));
    match_start(&match, world, 6, 4);
    if (map % 100 == 0) OK(navwise_recording_start(world, "replays", 66, 66));
    for (int round = 0; round < 10; round++) {
        OK(navwise_world_new_round(world));
        for (int tick = 0; tick < 4; tick++) match_tick(&match);
    }
    OK(navwise_recording_stop(world));
    CHECK(match.paths > 0 && match.picks > 0);
    match_end(&match);
}

// The heap once the recorder's thread has written all it had.
static size_t settled_heap(NavwiseWorld world) {
    NavwiseRecording recording;
    for (;; usleep(1000)) {
        OK(navwise_recording_status(world, &recording));
        if (recording.state != NAVWISE_RECORDING_STOPPING) break;
    }
    CHECK(recording.state == NAVWISE_RECORDING_STOPPED && recording.written > 0);
    return heap_bytes();
}

int main(void) {
    int files = entries_in("/proc/self/fd");
    size_t before = heap_bytes(), early = 0;
    NavwiseWorld world;
    OK(navwise_world_create(&world));
    for (int map = 0; map < 1000; map++) {
        play_map(world, map);
        if (map == 199) early = settled_heap(world);
    }
    size_t late = settled_heap(world);
    OK(navwise_shutdown());
    size_t after = heap_bytes();
    printf("heap: %zu at first, %zu after 200 maps, %zu after 1000, %zu after shutdown\n", before, early, late, after);
    CHECK(late < early + SLACK && after < before + SLACK);
    // A thread stays listed for a moment after it is joined.
    for (int tries = 0; entries_in("/proc/self/task") > 1 && tries < 5000; tries++) usleep(1000);
    CHECK(entries_in("/proc/self/task") == 1 && entries_in("/proc/self/fd") == files);
    return 0;
}
