// Load time, memory and the cost of a tick, through the C ABI: frame BOTS NESTS REPLAY_FOLDER MESH.nav...
//
// Ticks are timed in the thread's CPU time, so that other processes do not show up as slow ticks.
#include <time.h>

#include "followers.h"
#include "match.h"
#include "process.h"

#define WARM_UP 200
#define TICKS 4000

static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Gives the file's size, and the time that the library took over it.
static size_t load(NavwiseWorld world, const char *path, double *time) {
    FILE *file = fopen(path, "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0);
    size_t length = (size_t)ftell(file);
    char *bytes = malloc(length);
    rewind(file);
    CHECK(fread(bytes, 1, length, file) == length);
    fclose(file);
    double start = microseconds();
    OK(navwise_mesh_load(world, path, bytes, length));
    *time = microseconds() - start;
    free(bytes);
    return length;
}

// The same ticks with 32 followers more.
static void measure_followers(Match *match, double *ticks, const char *title) {
    Walker walkers[FOLLOWERS] = {0};
    for (int tick = -WARM_UP; tick < TICKS; tick++) {
        double start = microseconds();
        match_tick(match);
        update_followers(match, walkers);
        if (tick >= 0) ticks[tick] = microseconds() - start;
        move_followers(match, walkers);
    }
    qsort(ticks, TICKS, sizeof *ticks, ascending);
    double p99 = ticks[TICKS * 99 / 100];
    printf("%-80s %9.0f %7.0f %8.0f %7.2f\n", title, ticks[TICKS / 2], p99, ticks[TICKS - 1],
           p99 / (TICK_SECONDS * 1e4));
}

static void measure(const char *path, uint32_t bots, uint32_t nests, const char *replays) {
    static Match match;
    static double ticks[TICKS];
    NavwiseWorld world;
    double loading;
    OK(navwise_world_create(&world));
    size_t empty = heap_bytes(), file = load(world, path, &loading), loaded = heap_bytes() - empty;
    match_start(&match, world, bots, nests);
    for (int tick = 0; tick < WARM_UP; tick++) match_tick(&match);
    size_t playing = heap_bytes() - empty;
    OK(navwise_recording_start(world, replays, 66, 66));
    match_tick(&match);
    for (int tick = 0; tick < TICKS; tick++) {
        double start = microseconds();
        match_tick(&match);
        ticks[tick] = microseconds() - start;
    }
    CHECK(match.paths > 0 && match.picks > 0);
    qsort(ticks, TICKS, sizeof *ticks, ascending);
    double p99 = ticks[TICKS * 99 / 100];
    printf("%-18s %4zu %7zu %5u %5u %8.1f %8zu %9zu %10zu %9.0f %7.0f %8.0f %7.2f\n", strrchr(path, '/') + 1,
           8 * sizeof(void *), match.area_count, nests, bots, loading / 1e3, file >> 10, loaded >> 10, playing >> 10,
           ticks[TICKS / 2], p99, ticks[TICKS - 1], p99 / (TICK_SECONDS * 1e4));
    measure_followers(&match, ticks, "  with 32 followers");
    OK(navwise_recording_stop(world));
    OK(navwise_settings_set(world, "observation_schema", "1"));
    OK(navwise_recording_start(world, replays, 66, 66));
    measure_followers(&match, ticks, "  with 32 followers, in schema 1");
    match_end(&match);
    OK(navwise_shutdown());
}

int main(int argc, char **argv) {
    if (argc < 5) {
        puts("mesh               bits   areas nests  bots  load ms file KiB loaded KiB playing KiB median us  p99 us worst us p99 % of tick");
    }
    for (int mesh = 4; mesh < argc; mesh++) measure(argv[mesh], (uint32_t)atoi(argv[1]), (uint32_t)atoi(argv[2]), argv[3]);
    return 0;
}
