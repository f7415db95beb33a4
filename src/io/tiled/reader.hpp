#pragma once

#include "io/files/loading.hpp"
#include "io/json/fields.hpp"
#include "io/tiled/document.hpp"

namespace tilereel {

[[nodiscard]] Map read_tiled_map(const TiledDocument& document, const std::filesystem::path& file,
                                 Loading& loading);

/// An image that could not be used. Whether that is fatal depends on what the map paints.
struct ImageFault {
    Diagnostic cause;
    std::optional<TileId> tile;  ///< Set in an image collection.
};

struct ReadTileset {
    Tileset tileset;
    std::vector<ImageFault> faults;
};

/// `fields` is a tileset inside `file`.
[[nodiscard]] ReadTileset read_tileset(Fields& fields, const std::filesystem::path& file,
                                       Loading& loading);
[[nodiscard]] ReadTileset read_tileset_file(const TiledDocument& document,
                                            const std::filesystem::path& file, Loading& loading);

/// Reads the members "properties", relative to `file`.
[[nodiscard]] Properties read_properties(Fields& owner, const std::filesystem::path& file);
[[nodiscard]] std::optional<Color> read_color(const std::optional<Node>& node);
/// Reads the members "image", its size and its colour key. Unset if there is no image.
[[nodiscard]] std::optional<Sheet> read_sheet(Fields& owner, const std::filesystem::path& file,
                                              Loading& loading, std::optional<Diagnostic>& fault);

}  // namespace tilereel
