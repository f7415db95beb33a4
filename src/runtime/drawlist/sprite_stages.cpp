#include "runtime/drawlist/sprite_stages.hpp"

#include <numeric>
#include <stdexcept>

#include "runtime/anim/timeline.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/sorting.hpp"

namespace tilereel {
namespace {

/// The drawn layers that a sprite is sorted with. Unset if its own are not drawn.
std::optional<LayerRange> range_of(const PlacedSprite& sprite, LayerRange drawn) {
    if (!sprite.layers) {
        return LayerRange{drawn.last + 1, drawn.last + 1};
    }
    const LayerRange shared{std::max(sprite.layers->first, drawn.first),
                            std::min(sprite.layers->last, drawn.last)};
    if (shared.first >= shared.last) {
        return std::nullopt;
    }
    return sprite.foot == forever ? LayerRange{shared.last, shared.last} : shared;
}

bool starts_before(LayerRange a, LayerRange b) {
    return std::pair(a.first, a.last) < std::pair(b.first, b.last);
}

}  // namespace

void FootSorter::sort(std::vector<Standing>& items) {
    if (std::is_sorted(items.begin(), items.end())) {
        return;
    }
    // Feet spread over a view, so few share a bucket. Those that do are often equal.
    const auto [least, most] = std::minmax_element(items.begin(), items.end());
    const std::size_t buckets = items.size();
    const double per_pixel = static_cast<double>(buckets - 1) / (most->foot - least->foot);
    if (!(per_pixel > 0 && per_pixel < forever)) {
        return std::sort(items.begin(), items.end());
    }
    const auto bucket_of = [per_pixel, from = least->foot](const Standing& item) {
        return static_cast<std::uint32_t>((item.foot - from) * per_pixel);
    };
    starts_.assign(buckets + 1, 0);
    for (const Standing& item : items) {
        ++starts_[bucket_of(item) + 1];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    spread_.resize(items.size());
    for (const Standing& item : items) {
        spread_[starts_[bucket_of(item)]++] = item;
    }
    for (auto at = spread_.begin();
         (at = std::is_sorted_until(at, spread_.end())) != spread_.end();) {
        const std::uint32_t bucket = bucket_of(*at);
        const auto first = spread_.begin() + (bucket == 0 ? 0 : starts_[bucket - 1]);
        at = spread_.begin() + starts_[bucket];
        std::sort(first, at);
    }
    std::copy(spread_.begin(), spread_.end(), items.begin());
}

std::span<const Stage> SpriteStages::arrange(const RenderOptions& options, std::size_t layer_count,
                                             std::span<const LayerRange> sorted,
                                             const std::optional<Rect>& area, Point corner) {
    const LayerRange drawn{options.layers.first, std::min(options.layers.last, layer_count)};
    ranges_.clear();
    for (const LayerRange layers : sorted) {
        if (const std::optional<LayerRange> range = range_of({.layers = layers}, drawn)) {
            ranges_.push_back(*range);
        }
    }
    for (const PlacedSprite& sprite : options.sprites) {
        if (!std::isfinite(sprite.position.x + sprite.position.y) ||
            std::isnan(sprite.foot.value_or(0))) {
            throw std::invalid_argument(
                "a sprite's position must be finite, and its foot a number");
        }
        const std::optional<LayerRange> range = range_of(sprite, drawn);
        if (range && std::find(ranges_.begin(), ranges_.end(), *range) == ranges_.end()) {
            ranges_.push_back(*range);
        }
    }
    sort_compactly(ranges_, starts_before);
    stages_.resize(std::max(stages_.size(), ranges_.size()));
    std::size_t count = 0;
    for (const LayerRange range : ranges_) {
        if (count > 0 && range.first < stages_[count - 1].layers.last) {
            std::size_t& last = stages_[count - 1].layers.last;
            last = std::max(last, range.last);
        } else {
            stages_[count].layers = range;
            stages_[count].sprites.clear();
            stages_[count++].sprites.reserve(options.sprites.size());
        }
    }

    const std::span stages(stages_.data(), count);
    for (std::uint32_t index = 0; index < options.sprites.size(); ++index) {
        const PlacedSprite& sprite = options.sprites[index];
        const Point at =
            Point{floor_coord(sprite.position.x), floor_coord(sprite.position.y)} - corner;
        const std::optional<LayerRange> range = range_of(sprite, drawn);
        if (!range || (area && intersect(rect_at(at, sprite.image.size), *area).empty())) {
            continue;
        }
        const auto stage = std::find_if(stages.begin(), stages.end(), [&](const Stage& each) {
            return each.layers.first <= range->first && range->last <= each.layers.last &&
                   (range->first < each.layers.last || each.layers == *range);
        });
        stage->sprites.push_back(
            {sprite.foot.value_or(sprite.position.y + to_vec(sprite.image.size).y),
             index,
             {static_cast<std::int32_t>(at.x), static_cast<std::int32_t>(at.y),
              first_placed_id + index}});
    }
    for (Stage& stage : stages) {
        sorter_.sort(stage.sprites);
    }
    return stages;
}

}  // namespace tilereel
