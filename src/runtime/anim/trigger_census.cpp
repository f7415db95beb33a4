#include "runtime/anim/trigger_census.hpp"

#include <array>
#include <atomic>
#include <functional>

#include "runtime/model/arithmetic.hpp"

namespace tilereel::trigger_census {
namespace {

struct Census {
    std::atomic<std::uint64_t> serial = 0;
    // Hash tables that ignore collisions. Small triggers count on each of their cells.
    std::array<std::atomic<std::int32_t>, 1U << 16U> by_cell{};
    std::array<std::atomic<std::int32_t>, 256> large_by_layer{};

    std::atomic<std::int32_t>& of_cell(std::size_t layer_hash, Point cell) noexcept {
        return by_cell[mix(layer_hash, PointHash{}(cell)) % by_cell.size()];
    }
    std::atomic<std::int32_t>& of_layer(std::size_t layer_hash) noexcept {
        return large_by_layer[layer_hash % large_by_layer.size()];
    }
};

Census& census() noexcept {
    static constinit Census only;
    return only;
}

}  // namespace

std::uint64_t next_serial() noexcept { return ++census().serial; }

void pass_serial(std::uint64_t serial) noexcept {
    for (std::uint64_t seen = census().serial;
         seen < serial && !census().serial.compare_exchange_weak(seen, serial);) {
    }
}

std::size_t hash_of(std::string_view layer) noexcept {
    return std::hash<std::string_view>{}(layer);
}

void count(std::string_view layer, const Rect& cells, int step) noexcept {
    constexpr Coord longest_small_side = 8;
    const std::size_t hash = hash_of(layer);
    if (std::max(cells.width, cells.height) > longest_small_side) {
        census().of_layer(hash) += step;
    } else {
        for_each_point(cells, [&](Point cell) { census().of_cell(hash, cell) += step; });
    }
}

bool may_cover(std::size_t layer_hash, Point cell) noexcept {
    return census().serial > 0 &&
           (census().of_layer(layer_hash) > 0 || census().of_cell(layer_hash, cell) > 0);
}

}  // namespace tilereel::trigger_census
