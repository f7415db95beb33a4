#include <algorithm>
#include <iterator>
#include <utility>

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

std::vector<TilePiece> overhanging_pieces(const Cell& cell, Size size, Color tint,
                                          TileCutter& cutter) {
    std::vector<TilePiece> pieces;
    const Rect steps = cells_touching(cutter.bounds(cell), size);
    cutter.budget().check_total(PixelBudget::cost(size) * to_vec(steps.size()).x *
                                to_vec(steps.size()).y * cutter.picture_count(cell));
    for_each_point(steps, [&](Point step) {
        const Rect window = rect_at({step.x * size.width, step.y * size.height}, size);
        if (const auto piece = step != Point{} ? cutter.cut(cell, {window, tint}) : std::nullopt) {
            pieces.push_back({step, *piece});
        }
    });
    return pieces;
}

/// The first layer of `stack` that is empty at `at`, or else a new companion of `whole`.
Layer& lowest_free_layer(std::vector<Layer>& stack, Point at, const Layer& whole,
                         std::string_view role) {
    const auto free = std::partition_point(stack.begin(), stack.end(), [&](const Layer& part) {
        return part.cells.at(at) != nullptr;
    });
    return free != stack.end() ? *free : stack.emplace_back(companion_of(whole, role));
}

/// Moves a layer's cells until none is negative, and its offset the other way. A finite map cannot
/// save a negative cell.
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

    std::vector<std::pair<Point, CellGrid::Id>> overhanging;
    whole.for_each([&](Point at, CellGrid::Id id) {
        if (const std::optional<CellGrid::Id>& piece = own[id]) {
            layer.cells.set(at, *piece);
        }
        if (!pieces[id].empty()) {
            overhanging.emplace_back(at, id);
        }
    });
    std::sort(overhanging.begin(), overhanging.end(), [&](const auto& a, const auto& b) {
        return layout.order_of(a.first) < layout.order_of(b.first);
    });

    const Rect shown = cells_touching(picture, size);
    std::vector<Layer> below;
    std::vector<Layer> above;
    for (const auto& [from, id] : overhanging) {
        for (const TilePiece& piece : pieces[id]) {
            const Point at = from + piece.step;
            if (shown.contains(at)) {
                const bool is_covered =
                    layer.cells.at(at) != nullptr && layout.order_of(from) < layout.order_of(at);
                lowest_free_layer(is_covered ? below : above, at, layer,
                                  is_covered ? "below" : "above")
                    .cells.set(at, piece.cell);
            }
        }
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
