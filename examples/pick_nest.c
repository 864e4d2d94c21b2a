// Loads a mesh, picks a nest, records penalties and starts a new round.
//
//   navwise demo --write .
//   cc -Iinclude examples/pick_nest.c -Ltarget/release -lnavwise -o pick_nest
//   LD_LIBRARY_PATH=target/release ./pick_nest mvm_demo.nav
#include <stdio.h>
#include <stdlib.h>

#include "navwise.h"

// Passes on "done" and ordinary outcomes; an error ends the program.
static NavwiseStatus must(NavwiseStatus status) {
    if (status < 0) {
        fprintf(stderr, "%s\n", navwise_last_error());
        exit(1);
    }
    return status;
}

static void load_mesh(NavwiseWorld world, const char *path) {
    FILE *file = fopen(path, "rb");
    long length = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *bytes = length >= 0 ? malloc((size_t)length + 1) : NULL;
    if (!bytes) {
        perror(path);
        exit(1);
    }
    rewind(file);
    must(navwise_mesh_load(world, path, bytes, fread(bytes, 1, (size_t)length, file)));
    free(bytes);
    fclose(file);
}

static NavwiseVec3 center(NavwiseWorld world, uint32_t area) {
    NavwiseArea info;
    must(navwise_area_info(world, area, &info));
    return info.center;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s MESH.nav\n", argv[0]);
        return 2;
    }
    NavwiseWorld world;
    must(navwise_world_create(&world));
    load_mesh(world, argv[1]);

    size_t count;
    must(navwise_mesh_areas(world, NULL, 0, &count));
    uint32_t *areas = malloc(count * sizeof *areas);
    must(navwise_mesh_areas(world, areas, count, NULL));

    // A game takes these from its entities. Here they are spread over the mesh.
    NavwiseBomb bomb = {center(world, areas[count / 2]), 0};
    NavwiseVec3 hatch = center(world, areas[0]);
    must(navwise_hatch_set(world, &hatch));
    must(navwise_bombs_set(world, &bomb, 1));
    uint32_t nest;
    for (size_t i = 1; i < 8; i++) {
        NavwiseVec3 origin = center(world, areas[count * i / 8]);
        must(navwise_nest_add(world, "nest", &origin, &nest));
    }

    int32_t reason;
    char why[256];
    if (must(navwise_nest_pick(world, NAVWISE_ENGINEER_TELEPORT, &nest, &reason)) == NAVWISE_OK) {
        must(navwise_nest_explain(world, nest, NAVWISE_ENGINEER_TELEPORT, why, sizeof why, NULL));
        printf("nest %u: %s\n", nest, why);
    } else {
        must(navwise_reason_explain(reason, why, sizeof why, NULL));
        printf("no nest: %s\n", why);
    }

    NavwisePenalty penalty;
    must(navwise_area_record_stuck(world, areas[0]));
    must(navwise_area_record_death(world, areas[0]));
    must(navwise_area_penalty(world, areas[0], &penalty));
    printf("a stuck and a death cost %.0f\n", penalty.cost);
    must(navwise_world_new_round(world));
    must(navwise_area_penalty(world, areas[0], &penalty));
    printf("in the next round they cost %.0f\n", penalty.cost);

    free(areas);
    return navwise_shutdown();
}
