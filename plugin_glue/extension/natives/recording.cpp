// The natives of navwise/recording.inc.
#include "native.h"

NATIVE(Navwise_RecordingStart, const char *folder, float tick_rate, float frame_rate, Text error) {
    const char *path = game_path(folder);
    return done_or_explain(navwise_recording_start(world(), path, tick_rate, frame_rate), error);
}

NATIVE(Navwise_RecordingAdd, int32_t bot, const NavwiseVec3 &wish_velocity,
       const NavwiseVec3 &view_angles, uint32_t buttons) {
    const int32_t status =
        navwise_recording_add(world(), bot, &wish_velocity, &view_angles, buttons);
    // A failed disk is no bug of the caller. The log and the status tell of it.
    return status == NAVWISE_ERROR_IO ? Reply(false) : done(status);
}

NATIVE(Navwise_RecordingStop) { return done(navwise_recording_stop(world())); }

NATIVE(Navwise_RecordingStatus, NavwiseRecording &recording) {
    return done(navwise_recording_status(world(), &recording));
}

NATIVE(Navwise_RecordingExplain, Text out) {
    return fill_text(out, navwise_recording_explain, world());
}
