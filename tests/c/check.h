// What the C tests share: checks that hold in every build, and a corridor to test on.
#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "navwise.h"

#define CHECK(condition)                                                                  \
    do {                                                                                  \
        if (!(condition)) {                                                               \
            fprintf(stderr, "%s:%d: failed: %s (last error: %s)\n", __FILE__, __LINE__, \
                    #condition, navwise_last_error());                                    \
            exit(1);                                                                      \
        }                                                                                 \
    } while (0)

#define OK(call) CHECK((call) == NAVWISE_OK)

// The call fails with this status, and the error's text holds these words.
#define REFUSED(call, status, words) CHECK((call) == (status) && strstr(navwise_last_error(), words))

// The middle of the corridor's area `area`.
static inline NavwiseVec3 middle(uint32_t area) {
    NavwiseVec3 point = {100.0f * (float)area - 50.0f, 50.0f, 0.0f};
    return point;
}

// Gives a world a row of areas 1 to `areas`, 100 apart, each seeing the next, with the hatch on area 1.
static inline void build_corridor(NavwiseWorld world, uint32_t areas) {
    OK(navwise_mesh_begin(world));
    for (uint32_t area = 1; area <= areas; area++) {
        NavwiseVec3 nw = {middle(area).x - 50.0f, 0.0f, 0.0f}, se = {nw.x + 100.0f, 100.0f, 0.0f};
        OK(navwise_mesh_add_area(world, area, &nw, &se, 0.0f, 0.0f, 0));
        if (area > 1) {
            OK(navwise_mesh_add_link(world, area, area - 1, NAVWISE_SIDE_WEST));
            OK(navwise_mesh_add_link(world, area - 1, area, NAVWISE_SIDE_EAST));
            OK(navwise_mesh_add_sight(world, area - 1, area, NAVWISE_SIGHT_COMPLETE));
        }
    }
    OK(navwise_mesh_commit(world));
    NavwiseVec3 hatch = middle(1);
    OK(navwise_hatch_set(world, &hatch));
}

// A new world with a corridor of 100 areas.
static inline NavwiseWorld corridor(void) {
    NavwiseWorld world;
    OK(navwise_world_create(&world));
    build_corridor(world, 100);
    return world;
}

static inline uint32_t add_nest(NavwiseWorld world, const char *name, uint32_t area) {
    NavwiseVec3 origin = middle(area);
    uint32_t nest;
    OK(navwise_nest_add(world, name, &origin, &nest));
    return nest;
}

static inline void put_bomb(NavwiseWorld world, uint32_t area) {
    NavwiseBomb bomb = {middle(area), 0};
    OK(navwise_bombs_set(world, &bomb, 1));
}

#endif
