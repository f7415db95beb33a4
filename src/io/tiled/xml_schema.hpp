#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

// How Tiled's XML maps to its JSON, for both directions.
namespace tilereel::xml_schema {

enum class Form : std::uint8_t {
    object,      ///< One element is one object.
    list,        ///< Each element is an item of an array.
    wrapped,     ///< As `list`, but the items lie inside one wrapper element.
    flag,        ///< An empty element is `true`.
    points,      ///< The attribute "points" is an array of {x, y}.
    text,        ///< An object whose content is its member "text".
    image,       ///< The element's attributes are members of the parent, under other names.
    properties,  ///< A list of properties, each with an attribute that gives its type.
    layers,      ///< Four kinds of element make one array.
    data,
};

struct Child {
    std::string_view parent;  ///< The parent's tag. Empty matches any parent.
    std::string_view tag;
    std::string_view key;
    Form form;
};

/// The known child elements, in the order in which they are written.
inline constexpr std::array children{
    Child{"map", "editorsettings", "editorsettings", Form::object},
    Child{"tileset", "editorsettings", "editorsettings", Form::object},
    Child{"editorsettings", "chunksize", "chunksize", Form::object},
    Child{"editorsettings", "export", "export", Form::object},
    Child{"tileset", "tileoffset", "tileoffset", Form::object},
    Child{"tileset", "grid", "grid", Form::object},
    Child{"tileset", "transformations", "transformations", Form::object},
    Child{"", "properties", "properties", Form::properties},
    Child{"tileset", "image", "image", Form::image},
    Child{"tile", "image", "image", Form::image},
    Child{"imagelayer", "image", "image", Form::image},
    Child{"map", "tileset", "tilesets", Form::list},
    Child{"map", "", "layers", Form::layers},
    Child{"group", "", "layers", Form::layers},
    Child{"layer", "data", "data", Form::data},
    Child{"objectgroup", "object", "objects", Form::list},
    Child{"object", "ellipse", "ellipse", Form::flag},
    Child{"object", "capsule", "capsule", Form::flag},
    Child{"object", "point", "point", Form::flag},
    Child{"object", "polygon", "polygon", Form::points},
    Child{"object", "polyline", "polyline", Form::points},
    Child{"object", "text", "text", Form::text},
    Child{"tileset", "terraintypes", "terrains", Form::wrapped},
    Child{"tileset", "tile", "tiles", Form::list},
    Child{"tileset", "wangsets", "wangsets", Form::wrapped},
    Child{"tile", "objectgroup", "objectgroup", Form::object},
    Child{"tile", "animation", "animation", Form::wrapped},
    Child{"wangset", "wangcolor", "colors", Form::list},
    Child{"wangset", "wangedgecolor", "edgecolors", Form::list},
    Child{"wangset", "wangcornercolor", "cornercolors", Form::list},
    Child{"wangset", "wangtile", "wangtiles", Form::list},
    Child{"template", "tileset", "tileset", Form::object},
    Child{"template", "object", "object", Form::object},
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
inline constexpr const char* foreign_json_tag = "foreignjson";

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

/// Whether the attribute holds numbers with commas between them. A blank one means -1.
constexpr bool is_number_list(std::string_view attribute) {
    return attribute == "wangid" || attribute == "terrain";
}

}  // namespace tilereel::xml_schema
