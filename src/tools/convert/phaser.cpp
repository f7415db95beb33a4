#include "tools/convert/phaser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <set>

#include "io/tiled/writer.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "tools/convert/phaser_tiles.hpp"
#include "tools/pack/optimize.hpp"

namespace tilereel {
namespace {

/// Makes each frame that Tiled holds for ever last an hour. Phaser loops every animation, and its
/// clock restarts each hour.
void stretch_last_frames(Map& map) {
    constexpr std::int64_t hour_ms = 3'600'000;
    for_each_tile(map.tilesets, [&](Tile& tile) {
        std::vector<TileFrame>& frames = tile.animation;
        const auto held = std::ranges::find_if(
            frames, [](const TileFrame& frame) { return frame.duration_ms == 0; });
        if (held == frames.end()) {
            return;
        }
        held->duration_ms = hour_ms;
        if (held != frames.begin()) {
            warn_once(map, map.file, "approximated",
                      "Phaser cannot hold a frame for ever, so animations that play once start "
                      "again after an hour");
        }
        frames.erase(held + 1, frames.end());
    });
}

/// Replaces each tile layer by those that redraw(layer, its whole offset) gives. `next` is the
/// placement of the first of `layers`, and is moved past the last. If `redraw` were inlined,
/// its layers would take room on the stack for each level of groups.
void redraw_tile_layers(std::vector<Layer>& layers,
                        std::vector<LayerPlacement>::const_iterator& next,
                        const std::function<std::vector<Layer>(Layer&, Vec2)>& redraw) {
    std::vector<Layer> redrawn;
    for (Layer& layer : layers) {
        const Vec2 offset = (next++)->offset;
        redraw_tile_layers(layer.layers, next, redraw);
        if (layer.kind != LayerKind::tile) {
            redrawn.push_back(std::move(layer));
            continue;
        }
        std::ranges::move(redraw(layer, offset), std::back_inserter(redrawn));
    }
    layers = std::move(redrawn);
}

/// Warns if the new layers have enlarged the map's picture. In Tiled it covers each layer's whole
/// grid, or an infinite map's whole chunks.
void warn_if_picture_grew(Map& map, const Rect& before) {
    if (const Rect after = Layout(map).picture(); after.size() != before.size()) {
        warn_once(map, map.file, "approximated",
                  fmt::format("new cells hold what lay outside the grid, so the map's picture is "
                              "the {}x{} pixels from {},{}, and not the {}x{} from {},{}",
                              after.width, after.height, after.x, after.y, before.width,
                              before.height, before.x, before.y),
                  "only the margin grows; no tile moves");
    }
}

/// Moves the sheet that the layers paint from to the front, since TilemapGPULayer uses only the
/// first tileset. Warns of layers that it cannot draw.
void prepare_for_gpu_layer(Map& map) {
    constexpr Coord longest_side = 4096;
    std::set<int> painted;
    for_each_layer(map.layers, [&](const Layer& layer) {
        for (const Cell& cell : layer.cells.palette()) {
            painted.insert(cell.tileset);
        }
        const Rect cells =
            unite(layer.cells.bounds(), map.infinite ? Rect{} : rect_at({}, map.size));
        if (layer.kind == LayerKind::tile && std::max(cells.width, cells.height) > longest_side) {
            warn_of_phaser(map,
                           fmt::format("layer {} is over {} cells a side, which is too large for "
                                       "TilemapGPULayer",
                                       quote(layer.name), longest_side),
                           "an ordinary TilemapLayer draws it");
        }
        if (const Rect span = layer.cells.bounds();
            span.width > longest_side * longest_side / std::max<Coord>(1, span.height)) {
            warn_of_phaser(
                map,
                fmt::format("layer {} spans {}x{} cells, and Phaser makes an object for "
                            "each, even the empty ones",
                            quote(layer.name), span.width, span.height),
                "a browser may run out of memory; put far cells on a layer of their own");
        }
    });
    if (painted.size() > 1) {
        warn_of_phaser(map,
                       fmt::format("the tile layers fill {} sheets, and TilemapGPULayer takes one",
                                   painted.size()),
                       "an ordinary TilemapLayer draws them");
    } else if (const int sheet = painted.empty() ? 0 : *painted.begin(); sheet != 0) {
        std::swap(map.tilesets[0], map.tilesets[sheet]);
        std::swap(map.tilesets[0].name, map.tilesets[sheet].name);
        replace_cells(map, [&](Cell cell) {
            if (cell.tileset == 0 || cell.tileset == sheet) {
                cell.tileset = sheet - cell.tileset;
            }
            return cell;
        });
    }
}

}  // namespace

void pack_for_phaser(Map& map, PixelBudget& budget) {
    restate_data_for_phaser(map);
    project_colliders_for_phaser(map);
    const PhaserGrid grid = fit_grid_to_phaser(map);
    restate_layers_for_phaser(map, budget);
    TileCutter cutter(map, grid, budget);
    const std::vector<LayerPlacement> placed = place_layers(map);
    auto next = placed.begin();
    redraw_tile_layers(map.layers, next, [&](Layer& layer, Vec2 offset) {
        const Rect picture =
            moved(grid.before.picture(), {-round_coord(offset.x), -round_coord(offset.y)});
        return map.orientation == Orientation::orthogonal
                   ? slice_layer(std::move(layer), map, picture, cutter)
                   : pad_layer(std::move(layer), map, grid, cutter);
    });
    cutter.finish();
    warn_if_picture_grew(map, grid.before.picture());
    make_layer_names_unique(map);
    share_tileset_data(map);
    pack_everything(map, {});
    stretch_last_frames(map);
    if (map.orientation == Orientation::orthogonal) {
        prepare_for_gpu_layer(map);
    }
    for_each_layer(map.layers, [](Layer& layer) { layer.encoding = CellEncoding::csv; });
    map.format_version = tiled_version;
}

}  // namespace tilereel
