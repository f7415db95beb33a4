#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tilereel/cells.hpp"
#include "tilereel/files.hpp"

// The custom types in Tiled's `*.tiled-project` file. load_map() finds a map's project by itself,
// and adds the defaults of its classes to the map's properties.
namespace tilereel {

/// A named set of properties with their default values.
struct PropertyClass {
    std::string name{};
    Properties members{};  ///< A member that is a class has the defaults of that class too.
    /// The kinds of element that can have the class, in Tiled's words: "map", "layer", "object",
    /// "tile", "tileset", "wangset" and "wangcolor". An element of another kind gets no defaults.
    std::vector<std::string> use_as{};
};

/// A fixed set of values. A property holds one's name or index or, for flags, several names with
/// commas between them or a bit for each index.
struct PropertyEnum {
    std::string name{};
    std::vector<std::string> values{};
};

struct TiledProject {
    std::filesystem::path file{};
    std::vector<PropertyClass> classes{};
    std::vector<PropertyEnum> enums{};
    Diagnostics warnings{};
};

/// Loads a project, or the JSON that Tiled's "Export Types" writes. Throws Error.
[[nodiscard]] TiledProject load_tiled_project(const std::filesystem::path& file,
                                              const FileSource& files = {});

}  // namespace tilereel
