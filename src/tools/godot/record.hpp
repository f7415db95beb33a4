#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "tilereel/diagnostics.hpp"
#include "tilereel/geometry.hpp"
#include "tilereel/value.hpp"

namespace tilereel::godot {

/// The numbers and names that conversions have given out, so that the next can give the same.
struct Record {
    struct KnownTileset {
        std::string name;
        std::string sheet;
    };
    struct KnownTile {
        Value picture;  ///< What it shows. See TileRecipe.
        Coord source = 0;
        Point at{};
        Value::Array alternatives{};  ///< What sets each apart, from alternative 1 on.
    };

    std::vector<KnownTileset> tilesets{};  ///< A tile names its tileset by an index into this.
    std::vector<KnownTile> tiles{};
    std::map<std::string, std::string> nodes{};  ///< Each node's name, by what it stands for.
    std::string tile_set{};  ///< The substance_of() the TileSet as it was written.
};

/// Reads a record. The result is empty if there is no such file, and also, with a warning, if the
/// file cannot be understood.
[[nodiscard]] Record read_record(const std::filesystem::path& file, Diagnostics& warnings);
[[nodiscard]] std::string record_text(const Record& record);

}  // namespace tilereel::godot
