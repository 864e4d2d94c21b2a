// The natives of navwise/views.inc.
#include "native.h"

NATIVE(Navwise_ViewWhatIf, const NavwiseVec3 &bomb, Array<NavwiseMark> out, int32_t &total) {
    return fill_list(out, total, navwise_view_what_if, world(), &bomb);
}

NATIVE(Navwise_ViewBeams, int32_t view, const NavwiseVec3 &position, Array<NavwiseBeam> out) {
    int32_t total = 0;
    return fill_list(out, total, navwise_view_beams, world(), view, &position);
}
