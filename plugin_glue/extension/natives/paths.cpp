// The natives of navwise/paths.inc.
#include "native.h"

NATIVE(Navwise_PathRequestInit, Array<uint32_t> request) {
    return init_options(request, navwise_path_request_init);
}

NATIVE(Navwise_PathFindSegments, Options<NavwiseBot> bot, Options<NavwisePathRequest> request,
       NavwisePath &path, Array<NavwiseSegment> segments, Array<uint32_t> areas,
       Array<const NavwiseMultiplier> multipliers) {
    const auto find = [&](Array<NavwiseSegment> points, Array<uint32_t> ids) {
        return navwise_path_find_segments(world(), bot, request, multipliers.data, multipliers.size,
                                          &path, ids.or_null(), ids.size, points.or_null(), points.size);
    };
    int32_t status = find(segments, areas);
    // A long path is no bug of the caller, who gets its beginning. But the library reserves a path
    // only if all that was asked for fits.
    if (status == NAVWISE_ERROR_SHORT_BUFFER) status = request->reserve ? find({}, {}) : NAVWISE_OK;
    return answer(status, path.waypoint_count < segments.size ? path.waypoint_count : segments.size);
}
