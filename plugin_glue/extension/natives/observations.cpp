// The natives of navwise/observations.inc.
#include "native.h"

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

// Unlike a list, half an observation is of no use, so a short array throws.
NATIVE(Navwise_ObservationGet, int32_t bot, Array<float> out) {
    size_t width = 0;
    const int32_t status = navwise_observation_get(world(), bot, out.data, out.size, &width);
    return answer(status, static_cast<uint32_t>(width));
}

NATIVE(Navwise_ObservationDerived, int32_t bot, Array<float> out) {
    return done(navwise_observation_derived(world(), bot, out.data, out.size, nullptr));
}
