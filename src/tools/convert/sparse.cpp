#include "tools/convert/sparse.hpp"

#include <fmt/format.h>

#include <algorithm>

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
constexpr Coord chunk_side = 16;

double cells_in_chunks(const CellGrid& cells) {
    double count = 0;
    constexpr Size size{chunk_side, chunk_side};
    Rect chunk;
    cells.for_each([&](Point at, CellGrid::Id /*id*/) {
        if (!chunk.contains(at)) {
            chunk = rect_at(cell_corner(at, {}, size), size);
            count += chunk_side * chunk_side;
        }
    });
    return count;
}

}  // namespace

void chunk_if_sparse(Map& map) {
    if (map.infinite || map.orientation != Orientation::orthogonal ||
        std::max(map.size.width, map.size.height) > limits::coordinate) {
        return;
    }
    double in_full = 0;
    double in_chunks = 0;
    for_each_layer(map.layers, [&](const Layer& layer) {
        if (layer.kind == LayerKind::tile) {
            in_full += to_vec(map.size).x * to_vec(map.size).y;
            in_chunks += cells_in_chunks(layer.cells);
        }
    });
    if (in_full <= most_unchunked_cells || in_full < least_saving * in_chunks) {
        return;
    }
    map.infinite = true;
    const Rect picture = Layout(map).picture();
    warn_once(map, map.file, "made-infinite",
              fmt::format("the map's {}x{} cells are mostly empty, so it becomes an infinite map, "
                          "whose picture is the {}x{} pixels from {},{}",
                          map.size.width, map.size.height, picture.width, picture.height, picture.x,
                          picture.y),
              "if a far cell was painted by mistake, erase it");
}

}  // namespace tilereel
