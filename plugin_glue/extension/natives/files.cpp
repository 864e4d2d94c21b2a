// The natives of navwise/files.inc.
#include "native.h"

static Reply load_file(decltype(navwise_mesh_load) load, const char *name, const File &file,
                       Text error) {
    if (file.out_of_memory) {
        error.set("the server has too little memory left for this file");
        return false;
    }
    return done_or_explain(load(world(), name, file.data, file.size), error);
}

NATIVE(Navwise_FileBegin) {
    pending_file().clear();
    return 0;
}

NATIVE(Navwise_FileAppend, Array<const char> bytes) {
    pending_file().append(bytes.data, bytes.size);
    return 0;
}

NATIVE(Navwise_MeshLoad, const char *name, Text error) {
    File file = pending_file().take();
    const Reply loaded = load_file(navwise_mesh_load, name, file, error);
    file.clear();
    return loaded;
}

NATIVE(Navwise_SettingsLoad, const char *name, Text error) {
    File file = pending_file().take();
    const Reply loaded = load_file(navwise_settings_load, name, file, error);
    if (loaded.value) keep_settings(file.take());
    file.clear();
    return loaded;
}
