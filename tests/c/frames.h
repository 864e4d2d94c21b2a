// A game to observe: in step n, at n seconds, player p stands at (n, p, 0). Players 1 to 6 are RED.
#ifndef FRAMES_H
#define FRAMES_H

#include "check.h"

static const NavwiseVec3 WISH = {450, 0, 0}, VIEW = {10, 20, 0};
static const NavwiseFrame ROUND = {.round = 1};

static NavwisePlayer player_at(int bot, int step) {
    return (NavwisePlayer){.bot = bot, .team = bot <= 6 ? 2 : 3, .position = {(float)step, (float)bot, 0}};
}

static void begin(NavwiseWorld world, int step, int players) {
    OK(navwise_world_set_time(world, step));
    OK(navwise_frame_begin(world, &ROUND));
    for (int bot = 1; bot <= players; bot++) {
        const NavwisePlayer player = player_at(bot, step);
        OK(navwise_frame_add_player(world, &player));
    }
}

static NavwiseRecording status_of(NavwiseWorld world) {
    NavwiseRecording recording;
    OK(navwise_recording_status(world, &recording));
    return recording;
}

#endif
