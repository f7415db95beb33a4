#include "runtime/scene/cell_bindings.hpp"

#include <algorithm>
#include <utility>

#include "runtime/model/cell_hash.hpp"

namespace tilereel {
namespace {

constexpr std::size_t most_spare_cells = 256;

}  // namespace

std::optional<BoundId> CellBindings::find(std::size_t layer, const Cell& cell) const {
    const auto [first, last] = by_hash_.equal_range(hash_cell(cell) + layer);
    const auto found = std::find_if(first, last, [&](const auto& known) {
        return entries_[known.second].layer == layer && tiles_->get(known.second).cell == cell;
    });
    return found == last ? std::nullopt : std::optional(found->second);
}

void CellBindings::add(std::size_t layer, const Cell& cell, BoundId id) {
    entries_.resize(tiles_->size());
    entries_[id] = {hash_cell(cell) + layer, layer};
    by_hash_.emplace(entries_[id].hash, id);
}

void CellBindings::unpaint(BoundId id) {
    if (--entries_[id].positions > 0 || std::exchange(entries_[id].spare, true)) {
        return;
    }
    if (spares_.size() < most_spare_cells) {
        return spares_.push_back(id);
    }
    const BoundId oldest = std::exchange(spares_[oldest_spare_], id);
    oldest_spare_ = (oldest_spare_ + 1) % most_spare_cells;
    entries_[oldest].spare = false;
    if (entries_[oldest].positions == 0) {
        remove(oldest);
    }
}

void CellBindings::remove(BoundId id) {
    const auto [first, last] = by_hash_.equal_range(entries_[id].hash);
    by_hash_.erase(
        std::find_if(first, last, [&](const auto& known) { return known.second == id; }));
    tiles_->remove(id);
}

}  // namespace tilereel
