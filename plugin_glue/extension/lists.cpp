#include "lists.h"

#include "checksum.h"

namespace shim {

struct KnownList {
    List list;
    // Of its first item. A list is usually on the plugin's stack, where another soon takes its place.
    uint64_t checksum;
};

static constexpr size_t KNOWN_LISTS = 16;
static KnownList known_lists[KNOWN_LISTS];
static size_t oldest_list;

static KnownList *known_at(const void *data) {
    for (KnownList &known : known_lists) {
        if (known.list.data == data) return &known;
    }
    return nullptr;
}

void remember_list(const List &list) {
    KnownList *known = known_at(list.data);
    if (!known) known = &known_lists[oldest_list++ % KNOWN_LISTS];
    *known = {list, checksum(list.data, list.item_size)};
}

const List *find_list(const void *data) {
    const KnownList *known = known_at(data);
    return known ? &known->list : nullptr;
}

bool is_untouched(const List &list) {
    return known_at(list.data)->checksum == checksum(list.data, list.item_size);
}

} // namespace shim
