// The natives of navwise/bots.inc.
#include "native.h"

NATIVE(Navwise_BotInit, Array<uint32_t> bot) { return init_options(bot, navwise_bot_init); }

NATIVE(Navwise_BotSpawned, int32_t bot) { return done(navwise_bot_spawned(world(), bot)); }

NATIVE(Navwise_BotDied, int32_t bot, const NavwiseVec3 *position, uint32_t area) {
    return done(navwise_bot_died(world(), bot, area, position));
}

NATIVE(Navwise_BotStuck, int32_t bot, const NavwiseVec3 *position, uint32_t area) {
    uint32_t charged = 0;
    return answer(navwise_bot_stuck(world(), bot, area, position, &charged), charged);
}
