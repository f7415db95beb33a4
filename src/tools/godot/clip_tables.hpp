#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/godot/tile_library.hpp"

namespace tilereel::godot {

/// The tiles that the script paints on a cell while a triggered clip plays there.
///
/// A frame keeps the cell's flips, foot and solidity. Those that are part of the painted tile make
/// its *manner*, and each clip has a list of tiles for each manner. Manner 0 is a plain tile's.
class ClipTables {
public:
    /// Notes the manner of a tile that is painted.
    void note(const TileLibrary& library, TileHandle painted);
    /// Adds the frames of the level's clips to `library`, in every manner so far.
    void add_clips(Level& level, TileLibrary& library);
    /// The fields of the TileSet that hold the tables. The tiles must have their numbers.
    [[nodiscard]] std::string fields(const TileLibrary& library) const;

private:
    struct Manner {
        Flips flips{};
        std::optional<Coord> foot{};
        bool is_solid = false;
        Point shift{};
        friend bool operator==(const Manner&, const Manner&) = default;
    };
    struct Clip {
        std::vector<double> ends;
        /// By manner and step. Unset where the frame has no picture, and the painted tile shows.
        std::vector<std::vector<std::optional<TileHandle>>> tiles;
    };

    std::vector<Manner> manners_{1};
    std::map<TileHandle, std::size_t> manner_of_;
    bool has_more_manners_ = false;
    std::map<std::string, Clip> clips_;
};

}  // namespace tilereel::godot
