// The natives of navwise/lists.inc.
#include "native.h"

#include <stdio.h>

// The list's length in cells is not given, so its place holds the index.
NATIVE(Navwise_ListGet, Array<const uint32_t> list, Array<uint32_t> item, Arguments &arguments) {
    const uint64_t item_size = uint64_t{item.size} * sizeof(sm::Cell);
    const uint64_t end = (uint64_t{list.size} + 1) * item_size;
    const List *filled = find_list(list.data);
    if (filled && arguments.spans(list.data, filled->item_size) && is_untouched(*filled)) {
        if (filled->item_size != item_size) {
            static char cause[96];
            snprintf(cause, sizeof cause, "the list's items have %u cells, but this item has %u",
                     static_cast<unsigned>(filled->item_size / sizeof(sm::Cell)), item.size);
            return fail(cause);
        }
        if (end > filled->size) return fail("the index lies outside the list");
    }
    if (!arguments.spans(list.data, end)) return fail("the index lies outside the plugin's memory");
    memmove(item.data, list.data + list.size * item.size, static_cast<size_t>(item_size));
    return 0;
}
