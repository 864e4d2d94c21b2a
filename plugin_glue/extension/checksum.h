// Tells one run of bytes from another. It is no defence against forgery.
#pragma once

#include <stdint.h>
#include <string.h>

namespace shim {

// FNV-1a over words of eight bytes, with the high half folded down. It is never 0.
inline uint64_t checksum(const void *data, size_t size) {
    uint64_t sum = size;
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = 0;
        memcpy(&word, static_cast<const char *>(data) + at, size - at < 8 ? size - at : 8);
        sum = (sum ^ word) * 0x100000001b3;
        sum ^= sum >> 32;
    }
    return sum | 1;
}

} // namespace shim
