#include "runtime/scene/layout.hpp"

#include <fmt/format.h>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/scene/drawing_rules.hpp"

namespace tilereel {
namespace {

Size drawn_cell_size(const Map& map) {
    const double scale = drawing_rules(map).scale;
    const Vec2 tile = to_vec(map.tile_size);
    const Size cell{to_coord(tile.x * scale), to_coord(tile.y * scale)};
    if (cell.empty() || !(scale > 0) || std::max(cell.width, cell.height) > limits::tile_side) {
        throw Error("bad-value", {map.file, "/meta/render_scale"},
                    fmt::format("a render_scale of {} makes a cell {}x{} pixels, but each side "
                                "must be from 1 to {}",
                                scale, cell.width, cell.height, limits::tile_side));
    }
    return cell;
}

/// An infinite map covers the blocks of 16 x 16 cells that hold tiles.
Rect covered_cells(const Map& map) {
    if (!map.infinite) {
        return rect_at({}, map.size);
    }
    constexpr Coord block = 16;
    Rect painted;
    for_each_layer(map.layers,
                   [&](const Layer& layer) { painted = unite(painted, layer.cells.bounds()); });
    const Rect blocks = cells_touching(painted, {block, block});
    return painted.empty() ? Rect{0, 0, 1, 1}
                           : Rect{blocks.x * block, blocks.y * block, blocks.width * block,
                                  blocks.height * block};
}

/// The rectangle around `grid` at each tile layer's offset, and around each image that does not
/// repeat. Hidden layers count too.
Rect whole_picture(const Map& map, const Rect& grid) {
    const bool counts_images = !drawing_rules(map).places_by_rectangle;
    const bool counts_missing = !has_art(map.tilesets);
    Rect picture = grid;
    for (const LayerPlacement& placement : place_layers(map)) {
        const Layer& layer = *placement.layer;
        Rect area = layer.kind == LayerKind::tile ? grid : Rect{};
        if (counts_images && layer.kind == LayerKind::image && layer.image &&
            (layer.image->image || counts_missing) && !layer.repeat_x && !layer.repeat_y) {
            area = rect_at({}, size_of(*layer.image));
        }
        if (const Vec2 offset = placement.offset; !area.empty()) {
            picture = unite(picture, moved(area, {floor_coord(offset.x), floor_coord(offset.y)}));
            picture = unite(picture, moved(area, {ceil_coord(offset.x), ceil_coord(offset.y)}));
        }
    }
    return picture;
}

}  // namespace

CellLine CellLine::within(const Rect& corners) const noexcept {
    Coord from = 0;
    Coord to = count;
    const auto keep = [&](Coord start, Coord each, Coord least, Coord most) {
        if (each == 0) {
            to = start >= least && start <= most ? to : 0;
            return;
        }
        from = std::max(from, ceil_div(each > 0 ? least - start : start - most, std::abs(each)));
        to = std::min(to, floor_div(each > 0 ? most - start : start - least, std::abs(each)) + 1);
    };
    keep(corner.x, advance.x, corners.x, corners.right() - 1);
    keep(corner.y, advance.y, corners.y, corners.bottom() - 1);
    if (from >= to) {
        return {};
    }
    return {first + step * from, step, to - from, corner + advance * from, advance};
}

Layout::Layout(const Map& map)
    : tiles_fill_cells_(drawing_rules(map).tiles_fill_cells),
      orientation_(drawing_rules(map).orientation),
      render_order_(map.render_order),
      stagger_x_(map.stagger_x),
      stagger_even_(map.stagger_even),
      rows_(map.size.height),
      skew_(map.skew),
      cell_(drawn_cell_size(map)),
      hexagon_(cell_),
      step_(cell_) {
    if (is_staggered()) {
        const Coord side = orientation_ == Orientation::hexagonal ? map.hex_side : 0;
        const Coord slope = ((stagger_x_ ? cell_.width : cell_.height) - side) / 2;
        const Coord pitch = std::max<Coord>(1, slope + side);
        const Coord even = std::max<Coord>(2, (stagger_x_ ? cell_.height : cell_.width) / 2 * 2);
        step_ = stagger_x_ ? Size{pitch, even} : Size{even, pitch};
        hexagon_ = stagger_x_ ? Size{pitch + slope, even} : Size{even, pitch + slope};
    }
    picture_ = whole_picture(map, grid_area(map));
}

Rect Layout::grid_area(const Map& map) const { return grid_bounds(covered_cells(map)); }

Point Layout::skewed(Point cell) const noexcept {
    return {cell.x * cell_.width + cell.y * skew_.x, cell.y * cell_.height + cell.x * skew_.y};
}

Vec2 Layout::unskewed(Vec2 point) const noexcept {
    const auto area = static_cast<double>(skewed_area());
    const Vec2 cell = to_vec(cell_);
    const Vec2 skew = to_vec(skew_);
    return {(point.x * cell.y - point.y * skew.x) / area,
            (point.y * cell.x - point.x * skew.y) / area};
}

Rect Layout::grid_bounds(const Rect& cells) const noexcept {
    if (orientation_ == Orientation::oblique) {
        const Point lean{cells.height * skew_.x, cells.width * skew_.y};
        return rect_at(
            skewed(corner(cells)) + Point{std::min<Coord>(0, lean.x), std::min<Coord>(0, lean.y)},
            {cells.width * cell_.width + std::abs(lean.x),
             cells.height * cell_.height + std::abs(lean.y)});
    }
    if (orientation_ == Orientation::isometric) {
        const Coord side = cells.width + cells.height;
        return {floor_div((cells.x - cells.bottom() + rows_) * cell_.width, 2),
                floor_div((cells.x + cells.y) * cell_.height, 2), side * cell_.width / 2,
                side * cell_.height / 2};
    }
    Rect box{cells.x * step_.width, cells.y * step_.height, cells.width * step_.width,
             cells.height * step_.height};
    if (is_staggered() && stagger_x_) {
        box.width += hexagon_.width - step_.width;
        box.height += cells.width > 1 ? hexagon_.height / 2 : 0;
    } else if (is_staggered()) {
        box.height += hexagon_.height - step_.height;
        box.width += cells.height > 1 ? hexagon_.width / 2 : 0;
    }
    return box;
}

Point Layout::corner_of(Point cell) const noexcept {
    if (orientation_ == Orientation::isometric) {
        // Odd sides put cells on half pixels. This is how Tiled rounds them in a whole picture.
        return {(((cell.x - cell.y) * cell_.width) >> 1) + (((rows_ - 1) * cell_.width + 1) >> 1),
                (((cell.x + cell.y) * cell_.height) >> 1) + (cell_.height & 1)};
    }
    if (orientation_ == Orientation::oblique) {
        return skewed({cell.x, cell.y + 1}) - Point{0, cell_.height};
    }
    Point corner{cell.x * step_.width, cell.y * step_.height};
    if (is_staggered()) {
        corner.y += hexagon_.height - cell_.height;
        if ((((stagger_x_ ? cell.x : cell.y) & 1) != 0) != stagger_even_) {
            corner = corner + (stagger_x_ ? Point{0, step_.height / 2} : Point{step_.width / 2, 0});
        }
    }
    return corner;
}

Rect Layout::oblique_cells_around(const Rect& pixels) const noexcept {
    const Rect everywhere = grown({}, 2 * limits::coordinate);
    if (skewed_area() == 0) {  // Rows and columns run along one line.
        return everywhere;
    }
    Rect cells;
    for_each_point({0, 0, 2, 2}, [&](Point side) {
        const Vec2 at = unskewed(to_vec(corner(pixels) - corner_of({}) +
                                        Point{side.x * pixels.width, side.y * pixels.height}));
        cells = unite(cells, {floor_coord(at.x), floor_coord(at.y), 1, 1});
    });
    return intersect(grown(cells, 1), everywhere);
}

Rect Layout::cells_around(const Rect& pixels) const noexcept {
    if (orientation_ == Orientation::oblique) {
        return oblique_cells_around(pixels);
    }
    if (orientation_ != Orientation::isometric) {
        return grown(cells_touching(pixels, step_), is_orthogonal() ? 0 : 1);
    }
    // In halves of a cell: x - y across, and x + y down.
    const Rect rounded = grown(pixels, (cell_.width | cell_.height) & 1);
    const Rect halves =
        moved(cells_touching({2 * rounded.x, 2 * rounded.y, 2 * rounded.width, 2 * rounded.height},
                             cell_),
              {1 - rows_, 0});
    const Coord side = (halves.width + halves.height) / 2 + 2;
    return {floor_div(halves.y + halves.x, 2), floor_div(halves.y - halves.right(), 2), side, side};
}

double Layout::distance_from(Point cell, Vec2 point) const noexcept {
    const Vec2 size = to_vec(hexagon_);
    const Vec2 middle =
        to_vec(corner_of(cell) + Point{0, cell_.height}) + Vec2{size.x / 2, -size.y / 2};
    const Vec2 away{std::abs(point.x - middle.x), std::abs(point.y - middle.y)};
    if (!is_staggered()) {
        return 2 * (away.x / size.x + away.y / size.y);
    }
    // Along the axis on which it is pointed, a hexagon is a straight side between two slopes.
    const Vec2 step = to_vec(step_);
    const double across = 2 * (stagger_x_ ? away.y / size.y : away.x / size.x);
    const double length = stagger_x_ ? size.x : size.y;
    const double slope = length - (stagger_x_ ? step.x : step.y);
    return std::max(across, ((stagger_x_ ? away.x : away.y) + across * slope) / (length / 2));
}

Point Layout::cell_at(Vec2 point) const noexcept {
    const Point pixel{floor_coord(point.x), floor_coord(point.y)};
    if (orientation_ == Orientation::oblique && skewed_area() != 0) {
        const Vec2 at = unskewed(point);
        return {floor_coord(at.x), floor_coord(at.y)};
    }
    if (orientation_ != Orientation::isometric && !is_staggered()) {
        return {floor_div(pixel.x, cell_.width), floor_div(pixel.y, cell_.height)};
    }
    // On an edge, the cell that is drawn later wins.
    std::optional<Point> best;
    const auto key = [&](Point cell) {
        return std::pair(-distance_from(cell, point), order_of(cell));
    };
    for_each_point(cells_around(grown(rect_at(pixel - Point{cell_.width, cell_.height}, cell_), 1)),
                   [&](Point cell) { best = !best || key(cell) > key(*best) ? cell : *best; });
    return best.value_or(Point{});
}

Shape Layout::outline_of(Point cell) const {
    if (orientation_ == Orientation::oblique || is_orthogonal()) {
        Shape shape{is_orthogonal() ? ShapeKind::rectangle : ShapeKind::polygon};
        for (const Point step : {Point{}, {1, 0}, {1, 1}, {0, 1}}) {
            shape.outline.push_back(
                to_vec(is_orthogonal() ? corner_of(cell + step) : skewed(cell + step)));
        }
        return shape;
    }
    // A diamond is a hexagon whose two straight sides have no length.
    const Vec2 size = to_vec(hexagon_);
    const bool is_flat = is_staggered() && stagger_x_;
    const Vec2 own = is_flat ? Vec2{size.y, size.x} : size;
    const double pitch = is_flat ? to_vec(step_).x : to_vec(step_).y;
    const double slope = is_staggered() ? own.y - pitch : own.y / 2;
    const Vec2 top_left = to_vec(corner_of(cell) + Point{0, cell_.height - hexagon_.height});
    Shape shape{ShapeKind::polygon};
    for (const Vec2 at : {Vec2{own.x / 2, 0},
                          {own.x, slope},
                          {own.x, own.y - slope},
                          {own.x / 2, own.y},
                          {0, own.y - slope},
                          {0, slope}}) {
        const Vec2 placed = top_left + (is_flat ? Vec2{at.y, at.x} : at);
        if (shape.outline.empty() || shape.outline.back() != placed) {
            shape.outline.push_back(placed);
        }
    }
    return shape;
}

Point Layout::staggered_neighbor(Point cell, Point direction) const noexcept {
    const auto shift_of = [&](Coord line) { return ((line & 1) != 0) != stagger_even_ ? 1 : 0; };
    const Point halves{direction.x - direction.y, direction.x + direction.y};
    if (stagger_x_) {
        const Coord x = cell.x + halves.x;
        return {x, cell.y + (shift_of(cell.x) + halves.y - shift_of(x)) / 2};
    }
    const Coord y = cell.y + halves.y;
    return {cell.x + (shift_of(cell.y) + halves.x - shift_of(y)) / 2, y};
}

std::pair<Coord, Coord> Layout::order_of(Point cell) const noexcept {
    if (orientation_ == Orientation::isometric || is_staggered()) {
        const Point corner = corner_of(cell);
        return {corner.y, corner.x};
    }
    return {draws_upwards() ? -cell.y : cell.y, draws_leftwards() ? -cell.x : cell.x};
}

std::optional<Coord> Layout::line_count(const Rect& cells) const noexcept {
    if (cells.empty()) {
        return 0;
    }
    if (orientation_ == Orientation::isometric) {
        return cell_.height > 1 ? std::optional(cells.width + cells.height - 1) : std::nullopt;
    }
    return is_staggered() && stagger_x_ ? 2 * cells.height : cells.height;
}

CellLine Layout::line_of(const Rect& cells, Coord index) const noexcept {
    CellLine line{{cells.x, cells.y + index}, {1, 0}, cells.width};
    if (orientation_ == Orientation::isometric) {
        const Coord skipped = std::max<Coord>(0, index + 1 - cells.height);
        line = {line.first + Point{skipped, -skipped},
                {1, -1},
                std::min(cells.width, index + 1) - skipped};
    } else if (is_staggered() && stagger_x_) {
        const bool starts_low = ((cells.x & 1) != 0) != stagger_even_;
        const Coord skipped = starts_low != (index % 2 == 1) ? 1 : 0;
        line = {{cells.x + skipped, cells.y + index / 2}, {2, 0}, (cells.width + 1 - skipped) / 2};
    } else if (!is_staggered()) {
        line.first = {draws_leftwards() ? cells.right() - 1 : cells.x,
                      draws_upwards() ? cells.bottom() - 1 - index : cells.y + index};
        line.step.x = draws_leftwards() ? -1 : 1;
    }
    line.corner = corner_of(line.first);
    line.advance = corner_of(line.first + line.step) - line.corner;
    return line;
}

Vec2 Layout::position_of(const MapObject& object) const noexcept {
    const Vec2 cell = to_vec(cell_);
    if (orientation_ == Orientation::oblique) {
        const Vec2 skew = to_vec(skew_);
        return object.position +
               Vec2{object.position.y * skew.x / cell.y, object.position.x * skew.y / cell.x};
    }
    if (orientation_ != Orientation::isometric) {
        return object.position;
    }
    const Vec2 at{object.position.x / cell.y, object.position.y / cell.y};
    const Point top_corner{rows_ * cell_.width / 2, 0};
    return to_vec(top_corner) + Vec2{(at.x - at.y) * cell.x / 2, (at.x + at.y) * cell.y / 2};
}

SpriteStyle Layout::cell_style(const Cell& cell, const TileCatalog& catalog) const {
    if (tiles_fill_cells_) {
        SpriteStyle style = SpriteStyle::filling({}, to_vec(cell_));
        style.prescaled = cell_;
        if (cell.flips.diagonal) {
            style.transpose();
        }
        style.mirror(cell.flips);
        return style;
    }
    const Tileset* tileset = catalog.tileset(cell.tileset);
    const bool fitted = tileset != nullptr && tileset->fit_to_grid;
    return tile_style(cell, catalog, to_vec(Point{0, cell_.height}),
                      fitted ? to_vec(cell_) : to_vec(catalog.size_of(tile_of(cell))),
                      orientation_ == Orientation::hexagonal);
}

Layout::Box Layout::box_of(const MapObject& object, const Cell& cell,
                           const TileCatalog& catalog) const {
    const Vec2 natural = to_vec(catalog.size_of(tile_of(cell)));
    const Vec2 size{object.size.x != 0 ? object.size.x : natural.x,
                    object.size.y != 0 ? object.size.y : natural.y};
    const Tileset* tileset = catalog.tileset(cell.tileset);
    const Vec2 usual{orientation_ == Orientation::isometric ? 0.5 : 0, 1};
    const Vec2 anchor = tileset != nullptr ? tileset->object_anchor.value_or(usual) : usual;
    return {{-anchor.x * size.x, -anchor.y * size.y}, size};
}

SpriteStyle Layout::object_style(const MapObject& object, const Cell& cell,
                                 const TileCatalog& catalog) const {
    const Box box = box_of(object, cell, catalog);
    SpriteStyle style =
        tile_style(cell, catalog, box.corner + Vec2{0, box.size.y}, box.size, false);
    style.turn(object.rotation, {});
    return style;
}

double Layout::bottom_of(const MapObject& object, const Cell& cell,
                         const TileCatalog& catalog) const {
    const Box box = box_of(object, cell, catalog);
    SpriteStyle outline = SpriteStyle::filling(box.corner, box.size);
    outline.turn(object.rotation, {});
    return outline.origin.y + std::max(0.0, outline.across.y) + std::max(0.0, outline.down.y);
}

SpriteStyle Layout::tile_style(const Cell& cell, const TileCatalog& catalog, Vec2 bottom_left,
                               Vec2 size, bool hexagonal) {
    const Tileset* tileset = catalog.tileset(cell.tileset);
    const Vec2 natural = to_vec(catalog.size_of(tile_of(cell)));
    if (tileset == nullptr || natural.x <= 0 || natural.y <= 0) {
        return {};
    }
    Vec2 scale{size.x / natural.x, size.y / natural.y};
    if (tileset->keep_aspect) {
        scale.x = scale.y = std::min(scale.x, scale.y);
    }
    const bool transposed = cell.flips.diagonal && !hexagonal;
    const Vec2 offset = to_vec(tileset->tile_offset);
    const Vec2 corner =
        bottom_left + Vec2{offset.x * scale.x, offset.y * scale.y - (transposed ? size.x : size.y)};
    SpriteStyle style = SpriteStyle::filling(corner, size);
    style.keeps_aspect = tileset->keep_aspect;
    if (transposed) {
        style.transpose();
    }
    style.mirror(cell.flips);
    if (hexagonal) {
        style.turn((cell.flips.diagonal ? 60 : 0) + (cell.flips.hex_120 ? 120 : 0),
                   corner + Vec2{size.x / 2, size.y / 2});
    }
    return style;
}

}  // namespace tilereel
