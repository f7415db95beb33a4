#include <fmt/format.h>

#include <set>

#include "io/files/paths.hpp"
#include "io/json/json_writer.hpp"
#include "io/optional_keys.hpp"
#include "io/tiled/automap_tiles.hpp"
#include "io/tiled/editor_settings.hpp"
#include "io/tiled/tiled_keys.hpp"
#include "io/tiled/writer.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/layer_walk.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// The deepest group that can be saved as JSON and loaded again. Each takes two levels of nesting.
constexpr int deepest_json_group = (limits::nesting - 16) / 2;

/// The chunk size of the map's editor settings, clamped so that a sparse map stays small.
Size chunk_size(const Map& map) {
    const auto side = [](Coord length) {
        return length > 0 ? std::clamp<Coord>(length, 4, 1024) : 16;
    };
    const Size stated = map.editor_settings.chunk_size;
    return {side(stated.width), side(stated.height)};
}

Rect finite_area(const Map& map, const Rect& painted) {
    return {0, 0, std::max(map.size.width, painted.right()),
            std::max(map.size.height, painted.bottom())};
}

/// The top left cell of each chunk that holds any, as (y, x), so that they sort row by row.
std::set<std::pair<Coord, Coord>> chunk_corners(const CellGrid& cells, Size size) {
    std::set<std::pair<Coord, Coord>> corners;
    Rect area;
    cells.for_each([&](Point position, CellGrid::Id /*id*/) {
        if (!area.contains(position)) {
            area = rect_at(cell_corner(position, {}, size), size);
            corners.emplace(area.y, area.x);
        }
    });
    return corners;
}

class TiledMapWriter {
public:
    TiledMapWriter(const Map& map, const fs::path& file, Diagnostics& warnings)
        : map_(map),
          file_(file),
          to_{file.parent_path(), &stranded_, wants_xml(file)},
          warnings_(warnings) {
        number_tilesets();
        for_each_layer(map.layers, [&](const Layer& layer) {
            next_layer_id_ = std::max(next_layer_id_, layer.id + 1);
            for (const MapObject& object : layer.objects) {
                next_object_id_ = std::max(next_object_id_, object.id + 1);
            }
        });
    }

    std::string write() {
        Value root = Value::Object{{"type", "map"}};
        set_optional(root, "version", map_.format_version, {});
        add_grid(root);
        add_properties(root, map_.properties, to_);
        add_editor_settings(root, map_.editor_settings, to_);
        append_members(root, tiled_keys(map_));
        Value layers = layers_tree();
        for (const auto& [key, next] : {std::pair{"nextlayerid", next_layer_id_},
                                        std::pair{"nextobjectid", next_object_id_}}) {
            root.set(key, std::max(next, to_coord(root[key].number().value_or(0))));
        }
        root.set("tilesets", tilesets_tree());
        root.set("layers", std::move(layers));
        if (!wants_xml(file_)) {
            raise_old_version(root);
        }
        if (stranded_) {
            add_warning(warnings_, untyped_path_warning({file_}, *stranded_));
        }
        const BlockSource blocks = [this](const Value& handle) { return block(handle); };
        return wants_xml(file_) ? tiled_xml_text(root, blocks, file_, &warnings_)
                                : tiled_json_text(root, blocks);
    }

private:
    void warn(std::string message, std::string hint = {}) {
        if (warned_.insert(message).second) {
            add_warning(warnings_, "not-saved", {file_}, std::move(message), std::move(hint));
        }
    }

    [[nodiscard]] bool has_gid(const Cell& cell) const {
        return cell.tileset >= 0 && cell.tileset < std::ssize(map_.tilesets) && cell.tile >= 0 &&
               cell.tile < gid_mask;
    }

    void number_tilesets() {
        std::vector<TileId> ranges;
        for (const Tileset& tileset : map_.tilesets) {
            ranges.push_back(
                std::max({TileId{1}, id_range(tileset), tileset.declared_tile_count.value_or(0)}));
            if (tileset.stride) {
                warn("Tiled cannot hold stride animation", "use convert, which bakes it");
            }
        }
        for_each_used_cell(map_, [&](const Cell& cell) {
            if (has_gid(cell)) {
                ranges[cell.tileset] = std::max(ranges[cell.tileset], cell.tile + 1);
            } else {
                warn("cells whose tileset or tile does not exist are left empty");
            }
            if (!cell.properties.empty()) {
                warn("Tiled cannot hold a cell's own properties", "use convert, which bakes them");
            }
        });
        TileId next = 1;
        for (std::size_t index = 0; index < ranges.size(); ++index) {
            next = std::max<TileId>(next, map_.tilesets[index].first_gid);
            first_gids_.push_back(static_cast<Gid>(next));
            next += ranges[index];
            if (next > TileId{gid_mask} + 1) {
                throw Error("limit", {file_}, "the tilesets need more than Tiled's 2^28 tile ids");
            }
        }
    }

    [[nodiscard]] Gid gid_of(const Cell& cell) const {
        return has_gid(cell) ? (first_gids_[cell.tileset] + static_cast<Gid>(cell.tile)) |
                                   (flip_bits(cell.flips) << gid_flip_shift)
                             : 0;
    }

    void add_grid(Value& root) const {
        append_members(
            root, Value::Object{
                      {"orientation", orientation_names.at(static_cast<int>(map_.orientation))},
                      {"renderorder", render_order_names.at(static_cast<int>(map_.render_order))},
                      {"width", map_.size.width},
                      {"height", map_.size.height},
                      {"tilewidth", map_.tile_size.width},
                      {"tileheight", map_.tile_size.height},
                      {"infinite", map_.infinite}});
        if (map_.orientation == Orientation::staggered ||
            map_.orientation == Orientation::hexagonal) {
            root.set("staggeraxis", map_.stagger_x ? "x" : "y");
            root.set("staggerindex", map_.stagger_even ? "even" : "odd");
        }
        if (map_.orientation == Orientation::hexagonal) {
            root.set("hexsidelength", map_.hex_side);
        }
        if (map_.orientation == Orientation::oblique) {
            root.set("skewx", map_.skew.x);
            root.set("skewy", map_.skew.y);
        }
        set_optional(root, "parallaxoriginx", plain_number(map_.parallax_origin.x), 0);
        set_optional(root, "parallaxoriginy", plain_number(map_.parallax_origin.y), 0);
    }

    [[nodiscard]] Value tilesets_tree() const {
        Value::Array list;
        for (const Tileset& tileset : map_.tilesets) {
            Value entry = Value::Object{{"firstgid", first_gids_[list.size()]}};
            if (const std::string& written = tileset.missing_source;
                !written.empty() && (tileset.source.empty() || !is_relative_reference(written))) {
                entry.set("source", written);
            } else if (is_automap_tileset(tileset.source)) {
                entry.set("source", to_utf8(tileset.source));
            } else if (tileset.source.empty()) {
                append_members(entry, tileset_tree(tileset, to_));
            } else {
                entry.set("source", reference_to_save(to_.folder, tileset.source));
            }
            list.push_back(std::move(entry));
        }
        return list;
    }

    Value layers_tree() {
        struct Parent {
            Value* list = nullptr;  // Null for a layer that cannot have children.
            int depth = 0;
        };
        Value top = Value::Array{};
        walk_layers(map_.layers, Parent{&top}, [&](auto& layers, std::size_t index, Parent parent) {
            const Layer& layer = layers[index];
            if (layer.kind == LayerKind::other) {
                warn(fmt::format("layer {} is of a kind that Tiled lacks", quote(layer.name)));
            }
            if (layer.kind == LayerKind::other || parent.list == nullptr) {
                return Parent{};
            }
            Value& tree = parent.list->push_back(layer_tree(layer));
            if (layer.kind != LayerKind::group) {
                return Parent{};
            }
            if (parent.depth == deepest_json_group && !wants_xml(file_)) {
                throw Error("limit", {file_},
                            fmt::format("groups nest deeper than the limit of {} for JSON",
                                        deepest_json_group),
                            "save the map as TMX");
            }
            return Parent{&tree.set("layers", Value::Array{}), parent.depth + 1};
        });
        return top;
    }

    /// The tree of one layer, without a group's children.
    Value layer_tree(const Layer& layer) {
        Value tree = Value::Object{{"id", layer.id > 0 ? layer.id : next_layer_id_++},
                                   {"name", layer.name},
                                   {"type", layer_type_names.at(static_cast<int>(layer.kind))},
                                   {"visible", layer.visible},
                                   {"opacity", plain_number(layer.opacity)},
                                   {"x", 0},
                                   {"y", 0}};
        if (layer.tint) {
            tree.set("tintcolor", format_argb(*layer.tint));
        }
        set_optional(tree, "offsetx", plain_number(layer.offset.x), 0);
        set_optional(tree, "offsety", plain_number(layer.offset.y), 0);
        set_optional(tree, "parallaxx", plain_number(layer.parallax.x), 1);
        set_optional(tree, "parallaxy", plain_number(layer.parallax.y), 1);
        add_properties(tree, layer.properties, to_);
        append_members(tree, tiled_keys(layer));
        if (layer.kind == LayerKind::tile) {
            add_cells(tree, layer);
        } else if (layer.kind == LayerKind::object) {
            tree.set("draworder", layer.y_sort ? "topdown" : "index");
            Value& objects = tree.set("objects", Value::Array{});
            for (const MapObject& object : layer.objects) {
                objects.push_back(object_tree(object));
            }
        } else if (layer.kind == LayerKind::image) {
            add_sheet(tree, layer.image.value_or(Sheet{}), to_);
            set_optional(tree, "repeatx", layer.repeat_x, false);
            set_optional(tree, "repeaty", layer.repeat_y, false);
        }
        return tree;
    }

    Value object_tree(MapObject object) {
        // In JSON, Tiled does not take a tile's size for an object that has none.
        if (const std::optional<Cell>& tile = object.tile; tile && object.template_file.empty()) {
            const Vec2 natural = to_vec(catalog_.picture(tile_of(*tile)).source.size());
            object.size = {object.size.x != 0 ? object.size.x : natural.x,
                           object.size.y != 0 ? object.size.y : natural.y};
        }
        Value tree = Value::Object{{"id", object.id > 0 ? object.id : next_object_id_++}};
        add_object_keys(tree, object, gid_of(object.tile.value_or(Cell{})), to_);
        return tree;
    }

    Value add_block(const Layer& layer, const Rect& area) {
        if (area.width > (limits::cells - total_cells_) / std::max<Coord>(1, area.height)) {
            limits::refuse_cells({file_});
        }
        total_cells_ += area.width * area.height;
        blocks_.emplace_back(&layer, area);
        return blocks_.size() - 1;
    }

    void add_cells(Value& tree, const Layer& layer) {
        if (layer.encoding >= CellEncoding::base64) {
            tree.set("encoding", "base64");
            tree.set("compression", compression_names.at(static_cast<int>(layer.encoding) -
                                                         static_cast<int>(CellEncoding::base64)));
        } else if (layer.encoding == CellEncoding::xml && wants_xml(file_)) {
            tree.set("encoding", "xml");
        }
        const Rect painted = layer.cells.bounds();
        if (map_.infinite) {
            return add_chunks(tree, layer, painted);
        }
        if (painted.x < 0 || painted.y < 0) {
            warn(fmt::format("layer {} has cells above or left of the map", quote(layer.name)),
                 "make the map infinite");
        }
        const Rect area = finite_area(map_, painted);
        tree.set("width", area.width);
        tree.set("height", area.height);
        tree.set("data", add_block(layer, area));
    }

    void add_chunks(Value& tree, const Layer& layer, const Rect& painted) {
        const Size size = chunk_size(map_);
        const Rect span = cells_touching(painted, size);
        const bool xml = wants_xml(file_);
        tree.set("startx", span.x * size.width);
        tree.set("starty", span.y * size.height);
        tree.set("width", xml ? map_.size.width : span.width * size.width);
        tree.set("height", xml ? map_.size.height : span.height * size.height);
        Value::Array chunks;
        for (const auto& [y, x] : chunk_corners(layer.cells, size)) {
            chunks.emplace_back(Value::Object{{"x", x},
                                              {"y", y},
                                              {"width", size.width},
                                              {"height", size.height},
                                              {"data", add_block(layer, rect_at({x, y}, size))}});
        }
        tree.set("chunks", std::move(chunks));
    }

    [[nodiscard]] GidBlock block(const Value& handle) const {
        const auto& entry = blocks_.at(to_coord(handle.number().value_or(-1)));
        const Layer* layer = entry.first;
        const Rect area = entry.second;
        GidBlock block{std::vector<Gid>(area.width * area.height), area.width, layer->encoding};
        const auto put = [&](Point position, const Cell* cell) {
            if (cell != nullptr && area.contains(position)) {
                block.gids[(position.y - area.y) * area.width + position.x - area.x] =
                    gid_of(*cell);
            }
        };
        const CellGrid& cells = layer->cells;
        if (map_.infinite) {
            for_each_point(area, [&](Point position) { put(position, cells.at(position)); });
        } else {
            cells.for_each([&](Point at, CellGrid::Id id) { put(at, &cells.palette()[id]); });
        }
        return block;
    }

    const Map& map_;
    TileCatalog catalog_{map_.tilesets};
    const fs::path& file_;
    std::optional<std::string> stranded_;
    Destination to_;
    Diagnostics& warnings_;
    std::set<std::string> warned_;
    std::vector<Gid> first_gids_;
    std::vector<std::pair<const Layer*, Rect>> blocks_;
    std::int64_t total_cells_ = 0;
    std::int64_t next_layer_id_ = 1;
    std::int64_t next_object_id_ = 1;
};

}  // namespace

double cells_written(const Map& map, const Layer& layer) {
    const Size block =
        map.infinite ? chunk_size(map) : finite_area(map, layer.cells.bounds()).size();
    const std::size_t blocks = map.infinite ? chunk_corners(layer.cells, block).size() : 1;
    return static_cast<double>(blocks) * to_vec(block).x * to_vec(block).y;
}

std::string write_tiled_map(const Map& map, const fs::path& file, Diagnostics& warnings) {
    return TiledMapWriter(map, file, warnings).write();
}

}  // namespace tilereel
