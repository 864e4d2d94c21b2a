// The natives of navwise/picks.inc.
#include "native.h"

NATIVE(Navwise_NestPick, int32_t engineer, int32_t &reason) {
    uint32_t nest = 0;
    return answer(navwise_nest_pick(world(), engineer, &nest, &reason), nest, -1);
}

NATIVE(Navwise_NestProbe, int32_t engineer, int32_t &reason) {
    return done(navwise_nest_probe(world(), engineer, &reason));
}

NATIVE(Navwise_NestReports, int32_t engineer, Array<NavwiseNestReport> out, int32_t &total) {
    return fill_list(out, total, navwise_nest_reports, world(), engineer);
}

NATIVE(Navwise_NestExplain, uint32_t nest, int32_t engineer, Text out) {
    return fill_text(out, navwise_nest_explain, world(), nest, engineer);
}

NATIVE(Navwise_VerdictName, int32_t verdict, Text out) {
    return fill_text(out, navwise_verdict_name, verdict);
}

NATIVE(Navwise_ReasonExplain, int32_t reason, Text out) {
    return fill_text(out, navwise_reason_explain, reason);
}

NATIVE(Navwise_NestMoveUp, uint32_t nest, int32_t engineer, float whole_for) {
    uint32_t next = 0;
    return answer(navwise_nest_move_up(world(), nest, engineer, whole_for, &next), next, -1);
}

NATIVE(Navwise_NestStale, Array<uint32_t> out, int32_t &total) {
    return fill_list(out, total, navwise_nest_stale, world());
}

NATIVE(Navwise_NestCool, uint32_t nest) { return done(navwise_nest_cool(world(), nest)); }
