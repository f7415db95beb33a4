#include "tools/export/subject.hpp"

#include <algorithm>
#include <utility>

#include "runtime/model/arithmetic.hpp"

namespace tilereel {
namespace {

/// A rectangle of the whole picture outside which a scene draws nothing but repeated images. Tall
/// tiles and tile objects may stand out of a map, and then lie over its neighbours.
Rect reach_of(const Scene& scene) {
    Coord overhang = 0;
    for (const Tileset& tileset : scene.map().tilesets) {
        Coord side = std::max(tileset.tile_size.width, tileset.tile_size.height);
        for (const Tile& tile : tileset.tiles) {
            side = tile.sheet ? std::max({side, tile.sheet->size.width, tile.sheet->size.height})
                              : side;
        }
        const Point offset = tileset.tile_offset;
        overhang = std::max(overhang, side + std::max(std::abs(offset.x), std::abs(offset.y)));
    }
    Rect reach = rect_at({}, scene.size());
    for (const MapObject* object : scene.objects()) {
        if (object->tile) {
            const Bounds box = scene.index().shape_of(*object).bounds();
            reach = unite(reach, {floor_coord(box.x), floor_coord(box.y), ceil_coord(box.width) + 1,
                                  ceil_coord(box.height) + 1});
        }
    }
    return grown(reach, overhang);
}

}  // namespace

ExportSubject::ExportSubject(const Scene& scene)
    : file(scene.map().file), size(scene.size()), sources(scene.sources()) {
    parts_.emplace_back(scene);
}

ExportSubject::ExportSubject(std::filesystem::path source, Size whole)
    : file(std::move(source)), size(whole), sources{file} {}

void ExportSubject::add(const Scene& scene, Point corner) {
    Part& part = parts_.emplace_back(scene);
    part.corner = corner;
    part.reach = moved(reach_of(scene), corner);
    sources.insert(sources.end(), scene.sources().begin(), scene.sources().end());
}

ExportSubject::Listed ExportSubject::list(Size view, Milliseconds time, Vec2 camera) {
    const Point start{ceil_coord(camera.x), ceil_coord(camera.y)};
    const Rect whole = rect_at({}, view);
    Listed listed;
    for (Part& part : parts_) {
        part.shown = part.reach ? intersect(moved(*part.reach, Point{} - start), whole) : whole;
        if (!part.shown.empty()) {
            const Vec2 seen_from = camera + to_vec(corner(part.shown) - part.corner);
            part.frame = part.renderer.lists.build(part.shown.size(), {time, seen_from});
            listed.unchanged.narrow(part.frame.unchanged);
            listed.opaque |= part.frame.opaque && part.shown == whole;
        }
    }
    return listed;
}

void ExportSubject::draw(const ImageView& target, Color background) {
    if (!parts_.empty() && !parts_.front().reach) {
        Part& only = parts_.front();
        return only.renderer.draw(only.frame, target, {.background = background});
    }
    for (Coord y = 0; y < target.size.height; ++y) {
        const ImageView row = target.crop({0, y, target.size.width, 1});
        std::fill_n(static_cast<Color*>(row.pixels), row.size.width, background);
    }
    for (Part& part : parts_) {
        if (!part.shown.empty()) {
            part.renderer.draw(part.frame, target.crop(part.shown), {});
        }
    }
}

void ExportSubject::for_each_moving(const std::function<void(const Track&)>& visit) {
    for (Part& part : parts_) {
        if (!part.shown.empty()) {
            for (const BoundId bound : part.renderer.lists.sprites().moving()) {
                visit(part.renderer.lists.scene().bound_tiles[bound].track);
            }
        }
    }
}

}  // namespace tilereel
