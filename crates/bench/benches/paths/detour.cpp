// Detour's findPath on a Source mesh's own polygons. The benchmark compiles and loads this when it runs.
//
// Detour's builder gives an edge one neighbour, and a Source area has any number. Its links have no such limit, so
// the tiles are laid out here and linked afterwards, each link with its own stretch of the edge.
#include <DetourAlloc.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

struct Link {
    uint32_t from, to, edge;
    // The shared stretch of the edge, in 255ths.
    uint32_t low, high;
};

struct Peer {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> refs, path;
};

// Vertices are numbered in 16 bits.
static const uint32_t TILE_AREAS = 16000;

static bool add_tile(Peer &peer, const float *corners, uint32_t areas, uint32_t links) {
    dtMeshHeader header = {};
    header.magic = DT_NAVMESH_MAGIC;
    header.version = DT_NAVMESH_VERSION;
    header.x = 2 * static_cast<int>(peer.refs.size() / TILE_AREAS);
    header.polyCount = header.offMeshBase = areas;
    header.vertCount = 4 * areas;
    header.maxLinkCount = links + 1;
    size_t corner_bytes = 12 * sizeof(float) * areas;
    size_t size = sizeof header + corner_bytes + sizeof(dtPoly) * areas + sizeof(dtLink) * (links + 1);
    auto *data = static_cast<unsigned char *>(dtAlloc(size, DT_ALLOC_PERM));
    memset(data, 0, size);
    memcpy(data, &header, sizeof header);
    memcpy(data + sizeof header, corners, corner_bytes);
    auto *polys = reinterpret_cast<dtPoly *>(data + sizeof header + corner_bytes);
    for (uint32_t area = 0; area < areas; area++) {
        polys[area].flags = 1;
        polys[area].vertCount = 4;
        for (uint32_t corner = 0; corner < 4; corner++)
            polys[area].verts[corner] = 4 * area + corner;
    }
    dtTileRef tile = 0;
    if (dtStatusFailed(peer.mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, &tile)))
        return false;
    for (uint32_t area = 0; area < areas; area++)
        peer.refs.push_back(tile | area);
    return true;
}

static void add_link(Peer &peer, const Link &given) {
    const dtMeshTile *found_tile;
    const dtPoly *found_poly;
    peer.mesh.getTileAndPolyByRefUnsafe(peer.refs[given.from], &found_tile, &found_poly);
    auto *tile = const_cast<dtMeshTile *>(found_tile);
    auto *poly = const_cast<dtPoly *>(found_poly);
    unsigned slot = tile->linksFreeList;
    dtLink &link = tile->links[slot];
    tile->linksFreeList = link.next;
    link.ref = peer.refs[given.to];
    link.next = poly->firstLink;
    link.edge = given.edge;
    link.side = 0;
    link.bmin = given.low;
    link.bmax = given.high;
    poly->firstLink = slot;
}

// `corners` has four points an area, with y up. Returns null if Detour refuses the mesh.
extern "C" Peer *peer_create(const float *corners, uint32_t areas, const Link *links, uint32_t link_count) {
    auto *peer = new Peer;
    dtNavMeshParams params = {{0, 0, 0}, 1e6f, 1e6f, 16, TILE_AREAS};
    bool ok = dtStatusSucceed(peer->mesh.init(&params));
    for (uint32_t first = 0; ok && first < areas; first += TILE_AREAS)
        ok = add_tile(*peer, corners + 12 * first, std::min(TILE_AREAS, areas - first), link_count);
    // The smallest pool that never runs out, since every search clears it.
    if (!ok || dtStatusFailed(peer->query.init(&peer->mesh, std::min(areas, 65535u)))) {
        delete peer;
        return nullptr;
    }
    for (uint32_t link = 0; link < link_count; link++)
        add_link(*peer, links[link]);
    peer->path.resize(areas);
    return peer;
}

extern "C" void peer_destroy(Peer *peer) { delete peer; }

// Whether the path found is complete.
extern "C" bool peer_find_path(Peer *peer, uint32_t from, uint32_t to, const float *start, const float *end) {
    int count = 0;
    peer->query.findPath(peer->refs[from], peer->refs[to], start, end, &peer->filter, peer->path.data(),
                         &count, peer->path.size());
    return count > 0 && peer->path[count - 1] == peer->refs[to];
}
