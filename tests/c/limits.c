// Each limit of the library is met and passed under a cap on memory and CPU time, as a 32-bit server would have.
#include <sys/mman.h>
#include <sys/resource.h>

#include "check.h"
#include "process.h"

#define MIB (1u << 20)

static NavwiseWorld world;
static unsigned char file[16 * MIB];
static size_t length;

static void put(uint32_t word, size_t bytes) {
    CHECK(length + bytes <= sizeof file);
    memcpy(file + length, &word, bytes);
    length += bytes;
}

static void put_header(uint32_t areas) {
    length = 0;
    put(0xFEEDFACE, 4), put(16, 4), put(0, 4), put(0, 4), put(1, 4), put(areas, 4);
}

// An area at the origin with no links, which claims to see `claimed` areas and lists `listed`.
static void put_area(uint32_t id, uint32_t claimed, uint32_t listed) {
    put(id, 4);
    for (int byte = 0; byte < 4 + 32 + 16 + 1 + 4 + 2 + 8 + 8 + 16; byte++) put(0, 1);
    put(claimed, 4);
    for (uint32_t seen = 1; seen <= listed; seen++) put(seen, 4), put(1, 1);
    put(0, 4);
}

static void lying_counts_and_oversized_files(void) {
    put_header(250001);
    REFUSED(navwise_mesh_load(world, "", file, length), NAVWISE_ERROR_LIMIT, "250000");
    put_header(250000);
    put_area(1, 0xFFFFFFFF, 1);
    REFUSED(navwise_mesh_load(world, "", file, length), NAVWISE_ERROR_BAD_MESH, "its visibility");

    // Pages that cannot be read: the size alone must decide.
    void *huge = mmap(NULL, 256 * MIB + 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(huge != MAP_FAILED);
    REFUSED(navwise_mesh_load(world, "", huge, 256 * MIB + 1), NAVWISE_ERROR_LIMIT, "bytes in a mesh");
    REFUSED(navwise_settings_load(world, "", huge, MIB + 1), NAVWISE_ERROR_LIMIT, "settings file");
    munmap(huge, 256 * MIB + 1);

    for (length = 0; length < MIB - 4;) put('a' | '{' << 8, 2);
    REFUSED(navwise_settings_load(world, "", file, length), NAVWISE_ERROR_BAD_SETTINGS, "128");
}

static void a_mesh_takes_at_most_twice_its_file_and_some_bytes_an_area(void) {
    const uint32_t shapes[][2] = {{1000, 1000}, {20000, 0}};
    for (int shape = 0; shape < 2; shape++) {
        uint32_t areas = shapes[shape][0], seen = shapes[shape][1];
        put_header(areas);
        for (uint32_t id = 1; id <= areas; id++) put_area(id, seen, seen);
        put(0, 4);
        build_corridor(world, 1);
        size_t before = heap_bytes();
        OK(navwise_mesh_load(world, "", file, length));
        CHECK(heap_bytes() - before <= 2 * length + 400 * areas);
    }
}

static NavwiseStatus add_point(uint32_t id, float x, float y) {
    NavwiseVec3 point = {x, y, 0};
    return navwise_mesh_add_area(world, id, &point, &point, 0, 0, 0);
}

static void areas_nests_and_bots(void) {
    OK(navwise_mesh_begin(world));
    for (uint32_t id = 1; id <= 250000; id++) OK(add_point(id, (float)(id % 500), (float)(id / 500)));
    REFUSED(add_point(250001, 0, 0), NAVWISE_ERROR_LIMIT, "250000");
    OK(navwise_mesh_commit(world));

    NavwiseVec3 origin = middle(1);
    uint32_t nest;
    OK(navwise_hatch_set(world, &origin));
    for (int count = 0; count < 4096; count++) add_nest(world, "nest", 1);
    REFUSED(navwise_nest_add(world, "nest", &origin, &nest), NAVWISE_ERROR_LIMIT, "4096");
    OK(navwise_nest_pick(world, NAVWISE_ENGINEER_WALK, &nest, NULL));

    OK(navwise_bot_spawned(world, 255));
    REFUSED(navwise_bot_spawned(world, 256), NAVWISE_ERROR_BAD_ARGUMENT, "255");
}

// Each area of a chain is also reached by a detour, in an order that makes the game's flood sweep the chain again and
// again.
static void a_mesh_that_makes_the_stock_flood_slow(void) {
    const uint32_t count = 15000;
    OK(navwise_mesh_begin(world));
    OK(add_point(1, 0, 0));
    for (uint32_t id = count; id > 1; id--) {
        OK(add_point(id, 0, (float)id * 0.01f));
        OK(add_point(count + id, (float)id * 50, 0));
        OK(navwise_mesh_add_link(world, 1, count + id, NAVWISE_SIDE_EAST));
        OK(navwise_mesh_add_link(world, count + id, id, NAVWISE_SIDE_WEST));
        OK(navwise_mesh_add_link(world, id - 1, id, NAVWISE_SIDE_SOUTH));
    }
    OK(navwise_mesh_commit(world));
    NavwiseVec3 hatch = {0, 0, 0};
    float distance;
    OK(navwise_hatch_set(world, &hatch));
    REFUSED(navwise_area_distance(world, 1, NAVWISE_METRIC_STOCK, &distance), NAVWISE_ERROR_LIMIT, "flood");
    OK(navwise_area_distance(world, 1, NAVWISE_METRIC_ROUTE, &distance));
}

int main(void) {
    struct rlimit memory = {400 * MIB, 400 * MIB}, seconds = {120, 120};
    CHECK(setrlimit(RLIMIT_AS, &memory) == 0 && setrlimit(RLIMIT_CPU, &seconds) == 0);
    OK(navwise_world_create(&world));
    lying_counts_and_oversized_files();
    a_mesh_takes_at_most_twice_its_file_and_some_bytes_an_area();
    areas_nests_and_bots();
    a_mesh_that_makes_the_stock_flood_slow();
    return navwise_shutdown();
}
