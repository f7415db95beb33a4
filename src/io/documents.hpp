#pragma once

#include <filesystem>
#include <string>

#include "io/files/output_file.hpp"
#include "tilereel/map.hpp"

namespace tilereel {

/// Told from the root's keys alone.
[[nodiscard]] FileKind kind_of(const Value& root);
/// "a clip map", "an editor state".
[[nodiscard]] std::string describe(FileKind kind);

/// Reads a Tiled template as a map that used it would. Throws Error.
void check_template(const FileSource& files, const std::filesystem::path& file,
                    Diagnostics& warnings);

/// Adds the files that save_map() would write to `outputs`.
void add_map_files(Outputs& outputs, const Map& map, const std::filesystem::path& file,
                   Diagnostics& warnings);

}  // namespace tilereel
