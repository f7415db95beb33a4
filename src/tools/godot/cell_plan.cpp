#include "tools/godot/cell_plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/model/text.hpp"
#include "runtime/scene/drawing_rules.hpp"
#include "runtime/scene/tile_colliders.hpp"

namespace tilereel::godot {
namespace {

/// The pixels that the copies of one tile may take, one copy for each time offset.
constexpr double most_offset_pixels = 0x1p22;

/// Chooses Godot's tile for each cell of a layer. Godot draws cells column by column, unless it
/// sorts them by y. So a layer whose tiles overlap is always sorted, and if the tiles' real feet
/// would give the wrong order, they get other sort origins.
class CellPlanner {
public:
    CellPlanner(Level& level, std::size_t layer, TileLibrary& library)
        : level_(level),
          scene_(level.scene),
          layer_(layer),
          content_(level.scene.bound_layers[layer]),
          library_(library) {
        content_.grid.for_each_cell(content_.grid.extent(), [&](Point cell, BoundId bound) {
            cells_.emplace_back(cell, bound);
        });
        std::ranges::sort(cells_, {},
                          [](const auto& each) { return std::pair(each.first.y, each.first.x); });
        const Layout& layout = scene_.layout;
        draws_upwards_ = layout.order_of({0, 2}) < layout.order_of({});
        plan_.draws_leftwards = layout.order_of({2, 0}) < layout.order_of({});
        plan_.sort_origin = round_coord(content_.sort_origin);
    }

    CellPlan run(bool is_sorted) {
        require_short_coordinates();
        const bool has_feet = std::ranges::any_of(
            cells_, [&](const auto& each) { return real_foot(each.second) != 0; });
        const bool overlaps = !scene_.is_plain_grid(layer_);
        plan_.y_sort = is_sorted || has_feet || overlaps;
        const bool may_differ =
            has_feet || draws_upwards_ || !content_.ranks.empty() || level_.grid.skew.y != 0;
        keeps_feet_ = is_sorted || !overlaps || !may_differ || !feet_change_order();
        if (!keeps_feet_) {
            level_.warn(fmt::format("the tiles of {} overlap in another order than that of their "
                                    "feet, so Godot cannot sort sprites among them",
                                    quote(scene_.layers[layer_].name)),
                        "if it should, give the layer the bool property 'y_sort'");
        }
        for (const auto& [cell, bound] : cells_) {
            plan_.cells.push_back(paint(cell, bound));
        }
        return std::move(plan_);
    }

private:
    void require_short_coordinates() const {
        const Rect& extent = content_.grid.extent();
        if (const Rect range = grown({}, 32768); unite(extent, range) != range) {
            throw Error("cannot-convert", {scene_.map.file},
                        fmt::format("{} has cells outside the columns and rows that Godot can "
                                    "store, which are -32768 to 32767",
                                    quote(scene_.layers[layer_].name)),
                        "move the cells nearer to (0, 0), or split the map");
        }
    }

    /// How far below the layer's own sort origin a tile stands.
    [[nodiscard]] Coord real_foot(BoundId bound) const {
        return round_coord(scene_.bound_tiles[bound].foot) - scene_.layout.cell_size().height -
               plan_.sort_origin;
    }

    [[nodiscard]] std::pair<Coord, Coord> order_in_map(Point cell) const {
        const auto rank = content_.ranks.find(cell);
        return rank != content_.ranks.end() ? std::pair(rank->second, Coord{0})
                                            : scene_.layout.order_of(cell);
    }

    /// Whether sorting by feet would swap two tiles that overlap. True if that takes too long.
    [[nodiscard]] bool feet_change_order() const {
        const auto area = [&](Point cell, BoundId bound) {
            return moved(scene_.bounds_of(bound), scene_.layout.corner_of(cell));
        };
        const auto order_by_feet = [&](Point cell, BoundId bound) {
            return std::tuple(scene_.layout.corner_of(cell).y + real_foot(bound),
                              plan_.draws_leftwards ? -cell.x : cell.x, cell.y);
        };
        std::int64_t pairs_left = 1 << 24;
        return std::ranges::any_of(cells_, [&](const std::pair<Point, BoundId>& each) {
            const Rect own = area(each.first, each.second);
            bool swaps = false;
            content_.grid.for_each_cell(scene_.cells_near(layer_, own), [&](Point other,
                                                                            BoundId bound) {
                --pairs_left;
                swaps |= !intersect(own, area(other, bound)).empty() &&
                         (order_in_map(other) < order_in_map(each.first)) !=
                             (order_by_feet(other, bound) < order_by_feet(each.first, each.second));
            });
            return swaps || pairs_left < 0;
        });
    }

    [[nodiscard]] Coord foot_at(Point cell, BoundId bound) const {
        if (keeps_feet_) {
            return real_foot(bound) + level_.grid.shift_of(cell).y;
        }
        const Coord top = cell.y * scene_.layout.cell_size().height;
        if (!content_.ranks.empty()) {
            return order_in_map(cell).first - top;
        }
        return draws_upwards_ ? -2 * top : 0;
    }

    Phase phase_at(Point cell, BoundId bound) {
        const Track& track = scene_.bound_tiles[bound].track;
        Phase phase = track.varies_by_cell() ? track.phase_at(cell) : Phase{};
        if (phase.offset == 0) {
            return phase;
        }
        const double copies = std::floor(
            std::max(16.0, most_offset_pixels / PixelBudget::cost(scene_.bounds_of(bound).size())));
        const double length = std::min(track.sequence->timeline.total(), 0x1p56);
        if (length > copies && static_cast<double>(cells_.size()) > copies) {
            const double step = std::ceil(length / copies);
            phase.offset -= std::fmod(phase.offset, step);
            if (coarse_.insert(bound).second) {
                level_.warn(fmt::format("the random time offsets of {} are rounded to {} ms, since "
                                        "each offset takes a tile",
                                        quote(track.sequence->clip), step),
                            "for exact frames, shorten the clip or use random start times");
            }
        }
        return phase;
    }

    /// Whether Godot's own flips give the cell's picture and colliders, in any version of Godot.
    [[nodiscard]] bool flips_natively(const Cell& cell, const Track& track) const {
        // Godot's flips reverse a polygon, which then cancels any other that it overlaps.
        const TileColliders& colliders = scene_.tile_colliders();
        if ((scene_.layers[layer_].collides || !colliders.of(tile_of(cell)).empty()) &&
            (colliders.overhangs() || !scene_.is_plain_grid(layer_))) {
            return false;
        }
        const SpriteStyle plain =
            scene_.layout.cell_style({cell.tileset, cell.tile}, scene_.catalog);
        const Rect bounds = plain.bounds();
        const bool is_turned =
            cell.flips.hex_120 || (cell.flips.diagonal &&
                                   drawing_rules(scene_.map).orientation == Orientation::hexagonal);
        // A stretched picture may round differently once it is flipped.
        bool is_stretched = false;
        for (std::int64_t frame = 0; plain.prescaled.empty() && frame < track.size(); ++frame) {
            is_stretched |= scene_.catalog.size_of(track.tile(frame)) != bounds.size();
        }
        return !is_turned && !is_stretched && !plain.keeps_aspect && level_.grid.skew == Point{} &&
               (!cell.flips.diagonal || scene_.layout.is_orthogonal()) &&
               level_.grid.window_around(bounds) == bounds &&
               level_.grid.texture_origin(bounds) == Point{} &&
               scene_.layout.cell_style(cell, scene_.catalog).bounds() == bounds;
    }

    CellPlan::Painted paint(Point cell, BoundId bound) {
        const Phase phase = phase_at(cell, bound);
        const Coord foot = foot_at(cell, bound);
        const Point shift = level_.grid.shift_of(cell);
        const auto [known, is_new] = chosen_.try_emplace({bound, phase, foot, shift.x, shift.y});
        CellPlan::Painted& painted = known->second;
        if (is_new) {
            TileRecipe recipe{.level = &level_,
                              .cell = scene_.bound_tiles[bound].cell.value_or(Cell{}),
                              .phase = phase,
                              .is_solid = scene_.layers[layer_].collides,
                              .shift = shift};
            if (foot != recipe.own_foot()) {
                recipe.foot = foot;
            }
            if (const Flips flips = recipe.cell.flips;
                flips_natively(recipe.cell, scene_.bound_tiles[bound].track)) {
                painted.flips = (flips.horizontal ? 1U << 12U : 0U) |
                                (flips.vertical ? 1U << 13U : 0U) |
                                (flips.diagonal ? 1U << 14U : 0U);
                recipe.cell.flips = {};
            }
            painted.tile = library_.add(recipe);
        }
        return {cell, painted.tile, painted.flips};
    }

    Level& level_;
    const SceneState& scene_;
    std::size_t layer_;
    const BoundLayer& content_;
    TileLibrary& library_;
    std::vector<std::pair<Point, BoundId>> cells_;
    bool draws_upwards_ = false;
    bool keeps_feet_ = true;
    CellPlan plan_;
    std::map<std::tuple<BoundId, Phase, Coord, Coord, Coord>, CellPlan::Painted> chosen_;
    std::set<BoundId> coarse_;
};

}  // namespace

CellPlan plan_cells(Level& level, std::size_t layer, bool is_sorted, TileLibrary& library) {
    return CellPlanner(level, layer, library).run(is_sorted);
}

}  // namespace tilereel::godot
