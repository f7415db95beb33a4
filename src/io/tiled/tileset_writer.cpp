#include <cmath>

#include "io/files/paths.hpp"
#include "io/json/json_writer.hpp"
#include "io/tiled/document.hpp"
#include "io/tiled/writer.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/queries.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// Makes the paths in a value, which are relative to `from`, relative to `to`.
void rebase(Value& value, const Value& description, const fs::path& from, const fs::path& to) {
    const std::string& path = value.text();
    if (description["type"].text() == "file" && !path.empty() && !path.starts_with('/') &&
        path.find(':') == std::string::npos && !same_file(from, to.empty() ? "." : to)) {
        value = make_reference(to, resolve_reference(from, path));
    }
    for (const Value& member : description["members"].items()) {
        if (Value* inner = value.find(member["name"].text())) {
            rebase(*inner, member, from, to);
        }
    }
}

Value property_tree(const Property& property, const fs::path& folder) {
    Value value = property.value;
    std::string type = property.type;
    if (type.empty() && value.number()) {
        type = value.get<double>() != nullptr ? "float" : "int";
        if (!std::isfinite(value.number().value_or(0))) {
            value = tiled_number_text(value);  // Bare, it would make Tiled refuse the whole file.
        }
    } else if (type.empty() && value.get<bool>() != nullptr) {
        type = "bool";
    } else if (type.empty()) {
        type = "string";  // Tiled has no type for an array or a free-form object.
        if (value.get<std::string>() == nullptr) {
            value = value.is_null() ? "" : to_json(value, {.indent = 0});
        }
    }
    Value tree = Value::Object{{"name", property.name}, {"type", type}};
    append_members(tree, property.extra);
    if (!property.folder.empty()) {
        rebase(value, tree, property.folder, folder);
    }
    tree.set("value", std::move(value));
    return tree;
}

Value tile_tree(const Tile& tile, const fs::path& folder) {
    Value tree = Value::Object{{"id", tile.id}};
    if (tile.sheet) {
        add_sheet(tree, *tile.sheet, folder);
    }
    if (const std::optional<Rect>& region = tile.region) {
        append_members(tree, Value::Object{{"x", region->x},
                                           {"y", region->y},
                                           {"width", region->width},
                                           {"height", region->height}});
    }
    add_properties(tree, tile.properties, folder);
    Value::Array frames;
    for (const TileFrame& frame : tile.animation) {
        append_members(frames.emplace_back(
                           Value::Object{{"duration", frame.duration_ms}, {"tileid", frame.tile}}),
                       frame.extra);
    }
    if (!frames.empty()) {
        tree.set("animation", std::move(frames));
    }
    append_members(tree, tile.extra);
    return tree;
}

Value wang_set_tree(const WangSet& set) {
    Value tree = Value::Object{{"name", set.name}, {"tile", set.tile}};
    append_members(tree, set.extra);
    Value::Array colors;
    for (const WangColor& color : set.colors) {
        colors.emplace_back(color.extra).set("tile", color.tile);
    }
    Value::Array tiles;
    for (const WangTile& tile : set.tiles) {
        tiles.emplace_back(
            Value::Object{{"tileid", tile.tile},
                          {"wangid", Value::Array(tile.colors.begin(), tile.colors.end())}});
    }
    tree.set("colors", std::move(colors));
    tree.set("wangtiles", std::move(tiles));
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

void add_properties(Value& owner, const Properties& properties, const fs::path& folder) {
    Value::Array list;
    for (const Property& property : properties) {
        list.push_back(property_tree(property, folder));
    }
    if (!list.empty()) {
        owner.set("properties", std::move(list));
    }
}

void add_sheet(Value& owner, const Sheet& sheet, const fs::path& folder) {
    owner.set("image", sheet.file.empty() ? sheet.path : make_reference(folder, sheet.file));
    if (const Size size = sheet.image ? sheet.image->size() : sheet.size; !size.empty()) {
        owner.set("imagewidth", size.width);
        owner.set("imageheight", size.height);
    }
    if (sheet.color_key) {
        owner.set("transparentcolor", format_argb(*sheet.color_key));
    }
}

Value tileset_tree(const Tileset& tileset, const fs::path& folder) {
    const Size grid = tileset.grid();
    Value tree = Value::Object{{"name", tileset.name},
                               {"tilewidth", tileset.tile_size.width},
                               {"tileheight", tileset.tile_size.height},
                               {"margin", tileset.margin},
                               {"spacing", tileset.spacing}};
    if (tileset.sheet) {
        add_sheet(tree, *tileset.sheet, folder);
    }
    add_placement(tree, tileset);
    add_properties(tree, tileset.properties, folder);
    append_members(tree, tileset.extra);
    append_members(tree,
                   Value::Object{{"columns", grid.width}, {"tilecount", tile_count(tileset)}});
    Value::Array tiles;
    for (const Tile& tile : tileset.tiles) {
        tiles.push_back(tile_tree(tile, folder));
    }
    Value::Array wang_sets;
    for (const WangSet& set : tileset.wang_sets) {
        wang_sets.push_back(wang_set_tree(set));
    }
    for (const auto& [key, list] :
         {std::pair{"tiles", &tiles}, std::pair{"wangsets", &wang_sets}}) {
        if (!list->empty()) {
            tree.set(key, std::move(*list));
        }
    }
    return tree;
}

bool wants_xml(const fs::path& file) {
    const std::string extension = extension_of(file);
    return extension == ".tmx" || extension == ".tsx" || extension == ".xml";
}

std::string write_tiled_tileset(const Tileset& tileset, const fs::path& file) {
    Value root = Value::Object{{"type", "tileset"}};
    append_members(root, tileset_tree(tileset, file.parent_path()));
    return (wants_xml(file) ? tiled_xml_text : tiled_json_text)(root, {});
}

}  // namespace tilereel
