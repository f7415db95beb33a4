#pragma once

#include "mapgen/generate/settings.hpp"

namespace tilereel::generator {

/// Everything that decides one map.
struct Recipe {
    const Map* composite;
    Settings settings;
    std::uint64_t seed = 0;
    Properties properties{};  ///< The map's properties, besides its title.
};

/// Generates a random map that still has the composite's tilesets and ids. Diagnostics name
/// `config`.
[[nodiscard]] Map generate_unpacked(const Recipe& recipe, const std::filesystem::path& config);
/// Puts the result of generate_unpacked() on one sheet.
[[nodiscard]] Map pack_generated(Map map, const Settings& settings, int extrude);

/// Reads a config and its composites as generating would. Throws Error.
void check_config(const GeneratorConfig& config, Diagnostics& warnings);

}  // namespace tilereel::generator
