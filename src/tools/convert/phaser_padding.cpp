#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/text.hpp"
#include "tools/convert/phaser_tiles.hpp"

namespace tilereel {
namespace {

constexpr int most_passes = 16;
constexpr std::int64_t most_neighbours = std::int64_t{1} << 28;
constexpr double most_cells_in_reach = 0x1p20;

/// Whether the order of drawing `a` and `b` shows, when the cell of `b` lies `apart` from that of
/// `a`.
bool clash(const Silhouette& a, const Silhouette& b, Point apart) {
    bool found = false;
    for_each_point(intersect(a.painted, moved(b.painted, apart)), [&](Point at) {
        const Color one = a.image.row(at.y - a.area.y)[at.x - a.area.x];
        const Color other = b.image.row(at.y - apart.y - b.area.y)[at.x - apart.x - b.area.x];
        found = found || (one.a != 0 && other.a != 0 && (one != other || a.animated || b.animated));
    });
    return found;
}

/// Splits a layer's cells into passes, which become layers, so that overlapping tiles stack alike
/// in both programs. Phaser draws row by row, and Tiled from the top of the screen down.
class PassPlanner {
public:
    /// The pass of each cell that is not in the first.
    using Passes = std::unordered_map<Point, int, PointHash>;

    PassPlanner(const CellGrid& cells, const std::vector<Silhouette>& looks, const Layout& layout)
        : cells_(cells), looks_(looks), layout_(layout) {
        for (const Silhouette& look : looks) {
            reach_ = unite(reach_, look.painted);
        }
    }

    /// Assigns the passes. Unset if that takes too many passes or too much work.
    std::optional<Passes> plan() {
        bool orders_differ = false;
        for (const Point kind : {Point{0, 0}, Point{1, 0}, Point{0, 1}, Point{1, 1}}) {
            if (const Vec2 range = to_vec(cells_in_reach(kind).size());
                range.x * range.y > most_cells_in_reach) {
                return std::nullopt;
            }
            std::vector<Point>& steps = steps_of(kind);
            steps = steps_to_earlier_neighbours(kind);
            orders_differ = orders_differ || std::ranges::any_of(steps, comes_later);
        }
        if (!orders_differ) {
            return Passes{};
        }
        if (std::ssize(steps_[0]) * static_cast<std::int64_t>(cells_.count()) > most_neighbours) {
            return std::nullopt;
        }
        std::vector<Point> ordered;
        cells_.for_each([&](Point at, CellGrid::Id /*id*/) { ordered.push_back(at); });
        std::sort(ordered.begin(), ordered.end(),
                  [&](Point a, Point b) { return layout_.order_of(a) < layout_.order_of(b); });
        for (const Point at : ordered) {
            const int pass = pass_for(at);
            if (pass >= most_passes) {
                return std::nullopt;
            }
            if (pass > 0) {
                passes_[at] = pass;
            }
        }
        return std::move(passes_);
    }

private:
    /// Whether Phaser draws the cell that lies `step` away later than this one.
    static bool comes_later(Point step) { return step.y > 0 || (step.y == 0 && step.x > 0); }

    std::vector<Point>& steps_of(Point cell) { return steps_.at((cell.x & 1) + 2 * (cell.y & 1)); }

    /// A rectangle around the corners of the cells, no lower than `cell`, whose tiles may overlap
    /// its tile.
    [[nodiscard]] Rect corners_in_reach(Point cell) const {
        const Point own = layout_.corner_of(cell);
        return {own.x - reach_.width + 1, own.y - reach_.height + 1, 2 * reach_.width - 1,
                reach_.height};
    }

    [[nodiscard]] Rect cells_in_reach(Point cell) const {
        const Rect near = corners_in_reach(cell);
        return near.empty() ? Rect{} : intersect(layout_.cells_around(near), span_);
    }

    /// The steps from `cell` to the cells that Tiled draws earlier, and whose tiles may overlap its
    /// tile.
    [[nodiscard]] std::vector<Point> steps_to_earlier_neighbours(Point cell) const {
        const Rect near = corners_in_reach(cell);
        std::vector<Point> steps;
        for_each_point(cells_in_reach(cell), [&](Point other) {
            if (near.contains(layout_.corner_of(other)) &&
                layout_.order_of(other) < layout_.order_of(cell)) {
                steps.push_back(other - cell);
            }
        });
        return steps;
    }

    int pass_for(Point at) {
        const std::ptrdiff_t id = cells_.at(at) - cells_.palette().data();
        int pass = 0;
        for (const Point step : steps_of(at)) {
            const auto found = passes_.find(at + step);
            const int needed =
                (found != passes_.end() ? found->second : 0) + (comes_later(step) ? 1 : 0);
            const Cell* other = needed > pass ? cells_.at(at + step) : nullptr;
            if (other == nullptr) {
                continue;
            }
            const std::ptrdiff_t other_id = other - cells_.palette().data();
            const Point apart = layout_.corner_of(at + step) - layout_.corner_of(at);
            const auto [known, added] = clashes_.try_emplace({id, other_id, apart.x, apart.y});
            if (added) {
                known->second = clash(looks_[id], looks_[other_id], apart);
            }
            pass = known->second ? needed : pass;
        }
        return pass;
    }

    const CellGrid& cells_;
    const std::vector<Silhouette>& looks_;
    const Layout& layout_;
    Rect reach_;
    /// Bounds the steps between cells, since none is longer than the layer.
    Rect span_ = grown({}, std::max(cells_.bounds().width, cells_.bounds().height) + 2);
    std::array<std::vector<Point>, 4> steps_;  // By whether the column and the row are odd.
    std::map<std::array<Coord, 4>, bool> clashes_;
    Passes passes_;
};

/// The padding and the tile offset with which Phaser and Tiled put a tile in the same place. Phaser
/// subtracts the offset from the cell's top left, and Tiled adds it to the bottom left. So the tile
/// must start at half the drift, and its middle must lie that far from the cell's.
TileCutter::Cut padded_cut(const Rect& bounds, Size cell, Point drift) {
    const Coord left = drift.x / 2;
    const Coord twice_middle = drift.y + cell.height;
    const Coord height = std::max({twice_middle - 2 * bounds.y, 2 * bounds.bottom() - twice_middle,
                                   cell.height + floor_mod(drift.y, Coord{2})});
    const Coord top = (twice_middle - height) / 2;
    return {.window = {left, top, std::max(cell.width, bounds.right()) - left, height},
            .tile_offset = {left, drift.y - top}};
}

std::vector<Silhouette> silhouettes(const std::vector<Cell>& palette,
                                    const std::vector<std::int64_t>& use,
                                    const TileCutter& cutter) {
    double pixels = 0;
    for (std::size_t id = 0; id < use.size(); ++id) {
        if (use[id] > 0) {
            pixels += PixelBudget::cost(cutter.bounds(palette[id]).size()) *
                      cutter.picture_count(palette[id]);
        }
    }
    cutter.budget().check_total(pixels);
    std::vector<Silhouette> looks(use.size());
    for (std::size_t id = 0; id < use.size(); ++id) {
        looks[id] = use[id] > 0 ? cutter.silhouette(palette[id]) : Silhouette{};
    }
    return looks;
}

/// How far left Phaser's grid must move, so that every tile can be padded by half the drift.
Coord room_on_left(const std::vector<Silhouette>& looks, Coord drift) {
    Coord shift = floor_mod(drift, Coord{2});
    for (const Silhouette& look : looks) {
        shift = look.painted.empty() ? shift : std::max(shift, drift - 2 * look.painted.x);
    }
    return shift;
}

/// Warns if a shift of the grid makes Phaser cull tiles that are in view. It culls by a cell's
/// place on its grid, not by the tile's pixels.
void warn_of_culling(Map& map, const Layer& layer, const Layout& layout, Coord shift) {
    const Coord two_columns = layout.corner_of({2, 0}).x - layout.corner_of({}).x;
    const Coord spare =
        map.orientation == Orientation::isometric ? two_columns * 3 / 2 : two_columns;
    if (shift >= spare) {
        warn_of_phaser(map,
                       fmt::format("tiles of layer {} reach so far left of their cells that Phaser "
                                   "skips some at the edge of the view",
                                   quote(layer.name)),
                       "raise the cull padding of the layers that have its picture");
    }
}

}  // namespace

std::vector<Layer> pad_layer(Layer layer, Map& map, const PhaserGrid& grid, TileCutter& cutter) {
    const std::vector<Cell>& palette = layer.cells.palette();
    const std::vector<std::int64_t> use = palette_use(layer.cells);
    const std::vector<Silhouette> looks = silhouettes(palette, use, cutter);
    const Coord shift = room_on_left(looks, grid.drift.x);
    std::optional<PassPlanner::Passes> planned =
        grid.agrees ? PassPlanner(layer.cells, looks, grid.after).plan() : PassPlanner::Passes{};
    if (layer.opacity > 0) {
        warn_of_culling(map, layer, grid.after, shift);
    }
    if (layer.opacity > 0 && !planned) {
        warn_of_phaser(map, fmt::format("tiles of layer {} overlap, and Phaser draws them row by "
                                        "row, so the wrong one is in front in places",
                                        quote(layer.name)));
    }
    const PassPlanner::Passes passes = std::move(planned).value_or(PassPlanner::Passes{});

    std::vector<TileCutter::Cut> cuts;
    bool stays_one_layer = shift == 0 && passes.empty();
    for (std::size_t id = 0; id < use.size(); ++id) {
        cuts.push_back(padded_cut(looks[id].area, map.tile_size, grid.drift - Point{shift, 0}));
        stays_one_layer = stays_one_layer &&
                          (use[id] == 0 || cutter.keeps(palette[id].flips, cuts[id].window.size()));
    }
    const Color tint = std::exchange(layer.tint, {}).value_or(no_tint);
    std::vector<std::optional<Cell>> padded(use.size());
    for (std::size_t id = 0; id < use.size(); ++id) {
        cuts[id].tint = tint;
        cuts[id].with_data = stays_one_layer;
        padded[id] = use[id] > 0 ? cutter.cut(palette[id], cuts[id]) : std::nullopt;
    }
    Layer group{.kind = LayerKind::group,
                .name = layer.name + " picture",
                .layers = {companion_of(layer, "pass")}};
    layer.cells.for_each([&](Point at, CellGrid::Id id) {
        const auto found = passes.find(at);
        const std::size_t pass = found != passes.end() ? found->second : 0;
        while (group.layers.size() <= pass) {
            group.layers.push_back(companion_of(layer, "pass"));
        }
        if (const std::optional<Cell>& cell = padded[id]) {
            group.layers[pass].cells.set(at, *cell);
        }
    });
    if (stays_one_layer) {
        layer.cells = std::move(group.layers[0].cells);
        return {std::move(layer)};
    }
    if (shift != 0) {  // Phaser moves a group by this many cells, and Tiled ignores it.
        group.extra.set("startx", -static_cast<double>(shift) / to_vec(map.tile_size).x);
    }
    layer.visible = false;
    hide_from_phaser(layer);
    return {std::move(layer), std::move(group)};
}

}  // namespace tilereel
