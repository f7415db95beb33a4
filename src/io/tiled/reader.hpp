#pragma once

#include "io/files/loading.hpp"
#include "io/json/fields.hpp"
#include "io/tiled/document.hpp"
#include "io/tiled/properties.hpp"

namespace tilereel {

[[nodiscard]] Map read_tiled_map(const TiledDocument& document, const std::filesystem::path& file,
                                 Loading& loading);

/// An image or a tileset that could not be used. It is an error only if the map paints from it.
struct ImageFault {
    Diagnostic cause;
    std::optional<TileId> tile;  ///< In an image collection, the tile whose image it is.
};

struct ReadTileset {
    Tileset tileset;
    std::vector<ImageFault> faults;
};

/// Reads a tileset from `fields`, which are a part of `file`.
[[nodiscard]] ReadTileset read_tileset(Fields& fields, const std::filesystem::path& file,
                                       Loading& loading);
[[nodiscard]] ReadTileset read_tileset_file(const TiledDocument& document,
                                            const std::filesystem::path& file, Loading& loading);

/// Reads a Tiled template as the object that a map would get from it. Throws Error.
[[nodiscard]] MapObject read_template(const std::filesystem::path& file, Loading& loading);

class CellReader;
/// Reads an object's keys into `object`. They override the values that it has from a template.
void read_object_over(Fields& fields, const CellReader& cells, MapObject& object,
                      WarningList& warnings);
/// Reads a tile's "objectgroup". The templates that it names are not opened.
[[nodiscard]] TileCollision read_collision(const Node& node, const Loading& loading,
                                           WarningList& warnings);
/// Reads the class of an object or a tile, which is under "class" or "type".
[[nodiscard]] std::string read_class(Fields& fields);
/// Reads a length in pixels. Throws Error if it is beyond the limit of coordinates.
[[nodiscard]] double read_pixels(Fields& fields, std::string_view key, double otherwise = 0);

[[nodiscard]] std::vector<WangColor> read_wang_colors(const std::vector<Node>& nodes);
[[nodiscard]] WangSet read_wang_set(const Node& node, WarningList& warnings);
[[nodiscard]] std::optional<Color> read_color(const std::optional<Node>& node);
/// Reads the members "image", its size and its colour key. Unset if there is no image.
[[nodiscard]] std::optional<Sheet> read_sheet(Fields& owner, const std::filesystem::path& file,
                                              Loading& loading, std::optional<Diagnostic>& fault);

}  // namespace tilereel
