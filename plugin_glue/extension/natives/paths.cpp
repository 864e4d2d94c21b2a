// The natives of navwise/paths.inc.
#include "native.h"

NATIVE(Navwise_PathRequestInit, Array<uint32_t> request) {
    return init_options(request, navwise_path_request_init);
}

template <class Function, class T>
static Reply find_path(Function function, Options<NavwiseBot> bot,
                       Options<NavwisePathRequest> request, NavwisePath &path, Array<T> waypoints,
                       Array<uint32_t> areas, Array<const NavwiseMultiplier> multipliers) {
    const auto find = [&](Array<T> points, Array<uint32_t> ids) {
        return function(world(), bot, request, multipliers.data, multipliers.size, &path,
                        ids.or_null(), ids.size, points.or_null(), points.size);
    };
    int32_t status = find(waypoints, areas);
    // A long path is no bug of the caller, who gets its beginning. But the library reserves a path
    // only if all that was asked for fits.
    if (status == NAVWISE_ERROR_SHORT_BUFFER) status = request->reserve ? find({}, {}) : NAVWISE_OK;
    return answer(status, path.waypoint_count < waypoints.size ? path.waypoint_count : waypoints.size);
}

NATIVE(Navwise_PathFind, Options<NavwiseBot> bot, Options<NavwisePathRequest> request,
       NavwisePath &path, Array<NavwiseWaypoint> waypoints, Array<uint32_t> areas,
       Array<const NavwiseMultiplier> multipliers) {
    return find_path(navwise_path_find, bot, request, path, waypoints, areas, multipliers);
}

NATIVE(Navwise_PathFindSegments, Options<NavwiseBot> bot, Options<NavwisePathRequest> request,
       NavwisePath &path, Array<NavwiseSegment> segments, Array<uint32_t> areas,
       Array<const NavwiseMultiplier> multipliers) {
    return find_path(navwise_path_find_segments, bot, request, path, segments, areas, multipliers);
}
