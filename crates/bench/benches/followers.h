// Followers for the timed tick. Each is carried along its own path at a player's speed, and gets a new goal anywhere on
// the map when it has arrived.
#ifndef FOLLOWERS_H
#define FOLLOWERS_H

#include <math.h>

#include "match.h"

#define FOLLOWERS 32
#define FIRST_FOLLOWER (256 - FOLLOWERS)
#define FOLLOWER_SPEED 300.0f

typedef struct {
    NavwiseVec3 position, velocity;
    int32_t status;
} Walker;

// The part that is timed.
static inline void update_followers(Match *match, Walker *walkers) {
    for (int32_t index = 0; index < FOLLOWERS; index++) {
        Walker *walker = &walkers[index];
        NavwiseBot bot;
        NavwiseFollow follow;
        NavwiseGuidance guidance;
        if (walker->status != NAVWISE_FOLLOW_MOVING && walker->status != NAVWISE_FOLLOW_OFF_PATH) {
            OK(navwise_bot_init(&bot, sizeof bot));
            OK(navwise_follow_init(&follow, sizeof follow));
            if (walker->status != NAVWISE_FOLLOW_ARRIVED) walker->position = anywhere(match).position;
            bot.number = FIRST_FOLLOWER + index, bot.team = 2 + index % 2, bot.position = walker->position;
            follow.goal = anywhere(match).position, follow.reserve = 1;
            FINE(navwise_follower_start(match->world, &bot, &follow));
        }
        OK(navwise_follower_update(match->world, FIRST_FOLLOWER + index, &walker->position, &walker->velocity, 1, &guidance));
        walker->status = guidance.status;
    }
}

// The game's part.
static inline void move_followers(const Match *match, Walker *walkers) {
    for (int32_t index = 0; index < FOLLOWERS; index++) {
        NavwiseVec3 *at = &walkers[index].position;
        NavwiseSegment segments[2];
        size_t count;
        uint32_t area;
        navwise_follower_segments(match->world, FIRST_FOLLOWER + index, segments, 2, &count);
        if (count < 2) continue;
        NavwiseVec3 to = segments[1].position, way = {to.x - at->x, to.y - at->y, to.z - at->z};
        float scale = FOLLOWER_SPEED / fmaxf(sqrtf(way.x * way.x + way.y * way.y + way.z * way.z), 1.0f);
        NavwiseVec3 velocity = {way.x * scale, way.y * scale, way.z * scale};
        float seconds = (float)TICK_SECONDS;
        NavwiseVec3 next = {at->x + velocity.x * seconds, at->y + velocity.y * seconds, at->z + velocity.z * seconds};
        *at = next, walkers[index].velocity = velocity;
        if (segments[0].leave_by == NAVWISE_MOVE_WALK && navwise_area_nearest(match->world, at, 200, &area) == NAVWISE_OK) {
            OK(navwise_area_floor_point(match->world, area, at, &next));
            at->z = next.z;
        }
    }
}

#endif
