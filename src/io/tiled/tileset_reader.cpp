#include <fmt/format.h>

#include <map>
#include <memory>
#include <utility>

#include "io/documents.hpp"
#include "io/optional_keys.hpp"
#include "io/tiled/automap_tiles.hpp"
#include "io/tiled/editor_settings.hpp"
#include "io/tiled/reader.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/queries.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// The animation in the properties animation-frame0, animation-delay0, animation-frame1 and so on,
/// which The Mana World used before Tiled had animations. It ends where either one is missing.
std::vector<TileFrame> animation_in_properties(const Properties& properties) {
    constexpr std::int64_t ms_per_delay = 10;
    std::vector<TileFrame> frames;
    for (const Property& property : properties) {
        const bool is_frame = property.name.starts_with(old_frame_prefix);
        if (!is_frame && !property.name.starts_with(old_delay_prefix)) {
            continue;
        }
        frames.resize(std::min<std::size_t>(properties.size(), limits::clip_frames), {-1, -1});
        static_assert(old_frame_prefix.size() == old_delay_prefix.size());
        const std::int64_t index =
            parse_integer(property.name.substr(old_frame_prefix.size())).value_or(-1);
        const std::optional<double> real = property.value.number();
        const std::int64_t number = std::clamp<std::int64_t>(
            real ? round_coord(*real) : parse_integer(property.value.text()).value_or(0), 0,
            gid_mask / 2);
        if (index >= 0 && index < std::ssize(frames)) {
            (is_frame ? frames[index].tile : frames[index].duration_ms) =
                is_frame ? number : number * ms_per_delay;
        }
    }
    const auto is_partial = [](const TileFrame& each) {
        return each.tile < 0 || each.duration_ms < 0;
    };
    frames.erase(std::ranges::find_if(frames, is_partial), frames.end());
    return frames;
}

class TilesetReader {
public:
    TilesetReader(const fs::path& file, Loading& loading) : file_(file), loading_(loading) {}

    ReadTileset read(Fields& fields) {
        Tileset& tileset = result_.tileset;
        tileset.name = fields.text("name");
        tileset.margin = fields.integer("margin", 0, 0, limits::tile_side);
        tileset.spacing = fields.integer("spacing", 0, 0, limits::tile_side);
        const auto side = [&](std::string_view key) {  // A collection's tiles have their own sizes.
            return fields.node().value()["image"].truthy()
                       ? fields.require(key).integer(1, limits::tile_side)
                       : fields.integer(key, 0, 0, limits::tile_side);
        };
        tileset.tile_size = {side("tilewidth"), side("tileheight")};
        tileset.sheet = sheet(fields, std::nullopt);
        check_columns(fields);
        read_placement(fields);
        read_editing_rules(fields);
        tileset.class_name = take_text(fields, "class");
        tileset.properties = read_properties(fields);
        read_tiles(fields);
        for (const Node& node : fields.items("wangsets")) {
            tileset.wang_sets.push_back(read_wang_set(node, warnings_));
        }
        for (const char* derived : {"type", "tilecount", "firstgid"}) {
            fields.any(derived);
        }
        if (!fields.node().value()["terrains"].items().empty()) {
            tileset.old_terrains = read_wang_colors(fields.items("terrains"));
        }
        tileset.editor_settings = read_editor_settings(fields);
        tileset.format_version = fields.any("version");
        tileset.editor_version = take_name(fields, "tiledversion");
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
            tileset.declared_columns = take_count(fields, "columns");
            return;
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

    void read_editing_rules(Fields& fields) {
        if (!fields.node().value()["grid"].members().empty()) {
            Fields grid(fields.require("grid"));
            result_.tileset.collision_grid = {
                take_text(grid, "orientation") == word_for(Orientation::isometric),
                {take_length(grid, "width"), take_length(grid, "height")},
                grid.rest()};
        }
        if (!fields.node().value()["transformations"].members().empty()) {
            Fields ways(fields.require("transformations"));
            const auto allows = [&](std::string_view key) { return ways.any(key).truthy(); };
            result_.tileset.transformations = {allows("hflip"), allows("vflip"), allows("rotate"),
                                               allows("preferuntransformed"), ways.rest()};
        }
    }

    void read_tiles(Fields& fields) {
        std::vector<Tile>& tiles = result_.tileset.tiles;
        const std::optional<Node> list = fields.find("tiles");
        const Value& old_types = fields.any("tilepropertytypes");
        const Value& old_values = fields.any("tileproperties");
        if (list && list->value().get<Value::Object>() == nullptr) {
            for (const Node& node : list->items()) {
                Fields tile(node);
                tiles.push_back(read_tile(tile, tile.require("id").integer(0, gid_mask)));
            }
        }
        if (!old_values.truthy() && (!list || list->value().members().empty())) {
            return;
        }
        // Before Tiled 1.2, tiles and their properties were two objects keyed by id.
        std::map<TileId, Tile> by_id;
        for (Tile& tile : std::exchange(tiles, {})) {
            const TileId id = tile.id;
            by_id[id] = std::move(tile);
        }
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
        for (const auto& [key, value] : old_values.members()) {
            const Node node = fields.node().child(value);
            const Properties more = old_properties(node.members(), old_types[key], file_);
            Properties& properties = by_id[id_of(node, key)].properties;
            properties.insert(properties.end(), more.begin(), more.end());
        }
        for (auto& [id, tile] : by_id) {
            tiles.emplace_back(std::move(tile)).id = id;
        }
    }

    Tile read_tile(Fields& fields, TileId id) {
        Tile tile{.id = id, .properties = read_properties(fields)};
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
        if (frames.empty() && is_from_xml(fields.node())) {
            tile.animation = animation_in_properties(tile.properties);
        }
        tile.sheet = sheet(fields, id);
        if (tile.sheet) {
            const bool has_size = fields.any("width").truthy() || fields.any("height").truthy();
            const Rect region{fields.integer("x", 0), fields.integer("y", 0),
                              fields.integer("width", tile.sheet->size.width),
                              fields.integer("height", tile.sheet->size.height)};
            tile.region = has_size && !region.empty() ? std::optional(region) : std::nullopt;
        }
        tile.class_name = read_class(fields);
        tile.probability = take_number(fields, "probability").value_or(1);
        if (!fields.node().value()["objectgroup"].members().empty()) {
            tile.collision = read_collision(fields.require("objectgroup"), templates_, loading_);
        }
        tile.extra = fields.rest();
        tile.stated_keys = keys_read(fields, tile.extra);
        return tile;
    }

    const fs::path& file_;
    Loading& loading_;
    WarningList warnings_{loading_.warnings};
    TemplateReader templates_{loading_, {}};
    ReadTileset result_;
};

}  // namespace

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
    Sheet sheet{.size = {owner.integer("imagewidth", 0, 0, limits::pixels),
                         owner.integer("imageheight", 0, 0, limits::pixels)},
                .color_key = read_color(owner.find("transparentcolor"))};
    if (is_automap_image(path->text())) {
        sheet.path = path->text();
        sheet.image = loading.options().read_images ? automap_image() : nullptr;
        return sheet;
    }
    if (is_embedded_image(path->text())) {
        sheet.embedded = std::make_shared<const std::string>(path->text());
    } else {
        sheet.path = path->text();
        sheet.file = loading.resolve(file, sheet.path);
    }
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
    if (const FileKind kind = kind_of(document.root);
        kind != FileKind::tileset &&
        (kind != FileKind::unknown || fields.find("type") || !fields.find("tiles"))) {
        throw Error("wrong-kind", {file}, "a tileset is needed, but this is " + describe(kind));
    }
    if (document.root.find("source") != nullptr) {
        throw Error("wrong-kind", {file}, "a tileset file cannot refer to another");
    }
    ReadTileset result = read_tileset(fields, file, loading);
    result.tileset.source = file;
    return result;
}

}  // namespace tilereel
