#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/json/json_writer.hpp"
#include "io/tiled/properties.hpp"
#include "runtime/anim/binder.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/pictures.hpp"
#include "runtime/model/text.hpp"
#include "runtime/scene/layout.hpp"
#include "tools/pack/packer.hpp"
#include "tools/warn.hpp"

namespace tilereel {
namespace {

Vec2 times(Vec2 value, Vec2 factor) { return {value.x * factor.x, value.y * factor.y}; }

Size times(Size size, Coord scale) { return {size.width * scale, size.height * scale}; }

Point times(Point point, Coord scale) { return {point.x * scale, point.y * scale}; }

/// An object, a group of them, a point, a text or a grid, as a Tiled file has it.
void scale_tree(Value& tree, Vec2 factor) {
    for (const auto& [key, by] : {std::pair{"x", factor.x}, std::pair{"y", factor.y},
                                  std::pair{"width", factor.x}, std::pair{"height", factor.y},
                                  std::pair{"offsetx", factor.x}, std::pair{"offsety", factor.y}}) {
        if (const std::optional<double> length = tree[key].number()) {
            tree.set(key, plain_number(*length * by));
        }
    }
    for (const char* key : {"objects", "polygon", "polyline"}) {
        Value* list = tree.find(key);
        if (auto* items = list != nullptr ? list->get<Value::Array>() : nullptr) {
            for (Value& item : *items) {
                scale_tree(item, factor);
            }
        }
    }
    if (Value* text = tree.find("text"); text != nullptr && !text->members().empty()) {
        constexpr double usual_font_size = 16;
        text->set("pixelsize",
                  round_coord((*text)["pixelsize"].number().value_or(usual_font_size) * factor.y));
    }
}

/// Whether tiles stand `scale` times as far from the origin. A staggered grid repeats after two
/// cells.
bool keeps_spacing(const Layout& small, int scale, const Layout& large) {
    const auto foot = [](const Layout& layout, Coord step) {
        return layout.corner_of({step, step}) + Point{0, layout.cell_size().height};
    };
    return std::ranges::all_of(std::array{0, 1, 2}, [&](Coord step) {
        return foot(large, step) == times(foot(small, step), scale);
    });
}

/// Enlarges a number of pixels, which may be written as text, and keeps its type.
void enlarge_number(Value& value, int scale) {
    const std::optional<double> number = value.number() ? value.number() : parse_real(value.text());
    if (!number || !std::isfinite(*number * scale)) {
        return;
    }
    const Value large = plain_number(*number * scale);
    if (value.get<double>() != nullptr) {
        value = *number * scale;
    } else {
        value = value.number() ? large : Value(large.number_text());
    }
}

void enlarge_sort_origin(Properties& properties, int scale) {
    for (Property& property : properties) {
        if (property.name == sort_origin_property) {
            enlarge_number(property.value, scale);
        }
    }
}

/// Makes a collision shape state the lengths that it takes from its template. The template itself
/// serves other maps too, and stays as it is.
void state_template_lengths(Value& shape, Map& map) {
    Value layer = Value::Object{{"type", "objectgroup"}};
    add_extra(layer, Value::Object{{"objects", Value::Array(1, shape)}}, {map.file.parent_path()});
    const Value document =
        Value::Object{{"type", "map"},  {"width", 1},      {"height", 1},
                      {"tilewidth", 1}, {"tileheight", 1}, {"layers", Value::Array(1, layer)}};
    const Map holder = parse_map(to_json(document, {.indent = 0}), map.file, {.files = map.files});
    map.sources.insert(map.sources.end(), holder.sources.begin(), holder.sources.end());
    const MapObject& object = holder.layers.at(0).objects.at(0);
    shape.set("width", plain_number(object.size.x));
    shape.set("height", plain_number(object.size.y));
    for (const char* key : {"polygon", "polyline"}) {
        if (const Value* points = object.extra.find(key)) {
            shape.set(key, *points);
        }
    }
}

void enlarge_colliders(Value& group, Map& map, int scale) {
    Value* list = group.find("objects");
    if (auto* shapes = list != nullptr ? list->get<Value::Array>() : nullptr) {
        for (Value& shape : *shapes) {
            try {
                if (!shape["template"].text().empty()) {
                    state_template_lengths(shape, map);
                }
            } catch (const Error& error) {
                warn_once(map, map.file, "approximated",
                          fmt::format("collision shapes of template {} keep their size: {}",
                                      quote(shape["template"].text()), error.diagnostic().message));
            }
        }
    }
    scale_tree(group, to_vec(Point{scale, scale}));
}

void enlarge_tileset(Tileset& tileset, Map& map, int scale) {
    tileset.tile_offset = times(tileset.tile_offset, scale);
    if (Value* grid = tileset.extra.find("grid")) {
        scale_tree(*grid, to_vec(Point{scale, scale}));
    }
    for (Tile& tile : tileset.tiles) {
        enlarge_sort_origin(tile.properties, scale);
        if (Value* group = tile.extra.find("objectgroup")) {
            enlarge_colliders(*group, map, scale);
        }
    }
}

void enlarge_layer(Layer& layer, int scale) {
    const Vec2 factor = to_vec(Point{scale, scale});
    layer.offset = times(layer.offset, factor);
    enlarge_sort_origin(layer.properties, scale);
    if (Value* key = layer.extra.find(sort_origin_property)) {
        enlarge_number(*key, scale);
    }
    for (MapObject& object : layer.objects) {
        object.position = times(object.position, factor);
        object.size = times(object.size, factor);
        scale_tree(object.extra, factor);
        enlarge_sort_origin(object.properties, scale);
    }
    if (layer.image && layer.image->image) {
        const Image& small = *layer.image->image;
        Image large(times(small.size(), scale));
        copy_enlarged(small, rect_at({}, small.size()), large, {}, scale);
        layer.image = new_sheet(std::move(large));
    }
}

void enlarge_cell_properties(Map& map, int scale) {
    bool any = false;
    for_each_layer(map.layers, [&](const Layer& layer) {
        any = any || std::ranges::any_of(layer.cells.palette(), [](const Cell& cell) {
                  return find_property(cell.properties, sort_origin_property) != nullptr;
              });
    });
    if (any) {
        replace_cells(map, [&](Cell cell) {
            enlarge_sort_origin(cell.properties, scale);
            return cell;
        });
    }
}

void enlarge_grid(Map& map, int scale) {
    const Layout small(map);
    const Size cell = map.tile_size;
    map.tile_size = times(cell, scale);
    map.hex_side *= scale;
    map.skew = times(map.skew, scale);
    if (map.orientation != Orientation::staggered && map.orientation != Orientation::hexagonal) {
        return;
    }
    // Tiled spaces these cells by halves that it rounds, as if a side were a pixel shorter or
    // longer.
    const Size plain = map.tile_size;
    for (const Coord wider : {0, -1, 1}) {
        for (const Coord higher : {0, -1, 1}) {
            map.tile_size = {(cell.width + wider) * scale, (cell.height + higher) * scale};
            if (map.tile_size.empty() || !keeps_spacing(small, scale, Layout(map))) {
                continue;
            }
            if (map.tile_size != plain) {
                warn_once(map, map.file, "grid-size",
                          fmt::format(
                              "the map's cells become {}x{} and not {}x{}, since Tiled spaces the "
                              "source's as if they were {}x{}",
                              map.tile_size.width, map.tile_size.height, plain.width, plain.height,
                              cell.width + wider, cell.height + higher));
            }
            return;
        }
    }
    map.tile_size = plain;
}

}  // namespace

void enlarge_lengths(Map& map, int scale) {
    if (scale == 1) {
        return;
    }
    enlarge_grid(map, scale);
    map.parallax_origin = times(map.parallax_origin, to_vec(Point{scale, scale}));
    for_each_layer(map.layers, [&](Layer& layer) { enlarge_layer(layer, scale); });
    enlarge_cell_properties(map, scale);
    for (Tileset& tileset : map.tilesets) {
        enlarge_tileset(tileset, map, scale);
    }
}

}  // namespace tilereel
