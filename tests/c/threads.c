// Several threads on one world lose no update, keep their own error text, and survive its being destroyed under them.
#include <pthread.h>
#include <stdatomic.h>

#include "check.h"

#define THREADS 4
#define CALLS 5000

static NavwiseWorld world;
static atomic_int started;

static void *work(void *argument) {
    uint32_t own = (uint32_t)(uintptr_t)argument, nest;
    char expected[32];
    snprintf(expected, sizeof expected, "no area %u", 1000 + own);
    for (int call = 0; call < CALLS; call++) {
        NavwiseWorld other;
        OK(navwise_area_record_death(world, 7));
        OK(navwise_area_set_blocked_for(world, 90 + own, 0, call % 2));
        put_bomb(world, 10 + own);
        OK(navwise_nest_pick(world, NAVWISE_ENGINEER_WALK, &nest, NULL));
        CHECK(nest == 1);
        REFUSED(navwise_area_record_stuck(world, 1000 + own), NAVWISE_ERROR_UNKNOWN_AREA, expected);
        OK(navwise_world_create(&other));
        OK(navwise_world_destroy(other));
    }
    return NULL;
}

static void *work_until_destroyed(void *unused) {
    NavwiseStatus status = navwise_world_new_round(world);
    started++;
    while (status == NAVWISE_OK) status = navwise_world_new_round(world);
    CHECK(status == NAVWISE_ERROR_BAD_HANDLE);
    return unused;
}

static void run(void *(*body)(void *), int destroy) {
    pthread_t threads[THREADS];
    for (uintptr_t i = 0; i < THREADS; i++) CHECK(pthread_create(&threads[i], NULL, body, (void *)i) == 0);
    if (destroy) {
        while (started < THREADS) sched_yield();
        OK(navwise_world_destroy(world));
    }
    for (int i = 0; i < THREADS; i++) CHECK(pthread_join(threads[i], NULL) == 0);
}

int main(void) {
    world = corridor();
    add_nest(world, "ahead", 3);
    add_nest(world, "free", 35);
    run(work, 0);
    NavwisePenalty penalty;
    OK(navwise_area_penalty(world, 7, &penalty));
    CHECK(penalty.deaths == THREADS * CALLS);
    run(work_until_destroyed, 1);
    OK(navwise_shutdown());
    return 0;
}
