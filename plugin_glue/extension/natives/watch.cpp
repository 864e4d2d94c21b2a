// The natives of navwise/watch.inc.
#include "native.h"

NATIVE(Navwise_WatchSetIgnored, int32_t bot, bool ignored) {
    return done(navwise_watch_set_ignored(world(), bot, ignored));
}

NATIVE(Navwise_WatchParseStuck, const char *line) {
    uint32_t userid = 0;
    return answer(navwise_watch_parse_stuck(line, &userid), userid);
}

NATIVE(Navwise_WatchSpawned, int32_t bot) { return done(navwise_watch_spawned(world(), bot)); }

NATIVE(Navwise_WatchDied, const NavwiseWatchedBot &bot) {
    return done(navwise_watch_died(world(), &bot));
}

NATIVE(Navwise_WatchStuck, const NavwiseWatchedBot &bot) {
    return done(navwise_watch_stuck(world(), &bot));
}

NATIVE(Navwise_WatchTurn, const NavwiseWatchedBot &bot, int32_t &advice) {
    return done(navwise_watch_turn(world(), &bot, &advice));
}

NATIVE(Navwise_WatchRescueSpots, const NavwiseWatchedBot &bot, Array<NavwiseVec3> out,
       int32_t &total) {
    return fill_list(out, total, navwise_watch_rescue_spots, world(), &bot);
}

NATIVE(Navwise_WatchAvoidedAreas, Array<uint32_t> out, int32_t &total) {
    // A short array is no error for a plugin, so it must still fix the round's list. Counting does.
    size_t count = 0;
    const int32_t status = navwise_watch_avoided_areas(world(), nullptr, 0, &count);
    return status < 0 ? done(status) : fill_list(out, total, navwise_watch_avoided_areas, world());
}

NATIVE(Navwise_ViewPenaltyBeams, const NavwiseVec3 &position, Array<NavwiseBeam> out) {
    int32_t total = 0;
    return fill_list(out, total, navwise_view_penalty_beams, world(), &position);
}

NATIVE(Navwise_ViewPenaltyText, Text out) {
    return fill_text(out, navwise_view_penalty_text, world());
}

NATIVE(Navwise_ViewSearchBeams, const NavwiseSearchView &view, Array<NavwiseBeam> out) {
    int32_t total = 0;
    return fill_list(out, total, navwise_view_search_beams, world(), &view);
}

NATIVE(Navwise_ViewSearchText, const NavwiseSearchView &view, Text out) {
    return fill_text(out, navwise_view_search_text, world(), &view);
}

NATIVE(Navwise_JournalSetFolder, const char *folder) {
    return done(navwise_journal_set_folder(world(), folder[0] ? game_path(folder) : folder));
}

NATIVE(Navwise_JournalExplain, Text out) {
    return fill_text(out, navwise_journal_explain, world());
}
