#include "runtime/anim/object_track.hpp"

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/limits.hpp"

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

Size frame_size_of(const MapObject& object, const ObjectAnimation& animation, Size tile) {
    return {frame_side(animation.frame_size.width, object.size.x, tile.width),
            frame_side(animation.frame_size.height, object.size.y, tile.height)};
}

}  // namespace

Rect stated_area(const MapObject& object) noexcept {
    return {to_coord(object.position.x), to_coord(object.position.y), to_coord(object.size.x),
            to_coord(object.size.y)};
}

TilePicture still_picture(const MapObject& object, const TileCatalog& catalog) {
    const Image* sheet = sheet_of_object(object, catalog);
    if (sheet == nullptr || !object.tile) {
        return {};
    }
    const Rect whole = rect_at({}, sheet->size());
    const Size size = stated_area(object).size();
    if (size == whole.size()) {
        return {sheet, whole};
    }
    // Below the last whole row of tiles, there may still be room for a low object.
    const Tileset& tileset = *catalog.tileset(object.tile->tileset);
    const TileId variant = object.tile->tile;
    const TileId tiles = tile_count(tileset);
    if (variant < 0 || variant >= tiles + tileset.grid().width) {
        return {};
    }
    const Rect wanted = rect_at(corner(tile_rect(tileset, variant)), size);
    const Rect part = intersect(wanted, whole);
    return !part.empty() && (variant < tiles || part == wanted) ? TilePicture{sheet, part}
                                                                : TilePicture{};
}

std::optional<ObjectAnimation> inherited_animation(const Tileset* tileset) {
    if (tileset == nullptr || !tileset->stride) {
        return std::nullopt;
    }
    const StrideAnimation& stride = *tileset->stride;
    return ObjectAnimation{.frame_count = stride.frame_count,
                           .frame_duration_ms = stride.frame_duration_ms,
                           .frame_stride = std::max<std::int64_t>(1, stride.frame_stride),
                           .frame_size = stride.frame_size,
                           .loop = stride.loop.value_or(true),
                           .random_start_times = stride.random_start_times};
}

Track object_track(const MapObject& object, const TileCatalog& catalog) {
    const Image* sheet = sheet_of_object(object, catalog);
    if (sheet == nullptr || !object.tile || !object.animation) {
        return {};
    }
    const ObjectAnimation& animation = *object.animation;
    const int tileset = object.tile->tileset;
    const Size frame = frame_size_of(object, animation, catalog.tileset(tileset)->tile_size);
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

std::vector<TilePicture> frame_pictures(const MapObject& object, const TileCatalog& catalog) {
    if (sheet_of_object(object, catalog) == nullptr || !object.tile || !object.animation) {
        return {};
    }
    const ObjectAnimation& animation = *object.animation;
    const std::int64_t count =
        animation.frames.empty() ? animation.frame_count : std::ssize(animation.frames);
    const Size size =
        frame_size_of(object, animation, catalog.tileset(object.tile->tileset)->tile_size);
    std::vector<TilePicture> pictures(std::clamp<std::int64_t>(count, 0, limits::clip_frames),
                                      {nullptr, rect_at({}, size)});
    const Track track = object_track(object, catalog);
    for (std::int64_t frame = 0; track.sequence && frame < std::ssize(pictures); ++frame) {
        const TileId wanted =
            animation.frames.empty() ? frame * animation.frame_stride : animation.frames[frame];
        if (const TileRef shown = track.tile(frame); shown.tile == wanted) {
            pictures[frame] = track.picture(shown, catalog);
        }
    }
    return pictures;
}

Point phase_cell(const MapObject& object, Size tile_size) {
    return {floor_div(to_coord(object.position.x), tile_size.width),
            floor_div(to_coord(object.position.y), tile_size.height)};
}

}  // namespace tilereel
