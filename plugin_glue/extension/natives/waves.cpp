// The natives of navwise/internal/waves.inc.
#include "native.h"

NATIVE(Navwise_WaveSetClass, uint32_t slot, const char *icon, int32_t count, uint32_t flags) {
    return done(navwise_wave_set_class(world(), slot, icon, count, flags));
}

NATIVE(Navwise_WaveReport, const NavwiseWave &wave, Array<const NavwiseVec3> defenders,
       Array<const NavwiseTank> tanks, Array<const NavwiseWaveBomb> bombs,
       NavwiseWaveVerdict &verdict) {
    return done(navwise_wave_report(world(), &wave, defenders.data, defenders.size, tanks.data,
                                    tanks.size, bombs.data, bombs.size, &verdict));
}

NATIVE(Navwise_WaveAsk, bool cures, NavwiseWaveVerdict &verdict) {
    return done(navwise_wave_ask(world(), cures, &verdict));
}

NATIVE(Navwise_WaveExplain, Text out) { return fill_text(out, navwise_wave_explain, world()); }

NATIVE(Navwise_WaveNextNode, const NavwiseVec3 &tank, Array<const NavwiseStretch> stretches,
       NavwiseVec3 &node) {
    return done(navwise_wave_next_node(&tank, stretches.data, stretches.size, &node));
}

// A mission that cannot be read is no bug of the caller, and has no values.
NATIVE(Navwise_MissionValues, const char *key, Text out) {
    const File &file = pending_file();
    navwise_mission_values(file.data, file.size, key, out.data, out.size, nullptr);
    return out.size > 0 && out.data[0] != '\0';
}
