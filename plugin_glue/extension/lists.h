// The lists of structs that natives have lately filled, so that Navwise_ListGet can refuse a wrong item.
#pragma once

#include <stddef.h>

namespace shim {

// An array in a plugin's memory. The sizes are in bytes.
struct List {
    const void *data;
    size_t size;
    size_t item_size;
};

// Takes note of a list that holds at least one item.
void remember_list(const List &list);

// The list that was last filled at this address, or null.
const List *find_list(const void *data);

// Whether the plugin has put nothing else there since. The list's first item must be readable.
bool is_untouched(const List &list);

} // namespace shim
