// The natives of navwise/watch.inc, and of robots.inc and overlays.inc in navwise/internal.
#include "native.h"

NATIVE(Navwise_WatchSetIgnored, int32_t bot, bool ignored) {
    return done(navwise_watch_set_ignored(world(), bot, ignored));
}

NATIVE(Navwise_WatchParseLine, const char *line, int32_t &event) {
    uint32_t userid = 0;
    return answer(navwise_watch_parse_line(line, &event, &userid), userid);
}

NATIVE(Navwise_WatchSpawned, int32_t bot) { return done(navwise_watch_spawned(world(), bot)); }

NATIVE(Navwise_RobotSetIcon, int32_t bot, const char *icon) {
    return done(navwise_robot_set_icon(world(), bot, icon));
}

NATIVE(Navwise_RobotReport, int32_t event, const NavwiseRobot &robot, NavwiseRobotAction &action) {
    return done(navwise_robot_report(world(), event, &robot, &action));
}

NATIVE(Navwise_RobotSetLook, int32_t bot, const NavwiseRobotLook &look) {
    return done(navwise_robot_set_look(world(), bot, &look));
}

NATIVE(Navwise_WatchIsGate, const NavwiseObstacle &obstacle, const char *classname, int32_t team) {
    return done(navwise_watch_is_gate(&obstacle, classname, team));
}

NATIVE(Navwise_RobotIsSent, const NavwisePrerequisite &prerequisite, const char *tags,
       const char *own_tags, const NavwiseVec3 &position, const NavwiseVec3 &spawn) {
    return done(navwise_robot_is_sent(&prerequisite, tags, own_tags, &position, &spawn));
}

NATIVE(Navwise_RobotPasses, int32_t bot, const char *own_tags, const char *tags) {
    return done(navwise_robot_passes(world(), bot, own_tags, tags));
}

NATIVE(Navwise_RobotSpots, int32_t bot, const NavwiseVec3 *goal, Array<const uint32_t> avoided,
       Array<const uint32_t> preferred, Array<NavwiseRobotSpot> out) {
    int32_t total = 0;
    return fill_list(out, total, navwise_robot_spots, world(), bot, goal, avoided.data, avoided.size,
                     preferred.data, preferred.size);
}

NATIVE(Navwise_WatchAvoidedSizes, uint32_t area, int32_t &for_small, int32_t &for_giants) {
    return done(navwise_watch_avoided_sizes(world(), area, &for_small, &for_giants));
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
