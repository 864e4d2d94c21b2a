// Detour's crowd, steering our bodies. The benchmark compiles and loads this when it runs.
//
// Recast builds the peer a mesh of its own kind from the floors, shrunk by the agents' radius, as its crowd expects.
#include <DetourCrowd.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

static const float CELL = 6, CELL_HEIGHT = 4, STEP = 20, HEIGHT = 72, SPEED = 300;
// Of nine settings that were tried, these got the crowds through soonest.
static const float RADIUS = 33, WALL_CLEARANCE = 18, SEPARATION = 2, QUERY_RANGE = 200, HORIZON = 2;
static const int MOST_AGENTS = 64;

struct Peer {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtCrowd crowd;
    // Per agent: where it was before the last update, and the velocity that takes its body to where it is now.
    float before[MOST_AGENTS][3], wishes[MOST_AGENTS][3];
    float seconds;
};

// `corners` has three points a triangle, with y up. Only what lies within `bounds` is built.
static bool build(dtNavMesh &mesh, const float *corners, int triangles, const float *bounds) {
    rcContext context(false);
    std::vector<unsigned char> areas(triangles, RC_WALKABLE_AREA);
    const int climb = STEP / CELL_HEIGHT, height = HEIGHT / CELL_HEIGHT / 2;
    int width, depth;
    rcCalcGridSize(bounds, bounds + 3, CELL, &width, &depth);
    rcHeightfield *solid = rcAllocHeightfield();
    rcCompactHeightfield *open = rcAllocCompactHeightfield();
    rcContourSet *contours = rcAllocContourSet();
    rcPolyMesh *polygons = rcAllocPolyMesh();
    bool ok = rcCreateHeightfield(&context, *solid, width, depth, bounds, bounds + 3, CELL, CELL_HEIGHT) &&
              rcRasterizeTriangles(&context, corners, areas.data(), triangles, *solid, climb) &&
              rcBuildCompactHeightfield(&context, height, climb, *solid, *open) &&
              rcErodeWalkableArea(&context, WALL_CLEARANCE / CELL, *open) &&
              rcBuildDistanceField(&context, *open) && rcBuildRegions(&context, *open, 0, 8, 400) &&
              rcBuildContours(&context, *open, 1.3f, 400 / CELL, *contours) &&
              rcBuildPolyMesh(&context, *contours, 6, *polygons);
    if (ok) {
        std::fill_n(polygons->flags, polygons->npolys, 1);
        dtNavMeshCreateParams params = {};
        params.verts = polygons->verts, params.vertCount = polygons->nverts;
        params.polys = polygons->polys, params.polyCount = polygons->npolys, params.nvp = polygons->nvp;
        params.polyAreas = polygons->areas, params.polyFlags = polygons->flags;
        params.walkableHeight = HEIGHT, params.walkableRadius = RADIUS, params.walkableClimb = STEP;
        memcpy(params.bmin, polygons->bmin, sizeof params.bmin);
        memcpy(params.bmax, polygons->bmax, sizeof params.bmax);
        params.cs = CELL, params.ch = CELL_HEIGHT, params.buildBvTree = true;
        unsigned char *data = nullptr;
        int size = 0;
        ok = dtCreateNavMeshData(&params, &data, &size) && dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
    }
    rcFreeHeightField(solid), rcFreeCompactHeightfield(open), rcFreeContourSet(contours), rcFreePolyMesh(polygons);
    return ok;
}

// Returns null if Recast or Detour refuses the floors.
extern "C" Peer *crowd_create(const float *corners, uint32_t triangles, const float *bounds) {
    auto *peer = new Peer;
    if (!build(peer->mesh, corners, triangles, bounds) || dtStatusFailed(peer->query.init(&peer->mesh, 2048)) ||
        !peer->crowd.init(MOST_AGENTS, RADIUS, &peer->mesh)) {
        delete peer;
        return nullptr;
    }
    dtObstacleAvoidanceParams avoidance = *peer->crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f, avoidance.horizTime = HORIZON;
    avoidance.adaptiveDivs = 5, avoidance.adaptiveRings = 2, avoidance.adaptiveDepth = 2;
    peer->crowd.setObstacleAvoidanceParams(0, &avoidance);
    return peer;
}

extern "C" void crowd_destroy(Peer *peer) { delete peer; }

extern "C" void crowd_remove(Peer *peer, int agent) { peer->crowd.removeAgent(agent); }

// Agents are numbered in the order in which they are added to an empty crowd.
extern "C" void crowd_add(Peer *peer, const float *position, const float *goal) {
    dtCrowdAgentParams params = {};
    params.radius = RADIUS, params.height = HEIGHT, params.maxSpeed = SPEED, params.maxAcceleration = 10 * SPEED;
    params.collisionQueryRange = QUERY_RANGE, params.pathOptimizationRange = 30 * RADIUS;
    params.separationWeight = SEPARATION;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO |
                         DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_SEPARATION;
    const int agent = peer->crowd.addAgent(position, &params);
    const float extents[3] = {64, 64, 64};
    float nearest[3] = {};
    dtPolyRef polygon = 0;
    peer->query.findNearestPoly(goal, extents, peer->crowd.getFilter(0), &polygon, nearest);
    peer->crowd.requestMoveTarget(agent, polygon, nearest);
}

// Puts an agent where its body really is. It keeps its own velocity, with which it does better than with the body's.
extern "C" void crowd_sync(Peer *peer, int index, const float *position) {
    dtCrowdAgent *agent = peer->crowd.getEditableAgent(index);
    if (agent->state != DT_CROWDAGENT_STATE_WALKING) return;
    agent->corridor.movePosition(position, &peer->query, peer->crowd.getFilter(0));
    memcpy(agent->npos, agent->corridor.getPos(), sizeof agent->npos);
    memcpy(peer->before[index], agent->npos, sizeof agent->npos);
}

extern "C" void crowd_update(Peer *peer, float seconds) { peer->crowd.update(peer->seconds = seconds, nullptr); }

extern "C" const float *crowd_wish(Peer *peer, int agent) {
    for (int axis = 0; axis < 3; axis++)
        peer->wishes[agent][axis] = (peer->crowd.getAgent(agent)->npos[axis] - peer->before[agent][axis]) / peer->seconds;
    return peer->wishes[agent];
}
