#include "tools/diff/diff.hpp"

#include <fmt/format.h>

#include <numeric>
#include <set>
#include <unordered_set>

#include "runtime/anim/unroll.hpp"
#include "runtime/model/pictures.hpp"
#include "runtime/model/text.hpp"
#include "runtime/render/pixel.hpp"
#include "runtime/render/renderer_state.hpp"
#include "tools/diff/appearance.hpp"

// The picture is cut into blocks. Where both maps have the same figures in a block, it is alike for
// ever. Any other block is drawn at each of its changes, until all its animations repeat together.
namespace tilereel {
namespace {

constexpr Coord blocks_per_region = 16;
constexpr std::size_t most_regions = std::size_t{1} << 22;
constexpr std::int64_t most_changes = std::int64_t{1} << 22;

/// One map's figures in one block.
struct Stack {
    Appearance* appearance = nullptr;
    std::vector<const Figure*> figures{};

    [[nodiscard]] std::uint64_t signature(const Rect& block) const {
        std::uint64_t hash = mix(mix(1, block.width), block.height);
        for (const Figure* figure : figures) {
            hash = mix(mix(mix(hash, figure->look), figure->position.x - block.x),
                       figure->position.y - block.y);
        }
        return hash;
    }

    [[nodiscard]] std::uint64_t state_at(double time, Interval& unchanged) const {
        std::uint64_t hash = 1;
        for (const Figure* figure : figures) {
            hash = mix(hash, appearance->sprite_at(*figure, time, unchanged).bits);
        }
        return hash;
    }

    /// The premultiplied pixels that one figure gives a row.
    void sample(const Figure& figure, double time, Point start, std::span<Color> row) const {
        Interval unused;
        const SpriteRef sprite = appearance->sprite_at(figure, time, unused);
        std::fill(row.begin(), row.end(), Color{});
        if (sprite.shows()) {
            appearance->sample(sprite, start - figure.position, row);
        }
    }

    [[nodiscard]] Blend blend_of(const Figure& figure) const {
        const BoundTiles& bound_tiles = appearance->scene().bound_tiles;
        return bound_tiles.bank().blend(bound_tiles.get(figure.bound).style);
    }

    [[nodiscard]] Image draw(const Rect& block, double time) const {
        Image image(block.size());
        std::vector<Color> row(block.width);
        for (const Figure* figure : figures) {
            const auto put = [blend = blend_of(*figure)](Color top, Color bottom) {
                return mixed(top, bottom, blend);
            };
            for (Coord y = 0; y < block.height; ++y) {
                sample(*figure, time, {block.x, block.y + y}, row);
                std::transform(row.begin(), row.end(), image.row(y), image.row(y), put);
            }
        }
        return image;
    }

    /// The figures that colour a pixel, top first.
    [[nodiscard]] std::vector<std::pair<Color, const Figure*>> under(Point pixel,
                                                                     double time) const {
        std::vector<std::pair<Color, const Figure*>> found;
        for (const Figure* figure : figures) {
            Color color;
            sample(*figure, time, pixel, {&color, 1});
            if (color.a > 0) {
                found.insert(found.begin(), {color, figure});
            }
        }
        return found;
    }
};

/// A time by which everything that the stacks can show together has been shown.
double horizon_of(const std::array<Stack, 2>& stacks) {
    constexpr std::int64_t endless = std::int64_t{1} << 50;
    double settled = 0;
    std::int64_t period = 1;
    for (const Stack& stack : stacks) {
        for (const Figure* figure : stack.figures) {
            const Track& track = stack.appearance->scene().bound_tiles.get(figure->bound).track;
            if (track.size() > 1 && track.sequence->timeline.loops()) {
                const std::int64_t own = whole_period(track.sequence->timeline).value_or(endless);
                const std::int64_t factor = own / std::gcd(period, own);
                period = factor > endless / period ? endless : period * factor;
            } else if (track.size() > 1) {
                settled =
                    std::max(settled, track.sequence->timeline.total() - figure->phase.offset);
            }
        }
    }
    return std::ceil(settled) + static_cast<double>(period);
}

Difference blame(const std::array<Stack, 2>& stacks, Point pixel, double time) {
    const auto first = stacks[0].under(pixel, time);
    const auto second = stacks[1].under(pixel, time);
    const auto [a, b] =
        std::mismatch(first.begin(), first.end(), second.begin(), second.end(),
                      [&](const auto& x, const auto& y) {
                          return x.first == y.first &&
                                 stacks[0].blend_of(*x.second) == stacks[1].blend_of(*y.second);
                      });
    // Of the two figures at which the stacks part, the higher is the one that the other lacks.
    const bool in_first =
        a != first.end() && (b == second.end() || a->second->layer >= b->second->layer);
    const Figure& figure = *(in_first ? a : b)->second;
    const LayerInfo& layer = stacks[in_first ? 0 : 1].appearance->scene().layers[figure.layer];
    return {Milliseconds(time), pixel, layer.name,
            layer.kind == LayerKind::tile ? std::optional(figure.cell) : std::nullopt};
}

class Comparison {
public:
    Comparison(Scene& a, Coord scale, Scene& b)
        : appearances_{Appearance(a, scale), Appearance(b)},
          picture_(rect_at({}, b.layout.picture().size())) {
        const Size cell = b.layout.cell_size();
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
            throw Error("limit", {appearances_[0].scene().file},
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
                                       throw Error("limit", {appearance.scene().file},
                                                   "the map covers too many pixels to compare");
                                   }
                               });
            });
        }
        return regions;
    }

    void compare_region(const Rect& region) {
        const std::array figures{appearances_[0].figures_in(region),
                                 appearances_[1].figures_in(region)};
        std::vector<std::array<Stack, 2>> blocks(
            blocks_per_region * blocks_per_region,
            {Stack{appearances_.data()}, Stack{&appearances_[1]}});
        const auto blocks_under = [&](const Rect& pixels) {
            const Rect inside = intersect(pixels, region);
            return inside.empty() ? inside
                                  : cells_touching(moved(inside, Point{} - corner(region)), block_);
        };
        for (std::size_t side = 0; side < 2; ++side) {
            for (const Figure& figure : figures[side]) {
                for_each_point(
                    figure.look == 0 ? Rect{} : blocks_under(figure.bounds), [&](Point at) {
                        blocks[at.y * blocks_per_region + at.x][side].figures.push_back(&figure);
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
        if (a == b || alike_.contains(mix(mix(1, a), b))) {
            return;
        }
        const double horizon = horizon_of(stacks);
        const double until = first_ ? std::min(horizon, first_->time.count()) : horizon;
        std::unordered_set<std::uint64_t> seen;
        double time = 0;
        for (std::int64_t changes = 0; time <= until; ++changes) {
            if (changes == most_changes || (undecided_ && changes == most_changes / 1024)) {
                undecided_ = undecided_.value_or(corner(block));
                break;
            }
            Interval unchanged;
            const std::uint64_t state =
                mix(stacks[0].state_at(time, unchanged) * 3, stacks[1].state_at(time, unchanged));
            if (seen.insert(state).second && differs_at(stacks, block, time)) {
                return;
            }
            time = std::ceil(unchanged.end);
        }
        alike_.insert(mix(mix(1, a), b));  // Or at least until a difference that is already known.
    }

    bool differs_at(const std::array<Stack, 2>& stacks, const Rect& block, double time) {
        const Image a = stacks[0].draw(block, time);
        const Image b = stacks[1].draw(block, time);
        const Color* unlike = std::mismatch(a.row(0), a.row(block.height), b.row(0)).first;
        if (unlike == a.row(block.height)) {
            return false;
        }
        const Coord index = unlike - a.row(0);
        const Point pixel{block.x + index % block.width, block.y + index / block.width};
        if (!first_ || std::tuple(time, pixel.y, pixel.x) <
                           std::tuple(first_->time.count(), first_->pixel.y, first_->pixel.x)) {
            first_ = blame(stacks, pixel, time);
        }
        return true;
    }

    std::array<Appearance, 2> appearances_;
    Rect picture_;
    Size block_;
    Size region_;
    std::unordered_set<std::uint64_t> alike_;
    std::optional<Point> undecided_;
    std::optional<Difference> first_;
};

}  // namespace

std::optional<Difference> diff(TileLayerRenderer& a, TileLayerRenderer& b) {
    return diff_enlarged(a, 1, b);
}

std::optional<Difference> diff_enlarged(TileLayerRenderer& a, int scale, TileLayerRenderer& b) {
    const Size size{a.size().width * scale, a.size().height * scale};
    if (size != b.size()) {
        return Difference{.message = fmt::format("the pictures are {}x{} and {}x{}", size.width,
                                                 size.height, b.size().width, b.size().height)};
    }
    std::optional<Difference> found =
        Comparison(RendererState::of(a).scene, scale, RendererState::of(b).scene).run();
    if (found) {
        const std::optional<Point>& cell = found->cell;
        found->message = fmt::format("first at {} ms, on layer {}, {}pixel {},{}",
                                     found->time.count(), quote(found->layer),
                                     cell ? fmt::format("cell {},{}, ", cell->x, cell->y) : "",
                                     found->pixel.x, found->pixel.y);
    }
    return found;
}

Image draw_difference(TileLayerRenderer& a, TileLayerRenderer& b, const Difference& difference) {
    constexpr Coord longest = 640;
    constexpr Coord gap = 8;
    const Size whole{std::max({Coord{1}, a.size().width, b.size().width}),
                     std::max({Coord{1}, a.size().height, b.size().height})};
    const Size size{std::min(whole.width, longest), std::min(whole.height, longest)};
    const Point camera{
        std::clamp<Coord>(difference.pixel.x - size.width / 2, 0, whole.width - size.width),
        std::clamp<Coord>(difference.pixel.y - size.height / 2, 0, whole.height - size.height)};
    Image panels({3 * size.width + 2 * gap, size.height});
    const Coord step = size.width + gap;
    const RenderOptions options{difference.time, to_vec(camera)};
    a.render(panels.view().crop(rect_at({}, size)), options);
    b.render(panels.view().crop(rect_at({step, 0}, size)), options);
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
