#include <algorithm>
#include <limits>
#include <utility>

#include "io/files/paths.hpp"
#include "io/json/json_writer.hpp"
#include "io/optional_keys.hpp"
#include "io/tiled/document.hpp"
#include "io/tiled/editor_settings.hpp"
#include "io/tiled/tiled_keys.hpp"
#include "io/tiled/writer.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/queries.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// A shape that was loaded keeps the keys that it had, since a missing template may give the
/// others.
Value collision_object_tree(const MapObject& object, const Destination& to) {
    const bool states_all = object.stated_keys == 0 && object.template_file.empty();
    const StatedKeys stated =
        states_all ? std::numeric_limits<StatedKeys>::max() : object.stated_keys;
    Value tree = Value::Object();
    set_optional(tree, "id", object.id, 0, stated);
    if (!object.inherited.is_null()) {
        add_object_keys(tree, object, 0, to);
        return tree;
    }
    if (!object.template_file.empty()) {
        tree.set("template", reference_to_save(to.folder, object.template_file));
    }
    set_optional(tree, "name", object.name, "", stated);
    for (const auto& [key, number] :
         {std::pair{"x", object.position.x}, std::pair{"y", object.position.y},
          std::pair{"width", object.size.x}, std::pair{"height", object.size.y},
          std::pair{"rotation", object.rotation}}) {
        set_optional(tree, key, plain_number(number), 0, stated);
    }
    set_optional(tree, "visible", object.visible, true, stated);
    append_members(tree, tiled_keys(object));
    add_properties(tree, object.properties, to);
    return tree;
}

/// Adds the class, the properties and the unknown keys of a wang set or a wang colour.
template <typename Wang>
void add_wang_data(Value& tree, const Wang& wang, const Destination& to) {
    set_optional(tree, "class", wang.class_name, "");
    add_properties(tree, wang.properties, to);
    append_members(tree, wang.extra);
}

Value wang_color_tree(const WangColor& color, const Destination& to) {
    Value tree = Value::Object{{"name", color.name}};
    if (color.color) {
        tree.set("color", format_argb(*color.color));
    }
    tree.set("probability", plain_number(color.probability));
    add_wang_data(tree, color, to);
    tree.set("tile", color.tile);
    return tree;
}

Value wang_set_tree(const WangSet& set, const Destination& to) {
    Value tree = Value::Object{{"name", set.name},
                               {"tile", set.tile},
                               {"type", wang_type_names.at(static_cast<std::size_t>(set.type))}};
    add_wang_data(tree, set, to);
    Value& colors = tree.set("colors", Value::Array());
    for (const WangColor& color : set.colors) {
        colors.push_back(wang_color_tree(color, to));
    }
    Value& tiles = tree.set("wangtiles", Value::Array());
    for (const WangTile& tile : set.tiles) {
        tiles.push_back(
            Value::Object{{"tileid", tile.tile},
                          {"wangid", Value::Array(tile.colors.begin(), tile.colors.end())}});
    }
    return tree;
}

void add_placement(Value& tree, const Tileset& tileset) {
    if (tileset.tile_offset != Point{}) {
        tree.set("tileoffset",
                 Value::Object{{"x", tileset.tile_offset.x}, {"y", tileset.tile_offset.y}});
    }
    if (const std::optional<Vec2>& anchor = tileset.object_anchor) {
        const auto third = [](double part) {
            return std::clamp<Coord>(round_coord(part * 2), 0, 2);
        };
        tree.set("objectalignment", alignment_names.at(third(anchor->y) * 3 + third(anchor->x)));
    }
    if (tileset.fit_to_grid) {
        tree.set("tilerendersize", "grid");
    }
    if (tileset.keep_aspect) {
        tree.set("fillmode", "preserve-aspect-fit");
    }
}

}  // namespace

void add_object_keys(Value& tree, const MapObject& object, Gid gid, const Destination& to) {
    Value inherited;
    if (!object.template_file.empty()) {
        tree.set("template", reference_to_save(to.folder, object.template_file));
        inherited = object.inherited;
    }
    tree.set("x", plain_number(object.position.x));
    tree.set("y", plain_number(object.position.y));
    const Value values = inheritable_values(object);
    const bool resized =
        values["width"] != inherited["width"] || values["height"] != inherited["height"];
    for (const auto& [key, value] : values.members()) {
        const bool differs = key == "width" || key == "height" ? resized : value != inherited[key];
        if (differs && key != "properties") {
            tree.set(key, key == "gid" ? Value(gid) : value);
        }
    }
    Properties own = stated_only(object.properties);
    std::erase_if(own, [&](const Property& property) {
        const Value* given = inherited["properties"].find(property.name);
        return given != nullptr && *given == property.value;
    });
    add_properties(tree, own, to);
}

void add_sheet(Value& owner, const Sheet& sheet, const Destination& to) {
    if (!sheet.file.empty()) {
        owner.set("image", reference_to_save(to.folder, sheet.file));
    } else {
        owner.set("image", sheet.embedded ? *sheet.embedded : sheet.path);
    }
    if (const Size size = sheet.image ? sheet.image->size() : sheet.size; !size.empty()) {
        owner.set("imagewidth", size.width);
        owner.set("imageheight", size.height);
    }
    if (sheet.color_key) {
        owner.set("transparentcolor", format_argb(*sheet.color_key));
    }
}

Value collision_tree(const TileCollision& collision, const Destination& to) {
    Value tree = tiled_keys(collision);
    set_optional(tree, "offsetx", plain_number(collision.offset.x), 0);
    set_optional(tree, "offsety", plain_number(collision.offset.y), 0);
    add_properties(tree, collision.properties, to);
    if (tree.truthy() || !collision.objects.empty()) {
        Value& objects = tree.set("objects", Value::Array());
        for (const MapObject& object : collision.objects) {
            objects.push_back(collision_object_tree(object, to));
        }
    }
    return tree;
}

Value tile_tree(const Tile& tile, const Destination& to) {
    Value tree = Value::Object{{"id", tile.id}};
    if (tile.sheet) {
        add_sheet(tree, *tile.sheet, to);
    }
    if (const std::optional<Rect>& region = tile.region) {
        append_members(tree, Value::Object{{"x", region->x},
                                           {"y", region->y},
                                           {"width", region->width},
                                           {"height", region->height}});
    }
    add_properties(tree, tile.properties, to);
    Value::Array frames;
    for (const TileFrame& frame : tile.animation) {
        append_members(frames.emplace_back(
                           Value::Object{{"duration", frame.duration_ms}, {"tileid", frame.tile}}),
                       frame.extra);
    }
    if (!frames.empty()) {
        tree.set("animation", std::move(frames));
    }
    append_members(tree, tiled_keys(tile));
    set_optional(tree, "objectgroup", collision_tree(tile.collision, to), {});
    return tree;
}

Value tileset_tree(const Tileset& tileset, const Destination& to) {
    const Size grid = tileset.grid();
    Value tree = Value::Object{{"name", tileset.name},
                               {"tilewidth", tileset.tile_size.width},
                               {"tileheight", tileset.tile_size.height},
                               {"margin", tileset.margin},
                               {"spacing", tileset.spacing}};
    if (tileset.sheet) {
        add_sheet(tree, *tileset.sheet, to);
    }
    add_placement(tree, tileset);
    add_properties(tree, tileset.properties, to);
    add_editor_settings(tree, tileset.editor_settings, to);
    append_members(tree, tiled_keys(tileset));
    append_members(
        tree,
        Value::Object{{"columns", grid.width},
                      {"tilecount", tileset.declared_tile_count.value_or(tile_count(tileset))}});
    Value terrains;
    for (const WangColor& terrain : tileset.old_terrains) {
        Value& item = terrains.push_back(wang_color_tree(terrain, to));
        if (terrain.probability == 1) {
            item.erase("probability");
        }
    }
    Value tiles;
    for (const Tile& tile : tileset.tiles) {
        tiles.push_back(tile_tree(tile, to));
    }
    Value wang_sets;
    for (const WangSet& set : tileset.wang_sets) {
        wang_sets.push_back(wang_set_tree(set, to));
    }
    set_optional(tree, "terrains", std::move(terrains), {});
    set_optional(tree, "tiles", std::move(tiles), {});
    set_optional(tree, "wangsets", std::move(wang_sets), {});
    return tree;
}

void raise_old_version(Value& root) {
    const Value& stated = root["version"];
    const std::string version = (stated.number() ? stated.number_text() : stated.text()) + ".";
    if (version == "1." || version.starts_with("0.") || version.starts_with("1.0.") ||
        version.starts_with("1.1.")) {
        root.set("version", tiled_version);
    }
}

bool wants_xml(const fs::path& file) {
    const std::string extension = extension_of(file);
    return extension == ".tmx" || extension == ".tsx" || extension == ".xml";
}

std::string write_tiled_tileset(const Tileset& tileset, const fs::path& file) {
    Value root = Value::Object{{"type", "tileset"}};
    append_members(
        root, tileset_tree(tileset, {.folder = file.parent_path(), .is_xml = wants_xml(file)}));
    if (wants_xml(file)) {
        return tiled_xml_text(root, {}, file, nullptr);
    }
    raise_old_version(root);
    return tiled_json_text(root, {});
}

}  // namespace tilereel
