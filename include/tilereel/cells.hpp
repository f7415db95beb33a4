#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "tilereel/geometry.hpp"
#include "tilereel/value.hpp"

namespace tilereel {

struct Property {
    std::string name{};
    Value value{};
    std::string type{};  ///< Tiled's name for it, such as "color". Empty follows the value.
    Value extra{};
    /// For a file, a class or a list: the folder to which its paths are relative, if it was read.
    std::filesystem::path folder{};
    friend bool operator==(const Property&, const Property&) = default;
};

/// In file order. A name may repeat.
using Properties = std::vector<Property>;

/// The value of the last property called `name`, or null.
[[nodiscard]] const Value* find_property(const Properties& properties,
                                         std::string_view name) noexcept;

/// A tile's number in its own tileset, from 0. Clip maps call it the variant.
using TileId = std::int64_t;

/// `diagonal` swaps x and y first; the mirrors follow. On hexagonal maps `diagonal` turns the
/// tile by 60 degrees instead, and `hex_120` by 120.
struct Flips {
    bool horizontal = false;
    bool vertical = false;
    bool diagonal = false;
    bool hex_120 = false;
    friend bool operator==(Flips, Flips) = default;
};

/// What is painted at one position of a tile layer.
struct Cell {
    int tileset = 0;  ///< Index into Map::tilesets. Clip maps call it the ttype.
    TileId tile = 0;
    Flips flips{};
    Properties properties{};  ///< They override the tile's own. Tiled files cannot hold these.
    Value extra{};
    friend bool operator==(const Cell&, const Cell&) = default;
};

/// The cells of a layer, at any positions. Each distinct Cell is stored once, in a palette, and a
/// position takes four bytes in a 16 x 16 chunk.
class CellGrid {
public:
    /// Index into palette().
    using Id = std::uint32_t;

    /// Null where nothing is painted. Valid until the grid next changes.
    [[nodiscard]] const Cell* at(Point position) const noexcept;
    void set(Point position, const Cell& cell) { set(position, intern(cell)); }
    void erase(Point position);

    [[nodiscard]] std::size_t count() const noexcept { return count_; }
    /// The smallest rectangle around all painted cells.
    [[nodiscard]] Rect bounds() const;

    /// Every distinct cell that was interned; some may no longer be painted.
    [[nodiscard]] const std::vector<Cell>& palette() const noexcept { return palette_; }
    /// With set(Point, Id), the fast way to paint one cell many times.
    Id intern(const Cell& cell);
    void set(Point position, Id id);

    /// Calls visit(Point, Id) for each painted cell, chunk by chunk.
    template <typename Visit>
    void for_each(Visit&& visit) const {
        for (const auto& [key, index] : index_) {
            const Chunk& chunk = chunks_[index];
            for (Coord slot = 0; slot < side * side; ++slot) {
                if (const Id stored = chunk[static_cast<std::size_t>(slot)]) {
                    visit(Point{key.second * side + slot % side, key.first * side + slot / side},
                          stored - 1);
                }
            }
        }
    }

private:
    static constexpr Coord side = 16;
    using Chunk = std::array<Id, side * side>;  // Id + 1, or 0 where empty.
    using Key = std::pair<Coord, Coord>;        // Chunk row, then chunk column.

    std::vector<Cell> palette_;
    std::unordered_multimap<std::size_t, Id> by_hash_;
    std::vector<Chunk> chunks_;
    std::map<Key, std::size_t> index_;
    std::pair<Key, std::size_t> last_painted_{};  // Spares most lookups when rows are painted.
    std::size_t count_ = 0;
};

}  // namespace tilereel
