// The natives of navwise/files.inc and navwise/internal/loading.inc.
#include "checksum.h"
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
    if (loaded.value) mesh_history() = {mesh_history().serial + 1, checksum(file.data, file.size)};
    file.clear();
    return loaded;
}

NATIVE(Navwise_MeshSerial) { return mesh_history().serial; }

NATIVE(Navwise_MeshMatchesFile) {
    File &file = pending_file();
    const bool matches = mesh_history().file && mesh_history().file == checksum(file.data, file.size);
    if (matches) file.clear();
    return matches;
}

NATIVE(Navwise_SettingsLoad, const char *name, Text error) {
    File file = pending_file().take();
    const Reply loaded = load_file(navwise_settings_load, name, file, error);
    if (loaded.value) keep_settings(file.take());
    file.clear();
    return loaded;
}
