#pragma once

#include <array>
#include <functional>
#include <memory>

#include "io/json/json_parser.hpp"
#include "io/tiled/layer_data.hpp"
#include "runtime/model/words.hpp"

// Tiled's XML and JSON differ in syntax only, so both are read into and written from one tree that
// has the shape of the JSON. In that tree, the "data" of a layer or a chunk is not the cells but a
// *handle*: an integer that identifies them.
namespace tilereel {

struct TiledDocument {
    Value root;
    /// Decodes the cells that a handle identifies. Throws BadLayerData.
    std::function<void(const Value& handle, CellEncoding, const GidSink&)> decode;
};

[[nodiscard]] bool looks_like_xml(std::string_view text) noexcept;
/// Parses XML into the tree. The tree's "type" is the name of the root element.
[[nodiscard]] TiledDocument parse_tiled_xml(std::string text, const std::filesystem::path& file);
[[nodiscard]] TiledDocument parse_tiled_json(const std::shared_ptr<ParsedJson>& json);
/// Parses XML or JSON, whichever `text` is.
[[nodiscard]] TiledDocument parse_tiled(std::string text, const std::filesystem::path& file);

/// The gids of a layer or a chunk, row by row, and how the file is to store them.
struct GidBlock {
    std::vector<Gid> gids;
    Coord width = 0;
    CellEncoding encoding = CellEncoding::csv;
};
/// Gives a writer the cells that a handle identifies.
using BlockSource = std::function<GidBlock(const Value& handle)>;

/// Writes a tree as XML, whose root element is named by the tree's "type". A character that XML
/// cannot hold is replaced, and named in `warnings`. If `warnings` is null, or the character is in
/// a path, this throws Error instead.
[[nodiscard]] std::string tiled_xml_text(const Value& root, const BlockSource& blocks,
                                         const std::filesystem::path& file, Diagnostics* warnings);
[[nodiscard]] std::string tiled_json_text(const Value& root, const BlockSource& blocks);

// Tiled's name for each value of an enumeration, in the order of that enumeration.
inline constexpr std::array<std::string_view, 4> render_order_names{"right-down", "right-up",
                                                                    "left-down", "left-up"};
inline constexpr std::array<std::string_view, 4> layer_type_names{"tilelayer", "objectgroup",
                                                                  "imagelayer", "group"};
inline constexpr std::array<std::string_view, 3> wang_type_names{"corner", "edge", "mixed"};
/// The nine alignments of a tile object, row by row from the top left, and then "unspecified".
inline constexpr std::array<std::string_view, 10> alignment_names{
    "topleft", "top",        "topright", "left",        "center",
    "right",   "bottomleft", "bottom",   "bottomright", "unspecified"};
/// The compression of each CellEncoding, starting at CellEncoding::base64.
inline constexpr std::array<std::string_view, 4> compression_names{"", "zlib", "gzip", "zstd"};

/// In the tree, an embedded image is a data URL under the key "image": "data:image/png;base64,...".
inline constexpr std::string_view embedded_start = "data:image/";
inline constexpr std::string_view embedded_middle = ";base64,";
[[nodiscard]] constexpr bool is_embedded_image(std::string_view image) noexcept {
    return image.starts_with(embedded_start) &&
           image.find(embedded_middle) != std::string_view::npos;
}

/// The text of a number as its file had it, except that infinity becomes "inf", which Tiled reads.
[[nodiscard]] std::string tiled_number_text(const Value& number);

}  // namespace tilereel
