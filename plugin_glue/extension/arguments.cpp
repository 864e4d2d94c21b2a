#include "arguments.h"

#include <stdio.h>

namespace shim {

void Arguments::refuse(const char *cause) {
    if (!fault()) snprintf(message, sizeof message, "argument %d %s", taken, cause);
}

sm::Cell Arguments::cell() {
    if (++taken > params[0]) refuse("is missing");
    return fault() ? 0 : params[taken];
}

// The VM checks only the one address that it is asked about. A plugin's memory is one allocation,
// so a block is valid if both of its ends are.
void *Arguments::resolve(sm::Cell address, int64_t size, size_t alignment) {
    if (fault()) return nullptr;
    char *first = context->resolve(address);
    if (!first || address % static_cast<sm::Cell>(alignment) != 0) {
        refuse("refers to an invalid address");
        return nullptr;
    }
    const int64_t last = address + size - 1;
    if (size > 0 && (last > INT32_MAX || !context->resolve(static_cast<sm::Cell>(last)))) {
        refuse("reaches past the end of the plugin's memory");
        return nullptr;
    }
    if (!first_block) {
        first_address = address;
        first_block = first;
    }
    return first;
}

bool Arguments::spans(const void *start, uint64_t size) {
    if (size > INT32_MAX) return false;
    const int64_t address = first_address + (static_cast<const char *>(start) - first_block);
    const int64_t last = address + static_cast<int64_t>(size) - 1;
    return size == 0 || (last <= INT32_MAX && context->resolve(static_cast<sm::Cell>(last)));
}

void *Arguments::block(size_t size) {
    return resolve(cell(), static_cast<int64_t>(size), sizeof(sm::Cell));
}

void Arguments::refuse_null_vector(const void *output) {
    if (output && is_null_vector(output)) refuse("is NULL_VECTOR, which cannot be an output");
}

void *Arguments::counted_block(size_t unit, bool is_output, size_t &size) {
    const sm::Cell address = cell();
    // Checked before the length is taken, so that a bad address is not blamed on the length.
    const void *start = resolve(address, 0, unit);
    const bool has_room = taken < params[0] && params[taken + 1] > 0;
    if (is_output && has_room) refuse_null_vector(start);
    const sm::Cell count = cell();
    if (count < 0) refuse("is a negative length");
    void *data = resolve(address, count * static_cast<int64_t>(unit), unit);
    size = data ? static_cast<size_t>(count) * unit : 0;
    return data;
}

void Arguments::copy_options(void *copy, size_t capacity) {
    const sm::Cell address = cell();
    const void *start = resolve(address, sizeof(uint32_t), sizeof(sm::Cell));
    if (!start) return;
    const uint32_t size = *static_cast<const uint32_t *>(start);
    // An Init native never sets more than the library knows, even in a newer plugin's struct.
    if (size == 0 || size > capacity) {
        refuse("was not filled by its Init native");
    } else if (resolve(address, size, sizeof(sm::Cell))) {
        memcpy(copy, start, size);
    }
}

const char *Arguments::text() {
    const sm::Cell address = cell();
    const char *start = static_cast<const char *>(resolve(address, 0, 1));
    if (!start) return nullptr;
    // Looks for the NUL a stretch at a time, and halves a stretch that would pass the memory's end.
    int64_t seen = 0;
    for (int64_t stretch = 256; stretch > 0;) {
        const int64_t last = address + seen + stretch - 1;
        if (last > INT32_MAX || !context->resolve(static_cast<sm::Cell>(last))) {
            stretch /= 2;
        } else if (memchr(start + seen, 0, static_cast<size_t>(stretch))) {
            return start;
        } else {
            seen += stretch;
        }
    }
    refuse("is a string with no end");
    return nullptr;
}

int32_t Text::set(const char *text) const {
    if (size == 0) return 0;
    size_t length = strlen(text);
    if (length >= size) {
        length = size - 1;
        while (length > 0 && (text[length] & 0xC0) == 0x80) --length;
    }
    memmove(data, text, length);
    data[length] = '\0';
    return static_cast<int32_t>(length);
}

} // namespace shim
