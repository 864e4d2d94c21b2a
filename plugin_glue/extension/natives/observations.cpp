// The natives of navwise/observations.inc.
#include "native.h"

#include <stdio.h>

NATIVE(Navwise_SchemaGet, NavwiseSchema &schema) {
    return done(navwise_schema_get(world(), &schema));
}

NATIVE(Navwise_SchemaColumn, uint32_t index, Text name, Text unit) {
    NavwiseColumn column{};
    const int32_t status = navwise_schema_column(world(), index, &column);
    if (status == NAVWISE_OK) {
        name.set(column.name);
        unit.set(column.unit);
    }
    return answer(status, column.scale);
}

NATIVE(Navwise_SchemaFind, const char *name) {
    uint32_t index = 0;
    return answer(navwise_schema_find(world(), name, &index), index, -1);
}

NATIVE(Navwise_FrameBegin, const NavwiseFrame &frame) {
    return done(navwise_frame_begin(world(), &frame));
}

NATIVE(Navwise_FrameAddPlayer, const NavwisePlayer &player) {
    return done(navwise_frame_add_player(world(), &player));
}

NATIVE(Navwise_FrameAddObjective, const NavwiseObjective &objective) {
    return done(navwise_frame_add_objective(world(), &objective));
}

NATIVE(Navwise_FrameAddPickup, bool available, float returns_in) {
    return done(navwise_frame_add_pickup(world(), available, returns_in));
}

// A NaN here comes from the game's physics or from a client, so it is no bug of the caller.
NATIVE(Navwise_FrameCommit, Text error) {
    return done_or_explain(navwise_frame_commit(world()), error);
}

// The library says only that the player is not in the frame. On a server that has a likelier cause.
static Reply explain_absence(int32_t status, int32_t bot, Reply reply) {
    if (status != NAVWISE_ERROR_BAD_ARGUMENT || bot < 0 || bot > 255) return reply;
    static char cause[512];
    snprintf(cause, sizeof cause,
             "%s. navwise.smx observes only while it records or a plugin has the forward "
             "Navwise_OnObservation, and then frame_rate times a second. A frame holds the players "
             "who were on a team at that time",
             reply.error);
    return fail(cause);
}

// Unlike a list, half an observation is of no use, so a short array throws.
NATIVE(Navwise_ObservationGet, int32_t bot, Array<float> out) {
    size_t width = 0;
    const int32_t status = navwise_observation_get(world(), bot, out.data, out.size, &width);
    return explain_absence(status, bot, answer(status, static_cast<uint32_t>(width)));
}

NATIVE(Navwise_ObservationDerived, int32_t bot, Array<float> out) {
    const int32_t status = navwise_observation_derived(world(), bot, out.data, out.size, nullptr);
    return explain_absence(status, bot, done(status));
}
