#include "runtime/scene/object_shapes.hpp"

#include <algorithm>
#include <utility>

#include "runtime/anim/object_track.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/object_data.hpp"

namespace tilereel {
namespace {

std::vector<Vec2> corners_of(const SpriteStyle& style) {
    const Vec2 right = style.origin + style.across;
    return {style.origin, right, right + style.down, style.origin + style.down};
}

/// Where a step of an object's own position leads in the picture.
Vec2 step_on_grid(const Layout& layout, Vec2 way) {
    const auto length = static_cast<double>(layout.cell_size().height);
    const Vec2 moved_by =
        layout.position_of({.position = {way.x * length, way.y * length}}) - layout.position_of({});
    return {moved_by.x / length, moved_by.y / length};
}

/// A shape lies on the grid and leans with it, but text stays upright. Both are then turned.
Shape shape_on_grid(const Layout& layout, const MapObject& object, Vec2 position) {
    const Shape shape = own_shape(object);
    SpriteStyle axes =
        shape.kind == ShapeKind::text
            ? SpriteStyle::filling({}, {1, 1})
            : SpriteStyle{{}, step_on_grid(layout, {1, 0}), step_on_grid(layout, {0, 1})};
    axes.turn(object.rotation, {});
    return shape.transformed({position, axes.across, axes.down});
}

/// A clip map's object is as large as what it shows, if it shows anything.
Size clip_object_size(const MapObject& object, const TileCatalog& catalog) {
    if (const Track track = object_track(object, catalog); track.sequence) {
        return track.sequence->frame_size;
    }
    const TilePicture picture = still_picture(object, catalog);
    return (picture ? picture.source : stated_area(object)).size();
}

SpriteStyle clip_object_style(Vec2 position, Size unscaled, double scale) {
    const Size size = scaled_area(rect_at({}, unscaled), scale).size();
    SpriteStyle style = SpriteStyle::filling(position, to_vec(size));
    style.prescaled = size;
    return style;
}

SpriteStyle tile_object_style(const ObjectPlacer& placer, const MapObject& object, const Cell& tile,
                              Vec2 position) {
    SpriteStyle style = placer.layout.object_style(object, tile, placer.catalog);
    style.origin = style.origin + position;
    style.snap();
    const TilePicture picture = placer.picture_of(object);
    return picture && !style.bounds().empty() ? style.fitted_to(picture.source.size()) : style;
}

Coord picture_height(const Tileset& tileset, const Tile& tile) {
    if (tile.region) {
        return tile.region->height;
    }
    return tile.sheet ? tile.sheet->size.height : tileset.tile_size.height;
}

}  // namespace

Rect scaled_area(const Rect& area, double scale) noexcept {
    const auto scaled = [&](Coord length) { return to_coord(static_cast<double>(length) * scale); };
    return {scaled(area.x), scaled(area.y), scaled(area.width), scaled(area.height)};
}

Vec2 ObjectPlacer::position_of(const MapObject& object, Vec2 offset) const noexcept {
    Vec2 own = layout.position_of(object);
    if (rules.places_by_rectangle) {
        own = to_vec(corner(scaled_area(stated_area(object), rules.scale)));
        offset = to_vec(Point{round_coord(offset.x), round_coord(offset.y)});
    }
    return own + offset - to_vec(corner(layout.picture()));
}

Vec2 ObjectPlacer::stated_position(Vec2 position, Vec2 offset) const noexcept {
    const Vec2 own = position - position_of({}, offset);
    if (rules.places_by_rectangle) {
        return {own.x / rules.scale, own.y / rules.scale};
    }
    const Vec2 across = step_on_grid(layout, {1, 0});
    const Vec2 down = step_on_grid(layout, {0, 1});
    const double area = across.x * down.y - across.y * down.x;
    return {(own.x * down.y - own.y * down.x) / area, (own.y * across.x - own.x * across.y) / area};
}

Shape ObjectPlacer::shape_of(const MapObject& object, Vec2 offset) const {
    const Vec2 position = position_of(object, offset);
    if (rules.places_by_rectangle) {
        return {shape_kind_of(object),
                corners_of(
                    clip_object_style(position, clip_object_size(object, catalog), rules.scale))};
    }
    if (object.tile) {
        return {ShapeKind::tile,
                corners_of(tile_object_style(*this, object, *object.tile, position))};
    }
    return shape_on_grid(layout, object, position);
}

TilePicture ObjectPlacer::picture_of(const MapObject& object) const {
    if (rules.places_by_rectangle) {
        return still_picture(object, catalog);
    }
    return object.tile ? catalog.picture(tile_of(*object.tile)) : TilePicture{};
}

PlacedImage ObjectPlacer::image_of(const MapObject& object, Vec2 offset) const {
    const TilePicture picture = picture_of(object);
    if (!picture || !object.tile) {
        return {};
    }
    const Vec2 position = position_of(object, offset);
    const SpriteStyle style = rules.places_by_rectangle
                                  ? clip_object_style(position, picture.source.size(), rules.scale)
                                  : tile_object_style(*this, object, *object.tile, position);
    const Rect area = style.bounds();
    PlacedImage placed{area.empty() ? Image() : Image(area.size()), corner(area)};
    sample_straight(picture, style, area, placed.image);
    return placed;
}

std::vector<Collider> colliders_of(const Tileset& tileset, const Tile& tile) {
    const std::vector<MapObject>& objects = tile.collision.objects;
    if (objects.empty()) {
        return {};
    }
    // Tiled's collision editor is a map of one cell, on whose bottom left the picture stands.
    const TilesetGrid grid = tileset.collision_grid.value_or(TilesetGrid{});
    const auto side = [](Coord stated, Coord usual) {
        return std::clamp<Coord>(stated > 0 ? stated : usual, 1, limits::tile_side);
    };
    const bool isometric = grid.isometric;
    const Layout cell(
        Map{.size = {1, 1},
            .tile_size = {side(grid.size.width, tileset.tile_size.width),
                          side(grid.size.height, tileset.tile_size.height)},
            .orientation = isometric ? Orientation::isometric : Orientation::orthogonal});
    const Point top{0, isometric ? picture_height(tileset, tile) - cell.cell_size().height : 0};

    std::vector<Collider> colliders;
    colliders.reserve(objects.size());
    for (const MapObject& object : objects) {
        Shape shape = shape_on_grid(cell, object, cell.position_of(object) + to_vec(top));
        colliders.push_back(
            {object.id, object.name, object.class_name, object.properties, std::move(shape)});
    }
    return colliders;
}

}  // namespace tilereel
