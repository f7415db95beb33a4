#include <fmt/format.h>

#include <limits>
#include <set>

#include "io/clips/clip_map.hpp"
#include "io/files/paths.hpp"
#include "io/optional_keys.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

constexpr std::int64_t lowest = std::numeric_limits<std::int64_t>::min();
constexpr std::int64_t highest = std::numeric_limits<std::int64_t>::max();

/// Reads a tileset's index. One that is out of range stays so, however large it is.
int tileset_index(const Node& node) {
    return static_cast<int>(std::clamp<std::int64_t>(node.integer(lowest, highest), -1,
                                                     std::numeric_limits<int>::max()));
}

Rect read_rect(Fields& fields) {
    return {fields.require("x").integer(), fields.require("y").integer(),
            fields.require("w").integer(), fields.require("h").integer()};
}

StrideAnimation read_stride(const Node& node, WarningList& warnings) {
    Fields fields(node);
    const Node duration = fields.require("frame_duration_ms");
    StrideAnimation stride{
        .frame_count = fields.require("frame_count").integer(1),
        .frame_duration_ms = duration.number(),
        .frame_stride = fields.integer("frame_stride", 1),
        .random_start_times =
            is_mode(fields, "animation_mode", "random_start_times", "default", warnings)};
    if (stride.frame_duration_ms <= 0) {
        duration.expected("above 0");
    }
    if (const std::optional<Node> loop = fields.find("loop")) {
        stride.loop = loop->value().truthy();
    }
    stride.frame_size = {take_length(fields, "frame_w"), take_length(fields, "frame_h")};
    stride.extra = fields.rest();
    stride.spellings = fields.spellings({{"frame_count", stride.frame_count},
                                         {"frame_duration_ms", stride.frame_duration_ms},
                                         {"frame_stride", stride.frame_stride}});
    return stride;
}

class ClipMapReader {
public:
    ClipMapReader(ParsedJson& json, const fs::path& file, Loading& loading)
        : json_(json), loading_(loading), map_{.kind = MapKind::clip_map, .file = file} {}

    Map read() {
        const Value root = json_.tree(holds_cells);
        const Source source{.root = &root, .file = &map_.file};
        Fields fields{Node(source)};
        map_.extra.set("meta", read_meta(fields.require("meta")));
        if (const std::optional<Node> resources = fields.find("resources")) {
            map_.extra.set("resources", read_resources(*resources));
        }
        map_.extra.set("data", read_data(fields.require("data")));
        map_.autotile_groups = read_autotile_groups(
            fields.node().child(root["project_state"]),
            [&](const std::string& path) { return tileset_by_path(path); }, warnings_);
        const Value rest = fields.rest();
        for (const auto& member : rest.members()) {
            map_.extra.get<Value::Object>()->push_back(member);
        }
        take_sidecar_paths(map_);
        shift_origin(map_, loading_);
        return std::move(map_);
    }

private:
    // These three return the keys that they do not interpret.
    Value read_meta(const Node& node) {
        Fields fields(node);
        reject_nulls(node, {"render_scale"});
        const Node tile_size = fields.require("tile_size");
        const Point tile = read_point(tile_size);
        if (std::min(tile.x, tile.y) < 1 || std::max(tile.x, tile.y) > limits::tile_side) {
            tile_size.expected(fmt::format("from 1 to {} pixels a side", limits::tile_side));
        }
        const Point size = read_point(fields.find("map_size").value_or(tile_size));
        map_.tile_size = {tile.x, tile.y};
        map_.size = {size.x, size.y};
        map_.render_scale = fields.number("render_scale", 1);
        map_.spellings = fields.spellings({{"render_scale", map_.render_scale}});
        return fields.rest();
    }

    Value read_resources(const Node& node) {
        if (node.value().get<Value::Array>() != nullptr) {
            read_tilesets(node.items());
            return {};
        }
        Fields fields(node);
        read_tilesets(fields.items("tilesets"));
        return fields.rest();
    }

    Value read_data(const Node& node) {
        Fields fields(node);
        for (const Node& layer : fields.items("layers")) {
            map_.layers.push_back(read_layer(layer));
        }
        const std::optional<Node> ongrid = fields.find("ongrid");
        Value rest = fields.rest();
        if (ongrid && map_.layers.empty()) {
            Layer terrain{.name = "Terrain"};
            read_cells(*ongrid, terrain, true);
            if (terrain.cells.count() > 0) {
                map_.layers.push_back(std::move(terrain));
            }
        } else if (ongrid) {
            map_.repeats_first_layer = json_.member_count(ongrid->value()) > 0;
        }
        return rest;
    }

    Sheet read_sheet(const Node& path) {
        Sheet sheet{.path = path.text()};
        sheet.file = loading_.resolve(map_.file, sheet.path);
        const FileSource& files = loading_.files();
        if (const fs::path& base = loading_.options().extra_search_base;
            !base.empty() && !files.has(sheet.file)) {
            const fs::path elsewhere = resolve_reference(base, sheet.path, files);
            sheet.file = files.has(elsewhere) ? elsewhere : sheet.file;
        }
        if (const std::optional<Diagnostic> fault = loading_.load_sheet(sheet)) {
            loading_.report(*fault, path.location(),
                            loading_.options().missing_images == MissingImages::fail);
        }
        return sheet;
    }

    void read_tilesets(const std::vector<Node>& nodes) {
        for (const Node& node : nodes) {
            Tileset& tileset = map_.tilesets.emplace_back(Tileset{.tile_size = map_.tile_size});
            if (node.value().get<std::string>() != nullptr) {
                tileset.sheet = read_sheet(node);
                continue;
            }
            Fields fields(node);
            tileset.sheet = read_sheet(fields.require("path"));
            tileset.properties = read_plain_properties(fields.find("properties"));
            if (const std::optional<Node> animation = fields.find("animation")) {
                tileset.stride = read_stride(*animation, warnings_);
            }
            const std::optional<Node> tiles = fields.find("tile_properties");
            tileset.clip_map_type = take_text(fields, "type");
            tileset.declared_tile_count = take_count(fields, "tile_count");
            tileset.extra = fields.rest();
            if (tiles) {
                read_tile_properties(*tiles, tileset);
            }
        }
    }

    void read_tile_properties(const Node& node, Tileset& tileset) {
        Value::Object unmatched;
        for (const auto& [key, value] : node.members()) {
            Properties properties = read_plain_properties(node.child(value));
            const TileId id = parse_integer(key).value_or(0);
            if (std::to_string(id) == key && id >= -limits::coordinate &&
                id <= limits::coordinate) {
                tileset.tiles.push_back({id, std::move(properties)});
            } else {
                warnings_.add(node.child(value), "bad-variant-key",
                              fmt::format("{} is not a variant in plain decimal, so these "
                                          "properties apply to no tile",
                                          quote(key)));
                unmatched.emplace_back(key, value);
            }
        }
        if (!unmatched.empty()) {
            tileset.extra.set("tile_properties", std::move(unmatched));
        }
    }

    Layer read_layer(const Node& node) {
        Fields fields(node);
        reject_nulls(node, {"visible", "z_index", "opacity", "y_sort"});
        Layer layer{.id = std::ssize(map_.layers), .name = fields.require("name").text()};
        const std::string type = fields.require("type").text();
        layer.visible = fields.boolean("visible", true);
        layer.opacity = fields.number("opacity", 1);
        layer.z_index = fields.integer("z_index", layer.id, lowest, highest);
        layer.y_sort = fields.boolean("y_sort", false);
        layer.properties = read_plain_properties(fields.find("properties"));
        if (const std::optional<Node> tiles = fields.find("tiles")) {
            read_cells(*tiles, layer, false);
        }
        const bool old_image = (type == "background" || type == "background_layer") &&
                               node.value()["image_path"].truthy();
        if (type == "image" || old_image) {
            layer.kind = LayerKind::image;
            read_image(fields, layer);
        } else if (type == "object") {
            layer.kind = LayerKind::object;
            read_objects(fields.find("objects"), layer);
        }
        layer.y_sort_origin = take_number(fields, "y_sort_origin");
        layer.locked = take_flag(fields, "locked").value_or(false);
        layer.next_object_id = take_count(fields, "next_object_id");
        layer.next_placement_id = take_count(fields, "next_placement_id");
        read_own_keys(fields, layer);
        layer.extra = fields.rest();
        layer.spellings =
            fields.spellings({{"opacity", layer.opacity}, {"z_index", layer.z_index}});
        layer.stated_keys = keys_read(fields, layer.extra);
        if (layer.kind == LayerKind::tile && type != "tile") {
            layer.kind = LayerKind::other;
            layer.other_kind = type;
            if (layer.cells.count() > 0 || !layer.extra["objects"].members().empty() ||
                layer.extra["image_path"].truthy()) {
                warnings_.add(fields.require("type"), "unknown-layer-type",
                              fmt::format("layer {} is kept but not drawn: its type is {}",
                                          quote(layer.name), quote(type)),
                              "the types are 'tile', 'object' and 'image'");
            }
        }
        return layer;
    }

    void read_cells(const Node& handle, Layer& layer, bool key_is_position) {
        const std::string pointer = handle.location().pointer;
        const bool oblong = map_.tile_size.width != map_.tile_size.height;
        bool may_overlap = false;
        const auto visit = [&](std::string_view key, const Value& value) {
            const Source source{&value, &map_.file, pointer, key};
            Fields fields{Node(source)};
            const bool keyed = key_is_position && !fields.find("pos");
            const Value key_text = keyed ? Value(key) : Value();
            const Point position =
                read_point(keyed ? fields.node().child(key_text) : fields.require("pos"));
            if (const std::optional<Cell> cell = read_cell(fields)) {
                layer.cells.set(position, *cell);
                may_overlap |= oblong && cell->flips.diagonal;
                if (oblong) {
                    layer.cell_order.push_back(position);
                }
            }
        };
        if (!json_.for_each_member(handle.value(), visit)) {
            handle.fail("the cells must be an object, but are " +
                        describe(json_.deferred(handle.value())));
        }
        if (!may_overlap) {
            layer.cell_order = {};
        }
    }

    std::optional<Cell> read_cell(Fields& fields) {
        Cell cell{.tile = fields.require("variant").integer(lowest, highest)};
        if (const std::optional<Node> ttype = fields.find("ttype")) {
            const auto* path = ttype->value().get<std::string>();
            cell.tileset = path != nullptr ? tileset_by_path(*path) : tileset_index(*ttype);
            if (path != nullptr && cell.tileset < 0) {
                warnings_.add(*ttype, "unknown-tileset",
                              fmt::format("the cell is dropped: no tileset is {}", quote(*path)),
                              parse_integer(*path) ? "write a tileset's index without quotes" : "");
                return std::nullopt;
            }
            if (fields.node().members().size() == 3 && !fields.any("pos").is_null()) {
                return cell;  // Most cells have only these three keys.
            }
        }
        cell.flips = {fields.any("flip_h").truthy(), fields.any("flip_v").truthy(),
                      fields.any("flip_d").truthy()};
        cell.properties = read_plain_properties(fields.find("properties"));
        read_cell_keys(fields, cell);
        return cell;
    }

    /// The index of the tileset with this written path, resolved path or file name. -1 if there is
    /// none.
    int tileset_by_path(const std::string& path) {
        if (by_path_.empty()) {
            for (int pass = 0; pass < 3; ++pass) {
                for (int index = 0; index < std::ssize(map_.tilesets); ++index) {
                    const Sheet sheet = map_.tilesets[index].sheet.value_or(Sheet{});
                    std::error_code error;
                    const std::array names{
                        sheet.path,
                        to_utf8(loading_.files().is_disk() ? fs::weakly_canonical(sheet.file, error)
                                                           : sheet.file),
                        to_utf8(sheet.file.filename())};
                    by_path_.emplace(names.at(pass), index);
                }
            }
        }
        const auto found = by_path_.find(path);
        return found == by_path_.end() ? -1 : found->second;
    }

    void read_objects(const std::optional<Node>& objects, Layer& layer) {
        if (!objects) {
            return;
        }
        const TileCatalog& catalog = catalog_ ? *catalog_ : catalog_.emplace(map_.tilesets);
        for (const auto& [key, value] : objects->members()) {
            Fields fields(objects->child(value));
            const std::optional<std::int64_t> id = parse_integer(key);
            if (!id) {
                fields.node().fail("an object's key must be an integer, but is " + quote(key));
            }
            Fields area_fields(fields.require("area"));
            const Rect area = read_rect(area_fields);
            const Cell tile{tileset_index(fields.require("ttype")),
                            fields.require("variant").integer(lowest, highest)};
            MapObject object{.id = *id,
                             .position = to_vec(corner(area)),
                             .size = to_vec(area.size()),
                             .tile = tile,
                             .properties = read_plain_properties(fields.find("properties"))};
            read_own_keys(fields, object);
            object.tileset_type = take_name(fields, "tileset_type");
            if (value.find("animation") != nullptr) {
                object.spellings.set("animation", fields.any("animation"));
            }
            object.extra = fields.rest();
            object.animation =
                read_object_animation(fields.node(), catalog.tileset(tile.tileset), warnings_);
            check_object_frames(fields.node(), object, catalog, warnings_);
            layer.objects.push_back(std::move(object));
        }
    }

    void read_image(Fields& fields, Layer& layer) {
        if (const std::optional<Node> path = fields.find("image_path");
            path && !path->text().empty()) {
            layer.image = read_sheet(*path);
        }
        if (const std::optional<Node> rect = fields.find("image_rect");
            rect && rect->value().truthy()) {
            Fields sides(*rect);
            layer.image_rect = read_rect(sides);
        }
        std::set<std::int64_t> ids;
        for (const Node& node : fields.items("image_placements")) {
            try {
                Fields placement(node);
                const Node id = placement.require("pid");
                const Rect area = read_rect(placement);
                if (!ids.insert(id.integer(1)).second) {
                    id.fail("an earlier placement has that 'pid'");
                }
                const bool repeat = is_mode(placement, "mode", "repeat", "stretch", warnings_);
                layer.image_placements.push_back({area, repeat, placement.rest(), id.integer(1)});
            } catch (const Error& error) {
                warnings_.add(node, "bad-placement",
                              "the placement is skipped: " + error.diagnostic().message);
            }
        }
    }

    ParsedJson& json_;
    Loading& loading_;
    Map map_;
    WarningList warnings_{loading_.warnings};
    std::map<std::string, int> by_path_;
    std::optional<TileCatalog> catalog_;  // Made when objects first need it.
};

}  // namespace

Map read_clip_map(ParsedJson& json, const fs::path& file, Loading& loading) {
    return ClipMapReader(json, file, loading).read();
}

}  // namespace tilereel
