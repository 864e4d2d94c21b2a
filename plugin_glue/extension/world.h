// The one world that all plugins share, and what the extension keeps beside it.
#pragma once

#include "file.h"

#include <navwise.h>

namespace shim {

// Whether natives do their work: true from start() until suspend().
bool is_running();
void start(NavwiseLogCallback log);
// Makes natives do nothing, but keeps the world for a start() that may follow.
void suspend();
// Frees everything and ends the library's threads.
void stop();

// The current map's world, made at its first use. That may be before the map has started: plugins
// load, and get OnMapInit, earlier.
NavwiseWorld world();
void end_world();

// Counts the times that the world has started afresh, and remembers from which file.
struct MeshHistory {
    uint32_t serial;
    // A checksum; 0 with no mesh, and for one that was built area by area.
    uint64_t file;
};
MeshHistory &mesh_history();

// The file that a plugin is handing over.
File &pending_file();

// Keeps a good settings file for later worlds, so that an edit with a typo in it leaves the
// previous settings in force on the next map too.
void keep_settings(File file);

} // namespace shim
