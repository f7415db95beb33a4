#include "editing/map_probe.hpp"

#include <algorithm>
#include <utility>

#include "editing/marked_text.hpp"
#include "io/documents.hpp"
#include "io/files/paths.hpp"
#include "runtime/anim/binder.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/scene/scene_tracks.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

Map map_of_tileset(const Drafts& drafts, const fs::path& file, const LoadOptions& options) {
    Loading loading(options);
    std::string text = loading.read(file);
    if (const auto held = drafts.marks.find(real_path(file)); held != drafts.marks.end()) {
        text = with_marks(text, held->second, file).text;
    }
    Map map;
    Tileset& tileset =
        map.tilesets.emplace_back(read_tileset_document(std::move(text), file, loading));
    tileset.source = file;
    tileset.first_gid = 1;
    map.tile_size = {1, 1};
    map.file = file;
    map.files = options.files;
    map.warnings = std::move(loading.warnings);
    return map;
}

ProbedTile probed(const Scene& scene, const Cell& painted, std::size_t layer, Point cell,
                  const Rect& bounds) {
    const TileCatalog catalog(scene.map().tilesets);
    const Value* clip = catalog.property(painted, clip_key);
    const Track track = Binder(catalog, scene.clips(), {}).bind(painted, true);
    return {tile_of(painted),
            layer,
            cell,
            bounds,
            clip != nullptr ? clip->text() : "",
            track.rule,
            track.sequence ? track.sequence->clip : ""};
}

}  // namespace

Map load_map_or_tileset(const Drafts& drafts, const fs::path& file, const LoadOptions& options) {
    try {
        return drafts.load(file, options);
    } catch (const Error& error) {
        if (error.diagnostic().code != "wrong-kind" ||
            kind_of_file(file, options.files) != FileKind::tileset) {
            throw;
        }
        return map_of_tileset(drafts, file, options);
    }
}

bool has_tiles(const Scene& scene, const LayerInfo& layer) {
    return layer.visible && (layer.kind == LayerKind::tile || (layer.kind == LayerKind::object &&
                                                               scene.map().kind == MapKind::tiled));
}

double largest_view(const Scene& scene) {
    constexpr double most_tiles = 1 << 20;  // Their vertices take 48 MiB.
    constexpr double most_cells = 1 << 24;
    double tiles = 0;
    double layers = 0;
    for (const LayerInfo& layer : scene.layers()) {
        const auto count = layer.visible ? layer.layer->cells.count() : 0;
        tiles += static_cast<double>(count);
        layers += count > 0 ? 1 : 0;
    }
    const Vec2 cell = to_vec(scene.cell_rect({}).size());
    // Of a larger map, a page holds as much again around its view.
    return cell.x * cell.y * (tiles <= most_tiles ? most_cells : most_tiles / 2 / layers);
}

std::optional<ProbedTile> probe(TileLayerRenderer& renderer, Point pixel, Milliseconds time,
                                LayerRange layers) {
    const Scene& scene = renderer.scene();
    std::optional<ProbedTile> unseen;
    for (std::size_t layer = std::min(layers.last, scene.layers().size());
         layer-- > layers.first;) {
        if (!has_tiles(scene, scene.layers()[layer])) {
            continue;
        }
        const RenderOptions view{
            .time = time, .camera = to_vec(pixel), .layers = {layer, layer + 1}};
        if (const std::optional<DetailedItem> seen = renderer.pick({}, view, {1, 1})) {
            const std::optional<Cell> painted =
                seen->cell ? scene.get_tile_at(layer, *seen->cell)
                           : scene.get_object({seen->object.value_or(0), layer})->tile;
            const Rect bounds = renderer.sprite(seen->item.sprite).bounds;
            return probed(scene, painted.value_or(Cell{}), layer, seen->cell.value_or(Point{}),
                          moved(bounds, pixel + Point{seen->item.x, seen->item.y}));
        }
        if (!unseen && scene.layers()[layer].kind == LayerKind::tile) {
            const Point cell = scene.cell_at(to_vec(pixel), layer);
            if (const std::optional<Cell> painted = scene.get_tile_at(layer, cell)) {
                unseen = probed(scene, *painted, layer, cell, scene.cell_rect(cell));
            }
        }
    }
    return unseen;
}

std::vector<Rect> places_of(const Scene& scene, const std::set<TileRef>& tiles,
                            const std::set<std::string>& clips, const Rect& area) {
    constexpr std::size_t most_places = 4096;
    constexpr Coord reach = 128;  // In cells.
    const Size cell = scene.cell_rect({}).size();
    const Rect middle{area.x + area.width / 2, area.y + area.height / 2, 0, 0};
    const Rect searched = intersect(area, grown(middle, reach * std::max(cell.width, cell.height)));
    std::vector<Rect> places;
    for_each_tile_in(scene, searched, [&](const Track& track, const Rect& bounds) {
        const bool plays_one =
            track.rule == AnimationRule::clip && clips.contains(track.sequence->clip);
        if ((plays_one || tiles.contains(track.base)) && places.size() < most_places) {
            places.push_back(bounds);
        }
    });
    return places;
}

}  // namespace tilereel
