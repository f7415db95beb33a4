#include <fmt/format.h>

#include "io/clips/clip_map.hpp"
#include "io/files/output_file.hpp"
#include "io/files/paths.hpp"
#include "io/json/json_writer.hpp"
#include "io/optional_keys.hpp"
#include "io/tiled/properties.hpp"
#include "runtime/model/arithmetic.hpp"
#include "tilereel/description.hpp"
#include "tilereel/queries.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

Value rect_tree(const Rect& rect) {
    return Value::Object{{"x", rect.x}, {"y", rect.y}, {"w", rect.width}, {"h", rect.height}};
}

void set_properties(Value& tree, const Properties& properties) {
    if (!properties.empty()) {
        tree.set("properties", description_of(properties));
    }
}

/// A cell's members after "pos", with the closing brace.
std::string cell_text(const Cell& cell) {
    Value tree = Value::Object{{"ttype", cell.tileset}, {"variant", cell.tile}};
    set_optional(tree, "flip_h", cell.flips.horizontal, false);
    set_optional(tree, "flip_v", cell.flips.vertical, false);
    set_optional(tree, "flip_d", cell.flips.diagonal, false);
    set_optional(tree, "rotated_hex120", cell.flips.hex_120, false);
    set_properties(tree, cell.properties);
    append_members(tree, clip_map_keys(cell));
    return to_json(tree, {.indent = 0}).substr(1);
}

std::vector<std::string> cell_texts(const CellGrid& cells) {
    std::vector<std::string> texts(cells.palette().size());
    std::transform(cells.palette().begin(), cells.palette().end(), texts.begin(), cell_text);
    return texts;
}

// A cell's line: these three, with its position between them, and then its cell_text().
constexpr std::string_view before_key = "\n          \"";
constexpr std::string_view before_position = R"(": {"pos":")";
constexpr std::string_view after_position = "\",";

/// Throws Error if the cells alone would make too large a file. A small Tiled map can be gigabytes
/// as a clip map, so this runs before any text is made.
void check_cell_bytes(const Map& map, const fs::path& file) {
    constexpr auto framing =
        std::ssize(before_key) + std::ssize(before_position) + std::ssize(after_position) + 1;
    const auto width = [](Coord number) {
        return static_cast<std::int64_t>(fmt::format_int(number).size());
    };
    std::int64_t bytes = 0;
    for (const Layer& layer : map.layers) {
        const std::vector<std::string> texts = cell_texts(layer.cells);
        layer.cells.for_each([&](Point position, CellGrid::Id id) {
            const Point saved = position - map.origin_shift;
            bytes += framing + 2 * (width(saved.x) + 1 + width(saved.y)) + std::ssize(texts[id]);
        });
        check_output_size(bytes, file);
    }
}

class ClipMapWriter {
public:
    ClipMapWriter(const Map& map, const fs::path& folder)
        : map_(map),
          catalog_(map.tilesets),
          folder_(folder),
          unshift_{-map.origin_shift.x * map.tile_size.width,
                   -map.origin_shift.y * map.tile_size.height} {}

    [[nodiscard]] std::string write() const {
        Value root = Value::Object{{"meta", meta()}, {"resources", resources()}, {"data", data()}};
        append_members(root, map_.extra);
        write_own_keys(map_, root);
        // Cells are written straight into the text; the tree holds their layer's index instead.
        const auto write_cells = [&](KeyPath keys, const Value& value, std::string& text) {
            const auto* index = value.get<std::int64_t>();
            const bool cells = index != nullptr && holds_cells(keys);
            if (cells) {
                append_cells(map_.layers.at(*index), text);
            }
            return cells;
        };
        return to_json(root, {}, write_cells);
    }

private:
    [[nodiscard]] Value meta() const {
        const Point size = Point{map_.size.width, map_.size.height} - map_.origin_shift;
        Value tree = Value::Object{
            {"tile_size", format_point({map_.tile_size.width, map_.tile_size.height})},
            {"map_size", format_point(size)},
            {"render_scale", map_.render_scale}};
        respell_numbers(tree, map_.spellings);
        append_members(tree, map_.extra["meta"]);
        return tree;
    }

    /// The path to save for a sheet. The old one is kept if it still reaches the file, since clips'
    /// frames match it as text.
    [[nodiscard]] std::string path_of(const Sheet& sheet) const {
        const bool holds =
            sheet.file.empty() || same_file(resolve_reference(folder_, sheet.path), sheet.file);
        return holds ? sheet.path : reference_to_save(folder_, sheet.file);
    }

    [[nodiscard]] Value resources() const {
        Value tree;
        Value& list = tree.set("tilesets", Value::Array{});
        for (const Tileset& tileset : map_.tilesets) {
            list.push_back(tileset_tree(tileset));
        }
        append_members(tree, map_.extra["resources"]);
        return tree;
    }

    [[nodiscard]] Value tileset_tree(const Tileset& tileset) const {
        Value tree = Value::Object{{"path", path_of(tileset.sheet.value_or(Sheet{}))}};
        set_properties(tree, rebased(tileset.properties, {folder_}));
        Value::Object tiles = tileset.extra["tile_properties"].members();
        for (const Tile& tile : tileset.tiles) {
            tiles.emplace_back(std::to_string(tile.id),
                               description_of(rebased(tile.properties, {folder_})));
        }
        if (!tiles.empty()) {
            tree.set("tile_properties", std::move(tiles));
        }
        if (const std::optional<StrideAnimation>& stride = tileset.stride) {
            const char* mode = stride->random_start_times ? "random_start_times" : "default";
            Value& animation = tree.set(
                "animation", Value::Object{{"frame_count", stride->frame_count},
                                           {"frame_duration_ms", stride->frame_duration_ms},
                                           {"frame_stride", stride->frame_stride},
                                           {"animation_mode", mode}});
            if (stride->loop) {
                animation.set("loop", *stride->loop);
            }
            set_optional(animation, "frame_w", stride->frame_size.width, 0);
            set_optional(animation, "frame_h", stride->frame_size.height, 0);
            respell_numbers(animation, stride->spellings);
            append_members(animation, stride->extra);
        }
        set_optional(tree, "type", tileset.clip_map_type, "");
        set_count(tree, "tile_count", tileset.declared_tile_count);
        append_members(tree, tileset.extra);
        return tree;
    }

    [[nodiscard]] Value data() const {
        Value tree;
        if (const std::optional<bool> repeats = map_.repeats_first_layer) {
            tree.set("ongrid",
                     *repeats && !map_.layers.empty() ? Value(0) : Value(Value::Object{}));
        }
        Value& list = tree.set("layers", Value::Array{});
        for (std::size_t index = 0; index < map_.layers.size(); ++index) {
            list.push_back(layer_tree(map_.layers[index], index));
        }
        append_members(tree, map_.extra["data"]);
        return tree;
    }

    [[nodiscard]] Value layer_tree(const Layer& layer, std::size_t index) const {
        const std::string_view type = layer.kind == LayerKind::other
                                          ? std::string_view(layer.other_kind)
                                          : word_for(layer.kind);
        Value tree = Value::Object{{"name", layer.name},       {"type", type},
                                   {"visible", layer.visible}, {"opacity", layer.opacity},
                                   {"z_index", layer.z_index}, {"tiles", index}};
        set_optional(tree, "y_sort", layer.y_sort, false);
        set_properties(tree, rebased(layer.properties, {folder_}));
        if (layer.kind == LayerKind::object) {
            tree.set("objects", objects_tree(layer));
        }
        if (layer.image) {
            tree.set("image_path", path_of(*layer.image));
        }
        if (layer.image_rect) {
            tree.set("image_rect", rect_tree(moved(*layer.image_rect, unshift_)));
        }
        Value::Array placements;
        for (const ImagePlacement& placement : layer.image_placements) {
            Value& item = placements.emplace_back(rect_tree(moved(placement.area, unshift_)));
            item.set("mode", placement.repeat ? "repeat" : "stretch");
            append_members(item, placement.extra);
            item.set("pid", placement.id > 0 ? Value(placement.id) : Value(placements.size()));
        }
        if (!placements.empty()) {
            tree.set("image_placements", std::move(placements));
        }
        set_optional(tree, "locked", layer.locked, false, layer.stated_keys);
        if (layer.y_sort_origin) {
            tree.set("y_sort_origin", plain_number(*layer.y_sort_origin));
        }
        set_count(tree, "next_object_id", layer.next_object_id);
        write_own_keys(layer, tree);
        set_count(tree, "next_placement_id", layer.next_placement_id);
        respell_numbers(tree, layer.spellings);
        append_members(tree, layer.extra);
        return tree;
    }

    [[nodiscard]] Value objects_tree(const Layer& layer) const {
        Value::Object objects;
        for (const MapObject& object : layer.objects) {
            const Rect area{round_coord(object.position.x), round_coord(object.position.y),
                            round_coord(object.size.x), round_coord(object.size.y)};
            const Cell tile = object.tile.value_or(Cell{.tileset = -1});
            Value tree = Value::Object{{"area", rect_tree(moved(area, unshift_))},
                                       {"ttype", tile.tileset},
                                       {"variant", tile.tile}};
            set_properties(tree, rebased(object.properties, {folder_}));
            write_own_keys(object, tree);
            append_members(tree, clip_map_keys(object));
            write_object_animation(object, catalog_.tileset(tile.tileset), tree);
            objects.emplace_back(std::to_string(object.id), std::move(tree));
        }
        return objects;
    }

    void append_cells(const Layer& layer, std::string& text) const {
        const std::vector<std::string> tails = cell_texts(layer.cells);
        const char* separator = "";
        const auto append = [&](Point position, std::size_t id) {
            const std::string key = format_point(position - map_.origin_shift);
            text.append(separator).append(before_key).append(key);
            text.append(before_position).append(key).append(after_position).append(tails[id]);
            separator = ",";
        };
        text += '{';
        CellGrid written;
        for (const Point position : layer.cell_order) {
            if (const Cell* cell = layer.cells.at(position);
                cell != nullptr && written.at(position) == nullptr) {
                append(position, cell - layer.cells.palette().data());
                written.set(position, Cell{});
            }
        }
        layer.cells.for_each([&](Point position, CellGrid::Id id) {
            if (written.at(position) == nullptr) {
                append(position, id);
            }
        });
        text += layer.cells.count() == 0 ? "}" : "\n        }";
    }

    const Map& map_;
    TileCatalog catalog_;
    const fs::path& folder_;
    Point unshift_;
};

}  // namespace

std::string write_clip_map(const Map& map, const fs::path& file) {
    check_cell_bytes(map, file);
    return ClipMapWriter(map, file.parent_path()).write();
}

}  // namespace tilereel
