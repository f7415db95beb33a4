#pragma once

#include <array>
#include <functional>
#include <memory>

#include "io/json/json_parser.hpp"
#include "io/tiled/layer_data.hpp"
#include "runtime/model/words.hpp"

// Tiled's XML and JSON differ in syntax only. Both are read into, and written from, one tree in
// the shape of the JSON, in which the "data" of a layer or chunk is a handle instead of the cells.
namespace tilereel {

struct TiledDocument {
    Value root;
    /// Decodes the cells behind a handle. Throws BadLayerData.
    std::function<void(const Value& handle, CellEncoding, const GidSink&)> decode;
};

[[nodiscard]] bool looks_like_xml(std::string_view text) noexcept;
/// The root's "type" is the name of the root element.
[[nodiscard]] TiledDocument parse_tiled_xml(std::string text, const std::filesystem::path& file);
[[nodiscard]] TiledDocument parse_tiled_json(const std::shared_ptr<ParsedJson>& json);
/// Either syntax.
[[nodiscard]] TiledDocument parse_tiled(std::string text, const std::filesystem::path& file);

struct GidBlock {
    std::vector<Gid> gids;
    Coord width = 0;
    CellEncoding encoding = CellEncoding::csv;
};
/// The cells behind a handle.
using BlockSource = std::function<GidBlock(const Value& handle)>;

/// The root's "type" names the root element. A character that XML cannot hold is replaced and named
/// in `warnings`; if that is null, or the character is in a path, this throws Error.
[[nodiscard]] std::string tiled_xml_text(const Value& root, const BlockSource& blocks,
                                         const std::filesystem::path& file, Diagnostics* warnings);
[[nodiscard]] std::string tiled_json_text(const Value& root, const BlockSource& blocks);

// Tiled's words, in the order of our enumerations.
inline constexpr std::array<std::string_view, 4> render_order_names{"right-down", "right-up",
                                                                    "left-down", "left-up"};
inline constexpr std::array<std::string_view, 4> layer_type_names{"tilelayer", "objectgroup",
                                                                  "imagelayer", "group"};
inline constexpr std::array<std::string_view, 3> wang_type_names{"corner", "edge", "mixed"};
/// Row by row, as on a keypad; then the word for none.
inline constexpr std::array<std::string_view, 10> alignment_names{
    "topleft", "top",        "topright", "left",        "center",
    "right",   "bottomleft", "bottom",   "bottomright", "unspecified"};
/// From CellEncoding::base64 on.
inline constexpr std::array<std::string_view, 4> compression_names{"", "zlib", "gzip", "zstd"};

/// A picture inside a document is its "image", as a URL: "data:image/png;base64,...".
inline constexpr std::string_view embedded_start = "data:image/";
inline constexpr std::string_view embedded_middle = ";base64,";
[[nodiscard]] constexpr bool is_embedded_image(std::string_view image) noexcept {
    return image.starts_with(embedded_start) &&
           image.find(embedded_middle) != std::string_view::npos;
}

/// A number as text for Tiled: as it was written, except that Tiled knows infinity only as "inf".
[[nodiscard]] std::string tiled_number_text(const Value& number);

}  // namespace tilereel
