#include <algorithm>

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
    add_extra(tree, tile.extra, to);
    return tree;
}

Value wang_set_tree(const WangSet& set, const Destination& to) {
    Value tree = Value::Object{{"name", set.name}, {"tile", set.tile}};
    add_extra(tree, set.extra, to);
    Value::Array colors;
    for (const WangColor& color : set.colors) {
        add_extra(colors.emplace_back(), color.extra, to);
        colors.back().set("tile", color.tile);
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
    add_extra(tree, tileset.extra, to);
    append_members(tree,
                   Value::Object{{"columns", grid.width}, {"tilecount", tile_count(tileset)}});
    Value::Array tiles;
    for (const Tile& tile : tileset.tiles) {
        tiles.push_back(tile_tree(tile, to));
    }
    Value::Array wang_sets;
    for (const WangSet& set : tileset.wang_sets) {
        wang_sets.push_back(wang_set_tree(set, to));
    }
    for (const auto& [key, list] :
         {std::pair{"tiles", &tiles}, std::pair{"wangsets", &wang_sets}}) {
        if (!list->empty()) {
            tree.set(key, std::move(*list));
        }
    }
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
    append_members(root, tileset_tree(tileset, {file.parent_path()}));
    if (wants_xml(file)) {
        return tiled_xml_text(root, {}, file, nullptr);
    }
    raise_old_version(root);
    return tiled_json_text(root, {});
}

}  // namespace tilereel
