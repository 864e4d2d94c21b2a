// What the process holds, on Linux with glibc.
#ifndef PROCESS_H
#define PROCESS_H

#include <dirent.h>
#include <malloc.h>

#include "check.h"

static inline size_t heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static inline int entries_in(const char *folder) {
    DIR *listing = opendir(folder);
    CHECK(listing);
    int count = -2;
    while (readdir(listing)) count++;
    closedir(listing);
    return count;
}

#endif
