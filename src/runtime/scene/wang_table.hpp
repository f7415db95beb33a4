#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/model/map_queries.hpp"

namespace tilereel {

/// The eight parts of a tile, as the directions in which they lie: clockwise from the top edge.
inline constexpr std::array<Point, 8> wang_directions{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

/// WangTile::colors, one in each byte from the lowest up.
using WangShape = std::uint64_t;

/// The bits of one part. Its index may run past 7, around the tile.
[[nodiscard]] constexpr WangShape wang_part(unsigned index) noexcept {
    return WangShape{0xFF} << (index % 8 * 8);
}
[[nodiscard]] constexpr unsigned color_at(WangShape shape, unsigned index) noexcept {
    return (shape >> (index % 8 * 8)) & 0xFFU;
}
[[nodiscard]] constexpr WangShape all_of_color(unsigned color) noexcept {
    return color * WangShape{0x0101010101010101};
}

/// A number from 0 up to 1 that depends only on a cell's position, and is alike on every platform.
[[nodiscard]] double share_of(Point cell) noexcept;

/// The tiles of one shape.
struct WangChoices {
    std::vector<Cell> tiles;
    std::vector<double> weight_sums;  ///< For each tile, its weight and those of all before it.

    /// The index of the tile for a cell.
    [[nodiscard]] std::size_t pick(Point cell) const noexcept;
};

/// A wang set, arranged to find the shape of a tile and the tiles of a shape.
class WangTable {
public:
    WangTable(const Map& map, int tileset, const WangSet& set);

    /// Unset for a tile that is not in the set, or for null.
    [[nodiscard]] std::optional<WangShape> shape_of(const Cell* cell) const noexcept;
    /// The colour of the terrain that a cell with this shape is, or 0 for none.
    [[nodiscard]] unsigned terrain_color(WangShape shape) const noexcept;
    /// The shape that is most like `wanted` among those that have tiles, which may be that itself.
    /// The set must have a tile.
    [[nodiscard]] WangShape nearest(WangShape wanted) const noexcept;
    /// Whether `found` is wrong for `wanted`, and does not just fill in where nothing was asked.
    [[nodiscard]] bool misses(WangShape found, WangShape wanted) const noexcept;
    /// "top: water, right: none, ...".
    [[nodiscard]] std::string describe(WangShape shape) const;

    const WangSet* source;
    WangShape parts;  ///< The bits of the parts that the set's type has.
    std::map<WangShape, WangChoices> by_shape;
    /// The colour that lies where nothing is painted: 0 if tiles have empty parts, or the one on
    /// which a blob set's shapes lie. Unset if no colour is more of a background than another.
    std::optional<unsigned> background;

private:
    void find_background();

    int tileset_;
    std::unordered_map<TileId, WangShape> shapes_;
};

}  // namespace tilereel
