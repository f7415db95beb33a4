#include "tools/convert/sparse.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/tiled/writer.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/scene/layout.hpp"
#include "tools/warn.hpp"

namespace tilereel {
namespace {

/// A map with up to this many cells in all layers stays finite, since not every engine reads
/// chunks.
constexpr double most_unchunked_cells = 0x1p23;
/// A map is made infinite only if that lists this many times fewer cells.
constexpr double least_saving = 8;

double cells_in_all_layers(const Map& map) {
    double cells = 0;
    for_each_layer(map.layers, [&](const Layer& layer) {
        cells += layer.kind == LayerKind::tile ? cells_written(map, layer) : 0;
    });
    return cells;
}

}  // namespace

void chunk_if_sparse(Map& map) {
    if (map.infinite || map.orientation != Orientation::orthogonal ||
        std::max(map.size.width, map.size.height) > limits::coordinate) {
        return;
    }
    const double in_full = cells_in_all_layers(map);
    if (in_full <= most_unchunked_cells) {
        return;
    }
    map.infinite = true;
    if (in_full < least_saving * cells_in_all_layers(map)) {
        map.infinite = false;
        return;
    }
    const Rect picture = Layout(map).picture();
    warn_once(map, map.file, "made-infinite",
              fmt::format("the map's {}x{} cells are mostly empty, so it becomes an infinite map, "
                          "whose picture is the {}x{} pixels from {},{}",
                          map.size.width, map.size.height, picture.width, picture.height, picture.x,
                          picture.y),
              "if a far cell was painted by mistake, erase it");
}

}  // namespace tilereel
