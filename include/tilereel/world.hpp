#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tilereel/pipeline.hpp"

// Maps that doors and stairs tie together. A map's name is that of its file, less the extension.
namespace tilereel {

/// One cell of a door or a stair.
struct Door {
    std::string to{};  ///< The name of the map that it leads to.
    Point cell{};
};

/// Where a player appears.
struct Arrival {
    std::string from{};  ///< The name of the map that was left; its own, at a town's entrance.
    Point cell{};
    std::string position{};   ///< The way to face: usually "down" or "up".
    bool is_default = false;  ///< Also for those who come from anywhere else.
};

struct MapLinks {
    std::vector<Door> doors{};
    std::vector<Arrival> arrivals{};
};

/// Reads the `change-point-for-` and `return-point-for-` properties of a map's layers. One that
/// gives no cell of the map is passed over.
[[nodiscard]] MapLinks links_of(const Map& map);

/// Warns of each door whose map is not beside its own, or has no arrival point for it. Whatever
/// among `files` is no readable Tiled map is passed over. One map is held at a time, and no image
/// is read.
[[nodiscard]] Diagnostics check_doors(const std::vector<std::filesystem::path>& files,
                                      const FileSource& source = {});

struct NamedMap {
    std::string name{};
    Map map{};
};

struct World {
    /// Each town is followed by its interiors, and each interior by its floors.
    std::vector<NamedMap> maps{};
    std::vector<AnimationReport> animations{};  ///< From build_world(), over all the maps.
    Diagnostics warnings{};                     ///< Those of every map, each once.
};

/// Every map that the config asks for. The first is named `options.name`, whatever the config calls
/// it, so that doors find it when it is saved under that name. Throws Error.
[[nodiscard]] World generate_world(const GeneratorConfig& config,
                                   const GenerateOptions& options = {});
/// The same from an editor state, as build().
[[nodiscard]] World build_world(const EditorState& state,
                                const GenerateOptions& options = {.prefer_saved = true},
                                const GeneratorConfig& overrides = {});

/// Saves the first map as `file`, and the others beside it, under their names and with its
/// extension. Those replace only unchanged maps of the world that was saved as `file` before, whose
/// other maps are deleted. Either all are written or none. Returns the warnings of saving.
Diagnostics save_world(const World& world, const std::filesystem::path& file);

}  // namespace tilereel
