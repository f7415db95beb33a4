#pragma once

#include <functional>
#include <map>
#include <utility>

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

/// Whether an element was read from XML. Tiled reads some old keys only from there.
[[nodiscard]] inline bool is_from_xml(const Node& element) noexcept {
    return element.value().find(position_key) != nullptr;
}
/// Parses the `file` that `path` refers to. If it is missing, the Error points at `path`, and calls
/// it by the word `what`.
[[nodiscard]] TiledDocument parse_referenced(const Node& path, const std::filesystem::path& file,
                                             std::string_view what, Loading& loading);

/// Reads the templates that one map or tileset uses, each of them once.
class TemplateReader {
public:
    /// Gives the index in the map of the tileset that a template refers to by this path.
    using TilesetIndex = std::function<int(const Node& path)>;

    /// Without `tileset_index`, a template's tile is left out, as it is for a collision shape.
    TemplateReader(Loading& loading, TilesetIndex tileset_index)
        : loading_(&loading), tileset_index_(std::move(tileset_index)) {}

    /// The object that an instance of the template at `path` starts from. Throws Error.
    [[nodiscard]] const MapObject& object_at(const Node& path);

private:
    Loading* loading_;
    TilesetIndex tileset_index_;
    std::map<std::filesystem::path, MapObject> objects_;
};

class CellReader;
/// Reads an object's keys into `object`. They override the values that it has from a template.
void read_object_over(Fields& fields, const CellReader& cells, MapObject& object,
                      WarningList& warnings);
/// Reads a tile's "objectgroup". A shape whose template is missing gives a warning.
[[nodiscard]] TileCollision read_collision(const Node& node, TemplateReader& templates,
                                           Loading& loading);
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
