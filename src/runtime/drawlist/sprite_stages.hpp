#pragma once

#include <span>
#include <vector>

#include "tilereel/renderer.hpp"

namespace tilereel {

/// A DrawItem's id from this one up stands for an index into RenderOptions::sprites.
inline constexpr SpriteId first_placed_id = SpriteId{1} << 31U;

[[nodiscard]] constexpr bool is_placed(SpriteId id) noexcept { return id >= first_placed_id; }
[[nodiscard]] constexpr std::size_t placed_index(SpriteId id) noexcept {
    return id - first_placed_id;
}

/// An item that waits to be sorted by its foot.
struct Standing {
    double foot = 0;
    std::uint32_t order = 0;  ///< Decides a tie.
    DrawItem item{};

    [[nodiscard]] friend bool operator<(const Standing& a, const Standing& b) noexcept {
        return a.foot < b.foot || (a.foot == b.foot && a.order < b.order);
    }
};

/// Sorts by foot, in about linear time, and allocates only for more items than ever before.
class FootSorter {
public:
    /// Sorts `items`, which must come by rising `order`.
    void sort(std::vector<Standing>& items);

private:
    std::vector<std::uint32_t> starts_;
    std::vector<Standing> spread_;
};

/// Layers that are sorted together, and with some of the game's sprites.
struct Stage {
    LayerRange layers;
    std::vector<Standing> sprites{};  ///< The sprites that are in view, in drawing order.
};

/// Shares a frame's sprites out among stages.
class SpriteStages {
public:
    /// The stages in drawing order, none overlapping another, valid until the next call. `area` is
    /// the part of the view to draw, whose `corner` lies in the whole picture. Without it, no
    /// sprite is left out. The `sorted` layers are in a stage even without sprites. Throws
    /// std::invalid_argument for a position that is not finite, or a foot that is NaN.
    [[nodiscard]] std::span<const Stage> arrange(const RenderOptions& options,
                                                 std::size_t layer_count,
                                                 std::span<const LayerRange> sorted,
                                                 const std::optional<Rect>& area, Point corner);

private:
    std::vector<LayerRange> ranges_;
    std::vector<Stage> stages_;
    FootSorter sorter_;
};

}  // namespace tilereel
