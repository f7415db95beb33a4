#pragma once

#include <string>

#include "io/json/fields.hpp"
#include "tilereel/pipeline.hpp"

// Where a config's parts come from. Each function throws Error. A map's warnings are its own.
namespace tilereel::generator {

/// The composite that a config names, or else one that is put together from its element files.
[[nodiscard]] Map load_composite(const GeneratorConfig& config);
/// A composite whose path, relative to the config, is written at `where`.
[[nodiscard]] Map load_composite_named(const std::string& written, const Location& where,
                                       const GeneratorConfig& config);

/// The file that a path means, which must exist. `kind` says what it is, for the error.
[[nodiscard]] std::filesystem::path find_beside_config(std::string_view kind,
                                                       const std::string& written,
                                                       const Location& where,
                                                       const GeneratorConfig& config);

/// Marks the keys that load_composite() reads as known.
void accept_composite_keys(Fields& config);

}  // namespace tilereel::generator
