#pragma once

#include "io/files/loading.hpp"
#include "io/json/fields.hpp"
#include "io/tiled/document.hpp"
#include "io/tiled/properties.hpp"

namespace tilereel {

[[nodiscard]] Map read_tiled_map(const TiledDocument& document, const std::filesystem::path& file,
                                 Loading& loading);

/// An image or a tileset that could not be used. Whether that is fatal depends on what the map
/// paints.
struct ImageFault {
    Diagnostic cause;
    std::optional<TileId> tile;  ///< Set in an image collection.
};

struct ReadTileset {
    Tileset tileset;
    std::vector<ImageFault> faults;
};

/// A tileset whose file was not found has no tiles, and keeps the reference as it was written.
[[nodiscard]] inline bool is_missing(const Tileset& tileset) {
    return tileset.extra["source"].truthy();
}

/// `fields` is a tileset inside `file`.
[[nodiscard]] ReadTileset read_tileset(Fields& fields, const std::filesystem::path& file,
                                       Loading& loading);
[[nodiscard]] ReadTileset read_tileset_file(const TiledDocument& document,
                                            const std::filesystem::path& file, Loading& loading);

[[nodiscard]] WangSet read_wang_set(const Node& node, WarningList& warnings);
[[nodiscard]] std::optional<Color> read_color(const std::optional<Node>& node);
/// Reads the members "image", its size and its colour key. Unset if there is no image.
[[nodiscard]] std::optional<Sheet> read_sheet(Fields& owner, const std::filesystem::path& file,
                                              Loading& loading, std::optional<Diagnostic>& fault);

}  // namespace tilereel
