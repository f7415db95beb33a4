#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/json/json_writer.hpp"
#include "runtime/anim/binder.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/pictures.hpp"
#include "runtime/model/sheet_frames.hpp"
#include "runtime/model/text.hpp"
#include "runtime/scene/layout.hpp"
#include "tools/pack/packer.hpp"
#include "tools/warn.hpp"

namespace tilereel {
namespace {

Vec2 times(Vec2 value, Vec2 factor) { return {value.x * factor.x, value.y * factor.y}; }

Size times(Size size, Coord scale) { return {size.width * scale, size.height * scale}; }

/// Whether each tile of `large` stands `scale` times as far from the origin as in `small`. A
/// staggered grid repeats after two cells, so three are enough to tell.
bool keeps_spacing(const Layout& small, int scale, const Layout& large) {
    const auto foot = [](const Layout& layout, Coord step) {
        return layout.corner_of({step, step}) + Point{0, layout.cell_size().height};
    };
    return std::ranges::all_of(std::array{0, 1, 2}, [&](Coord step) {
        return foot(large, step) == foot(small, step) * scale;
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

void enlarge_object(MapObject& object, int scale) {
    const Vec2 factor = to_vec(Point{scale, scale});
    object.position = times(object.position, factor);
    object.size = times(object.size, factor);
    for (Vec2& point : object.points) {
        point = times(point, factor);
    }
    if (object.shape == ShapeKind::text) {
        object.text.pixel_size = to_coord(static_cast<double>(object.text.pixel_size) * scale);
    }
}

void enlarge_collision(TileCollision& collision, Map& map, int scale) {
    collision.offset = times(collision.offset, to_vec(Point{scale, scale}));
    for (MapObject& shape : collision.objects) {
        if (!shape.template_file.empty()) {  // Any other template has been detached.
            warn_once(map, map.file, "approximated",
                      fmt::format("collision shapes of the missing template {} keep their size",
                                  quote(to_utf8(shape.template_file))));
        }
        enlarge_object(shape, scale);
    }
}

void enlarge_tileset(Tileset& tileset, Map& map, int scale) {
    tileset.tile_offset = tileset.tile_offset * scale;
    if (std::optional<TilesetGrid>& grid = tileset.collision_grid) {
        grid->size = times(grid->size, scale);
    }
    for (Tile& tile : tileset.tiles) {
        enlarge_sort_origin(tile.properties, scale);
        enlarge_collision(tile.collision, map, scale);
    }
}

void enlarge_layer(Layer& layer, int scale) {
    const Vec2 factor = to_vec(Point{scale, scale});
    layer.offset = times(layer.offset, factor);
    enlarge_sort_origin(layer.properties, scale);
    if (layer.y_sort_origin) {
        *layer.y_sort_origin *= scale;
    }
    for (MapObject& object : layer.objects) {
        enlarge_object(object, scale);
        enlarge_sort_origin(object.properties, scale);
    }
    if (layer.image && layer.image->image) {
        layer.image = repainted(*layer.image, [&](const Image& small) {
            Image large(times(small.size(), scale));
            copy_enlarged(small, rect_at({}, small.size()), large, {}, scale);
            return large;
        });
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
    map.skew = map.skew * scale;
    if (map.orientation != Orientation::staggered && map.orientation != Orientation::hexagonal) {
        return;
    }
    // Tiled rounds the half sides by which it spaces these cells. So try sides that are one source
    // pixel shorter or longer, until the spacing matches.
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
