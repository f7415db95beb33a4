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

/// `fields` is a tileset inside `file`.
[[nodiscard]] ReadTileset read_tileset(Fields& fields, const std::filesystem::path& file,
                                       Loading& loading);
[[nodiscard]] ReadTileset read_tileset_file(const TiledDocument& document,
                                            const std::filesystem::path& file, Loading& loading);

/// Reads a Tiled template as the object that a map would get from it. Throws Error.
[[nodiscard]] MapObject read_template(const std::filesystem::path& file, Loading& loading);

class CellReader;
/// Reads what an object states, over whatever `object` already has from a template.
void read_object_over(Fields& fields, const CellReader& cells, MapObject& object,
                      WarningList& warnings);
/// Reads a tile's "objectgroup". The templates that it names are not opened.
[[nodiscard]] TileCollision read_collision(const Node& node, const Loading& loading,
                                           WarningList& warnings);
/// The class of an object or a tile, under either of its keys.
[[nodiscard]] std::string read_class(Fields& fields);
/// Throws Error for a length that is beyond the limit of coordinates.
[[nodiscard]] double read_pixels(Fields& fields, std::string_view key, double otherwise = 0);

[[nodiscard]] WangSet read_wang_set(const Node& node, WarningList& warnings);
[[nodiscard]] std::optional<Color> read_color(const std::optional<Node>& node);
/// Reads the members "image", its size and its colour key. Unset if there is no image.
[[nodiscard]] std::optional<Sheet> read_sheet(Fields& owner, const std::filesystem::path& file,
                                              Loading& loading, std::optional<Diagnostic>& fault);

}  // namespace tilereel
