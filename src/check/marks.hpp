#pragma once

#include <compare>
#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tilereel/map.hpp"

// A mark is the property by which a tile, or a cell of a clip map, names its clip.
namespace tilereel {

inline constexpr const char* clip_key = "anim_clip";

/// The value of the property that names a clip. Null if there is no such property.
[[nodiscard]] Value clip_in(const Properties& properties);

/// A tile or a cell within one file. It holds names and not indexes, so it is still found after
/// the file's layers or tilesets were rearranged.
struct MarkTarget {
    TileId tile = 0;  ///< For a cell, the tile that is painted there.
    bool is_cell = false;
    Coord x = 0;  ///< As in the file, without the origin shift.
    Coord y = 0;
    std::string name{};   ///< The layer's or the tileset's name. Empty in a tileset's own file.
    std::string sheet{};  ///< The tileset's image, as written. Empty there too.
    int twin = 0;         ///< Its index among the owners that have this name and sheet.
    int twins = 1;        ///< The number of those owners.
    /// If set, the mark is the tile's Tiled animation and not its clip. It is the number of columns
    /// by which the frames were counted, or 0 in an image collection.
    std::optional<Coord> animation_columns{};
    friend auto operator<=>(const MarkTarget&, const MarkTarget&) = default;
};

/// The clip of each target. Null is no property; on a cell, "" cancels the clip of its tile.
using Marks = std::map<MarkTarget, Value>;
/// Marks, by the real path of the file that holds them.
using MarksByFile = std::map<std::filesystem::path, Marks>;

/// A tileset or a layer, as a target that lacks only its tile or its cell.
struct MarkOwner {
    std::filesystem::path file;  ///< The file that holds the owner, with links followed.
    MarkTarget target;
    [[nodiscard]] MarkTarget tile(TileId id) const;
};

/// An owner for each of the map's tilesets.
[[nodiscard]] std::vector<MarkOwner> tileset_owners(const Map& map);
/// An owner for each layer of a clip map. A Tiled map has none.
[[nodiscard]] std::vector<MarkOwner> layer_owners(const Map& map);
/// Sets `twin` and `twins` in each of `owners`.
void count_twins(std::vector<MarkTarget>& owners);

[[nodiscard]] Marks tile_marks(const Tileset& tileset, const MarkOwner& owner);
/// The marks that cells have of their own. With `tileset`, only cells painted from it count.
[[nodiscard]] Marks cell_marks(const Map& map, std::optional<int> tileset = {});

/// The marks to set, and those that they replace.
struct Assignment {
    MarksByFile marks;
    MarksByFile replaced;
};

/// Gives a clip to a target in `file`; an empty name takes the clip off. A tile's clip replaces any
/// that single cells of that tile had. Throws Error if the map has no such target.
[[nodiscard]] Assignment assign_clip(const Map& map, const std::filesystem::path& file,
                                     const MarkTarget& target, const std::string& clip);

/// Names a target for a message, as in "tile 5 of 'water.png'" or "cell 3, 4 of layer 'Ground'".
[[nodiscard]] std::string describe(const MarkTarget& target);

}  // namespace tilereel
