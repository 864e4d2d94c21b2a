// Turns the fuzzer's bytes into calls on one world, with arguments made to fit each call's parameter types.
#include <bit>
#include <cmath>
#include <tuple>
#include <type_traits>
#include <vector>

#include "check.h"

namespace {

// Every buffer holds this many items, and no count is larger.
constexpr size_t ITEMS = 24;
constexpr uint32_t SIDE = 5;

const char *const WORDS[] = {
    "", "a", "A", "\xFF\n%s", "0", "1", "-1", "3", "0.001", "1e6", "nan", "on", "off", "stock", "lists", "observe",
    "policy", "metric", "mode", "forward_range", "backward_range", "min_distance", "teleport_ahead", "jump_height",
    "step_height", "max_drop", "area_search_radius", "stuck_cost", "death_cost", "stuck_prone_count",
    "teammate_slots", "opponent_slots", "offer_timeout", "move_up_delay", "reservation_cost", "rescue",
    "avoid", "patience", "min_patience", "search_budget", "scale_observations", "nearest_first",
    "hull_width", "hull_height", "48",
};

struct Source {
    const uint8_t *next, *end;
    std::vector<std::vector<uint64_t>> buffers;
    double time = 0;

    uint8_t byte() { return next < end ? *next++ : 0; }

    uint32_t integer() {
        const uint32_t odd[] = {255, 256, 4096, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFF};
        uint8_t pick = byte();
        return pick < 128 ? pick % 4 : pick < 248 ? pick % 30 : odd[pick % 8];
    }

    float number() {
        const float odd[] = {NAN, INFINITY, -INFINITY, 3e38f, -3e38f, 1e6f, 1e-30f, -1.0f};
        uint8_t pick = byte();
        return pick < 16 ? pick : pick < 248 ? (pick - 48) * 12.5f : odd[pick % 8];
    }

    template <typename T> T make() {
        if constexpr (std::is_same_v<T, const char *>) {
            return WORDS[byte() % std::size(WORDS)];
        } else if constexpr (std::is_pointer_v<T>) {
            using Item = std::remove_cv_t<std::remove_pointer_t<T>>;
            return byte() == 255 ? nullptr : buffer<std::conditional_t<std::is_void_v<Item>, char, Item>>(
                                                 std::is_const_v<std::remove_pointer_t<T>>);
        } else if constexpr (std::is_same_v<T, size_t>) {
            return byte() % (ITEMS + 1);
        } else if constexpr (std::is_same_v<T, double>) {
            float step = number();
            return std::isfinite(step) && step >= 0 ? time += step / 4 : step;
        } else if constexpr (std::is_same_v<T, float>) {
            return number();
        } else {
            return static_cast<T>(integer());
        }
    }

    // Structs are made of 4-byte fields, and a small integer is a harmless float too.
    template <typename Item> Item *buffer(bool filled) {
        auto *items = reinterpret_cast<Item *>(buffers.emplace_back(ITEMS * sizeof(Item) / 8 + 1).data());
        size_t words = filled ? (1 + byte() % 3) * sizeof(Item) / 4 : 0;
        for (size_t word = 0; word < words; word++) {
            bool real = std::is_same_v<Item, NavwiseVec3> || byte() % 2;
            uint32_t bits = real ? std::bit_cast<uint32_t>(number()) : integer();
            memcpy(reinterpret_cast<char *>(items) + 4 * word, &bits, 4);
        }
        if constexpr (requires { items->struct_size; }) {
            if (byte() < 240) items->struct_size = sizeof(Item);
        }
        return items;
    }
};

template <typename... Parameters>
NavwiseStatus call(NavwiseStatus (*function)(NavwiseWorld, Parameters...), NavwiseWorld world,
                   [[maybe_unused]] Source &source) {
    // Braces fix the order in which the bytes are used.
    return std::apply(function, std::tuple<NavwiseWorld, Parameters...>{world, source.make<Parameters>()...});
}

#define CALL(name) [](NavwiseWorld world, Source &source) { return call(name, world, source); },
NavwiseStatus (*const CALLS[])(NavwiseWorld, Source &) = {
#include "calls.inc"
};

// A grid of 500-unit areas with steps, jumps and drops, a ladder, sight lines, a hatch, nests and followers.
void furnish(NavwiseWorld world) {
    OK(navwise_mesh_begin(world));
    for (uint32_t at = 0; at < SIDE * SIDE; at++) {
        float x = 500.0f * (at % SIDE), y = 500.0f * (at / SIDE), z = at % 7 == 3 ? 100 : at % 5 == 2 ? 30 : 0;
        NavwiseVec3 nw = {x, y, z}, se = {x + 500, y + 500, z};
        OK(navwise_mesh_add_area(world, at + 1, &nw, &se, z, z, at % 6 == 0 ? 0x81 : 0));
        if (at % SIDE) OK(navwise_mesh_add_link(world, at + 1, at, NAVWISE_SIDE_WEST));
        if (at % SIDE) OK(navwise_mesh_add_link(world, at, at + 1, NAVWISE_SIDE_EAST));
        if (at >= SIDE) OK(navwise_mesh_add_link(world, at + 1, at + 1 - SIDE, NAVWISE_SIDE_NORTH));
        if (at >= SIDE) OK(navwise_mesh_add_link(world, at + 1 - SIDE, at + 1, NAVWISE_SIDE_SOUTH));
        if (at == 3) OK(navwise_mesh_add_ladder(world, 3, 4, &nw, &se));
        OK(navwise_mesh_add_sight(world, at + 1, at * 3 % (SIDE * SIDE) + 1, 1 + at % 2));
    }
    OK(navwise_mesh_commit(world));
    NavwiseVec3 hatch = middle(1);
    OK(navwise_hatch_set(world, &hatch));
    for (uint32_t place : {3, 12, 24}) add_nest(world, "a", place);
    for (int32_t number = 0; number < 2; number++) {
        NavwiseBot bot;
        NavwiseFollow follow;
        OK(navwise_bot_init(&bot, sizeof bot));
        OK(navwise_follow_init(&follow, sizeof follow));
        bot.number = number, bot.team = 2, bot.position = hatch;
        follow.goal = {1750, 250 + 1500.0f * number, 100}, follow.reserve = number, follow.avoid_hazards = number;
        CHECK(navwise_follower_start(world, &bot, &follow) >= 0);
    }
}

}  // namespace

extern "C" void run_calls(const uint8_t *data, size_t length) {
    Source source{data, data + length, {}};
    NavwiseWorld world;
    OK(navwise_world_create(&world));
    if (source.byte() % 8) furnish(world);
    while (source.next < source.end) {
        NavwiseStatus status = CALLS[source.byte() % std::size(CALLS)](world, source);
        CHECK(status != NAVWISE_ERROR_PANIC && (status >= 0 || *navwise_last_error()));
        source.buffers.clear();
    }
    OK(navwise_world_destroy(world));
}
