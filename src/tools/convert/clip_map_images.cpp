#include "tools/convert/clip_map_images.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/sheet_frames.hpp"
#include "runtime/scene/layout.hpp"
#include "runtime/scene/sprite_style.hpp"
#include "tools/convert/bake.hpp"

namespace tilereel {
namespace {

constexpr std::size_t most_painted_objects = 4096;
constexpr std::size_t most_layers_for_one = 16;
// Limits for all of a map's image layers together. Each cell becomes a tile, which takes about 1 kB
// of memory to pack.
constexpr Coord most_painted_pixels = Coord{1} << 24;
constexpr Coord most_painted_cells = Coord{1} << 17;

Rect area_of_image(const MapObject& object) {
    return {to_coord(object.position.x), to_coord(object.position.y - object.size.y),
            to_coord(object.size.x), to_coord(object.size.y)};
}

/// Consecutive objects that do not overlap, so that one picture can hold them without blending.
struct ImageRun {
    std::vector<const MapObject*> objects{};
    Rect area{};  ///< Cropped to the map's picture, so that the image layer does not enlarge it.
};

std::vector<ImageRun> runs_of(const std::vector<MapObject>& objects, const Rect& picture) {
    std::vector<ImageRun> runs;
    for (const MapObject& object : objects) {
        const Rect area = intersect(area_of_image(object), picture);
        if (area.empty()) {
            continue;
        }
        if (runs.empty() || std::ranges::any_of(runs.back().objects, [&](const MapObject* other) {
                return !intersect(area_of_image(*other), area).empty();
            })) {
            runs.emplace_back();
        }
        runs.back().objects.push_back(&object);
        runs.back().area = unite(runs.back().area, area);
    }
    return runs;
}

Image paint_run(const ImageRun& run, const TileCatalog& catalog) {
    Image image(run.area.size());
    for (const MapObject* object : run.objects) {
        const Rect place = moved(area_of_image(*object), Point{} - corner(run.area));
        const Rect part = intersect(place, rect_at({}, image.size()));
        const TilePicture picture = catalog.picture(tile_of(object->tile.value_or(Cell{})));
        const SpriteStyle style = SpriteStyle::filling(to_vec(corner(place)), object->size);
        sample_straight(picture, style, part, image, corner(part));
    }
    return image;
}

/// Subtracts the pixels of `runs` from `budget`. Returns false, and subtracts nothing, if they are
/// more than the budget.
bool afford_runs(const std::vector<ImageRun>& runs, Coord& budget) {
    Coord left = budget;
    for (const ImageRun& run : runs) {
        if (run.area.width > left / run.area.height) {
            return false;
        }
        left -= run.area.width * run.area.height;
    }
    budget = left;
    return true;
}

}  // namespace

void restore_image_layers(Map& baked, const Map& clip_map) {
    const std::vector<const Layer*> sources = all_layers(clip_map);
    const TileCatalog catalog(baked.tilesets);
    const Rect picture = Layout(baked).picture();
    const Size cell = baked.tile_size;
    Coord budget = std::min(most_painted_pixels, most_painted_cells * cell.width * cell.height);
    std::vector<Layer> layers;
    for (std::size_t index = 0; index < baked.layers.size(); ++index) {
        Layer& layer = baked.layers[index];
        const bool wanted = sources[index]->kind == LayerKind::image && layer.visible &&
                            !has_frames(sources[index]->image.value_or(Sheet{})) &&
                            layer.objects.size() <= most_painted_objects;
        const std::vector<ImageRun> runs =
            wanted ? runs_of(layer.objects, picture) : std::vector<ImageRun>{};
        if (runs.empty() || runs.size() > most_layers_for_one || !afford_runs(runs, budget)) {
            layers.push_back(std::move(layer));
            continue;
        }
        for (const ImageRun& run : runs) {
            layers.push_back({.kind = LayerKind::image,
                              .name = layer.name,
                              .opacity = layer.opacity,
                              .offset = layer.offset + to_vec(corner(run.area)),
                              .properties = layer.properties,
                              .image = new_sheet(paint_run(run, catalog)),
                              .locked = layer.locked});
        }
    }
    baked.layers = std::move(layers);
}

}  // namespace tilereel
