// Where Phaser puts cells, and how a map must describe its grid for that to be where Tiled does.

#include <fmt/format.h>

#include <algorithm>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/map_queries.hpp"
#include "tools/convert/phaser.hpp"

namespace tilereel {
namespace {

/// Where Phaser puts a cell's corner, in half pixels from that of cell (0, 0).
Point phaser_corner(const Map& grid, Point cell) {
    const auto [width, height] = grid.tile_size;
    if (grid.orientation == Orientation::isometric) {
        return {(cell.x - cell.y) * width, (cell.x + cell.y) * height};
    }
    if (grid.orientation == Orientation::staggered) {
        return {(2 * cell.x + cell.y % 2) * width, cell.y * height};
    }
    if (grid.orientation != Orientation::hexagonal) {
        return {2 * cell.x * width, 2 * cell.y * height};
    }
    const Coord sign = grid.stagger_even ? -1 : 1;
    return grid.stagger_x
               ? Point{cell.x * (width + grid.hex_side), (2 * cell.y + cell.x % 2 * sign) * height}
               : Point{(2 * cell.x + cell.y % 2 * sign) * width, cell.y * (height + grid.hex_side)};
}

/// Whether Phaser spaces the cells of `grid` as `layout` does. Every grid repeats after two cells,
/// so 3 x 3 cells are enough to tell.
bool phaser_spaces_as(const Map& grid, const Layout& layout) {
    bool same = true;
    for_each_point(intersect({0, 0, 3, 3}, rect_at({}, grid.size)), [&](Point cell) {
        const Point corner = layout.corner_of(cell) - layout.corner_of({});
        same = same && phaser_corner(grid, cell) == corner + corner;
    });
    return same;
}

/// Changes the cell size to the one that Tiled really spaces cells by, since Tiled rounds odd sides
/// and Phaser does not. Returns false if no size suits both.
bool round_cell_sides(Map& map) {
    Map grid{.size = map.size,
             .tile_size = map.tile_size,
             .orientation = map.orientation,
             .stagger_x = map.stagger_x,
             .stagger_even = map.stagger_even,
             .hex_side = map.hex_side};
    const Layout wanted(grid);
    for (const Point less : {Point{0, 0}, Point{1, 0}, Point{0, 1}, Point{1, 1}}) {
        for (const Coord more : {0, -1, 1}) {
            grid.tile_size = {map.tile_size.width - less.x, map.tile_size.height - less.y};
            grid.hex_side = map.hex_side + more;
            if (!grid.tile_size.empty() && grid.hex_side >= 0 && phaser_spaces_as(grid, wanted) &&
                phaser_spaces_as(grid, Layout(grid)) &&
                Layout(grid).picture() == wanted.picture()) {
                map.tile_size = grid.tile_size;
                map.hex_side = grid.hex_side;
                return true;
            }
        }
    }
    return false;
}

/// Makes an infinite map finite. Phaser would place each layer as if its first chunk lay on an
/// orthogonal grid.
void make_finite(Map& map) {
    constexpr Coord chunk = 16;
    Rect painted;
    for_each_layer(map.layers,
                   [&](const Layer& layer) { painted = unite(painted, layer.cells.bounds()); });
    if (painted.empty()) {
        return;
    }
    const Rect chunks = cells_touching(painted, {chunk, chunk});
    const Point by{-chunks.x * chunk, -chunks.y * chunk};
    const Point old_origin = Layout(map).corner_of({});
    map.infinite = false;
    map.size = {chunks.width * chunk, chunks.height * chunk};
    const Vec2 pixels = to_vec(Layout(map).corner_of(by) - old_origin);
    const Vec2 object_shift =
        map.orientation == Orientation::isometric
            ? to_vec(Point{by.x * map.tile_size.height, by.y * map.tile_size.height})
            : pixels;
    for_each_layer(map.layers, [&](Layer& layer) {
        layer.cells = moved(layer.cells, by);
        for (MapObject& object : layer.objects) {
            object.position = object.position + object_shift;
        }
        if (layer.kind == LayerKind::image) {
            layer.offset = layer.offset + pixels;
        }
    });
    if (by != Point{}) {
        warn_of_phaser(map, fmt::format("Phaser misplaces the chunks of an infinite {} map, so it "
                                        "is made finite, and everything moves by {},{} cells",
                                        word_for(map.orientation), by.x, by.y));
    }
}

}  // namespace

PhaserGrid fit_grid_to_phaser(Map& map) {
    if (map.orientation == Orientation::oblique && map.skew == Point{}) {
        map.orientation = Orientation::orthogonal;
    }
    if (map.orientation == Orientation::oblique) {
        warn_of_phaser(map, "Phaser draws an oblique map as an orthogonal one, without its skew");
    }
    if (map.orientation == Orientation::orthogonal || map.orientation == Orientation::oblique) {
        const Layout layout(map);
        return {layout, layout, {}, map.orientation == Orientation::orthogonal};
    }
    if (map.infinite) {
        make_finite(map);
    }
    const Layout before(map);
    // On these grids Tiled ignores the render order, but Phaser follows it.
    map.render_order = RenderOrder::right_down;
    // Phaser staggers only odd rows, unless the cells are hexagons.
    if (map.orientation == Orientation::staggered && (map.stagger_x || map.stagger_even)) {
        map.orientation = Orientation::hexagonal;
        map.hex_side = 0;
    }
    if (!round_cell_sides(map)) {
        warn_of_phaser(map,
                       fmt::format("Phaser and Tiled round the halves of a {}x{} cell differently, "
                                   "so some tiles are out of place",
                                   map.tile_size.width, map.tile_size.height),
                       "give the cells even sides");
        return {before, Layout(map), {}, false};
    }
    const Layout after(map);
    const Point origin = after.corner_of({});
    // Phaser puts the left half of an isometric map left of its origin, with the objects, so x does
    // not drift.
    return {before, after, {map.orientation == Orientation::isometric ? 0 : -origin.x, -origin.y}};
}

}  // namespace tilereel
