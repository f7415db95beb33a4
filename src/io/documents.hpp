#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "io/files/output_file.hpp"
#include "tilereel/map.hpp"

namespace tilereel {

enum class DocumentKind : std::uint8_t {
    unknown,
    clip_map,
    tiled_map,
    tileset,
    object_template,
    sidecar,
    editor_state,
    generator_config,
    aseprite_sheet,
    image,
};

/// Told from the root's keys alone.
[[nodiscard]] DocumentKind kind_of(const Value& root);
/// Told from the content, whatever the name. Throws Error if it cannot be parsed at all.
[[nodiscard]] DocumentKind kind_of_file(const std::filesystem::path& file);
/// "a clip map", "an editor state".
[[nodiscard]] std::string describe(DocumentKind kind);

/// Reads a Tiled template as a map that used it would. Throws Error.
void check_template(const std::filesystem::path& file, Diagnostics& warnings);

/// Adds the files that save_map() would write to `outputs`.
void add_map_files(Outputs& outputs, const Map& map, const std::filesystem::path& file,
                   Diagnostics& warnings);

}  // namespace tilereel
