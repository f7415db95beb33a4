#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "io/tiled/document.hpp"

// The tileset that is built into Tiled for Automapping rules. No file holds it or its image.
namespace tilereel {

/// Whether a path, as a map wrote it, names that tileset or its image.
[[nodiscard]] bool is_automap_tileset(const std::filesystem::path& written);
[[nodiscard]] bool is_automap_image(std::string_view written) noexcept;

[[nodiscard]] TiledDocument automap_tileset();
/// A square of another colour for each of the five tiles.
[[nodiscard]] std::shared_ptr<const Image> automap_image();

}  // namespace tilereel
