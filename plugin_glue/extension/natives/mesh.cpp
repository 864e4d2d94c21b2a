// The natives of navwise/mesh.inc.
#include "native.h"

NATIVE(Navwise_HasMesh) {
    NavwiseMeshInfo info{};
    const int32_t status = navwise_mesh_info(world(), &info);
    return answer(status, info.areas > 0);
}

NATIVE(Navwise_MeshInfo, NavwiseMeshInfo &info) {
    return done(navwise_mesh_info(world(), &info));
}

NATIVE(Navwise_MeshAreas, Array<uint32_t> out, int32_t &total) {
    return fill_list(out, total, navwise_mesh_areas, world());
}

NATIVE(Navwise_MeshBegin) { return done(navwise_mesh_begin(world())); }

NATIVE(Navwise_MeshAddArea, uint32_t area, const NavwiseVec3 &nw, const NavwiseVec3 &se, float ne_z,
       float sw_z, uint32_t flags) {
    return done(navwise_mesh_add_area(world(), area, &nw, &se, ne_z, sw_z, flags));
}

NATIVE(Navwise_MeshAddLink, uint32_t from, uint32_t to, int32_t side) {
    return done(navwise_mesh_add_link(world(), from, to, side));
}

NATIVE(Navwise_MeshAddLadder, uint32_t from, uint32_t to, const NavwiseVec3 &start,
       const NavwiseVec3 &end) {
    return done(navwise_mesh_add_ladder(world(), from, to, &start, &end));
}

NATIVE(Navwise_MeshAddSight, uint32_t from, uint32_t to, int32_t sight) {
    return done(navwise_mesh_add_sight(world(), from, to, sight));
}

NATIVE(Navwise_MeshCommit, Text error) {
    const Reply built = done_or_explain(navwise_mesh_commit(world()), error);
    if (built.value) mesh_history() = {mesh_history().serial + 1, 0};
    return built;
}
