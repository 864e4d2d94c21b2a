// The extension as SourceMod sees it: its one export, and the callbacks behind that.
#include "native.h"
#include "pin.h"

#include <stdio.h>

namespace shim {

static sm::Core *sourcemod;
static sm::Extension *extension_record;

// The library logs only on the thread that is calling it, which here is always the game's.
static void write_log(int32_t level, const char *message, void *) {
    if (level == NAVWISE_LOG_ERROR) {
        sourcemod->log_error(extension_record, message);
    } else {
        sourcemod->log_message(extension_record, message);
    }
}

const char *game_path(const char *path) {
#ifdef _WIN32
    if (path[0] == '\\' || (path[0] && path[1] == ':')) return path;
#endif
    if (path[0] == '/') return path;
    // Longer than the library takes, so that a path that was cut is refused and not used.
    static char full[8192];
    snprintf(full, sizeof full, "%s/%s", sourcemod->game_folder(), path);
    return full;
}

static SM_METHOD bool on_load(void *, sm::Extension *self, sm::ShareSystem *share, char *error,
                              size_t error_size, bool) {
    extension_record = self;
    sourcemod = share->request_interface<sm::Core>(self);
    if (!sourcemod || !native_table()) {
        snprintf(error, error_size, "%s",
                 sourcemod ? "too many natives for the table" : "needs SourceMod 1.11 or later");
        return false;
    }
    start(write_log);
    if (!pin_library()) {
        sourcemod->log_message(self, "\"sm exts reload\" keeps the running copy of Navwise. To load a "
                                     "new file, unload and load the extension, or restart the server.");
    }
    share->add_natives(self, native_table());
    // This comes last, because plugins are told of the library at once.
    share->register_library(self, "navwise");
    return true;
}

// Called for an unload and for `sm exts reload`. Plugins keep running through a reload and are not
// told of it, so the world must survive this call.
static SM_METHOD void on_unload(void *) { suspend(); }

// The last call of a real unload. `sm exts reload` skips it.
static SM_METHOD void on_dependencies_dropped(void *) {
    stop();
    unpin_library();
}

// SourceMod calls these before the plugins' OnMapStart and after their OnMapEnd.
static SM_METHOD void on_map_start(void *, void *, int, int) { world(); }
static SM_METHOD void on_map_end(void *) { end_world(); }

static SM_METHOD unsigned api_version(void *) { return SM_API; }
static SM_METHOD bool query_running(void *, char *, size_t) { return true; }
static SM_METHOD bool is_metamod_extension(void *) { return false; }
static SM_METHOD bool query_interface_drop(void *, void *) { return false; }
static SM_METHOD void notify_interface_drop(void *, void *) {}
static SM_METHOD void on_pause_change(void *, bool) {}
static SM_METHOD void do_nothing(void *) {}

static SM_METHOD const char *extension_name(void *) { return "Navwise"; }
static SM_METHOD const char *log_tag(void *) { return "NAVWISE"; }
static SM_METHOD const char *extension_version(void *) { return navwise_version(); }
static SM_METHOD const char *description(void *) { return "Navigation for bots"; }
static SM_METHOD const char *no_text(void *) { return ""; }

static const sm::ExtensionMethods extension_methods = {
    api_version,
    on_load,
    on_unload,
    /* on_all_loaded */ do_nothing,
    on_pause_change,
    query_interface_drop,
    notify_interface_drop,
    query_running,
    is_metamod_extension,
    extension_name,
    /* url */ no_text,
    log_tag,
    /* author */ extension_name,
    extension_version,
    description,
    /* date */ no_text,
    on_map_start,
    on_dependencies_dropped,
    on_map_end,
};

static const sm::ExtensionMethods *extension_object = &extension_methods;

} // namespace shim

// On Windows the linker is given a list of exports.
#ifndef _WIN32
#pragma GCC visibility push(default)
#endif
extern "C" void *GetSMExtAPI() { return &shim::extension_object; }
#ifndef _WIN32
#pragma GCC visibility pop
#endif
