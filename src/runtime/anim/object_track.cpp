#include "runtime/anim/object_track.hpp"

#include "runtime/model/arithmetic.hpp"

namespace tilereel {
namespace {

const Image* sheet_of_object(const MapObject& object, const TileCatalog& catalog) {
    const Tileset* tileset = object.tile ? catalog.tileset(object.tile->tileset) : nullptr;
    return tileset != nullptr && tileset->sheet ? tileset->sheet->image.get() : nullptr;
}

Coord frame_side(Coord given, double own, Coord tile) {
    const Coord side = given > 0 ? given : to_coord(own);
    return side > 0 ? side : std::max<Coord>(1, tile);
}

}  // namespace

TilePicture still_picture(const MapObject& object, const TileCatalog& catalog) {
    const Image* sheet = sheet_of_object(object, catalog);
    if (sheet == nullptr || !object.tile) {
        return {};
    }
    const Rect whole = rect_at({}, sheet->size());
    const Size size{to_coord(object.size.x), to_coord(object.size.y)};
    if (size == whole.size()) {
        return {sheet, whole};
    }
    const TilePicture variant = catalog.picture(tile_of(*object.tile));
    const Rect part = intersect(rect_at(corner(variant.source), size), whole);
    return variant && !part.empty() ? TilePicture{sheet, part} : TilePicture{};
}

Track object_track(const MapObject& object, const TileCatalog& catalog) {
    const Image* sheet = sheet_of_object(object, catalog);
    if (sheet == nullptr || !object.tile || !object.animation) {
        return {};
    }
    const ObjectAnimation& animation = *object.animation;
    const int tileset = object.tile->tileset;
    const Size tile = catalog.tileset(tileset)->tile_size;
    const Size frame{frame_side(animation.frame_size.width, object.size.x, tile.width),
                     frame_side(animation.frame_size.height, object.size.y, tile.height)};
    const TileId fitting =
        (sheet->size().width / frame.width) * (sheet->size().height / frame.height);
    const std::int64_t count =
        animation.frames.empty() ? animation.frame_count : std::ssize(animation.frames);
    if (fitting == 0 || count < 1 || !(animation.frame_duration_ms > 0)) {
        return {};
    }
    Sequence sequence{
        .timeline = {count, animation.frame_duration_ms, animation.loop},
        .mode = animation.random_start_times ? ClipMode::random_start_times : ClipMode::in_step,
        .stride = animation.frame_stride,
        .tile_count = fitting,
        .frame_size = frame};
    for (const TileId listed : animation.frames) {
        sequence.frames.push_back(listed >= 0 && listed < fitting ? TileRef{tileset, listed}
                                                                  : TileRef{});
    }
    return {
        {tileset, 0}, std::make_shared<const Sequence>(std::move(sequence)), AnimationRule::stride};
}

Point phase_cell(const MapObject& object, Size tile_size) {
    return {floor_div(to_coord(object.position.x), tile_size.width),
            floor_div(to_coord(object.position.y), tile_size.height)};
}

}  // namespace tilereel
