#include "tools/diff/diff.hpp"

#include <fmt/format.h>

#include <set>
#include <unordered_map>
#include <unordered_set>

#include "runtime/model/pixel.hpp"
#include "runtime/model/text.hpp"
#include "tools/diff/pixel_search.hpp"

// Compares two maps block by block. A block in which both have the same items is alike at all
// times. Any other is drawn at each change, until all its animations repeat together.
namespace tilereel {
namespace {

constexpr Coord blocks_per_region = 16;
constexpr std::size_t most_regions = std::size_t{1} << 22;
constexpr std::int64_t most_changes = std::int64_t{1} << 22;
/// A block that has not repeated after this many changes is searched pixel by pixel.
constexpr std::int64_t few_changes = 32;

double horizon_of(const std::array<Stack, 2>& stacks) {
    Horizon horizon;
    for (const Stack& stack : stacks) {
        for (const SceneItem* item : stack.items) {
            horizon.add(stack.appearance->track_of(*item), item->phase);
        }
    }
    return horizon.time();
}

/// The part of each picture that is compared. An infinite map has no edges, so it is aligned by its
/// cells with a finite map of another size.
std::array<Rect, 2> windows_of(const Scene& a, Coord scale, const Scene& b) {
    if (scale > 1 || a.map().infinite == b.map().infinite || a.size() == b.size()) {
        return {rect_at({}, a.size()), rect_at({}, b.size())};
    }
    const Rect first = rect_at(Point{} - a.index().origin(), a.size());
    const Rect second = rect_at(Point{} - b.index().origin(), b.size());
    const Rect both = unite(first, second);
    return {moved(both, Point{} - corner(first)), moved(both, Point{} - corner(second))};
}

/// Finds the first time, up to `until`, at which a block differs. It draws both stacks at each
/// change.
SearchResult search_by_block(const std::array<Stack, 2>& stacks, const Rect& block, double until,
                             std::int64_t most_steps) {
    std::unordered_set<std::uint64_t> seen;
    double time = 0;
    for (std::int64_t steps = 0; time <= until; ++steps) {
        if (steps == most_steps) {
            return {.complete = false};
        }
        Interval unchanged;
        const std::uint64_t state =
            mix(stacks[0].state_at(time, unchanged) * 3, stacks[1].state_at(time, unchanged));
        if (seen.insert(state).second &&
            stacks[0].draw(block, time) != stacks[1].draw(block, time)) {
            return {time};
        }
        time = std::ceil(unchanged.end);
    }
    return {};
}

Difference blame(const std::array<Stack, 2>& stacks, Point pixel, double time) {
    const auto first = stacks[0].under(pixel, time);
    const auto second = stacks[1].under(pixel, time);
    const auto [a, b] = std::mismatch(first.begin(), first.end(), second.begin(), second.end(),
                                      [&](const auto& x, const auto& y) {
                                          return x.first == y.first &&
                                                 stacks[0].appearance->blend_of(*x.second) ==
                                                     stacks[1].appearance->blend_of(*y.second);
                                      });
    // At the first item where the stacks differ, blame the one on the higher layer: the other stack
    // lacks it.
    const bool in_first =
        a != first.end() && (b == second.end() || a->second->layer >= b->second->layer);
    const SceneItem& item = *(in_first ? a : b)->second;
    const LayerInfo& layer = stacks[in_first ? 0 : 1].appearance->scene().layers()[item.layer];
    return {Milliseconds(time), pixel, layer.name,
            layer.kind == LayerKind::tile ? std::optional(item.cell) : std::nullopt};
}

class Comparison {
public:
    Comparison(const Scene& a, Coord scale, const Scene& b, const std::array<Rect, 2>& windows)
        : appearances_{Appearance(a, windows[0], scale), Appearance(b, windows[1], 1)},
          picture_(rect_at({}, windows[1].size())) {
        const Size cell = b.cell_rect({}).size();
        const auto side = [](Coord length) {
            return std::min<Coord>(256, ceil_div(8, length) * length);
        };
        block_ = {side(cell.width), side(cell.height)};
        region_ = {block_.width * blocks_per_region, block_.height * blocks_per_region};
    }

    std::optional<Difference> run() {
        for (const auto& [row, column] : painted_regions()) {
            if (first_ && first_->time.count() == 0 && row * region_.height > first_->pixel.y) {
                break;
            }
            compare_region(intersect(
                rect_at({column * region_.width, row * region_.height}, region_), picture_));
        }
        if (const std::optional<Point> block = undecided_; block && !first_) {
            throw Error("limit", {appearances_[0].scene().map().file},
                        fmt::format("the maps are alike for the first {} changes near pixel {},{}, "
                                    "but their animations there take longer to repeat together",
                                    most_changes, block->x, block->y));
        }
        return first_;
    }

private:
    [[nodiscard]] std::set<std::pair<Coord, Coord>> painted_regions() const {
        std::set<std::pair<Coord, Coord>> regions;
        for (const Appearance& appearance : appearances_) {
            appearance.for_each_painted_area([&](const Rect& area) {
                for_each_point(area.empty() ? area : cells_touching(area, region_),
                               [&](Point region) {
                                   regions.emplace(region.y, region.x);
                                   if (regions.size() > most_regions) {
                                       throw Error("limit", {appearance.scene().map().file},
                                                   "the map covers too many pixels to compare");
                                   }
                               });
            });
        }
        return regions;
    }

    void compare_region(const Rect& region) {
        const std::array items{appearances_[0].items_in(region), appearances_[1].items_in(region)};
        std::vector<std::array<Stack, 2>> blocks(
            blocks_per_region * blocks_per_region,
            {Stack{appearances_.data()}, Stack{&appearances_[1]}});
        const auto blocks_under = [&](const Rect& pixels) {
            const Rect inside = intersect(pixels, region);
            return inside.empty() ? inside
                                  : cells_touching(moved(inside, Point{} - corner(region)), block_);
        };
        for (std::size_t side = 0; side < 2; ++side) {
            for (const SceneItem& item : items[side]) {
                for_each_point(item.look == 0 ? Rect{} : blocks_under(item.bounds), [&](Point at) {
                    blocks[at.y * blocks_per_region + at.x][side].items.push_back(&item);
                });
            }
        }
        for_each_point(blocks_under(region), [&](Point at) {
            const Point top_left =
                corner(region) + Point{at.x * block_.width, at.y * block_.height};
            compare_block(blocks[at.y * blocks_per_region + at.x],
                          intersect(rect_at(top_left, block_), region));
        });
    }

    void compare_block(const std::array<Stack, 2>& stacks, const Rect& block) {
        const std::uint64_t a = stacks[0].signature(block);
        const std::uint64_t b = stacks[1].signature(block);
        if (a == b) {
            return;
        }
        const auto [known, added] = unlike_at_.try_emplace(mix(mix(1, a), b));
        if (added) {
            known->second = search(stacks, block).value_or(forever);
        }
        const double time = known->second;
        if (time < forever && (!first_ || std::pair(time, block.y) <=
                                              std::pair(first_->time.count(), first_->pixel.y))) {
            note_difference(stacks, block, time);
        }
    }

    /// The first time at which the block differs, unless that is after a known difference.
    std::optional<double> search(const std::array<Stack, 2>& stacks, const Rect& block) {
        const double until = std::min(horizon_of(stacks), first_ ? first_->time.count() : forever);
        const std::int64_t most_steps = undecided_ ? most_changes / 1024 : most_changes;
        SearchResult result = search_by_block(stacks, block, until, few_changes);
        if (!result.complete) {
            result = search_by_pixel(stacks, block, until, most_steps);
        }
        const std::optional<double> latest = result.unlike_at;
        if (!result.complete) {
            result = search_by_block(stacks, block, latest.value_or(until), most_steps);
        }
        if (!result.complete) {
            undecided_ = undecided_.value_or(corner(block));
        }
        return result.unlike_at ? result.unlike_at : latest;
    }

    void note_difference(const std::array<Stack, 2>& stacks, const Rect& block, double time) {
        const Image a = stacks[0].draw(block, time);
        const Image b = stacks[1].draw(block, time);
        const Coord index = std::mismatch(a.row(0), a.row(block.height), b.row(0)).first - a.row(0);
        const Point pixel{block.x + index % block.width, block.y + index / block.width};
        if (index < block.width * block.height &&
            (!first_ || std::tuple(time, pixel.y, pixel.x) <
                            std::tuple(first_->time.count(), first_->pixel.y, first_->pixel.x))) {
            first_ = blame(stacks, pixel, time);
        }
    }

    std::array<Appearance, 2> appearances_;
    Rect picture_;
    Size block_;
    Size region_;
    // The first time at which a block differs, by the signatures of its two stacks.
    std::unordered_map<std::uint64_t, double> unlike_at_;
    std::optional<Point> undecided_;
    std::optional<Difference> first_;
};

}  // namespace

std::optional<Difference> diff(const Scene& a, const Scene& b) { return diff_enlarged(a, 1, b); }

std::optional<Difference> diff_enlarged(const Scene& a, int scale, const Scene& b) {
    const std::array<Rect, 2> windows = windows_of(a, scale, b);
    if (const Size size{windows[0].width * scale, windows[0].height * scale};
        size != windows[1].size()) {
        return Difference{.message = fmt::format("the pictures are {}x{} and {}x{}", size.width,
                                                 size.height, b.size().width, b.size().height)};
    }
    std::optional<Difference> found = Comparison(a, scale, b, windows).run();
    if (found) {
        const std::optional<Point>& cell = found->cell;
        found->message = fmt::format("first at {} ms, on layer {}, {}pixel {},{}",
                                     found->time.count(), quote(found->layer),
                                     cell ? fmt::format("cell {},{}, ", cell->x, cell->y) : "",
                                     found->pixel.x, found->pixel.y);
    }
    return found;
}

Image draw_difference(const Scene& a, const Scene& b, const Difference& difference) {
    constexpr Coord longest = 640;
    constexpr Coord gap = 8;
    const auto [one, other] = windows_of(a, 1, b);
    const Size whole{std::max({Coord{1}, one.width, other.width}),
                     std::max({Coord{1}, one.height, other.height})};
    const Size size{std::min(whole.width, longest), std::min(whole.height, longest)};
    const Point camera{
        std::clamp<Coord>(difference.pixel.x - size.width / 2, 0, whole.width - size.width),
        std::clamp<Coord>(difference.pixel.y - size.height / 2, 0, whole.height - size.height)};
    Image panels({3 * size.width + 2 * gap, size.height});
    const Coord step = size.width + gap;
    TileLayerRenderer(a).render(panels.view().crop(rect_at({}, size)),
                                {difference.time, to_vec(camera + corner(one))});
    TileLayerRenderer(b).render(panels.view().crop(rect_at({step, 0}, size)),
                                {difference.time, to_vec(camera + corner(other))});
    for_each_point(rect_at({}, size), [&](Point at) {
        Color* pixel = panels.row(at.y) + at.x;
        const Color first = premultiplied(*pixel);
        const auto pale = static_cast<std::uint8_t>(170 + (first.r + first.g + first.b) / 9);
        pixel[2 * step] = first == premultiplied(pixel[step]) ? Color{pale, pale, pale, 255}
                                                              : Color{220, 0, 0, 255};
    });
    return panels;
}

}  // namespace tilereel
