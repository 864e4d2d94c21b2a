// A file's bytes, which a plugin hands over in pieces since its own memory is too small for them.
#pragma once

#include <stdlib.h>
#include <string.h>

namespace shim {

// Has no destructor, so that a global one needs no C++ runtime.
struct File {
    // The library's limit. Bytes past it are dropped but for one, so that the library refuses them.
    static constexpr size_t MAX_BYTES = 256 << 20;

    char *data;
    size_t size;
    size_t capacity;
    bool out_of_memory;

    void append(const char *bytes, size_t count) {
        if (count > MAX_BYTES + 1 - size) count = MAX_BYTES + 1 - size;
        if (out_of_memory || count == 0) return;
        if (size + count > capacity) {
            const size_t wanted = (size + count) * 3 / 2;
            capacity = wanted > MAX_BYTES ? MAX_BYTES + 1 : wanted;
            char *grown = static_cast<char *>(realloc(data, capacity));
            if (!grown) {
                clear();
                out_of_memory = true;
                return;
            }
            data = grown;
        }
        memcpy(data + size, bytes, count);
        size += count;
    }

    File take() {
        const File taken = *this;
        *this = {};
        return taken;
    }

    void clear() { free(take().data); }
};

} // namespace shim
