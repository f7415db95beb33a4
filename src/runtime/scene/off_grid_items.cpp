#include "runtime/scene/off_grid_items.hpp"

#include <utility>

#include "runtime/anim/object_track.hpp"
#include "runtime/anim/sheet_sequences.hpp"

namespace tilereel {
namespace {

/// An item that fills `area` of a clip map's unscaled pixels with `bound`, which lacks its style.
std::optional<OffGridItem> stretched_item(SceneState& scene, BoundTile bound, const Rect& area,
                                          bool is_passing) {
    const Rect drawn = scaled_area(area, scene.placer.rules.scale);
    if (drawn.empty()) {
        return std::nullopt;
    }
    SpriteStyle style = SpriteStyle::filling({}, to_vec(drawn.size()));
    style.prescaled = drawn.size();
    bound.style = scene.colored(bound.layer, style, bound.opacity, is_passing);
    const BoundId id = scene.bound_tiles.add(std::move(bound));
    scene.bound_tiles.paint(id);
    return OffGridItem{.position = corner(drawn), .bound = id, .foot = to_vec(drawn.size()).y};
}

std::optional<OffGridItem> clip_object_item(SceneState& scene, std::size_t layer,
                                            const MapObject& object, const Cell& tile,
                                            bool is_edited) {
    const Point at = corner(stated_area(object));
    const double opacity = opacity_of(object);
    const bool is_passing = is_edited && opacity != 1;
    const Track track = object_track(object, scene.catalog);
    if (!track.sequence) {
        const TilePicture picture = still_picture(object, scene.catalog);
        return !picture ? std::nullopt
                        : picture_item(scene, layer, *scene.catalog.sheet_of(tile_of(tile)),
                                       picture.source, rect_at(at, picture.source.size()), opacity,
                                       is_passing);
    }
    std::optional<OffGridItem> item =
        stretched_item(scene, {.layer = layer, .track = track, .opacity = opacity},
                       rect_at(at, track.sequence->frame_size), is_passing);
    if (item) {
        item->cell = phase_cell(object, scene.catalog.tileset(track.base.tileset)->tile_size);
    }
    return item;
}

OffGridItem tiled_object_item(SceneState& scene, std::size_t layer, const MapObject& object,
                              const Cell& tile, bool is_edited) {
    const Vec2 offset = scene.bound_layers[layer].loaded_offset;
    const Vec2 fraction = offset - to_vec(Point{round_coord(offset.x), round_coord(offset.y)});
    const Vec2 exact = scene.layout.position_of(object) + fraction;
    const Point position{floor_coord(exact.x), floor_coord(exact.y)};
    SpriteStyle style = scene.layout.object_style(object, tile, scene.catalog);
    style.origin = style.origin + exact - to_vec(position);
    style.snap();

    const double opacity = opacity_of(object);
    const bool is_usual =
        object.rotation == 0 && opacity == 1 && !style.keeps_aspect &&
        (object.size == Vec2{} || object.size == to_vec(scene.catalog.size_of(tile_of(tile))));
    const StyleId colored = scene.colored(layer, style, opacity, is_edited && !is_usual);
    std::optional<BoundId> id = scene.bound_tiles.find(layer, tile, colored, opacity);
    if (!id) {
        BoundTile bound = scene.bind(layer, tile, colored);
        bound.opacity = opacity;
        bound.is_object = true;
        id = scene.bound_tiles.add(std::move(bound));
    }
    scene.bound_tiles.paint(*id);
    return {
        .position = position,
        .bound = *id,
        .foot = exact.y - to_vec(position).y + scene.layout.bottom_of(object, tile, scene.catalog)};
}

}  // namespace

std::optional<OffGridItem> picture_item(SceneState& scene, std::size_t layer, const Sheet& sheet,
                                        const Rect& part, const Rect& area, double opacity,
                                        bool is_passing) {
    if (part.empty()) {
        return std::nullopt;
    }
    BoundTile bound{.layer = layer, .still = {sheet.image.get(), part}, .opacity = opacity};
    if (std::shared_ptr<const Sequence> sequence = timeline_sequence(sheet, part)) {
        bound.track = {.sequence = std::move(sequence), .rule = AnimationRule::timeline};
        bound.moving_sheet = &sheet;
    }
    return stretched_item(scene, std::move(bound), area, is_passing);
}

std::optional<OffGridItem> object_item(SceneState& scene, ObjectPlace place,
                                       const MapObject& object, bool is_edited) {
    const std::optional<Cell>& tile = object.tile;
    if (!tile || !object.visible) {
        return std::nullopt;
    }
    const double sort_origin = scene.binder()
                                   .sort_origin(object.properties, &*tile)
                                   .value_or(scene.bound_layers[place.layer].sort_origin);
    std::optional<OffGridItem> item =
        scene.placer.rules.places_by_rectangle
            ? clip_object_item(scene, place.layer, object, *tile, is_edited)
            : tiled_object_item(scene, place.layer, object, *tile, is_edited);
    if (item) {
        item->foot += sort_origin;
        item->object = object.id;
        item->order = {scene.layers[place.layer].layer->y_sort ? object.position.y : 0,
                       place.number};
        item->is_edited = is_edited;
    }
    return item;
}

}  // namespace tilereel
