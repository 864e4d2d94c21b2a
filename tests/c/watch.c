// The watch and the journal through the C ABI, with what a caller can get wrong.
#include <math.h>

#include "check.h"

static NavwiseWatchedBot carrier(uint32_t area) {
    NavwiseWatchedBot bot = {7, 3, middle(area), -1, NAVWISE_WATCH_CARRIER | NAVWISE_WATCH_MOVING};
    return bot;
}

static void bad_reports_are_refused(NavwiseWorld world) {
    NavwiseWatchedBot bots[] = {carrier(20), carrier(20), carrier(20), carrier(20)};
    bots[0].number = 256;
    bots[1].team = 1;
    bots[2].position.y = NAN;
    bots[3].bits = 32;
    int32_t advice;
    for (size_t i = 0; i < sizeof bots / sizeof *bots; i++) {
        CHECK(navwise_watch_died(world, &bots[i]) == NAVWISE_ERROR_BAD_ARGUMENT);
        CHECK(navwise_watch_stuck(world, &bots[i]) == NAVWISE_ERROR_BAD_ARGUMENT);
        CHECK(navwise_watch_turn(world, &bots[i], &advice) == NAVWISE_ERROR_BAD_ARGUMENT);
    }
    NavwiseWatchedBot engineer = {7, 3, middle(20), 5, 0};
    REFUSED(navwise_watch_turn(world, &engineer, &advice), NAVWISE_ERROR_UNKNOWN_NEST, "nest 5");
    REFUSED(navwise_watch_died(world, NULL), NAVWISE_ERROR_BAD_POINTER, "bot");

    char text[256];
    NavwiseSearchView view = {4, 3, middle(20), middle(25)};
    REFUSED(navwise_view_search_text(world, &view, text, sizeof text, NULL), NAVWISE_ERROR_BAD_ARGUMENT, "search");
    OK(navwise_view_penalty_text(world, text, sizeof text, NULL));
    CHECK(strstr(text, "Stucks this round: 0. Deaths on this map: 0."));
}

static void a_pinned_carrier_gives_up_and_has_somewhere_to_go(NavwiseWorld world) {
    NavwiseWatchedBot bot = carrier(20);
    int32_t advice;
    for (int turn = 0; turn <= 40; turn++) CHECK(navwise_watch_turn(world, &bot, &advice) == NAVWISE_NOTHING);
    OK(navwise_watch_turn(world, &bot, &advice));
    CHECK(advice == NAVWISE_ADVICE_HOLD);

    NavwiseVec3 spot;
    size_t needed;
    OK(navwise_settings_set(world, "rescue", "on"));
    CHECK(navwise_watch_rescue_spots(world, &bot, &spot, 1, &needed) == NAVWISE_ERROR_SHORT_BUFFER);
    CHECK(needed == 10 && spot.x == middle(19).x);
}

static void a_bot_stays_ignored_on_another_mesh(NavwiseWorld world) {
    NavwiseWatchedBot bot = carrier(20);
    OK(navwise_watch_set_ignored(world, bot.number, 1));
    build_corridor(world, 50);
    CHECK(navwise_watch_died(world, &bot) == NAVWISE_NOTHING);
    OK(navwise_watch_set_ignored(world, bot.number, 0));
    OK(navwise_watch_died(world, &bot));
}

int main(void) {
    NavwiseWorld world = corridor();
    OK(navwise_settings_select(world, "../map.bsp", "scripts/mission.pop"));
    OK(navwise_journal_set_folder(world, "journals"));
    bad_reports_are_refused(world);
    a_pinned_carrier_gives_up_and_has_somewhere_to_go(world);
    a_bot_stays_ignored_on_another_mesh(world);
    OK(navwise_shutdown());

    const char *starts[] = {"# navwise journal 1", "kind,", "stuck,setpos 1950 50 0,20,3,mission,", "give_up,", "death,"};
    char line[256];
    FILE *journal = fopen("journals/journal-map.csv", "r");
    CHECK(journal);
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        CHECK(fgets(line, sizeof line, journal) && strstr(line, starts[i]) == line);
    CHECK(!fgets(line, sizeof line, journal));
    return fclose(journal);
}
