#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "tilereel/geometry.hpp"
#include "tilereel/value.hpp"

namespace tilereel {

/// A custom property of a map, layer, tileset, tile, cell or object.
struct Property {
    std::string name{};
    Value value{};  ///< A class is an object of plain values, and a list is an array of them.
    /// Tiled's name for the type, such as "color" or "file". If empty, `value` decides the type.
    std::string type{};
    Value extra{};  ///< The keys of the file that no field holds. Saving writes them back.
    /// For a file, class or list property that was loaded, the folder from which its paths start.
    std::filesystem::path folder{};
    /// The name of the enum or class in the Tiled project to which the value belongs, or empty.
    std::string custom_type{};
    /// Describes each member of a class, by name, or each item of a list, by position. A part has a
    /// type, but its own `value` is null. One that is missing takes the type that its value has.
    std::vector<Property> parts{};
    /// False for a part whose file gives no type, as Tiled's JSON gives none for a class's members.
    /// Saving as JSON then writes none either.
    bool states_type = true;
    /// Set if the file does not state the property or the member, and its class gave it this value.
    /// A saved Tiled map leaves it out for as long as it has that value.
    std::optional<Value> class_default{};
    friend bool operator==(const Property&, const Property&) = default;
};

/// Properties in file order. A name may repeat, and the last one then counts.
using Properties = std::vector<Property>;

/// The value of the last property called `name`, or null if there is none.
[[nodiscard]] const Value* find_property(const Properties& properties,
                                         std::string_view name) noexcept;

/// A tile's number in its own tileset, from 0. Clip maps call it the variant.
using TileId = std::int64_t;

/// How a tile is mirrored or turned. The diagonal flip is applied first.
struct Flips {
    bool horizontal = false;  ///< Swaps left and right.
    bool vertical = false;    ///< Swaps top and bottom.
    bool diagonal = false;    ///< Swaps x and y. On a hexagonal map, turns by 60 degrees instead.
    bool hex_120 = false;     ///< On a hexagonal map, turns by 120 degrees.
    friend bool operator==(Flips, Flips) = default;
};

/// The tile that is painted at one position of a tile layer, or that a tile object shows.
struct Cell {
    int tileset = 0;  ///< An index into Map::tilesets. Clip maps call it the ttype.
    TileId tile = 0;
    Flips flips{};
    /// The cell's own properties, which override the tile's. Only a clip map can save them.
    Properties properties{};
    Value extra{};  ///< The keys of a clip map's cell that no field holds.
    /// In a clip map, the name of the AutotileGroup with which the cell was painted, or empty.
    std::string autotile_group{};
    /// The "gid" that a clip map's editor notes on a cell. It is saved again, and names no tile.
    std::optional<std::int64_t> noted_gid{};
    friend bool operator==(const Cell&, const Cell&) = default;
};

/// The cells of a tile layer, by column and row, which may be negative. Each distinct Cell is
/// stored once, in a palette. Memory is taken in chunks of 16 x 16 positions, at four bytes a
/// position.
class CellGrid {
public:
    /// An index into palette().
    using Id = std::uint32_t;

    /// The cell at `position`, or null if none is painted. A change to the grid invalidates it.
    [[nodiscard]] const Cell* at(Point position) const noexcept;
    /// Paints `cell` at `position`, in place of what was there.
    void set(Point position, const Cell& cell) { set(position, intern(cell)); }
    /// Leaves `position` empty.
    void erase(Point position);

    /// The number of painted positions.
    [[nodiscard]] std::size_t count() const noexcept { return count_; }
    /// The smallest rectangle around all painted positions.
    [[nodiscard]] Rect bounds() const;

    /// Every distinct cell that was ever painted or interned, even if no position has it now.
    [[nodiscard]] const std::vector<Cell>& palette() const noexcept { return palette_; }
    /// Adds `cell` to the palette unless it is there already, and returns its index.
    Id intern(const Cell& cell);
    /// Paints an entry of the palette. This is the fast way to paint one cell many times.
    void set(Point position, Id id);

    /// Calls visit(Point, Id) for each painted position, chunk by chunk and not row by row.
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
