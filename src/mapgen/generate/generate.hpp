#pragma once

#include "tilereel/pipeline.hpp"

namespace tilereel::generator {

/// A random map that still has the composite's tilesets and ids.
[[nodiscard]] Map generate_unpacked(const Map& composite, const GeneratorConfig& config,
                                    const GenerateOptions& options);
/// Puts the result of generate_unpacked() on one sheet.
[[nodiscard]] Map pack_generated(Map map, const GeneratorConfig& config,
                                 const GenerateOptions& options);

/// Reads a config and its composite as generating would. Throws Error.
void check_config(const GeneratorConfig& config, Diagnostics& warnings);

}  // namespace tilereel::generator
