#pragma once

#include <string>

#include "io/json/fields.hpp"
#include "tilereel/pipeline.hpp"

// Loads the files that a generator config names. Each function throws Error if a file is missing or
// bad. A loaded map carries its own warnings.
namespace tilereel::generator {

/// The composite that a config names, or else one that is put together from its element files.
[[nodiscard]] Map load_composite(const GeneratorConfig& config);
/// Loads the composite at the path `written`, which is relative to the config. Errors point at
/// `where`.
[[nodiscard]] Map load_composite_named(const std::string& written, const Location& where,
                                       const GeneratorConfig& config);

/// Resolves a path that the config gives to a file that must exist. `kind` names the sort of file
/// in the error.
[[nodiscard]] std::filesystem::path find_beside_config(std::string_view kind,
                                                       const std::string& written,
                                                       const Location& where,
                                                       const GeneratorConfig& config);

/// Marks the keys that load_composite() reads as known.
void accept_composite_keys(Fields& config);

}  // namespace tilereel::generator
