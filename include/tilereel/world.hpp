#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tilereel/links.hpp"
#include "tilereel/pipeline.hpp"

// A *world* is a set of maps that doors and stairs connect. links.hpp reads those from a map.
// For the .world files of Tiled, see tiled_world.hpp.
namespace tilereel {

/// One map of a world, with the name by which doors lead to it.
struct NamedMap {
    std::string name{};
    Map map{};
};

struct World {
    /// Each town is followed by its interiors, and each interior by its other floors.
    std::vector<NamedMap> maps{};
    /// What became of the state's animations, over all the maps. Only build_world() fills it.
    std::vector<AnimationReport> animations{};
    Diagnostics warnings{};  ///< The warnings of all the maps, without repeats.
};

/// Generates every map that `config` asks for. The first is named `options.name`, whatever the
/// config says, so save it under that name or doors will not find it. Throws Error.
[[nodiscard]] World generate_world(const GeneratorConfig& config,
                                   const GenerateOptions& options = {});
/// Like generate_world(), but starts from an editor state, as build() does.
[[nodiscard]] World build_world(const EditorState& state, const GenerateOptions& options = {},
                                const GeneratorConfig& overrides = {});

/// Saves the first map as `file`, and the others beside it, under their names and with the same
/// extension. Either all are written or none is. If a world was saved as `file` before, those of
/// its maps that nobody has edited are replaced or deleted. No other map is replaced. Throws Error.
Saved save_world(const World& world, const std::filesystem::path& file);

}  // namespace tilereel
