#include "runtime/scene/bound_tiles.hpp"

#include <algorithm>
#include <utility>

#include "runtime/model/cell_hash.hpp"

namespace tilereel {
namespace {

std::size_t hash_bound(std::size_t layer, const Cell& cell, StyleId object_style) {
    return mix(hash_cell(cell) + layer, object_style);
}

}  // namespace

BoundId BoundTiles::add(BoundTile bound) {
    if (removed_.empty()) {
        tiles_.emplace_back();
        uses_.emplace_back();
        revisions_.emplace_back();
        removed_.push_back(static_cast<BoundId>(tiles_.size() - 1));
    }
    const BoundId id = removed_.back();
    removed_.pop_back();
    uses_[id] = {};
    if (bound.cell) {
        uses_[id].hash = hash_bound(bound.layer, *bound.cell, bound.is_object ? bound.style : 0);
        by_hash_.emplace(uses_[id].hash, id);
    }
    tiles_[id] = std::move(bound);
    revisions_[id] = ++revision_;
    return id;
}

std::optional<BoundId> BoundTiles::find(std::size_t layer, const Cell& cell,
                                        std::optional<StyleId> object_style, double opacity) const {
    const auto [first, last] =
        by_hash_.equal_range(hash_bound(layer, cell, object_style.value_or(0)));
    const auto found = std::find_if(first, last, [&](const auto& known) {
        const BoundTile& bound = tiles_[known.second];
        return bound.layer == layer && bound.cell == cell && bound.opacity == opacity &&
               bound.style == object_style.value_or(bound.style);
    });
    return found == last ? std::nullopt : std::optional(found->second);
}

void BoundTiles::restyle(BoundId id, StyleId style) noexcept {
    ++rebindings_;
    tiles_[id].style = style;
    revisions_[id] = ++revision_;
}

void BoundTiles::rebind(Binder& binder) {
    ++rebindings_;
    for (BoundId id = 0; id < tiles_.size(); ++id) {
        if (BoundTile& bound = tiles_[id]; bound.cell) {
            bound.track = binder.bind(*bound.cell, bound.quiet);
            revisions_[id] = ++revision_;
        }
    }
}

void BoundTiles::unpaint(BoundId id) {
    constexpr std::size_t most_spares = 256;
    if (--uses_[id].positions > 0 || std::exchange(uses_[id].is_spare, true)) {
        return;
    }
    if (spares_.size() < most_spares) {
        return spares_.push_back(id);
    }
    const BoundId oldest = std::exchange(spares_[oldest_spare_], id);
    oldest_spare_ = (oldest_spare_ + 1) % most_spares;
    uses_[oldest].is_spare = false;
    if (uses_[oldest].positions == 0) {
        remove(oldest);
    }
}

void BoundTiles::remove(BoundId id) {
    if (tiles_[id].cell) {
        const auto [first, last] = by_hash_.equal_range(uses_[id].hash);
        by_hash_.erase(
            std::find_if(first, last, [&](const auto& known) { return known.second == id; }));
    }
    removed_.push_back(id);
    tiles_[id] = {};
    revisions_[id] = ++revision_;
}

}  // namespace tilereel
