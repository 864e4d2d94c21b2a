#include "world.h"

namespace shim {

static bool running;
static NavwiseWorld current_world;
static File handed_over;
static File kept_settings;
static MeshHistory history;

bool is_running() { return running; }

void start(NavwiseLogCallback log) {
    navwise_log_set_callback(log, nullptr);
    running = true;
}

void suspend() { running = false; }

void stop() {
    end_world();
    kept_settings.clear();
    navwise_shutdown();
}

NavwiseWorld world() {
    if (!current_world && navwise_world_create(&current_world) == NAVWISE_OK && kept_settings.size)
        navwise_settings_load(current_world, "settings", kept_settings.data, kept_settings.size);
    return current_world;
}

void end_world() {
    handed_over.clear();
    history.file = 0;
    // Forgotten first: a line logged on the way out can reach a plugin's hook, which may call back.
    const NavwiseWorld ended = current_world;
    current_world = 0;
    if (ended) navwise_world_destroy(ended);
}

MeshHistory &mesh_history() { return history; }

File &pending_file() { return handed_over; }

void keep_settings(File file) {
    kept_settings.clear();
    kept_settings = file;
}

} // namespace shim
