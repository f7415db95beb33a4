#include <algorithm>
#include <iterator>
#include <tuple>

#include "runtime/model/arithmetic.hpp"
#include "tools/convert/phaser_tiles.hpp"

namespace tilereel {
namespace {

constexpr std::size_t most_overhangs = std::size_t{1} << 24;

/// The part of a tile that lies in another cell.
struct TilePiece {
    Point step;  ///< From the tile's cell to that one.
    Cell cell;
};

/// One piece, where it is painted.
struct Overhang {
    Point at;
    std::pair<Coord, Coord> order;
    const Cell* cell;
};

std::vector<TilePiece> overhanging_pieces(const Cell& cell, Size size, Color tint,
                                          TileCutter& cutter) {
    std::vector<TilePiece> pieces;
    for_each_point(cells_touching(cutter.bounds(cell), size), [&](Point step) {
        const Rect window = rect_at({step.x * size.width, step.y * size.height}, size);
        if (const auto piece = step != Point{} ? cutter.cut(cell, {window, tint}) : std::nullopt) {
            pieces.push_back({step, *piece});
        }
    });
    return pieces;
}

/// A finite layer has no cells above or left of its origin, so the origin moves instead.
void leave_no_negative_cells(Layer& layer, Size cell) {
    const Rect painted = layer.cells.bounds();
    const Point by{std::max<Coord>(0, -painted.x), std::max<Coord>(0, -painted.y)};
    if (by != Point{}) {
        layer.cells = moved(layer.cells, by);
        layer.offset = layer.offset - to_vec(Point{by.x * cell.width, by.y * cell.height});
    }
}

}  // namespace

std::vector<Layer> slice_layer(Layer layer, const Map& map, const Rect& picture,
                               TileCutter& cutter) {
    const Layout& layout = cutter.layout();
    const Size size = map.tile_size;
    const Color tint = std::exchange(layer.tint, {}).value_or(no_tint);
    const CellGrid whole = std::exchange(layer.cells, {});
    const std::vector<std::int64_t> use = palette_use(whole);
    std::vector<std::optional<CellGrid::Id>> own(use.size());
    std::vector<std::vector<TilePiece>> pieces(use.size());
    std::size_t count = 0;
    for (std::size_t id = 0; id < use.size(); ++id) {
        const Cell& cell = whole.palette()[id];
        const TileCutter::Cut inside{.window = rect_at({}, size), .tint = tint, .with_data = true};
        if (const auto piece = use[id] > 0 ? cutter.cut(cell, inside) : std::nullopt) {
            own[id] = layer.cells.intern(*piece);
            pieces[id] = overhanging_pieces(cell, size, tint, cutter);
        }
        const auto cells = static_cast<std::size_t>(use[id]);
        if (cells > 0 && pieces[id].size() > (most_overhangs - count) / cells) {
            throw Error("limit", {map.file},
                        "cutting a layer's tiles to the grid would make over 2^24 more cells");
        }
        count += cells * pieces[id].size();
    }

    const Rect shown = cells_touching(picture, size);
    std::vector<Overhang> overhangs;
    whole.for_each([&](Point at, CellGrid::Id id) {
        if (const std::optional<CellGrid::Id>& piece = own[id]) {
            layer.cells.set(at, *piece);
        }
        for (const TilePiece& piece : pieces[id]) {
            if (shown.contains(at + piece.step)) {
                overhangs.push_back({at + piece.step, layout.order_of(at), &piece.cell});
            }
        }
    });
    std::sort(overhangs.begin(), overhangs.end(), [](const Overhang& a, const Overhang& b) {
        return std::tie(a.at.y, a.at.x, a.order) < std::tie(b.at.y, b.at.x, b.order);
    });

    std::vector<Layer> below;
    std::vector<Layer> above;
    for (const Overhang& overhang : overhangs) {
        const bool is_covered =
            layer.cells.at(overhang.at) != nullptr && overhang.order < layout.order_of(overhang.at);
        std::vector<Layer>& stack = is_covered ? below : above;
        auto free = std::partition_point(stack.begin(), stack.end(), [&](const Layer& part) {
            return part.cells.at(overhang.at) != nullptr;
        });
        if (free == stack.end()) {
            free = stack.insert(free, companion_of(layer, is_covered ? "below" : "above"));
        }
        free->cells.set(overhang.at, *overhang.cell);
    }
    for (std::vector<Layer>* stack : {&below, &above}) {
        for (Layer& part : *stack) {
            if (!map.infinite) {
                leave_no_negative_cells(part, size);
            }
        }
    }
    below.push_back(std::move(layer));
    std::move(above.begin(), above.end(), std::back_inserter(below));
    return below;
}

}  // namespace tilereel
