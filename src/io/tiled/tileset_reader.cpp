#include <fmt/format.h>

#include "io/tiled/reader.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

WangColor read_wang_color(const Node& node) {
    Fields fields(node);
    const TileId tile = fields.integer("tile", -1);
    return {tile, fields.rest()};
}

WangSet read_wang_set(const Node& node, WarningList& warnings) {
    Fields fields(node);
    WangSet set{.name = fields.text("name"), .tile = fields.integer("tile", -1)};
    // Before Tiled 1.5, edges and corners each numbered their own colours.
    const auto edge_colors = static_cast<int>(fields.items("edgecolors").size());
    for (const char* key : {"colors", "edgecolors", "cornercolors"}) {
        for (const Node& color : fields.items(key)) {
            set.colors.push_back(read_wang_color(color));
        }
    }
    for (const Node& item : fields.items("wangtiles")) {
        Fields entry(item);
        const std::vector<Node> colors = entry.items("wangid");
        const std::optional<Node> id = entry.find("tileid");
        if (!id || colors.size() != 8) {
            warnings.add(item, "bad-wang-tile",
                         "the wang tile is dropped: it needs a 'tileid' and eight colours");
            continue;
        }
        WangTile& tile = set.tiles.emplace_back(WangTile{id->integer(0, gid_mask)});
        for (std::size_t side = 0; side < colors.size(); ++side) {
            const auto color = static_cast<int>(colors[side].integer(0, 255));
            tile.colors.at(side) = color + (color > 0 && side % 2 == 1 ? edge_colors : 0);
        }
    }
    set.extra = fields.rest();
    return set;
}

class TilesetReader {
public:
    TilesetReader(const fs::path& file, Loading& loading) : file_(file), loading_(loading) {}

    ReadTileset read(Fields& fields) {
        Tileset& tileset = result_.tileset;
        tileset.name = fields.text("name");
        tileset.margin = fields.integer("margin", 0, 0, limits::tile_side);
        tileset.spacing = fields.integer("spacing", 0, 0, limits::tile_side);
        const Coord least = fields.node().value()["image"].truthy() ? 1 : 0;
        tileset.tile_size = {fields.require("tilewidth").integer(least, limits::tile_side),
                             fields.require("tileheight").integer(least, limits::tile_side)};
        tileset.sheet = sheet(fields, std::nullopt);
        check_columns(fields);
        read_placement(fields);
        tileset.properties = read_properties(fields, file_);
        read_tiles(fields);
        for (const Node& node : fields.items("wangsets")) {
            tileset.wang_sets.push_back(read_wang_set(node, warnings_));
        }
        for (const char* derived : {"type", "tilecount", "firstgid"}) {
            fields.any(derived);
        }
        tileset.extra = fields.rest();
        return std::move(result_);
    }

private:
    std::optional<Sheet> sheet(Fields& owner, std::optional<TileId> tile) {
        std::optional<Diagnostic> fault;
        std::optional<Sheet> sheet = read_sheet(owner, file_, loading_, fault);
        if (fault) {
            result_.faults.push_back({std::move(*fault), tile});
        }
        return sheet;
    }

    void check_columns(Fields& fields) {
        Tileset& tileset = result_.tileset;
        if (!tileset.sheet) {
            return;  // In a collection, "columns" is a setting of the editor's.
        }
        const Coord declared = fields.integer("columns", 0);
        if (tileset.sheet->image && declared > 0 && declared != tileset.grid().width) {
            warnings_.add(
                fields.node(), "sheet-size",
                fmt::format("tileset {} declares {}, but its image has {}; as in Tiled, "
                            "the image decides",
                            quote(tileset.name), counted(declared, "column"), tileset.grid().width),
                "if the image was resized, let Tiled adjust the map");
        }
    }

    void read_placement(Fields& fields) {
        Tileset& tileset = result_.tileset;
        if (const std::optional<Node> offset = fields.find("tileoffset")) {
            Fields sides(*offset);
            tileset.tile_offset = {sides.integer("x", 0, -limits::tile_side, limits::tile_side),
                                   sides.integer("y", 0, -limits::tile_side, limits::tile_side)};
        }
        if (const std::optional<Node> alignment = fields.find("objectalignment")) {
            const int index = alignment->choice<int>(alignment_names);
            if (const int row = index / 3; row < 3) {
                tileset.object_anchor = Vec2{index % 3 * 0.5, row * 0.5};
            }
        }
        tileset.fit_to_grid = fields.text("tilerendersize") == "grid";
        tileset.keep_aspect = fields.text("fillmode") == "preserve-aspect-fit";
    }

    void read_tiles(Fields& fields) {
        std::vector<Tile>& tiles = result_.tileset.tiles;
        const std::optional<Node> list = fields.find("tiles");
        if (list && list->value().get<Value::Object>() == nullptr) {
            for (const Node& node : list->items()) {
                Fields tile(node);
                tiles.push_back(read_tile(tile, tile.require("id").integer(0, gid_mask)));
            }
            return;
        }
        // Before Tiled 1.2, tiles and their properties were two objects keyed by id.
        std::map<TileId, Tile> by_id;
        const auto id_of = [](const Node& node, const std::string& key) {
            const TileId id = parse_integer(key).value_or(-1);
            if (id < 0 || id > gid_mask) {
                node.fail(quote(key) + " is not a tile id");
            }
            return id;
        };
        for (const auto& [key, value] : fields.any("tiles").members()) {
            Fields tile(fields.node().child(value));
            const TileId id = id_of(tile.node(), key);
            by_id[id] = read_tile(tile, id);
        }
        for (const auto& [key, value] : fields.any("tileproperties").members()) {
            const Node node = fields.node().child(value);
            for (const auto& [name, property] : node.members()) {
                by_id[id_of(node, key)].properties.push_back({name, property});
            }
        }
        for (auto& [id, tile] : by_id) {
            tiles.emplace_back(std::move(tile)).id = id;
        }
    }

    Tile read_tile(Fields& fields, TileId id) {
        Tile tile{.id = id, .properties = read_properties(fields, file_)};
        const std::vector<Node> frames = fields.items("animation");
        if (std::ssize(frames) > limits::clip_frames) {
            throw Error(
                "limit", fields.node().location(),
                fmt::format("the animation is over the limit of {} frames", limits::clip_frames));
        }
        for (const Node& node : frames) {
            Fields frame(node);
            tile.animation.push_back({frame.require("tileid").integer(0, gid_mask),
                                      frame.require("duration").integer(0), frame.rest()});
        }
        tile.sheet = sheet(fields, id);
        if (tile.sheet) {
            const Rect region{fields.integer("x", 0), fields.integer("y", 0),
                              fields.integer("width", 0), fields.integer("height", 0)};
            tile.region = region.empty() ? std::nullopt : std::optional(region);
        }
        tile.extra = fields.rest();
        return tile;
    }

    const fs::path& file_;
    Loading& loading_;
    WarningList warnings_{loading_.warnings};
    ReadTileset result_;
};

}  // namespace

Properties read_properties(Fields& owner, const fs::path& file) {
    Properties properties;
    const std::optional<Node> list = owner.find("properties");
    if (!list) {
        return properties;
    }
    if (const auto* plain = list->value().get<Value::Object>()) {  // Before Tiled 1.2.
        const Value& types = owner.any("propertytypes");
        for (const auto& [name, value] : *plain) {
            properties.push_back({name, value, types[name].text()});
        }
        return properties;
    }
    for (const Node& node : list->items()) {
        Fields fields(node);
        Property property{fields.text("name"), without_positions(fields.any("value")),
                          fields.text("type"), fields.rest()};
        if (property.type == "file" || property.type == "class") {
            property.folder = file.has_parent_path() ? file.parent_path() : ".";
        }
        properties.push_back(std::move(property));
    }
    return properties;
}

std::optional<Color> read_color(const std::optional<Node>& node) {
    if (!node || node->text().empty()) {
        return std::nullopt;
    }
    const std::optional<Color> color = parse_argb(node->text());
    if (!color) {
        node->expected("a colour such as #RRGGBB or #AARRGGBB");
    }
    return color;
}

std::optional<Sheet> read_sheet(Fields& owner, const fs::path& file, Loading& loading,
                                std::optional<Diagnostic>& fault) {
    const std::optional<Node> path = owner.find("image");
    if (!path || path->text().empty()) {
        return std::nullopt;
    }
    Sheet sheet{.path = path->text(),
                .file = loading.resolve(file, path->text()),
                .size = {owner.integer("imagewidth", 0, 0, limits::pixels),
                         owner.integer("imageheight", 0, 0, limits::pixels)},
                .color_key = read_color(owner.find("transparentcolor"))};
    fault = loading.load_sheet(sheet);
    if (fault) {
        fault->where = path->location();
    }
    return sheet;
}

ReadTileset read_tileset(Fields& fields, const fs::path& file, Loading& loading) {
    return TilesetReader(file, loading).read(fields);
}

ReadTileset read_tileset_file(const TiledDocument& document, const fs::path& file,
                              Loading& loading) {
    const Source source{&document.root, &file};
    Fields fields{Node(source)};
    const std::string type = fields.text("type", "tileset");
    if (type != "tileset" || document.root.find("source") != nullptr) {
        throw Error("wrong-kind", {file},
                    type != "tileset" ? "a tileset is needed, but this is a " + quote(type)
                                      : "a tileset file cannot refer to another");
    }
    ReadTileset result = read_tileset(fields, file, loading);
    result.tileset.source = file;
    return result;
}

}  // namespace tilereel
