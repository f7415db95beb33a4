#include <fmt/format.h>

#include "io/json/json_writer.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/pictures.hpp"
#include "runtime/render/layout.hpp"
#include "tools/pack/packer.hpp"
#include "tools/warn.hpp"

namespace tilereel {
namespace {

Vec2 times(Vec2 value, Vec2 factor) { return {value.x * factor.x, value.y * factor.y}; }

Size times(Size size, Vec2 factor) {
    const Vec2 exact = times(to_vec(size), factor);
    return {round_coord(exact.x), round_coord(exact.y)};
}

/// An object, a point or a text, as a Tiled file has it.
void scale_tree(Value& tree, Vec2 factor) {
    for (const auto& [key, by] : {std::pair{"x", factor.x}, std::pair{"y", factor.y},
                                  std::pair{"width", factor.x}, std::pair{"height", factor.y}}) {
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
        const Point at = foot(small, step);
        return foot(large, step) == Point{at.x * scale, at.y * scale};
    });
}

}  // namespace

void scale_shapes(Value& object_group, Vec2 factor) {
    if (factor != Vec2{1, 1}) {
        scale_tree(object_group, factor);
    }
}

void scale_layers(Map& map, Vec2 factor) {
    if (factor == Vec2{1, 1}) {
        return;
    }
    map.tile_size = times(map.tile_size, factor);
    map.hex_side = times(Size{map.hex_side, 0}, factor).width;
    const Size skew = times(Size{map.skew.x, map.skew.y}, factor);
    map.skew = {skew.width, skew.height};
    map.parallax_origin = times(map.parallax_origin, factor);
    for_each_layer(map.layers, [&](Layer& layer) {
        layer.offset = times(layer.offset, factor);
        for (MapObject& object : layer.objects) {
            object.position = times(object.position, factor);
            object.size = times(object.size, factor);
            scale_tree(object.extra, factor);
        }
        if (layer.image && layer.image->image) {
            const Image& small = *layer.image->image;
            Image large(times(small.size(), factor));
            copy_stretched(small, rect_at({}, small.size()), large, rect_at({}, large.size()));
            layer.image = new_sheet(std::move(large));
        }
    });
}

void enlarge_layers(Map& map, int scale) {
    if (scale == 1) {
        return;
    }
    const Layout small(map);
    const Size cell = map.tile_size;
    scale_layers(map, to_vec(Point{scale, scale}));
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

}  // namespace tilereel
