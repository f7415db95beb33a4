#include "tools/diff/stack.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "runtime/anim/unroll.hpp"

namespace tilereel {

std::uint64_t Stack::signature(const Rect& block) const {
    std::uint64_t hash = mix(mix(1, block.width), block.height);
    for (const SceneItem* item : items) {
        hash =
            mix(mix(mix(hash, item->look), item->position.x - block.x), item->position.y - block.y);
    }
    return hash;
}

std::uint64_t Stack::state_at(double time, Interval& unchanged) const {
    std::uint64_t hash = 1;
    for (const SceneItem* item : items) {
        hash = mix(hash, appearance->sprite_at(*item, time, unchanged).bits);
    }
    return hash;
}

Image Stack::draw(const Rect& block, double time) const {
    Image image(block.size());
    std::vector<Color> row(block.width);
    for (const SceneItem* item : items) {
        Interval unused;
        const SpriteRef sprite = appearance->sprite_at(*item, time, unused);
        const auto put = [blend = appearance->blend_of(*item)](Color top, Color bottom) {
            return mixed(top, bottom, blend);
        };
        for (Coord y = 0; y < block.height && sprite.shows(); ++y) {
            std::fill(row.begin(), row.end(), Color{});
            appearance->sample(sprite, Point{block.x, block.y + y} - item->position, row);
            std::transform(row.begin(), row.end(), image.row(y), image.row(y), put);
        }
    }
    return image;
}

std::vector<std::pair<Color, const SceneItem*>> Stack::under(Point pixel, double time) const {
    std::vector<std::pair<Color, const SceneItem*>> found;
    for (const SceneItem* item : items) {
        Interval unused;
        const Color color = appearance->color_of(appearance->sprite_at(*item, time, unused),
                                                 pixel - item->position);
        if (color.a > 0) {
            found.insert(found.begin(), {color, item});
        }
    }
    return found;
}

void Horizon::add(const Track& track, Phase phase) {
    constexpr std::int64_t endless = std::int64_t{1} << 50;
    if (track.size() > 1 && track.sequence->timeline.loops()) {
        const std::int64_t own = whole_period(track.sequence->timeline).value_or(endless);
        const std::int64_t factor = own / std::gcd(period_, own);
        period_ = factor > endless / period_ ? endless : period_ * factor;
    } else if (track.size() > 1) {
        settled_ = std::max(settled_, track.sequence->timeline.total() - phase.offset);
    }
}

double Horizon::time() const noexcept { return std::ceil(settled_) + static_cast<double>(period_); }

}  // namespace tilereel
