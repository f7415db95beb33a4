#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

// How Tiled's XML maps to its JSON, for both directions.
namespace tilereel::xml_schema {

enum class Shape : std::uint8_t {
    object,      ///< One element is one object.
    list,        ///< Each element is an item of an array.
    wrapped,     ///< The same, inside an element named after the key.
    flag,        ///< An empty element is `true`.
    points,      ///< The attribute "points" is an array of {x, y}.
    text,        ///< An object whose content is its member "text".
    image,       ///< Its attributes are members of the parent, under other names.
    properties,  ///< Values are typed by an attribute.
    layers,      ///< Four kinds of element make one array.
    data,
};

struct Child {
    std::string_view parent;  ///< Empty for any.
    std::string_view tag;
    std::string_view key;
    Shape shape;
};

/// In the order in which they are written.
inline constexpr std::array children{
    Child{"map", "editorsettings", "editorsettings", Shape::object},
    Child{"tileset", "editorsettings", "editorsettings", Shape::object},
    Child{"editorsettings", "chunksize", "chunksize", Shape::object},
    Child{"editorsettings", "export", "export", Shape::object},
    Child{"tileset", "tileoffset", "tileoffset", Shape::object},
    Child{"tileset", "grid", "grid", Shape::object},
    Child{"tileset", "transformations", "transformations", Shape::object},
    Child{"", "properties", "properties", Shape::properties},
    Child{"tileset", "image", "image", Shape::image},
    Child{"tile", "image", "image", Shape::image},
    Child{"imagelayer", "image", "image", Shape::image},
    Child{"map", "tileset", "tilesets", Shape::list},
    Child{"map", "", "layers", Shape::layers},
    Child{"group", "", "layers", Shape::layers},
    Child{"layer", "data", "data", Shape::data},
    Child{"objectgroup", "object", "objects", Shape::list},
    Child{"object", "ellipse", "ellipse", Shape::flag},
    Child{"object", "capsule", "capsule", Shape::flag},
    Child{"object", "point", "point", Shape::flag},
    Child{"object", "polygon", "polygon", Shape::points},
    Child{"object", "polyline", "polyline", Shape::points},
    Child{"object", "text", "text", Shape::text},
    Child{"tileset", "terraintypes", "terrains", Shape::wrapped},
    Child{"tileset", "tile", "tiles", Shape::list},
    Child{"tileset", "wangsets", "wangsets", Shape::wrapped},
    Child{"tile", "objectgroup", "objectgroup", Shape::object},
    Child{"tile", "animation", "animation", Shape::wrapped},
    Child{"wangset", "wangcolor", "colors", Shape::list},
    Child{"wangset", "wangedgecolor", "edgecolors", Shape::list},
    Child{"wangset", "wangcornercolor", "cornercolors", Shape::list},
    Child{"wangset", "wangtile", "wangtiles", Shape::list},
    Child{"template", "tileset", "tileset", Shape::object},
    Child{"template", "object", "object", Shape::object},
};

/// The tag of the items inside a wrapper.
constexpr const char* item_tag(std::string_view wrapper) {
    if (wrapper == "animation") {
        return "frame";
    }
    return wrapper == "wangsets" ? "wangset" : "terrain";
}

/// Each attribute of an image, and its key in the parent.
inline constexpr std::array<std::array<const char*, 2>, 4> image_attributes{
    {{"source", "image"},
     {"trans", "transparentcolor"},
     {"width", "imagewidth"},
     {"height", "imageheight"}}};

/// Unknown elements are kept as an array of strings under this key.
inline constexpr std::string_view foreign_xml_key = "foreignxml";
/// Unknown members that an attribute cannot hold are kept as JSON text in elements of this name.
inline constexpr std::string_view foreign_json_tag = "foreignjson";

template <std::size_t count>
constexpr bool listed(const std::array<std::string_view, count>& names, std::string_view name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

constexpr bool is_layer_tag(std::string_view tag) {
    return tag == "layer" || tag == "objectgroup" || tag == "imagelayer" || tag == "group";
}

constexpr bool is_boolean(std::string_view attribute) {
    constexpr auto names = std::to_array<std::string_view>(
        {"visible", "locked", "infinite", "repeatx", "repeaty", "hflip", "vflip", "dflip", "rotate",
         "preferuntransformed", "wrap", "bold", "italic", "underline", "strikeout", "kerning"});
    return listed(names, attribute);
}

constexpr bool is_number(std::string_view attribute) {
    constexpr auto names = std::to_array<std::string_view>({"id",
                                                            "x",
                                                            "y",
                                                            "width",
                                                            "height",
                                                            "tileid",
                                                            "duration",
                                                            "gid",
                                                            "rotation",
                                                            "opacity",
                                                            "offsetx",
                                                            "offsety",
                                                            "parallaxx",
                                                            "parallaxy",
                                                            "firstgid",
                                                            "tilewidth",
                                                            "tileheight",
                                                            "spacing",
                                                            "margin",
                                                            "tilecount",
                                                            "columns",
                                                            "probability",
                                                            "tile",
                                                            "pixelsize",
                                                            "nextlayerid",
                                                            "nextobjectid",
                                                            "hexsidelength",
                                                            "compressionlevel",
                                                            "parallaxoriginx",
                                                            "parallaxoriginy",
                                                            "skewx",
                                                            "skewy"});
    return listed(names, attribute);
}

/// Whether Tiled reads a number in this place as a real one. Elsewhere it cannot read even 1.0.
constexpr bool takes_fraction(std::string_view tag, std::string_view attribute) {
    constexpr auto anywhere = std::to_array<std::string_view>(
        {"opacity", "offsetx", "offsety", "parallaxx", "parallaxy", "probability", "version"});
    constexpr auto on_objects =
        std::to_array<std::string_view>({"x", "y", "width", "height", "rotation"});
    return listed(anywhere, attribute) || (tag == "object" && listed(on_objects, attribute));
}

/// Written as numbers with commas between them; a blank is -1.
constexpr bool is_number_list(std::string_view attribute) {
    return attribute == "wangid" || attribute == "terrain";
}

}  // namespace tilereel::xml_schema
