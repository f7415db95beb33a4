#include "tools/diff/appearance.hpp"

#include <bit>
#include <utility>

#include "runtime/anim/unroll.hpp"
#include "runtime/model/limits.hpp"

namespace tilereel {
namespace {

Rect enlarged(const Rect& rect, Coord scale) {
    return {rect.x * scale, rect.y * scale, rect.width * scale, rect.height * scale};
}

}  // namespace

std::uint64_t Reel::hash(const std::function<std::uint64_t(SpriteRef)>& hash_of) const {
    std::uint64_t result = 1 + timing;
    std::uint64_t shown = hash_of(steps[0].sprite);
    std::uint64_t duration = steps[0].duration;
    bool changes = false;
    for (const Step& step : std::span(steps).subspan(1)) {
        const std::uint64_t next = hash_of(step.sprite);
        if (next != shown || timing != 0) {
            result = mix(mix(result, std::exchange(shown, next)), std::exchange(duration, 0));
            changes = true;
        }
        duration = step.duration == 0 ? 0 : duration + step.duration;
    }
    return changes ? mix(mix(result, shown), duration) : shown;
}

void Appearance::for_each_painted_area(const std::function<void(const Rect&)>& visit) const {
    const Rect picture = rect_at({}, window_.size());
    for (std::size_t layer = 0; layer < state_->bound_layers.size(); ++layer) {
        const BoundLayer& bound_layer = state_->bound_layers[layer];
        if (!state_->shows(layer)) {
            continue;
        }
        const Point origin = bound_layer.origin - corner(window_);
        const auto visit_row = [&](Point first, std::uint64_t mask, const auto& /*bound_ids*/) {
            Rect row;
            for (; mask != 0; mask &= mask - 1) {
                const Point cell{first.x + std::countr_zero(mask), first.y};
                row = unite(row, moved(bound_layer.reach, state_->layout.corner_of(cell)));
            }
            visit(enlarged(intersect(moved(row, origin), picture), scale_));
        };
        bound_layer.grid.for_each_row(bound_layer.grid.extent(), visit_row);
        for (const OffGridItem& item : bound_layer.off_grid) {
            const Rect area = item.repeats() ? picture : moved(state_->area_of(item), origin);
            visit(enlarged(intersect(area, picture), scale_));
        }
    }
}

std::vector<SceneItem> Appearance::items_in(const Rect& area) {
    std::vector<SceneItem> items =
        state_->items_in(moved(cells_touching(area, {scale_, scale_}), corner(window_)));
    for (SceneItem& item : items) {
        const Point position = item.position - corner(window_);
        item.position = {position.x * scale_, position.y * scale_};
        item.bounds = enlarged(moved(item.bounds, Point{} - corner(window_)), scale_);
        item.look = look_of(item.bound, item.phase);
    }
    return items;
}

SpriteRef Appearance::sprite_at(const SceneItem& item, double time, Interval& unchanged) {
    const FrameSpan frame = track_of(item).at(time, item.phase);
    unchanged.narrow(frame.during);
    return sprites_.sprite_of(item.bound, frame.index);
}

void Appearance::sample(SpriteRef sprite, Point start, std::span<Color> row) const {
    const SpriteBank& bank = sprites_.bank();
    if (scale_ == 1) {
        return bank.sample(sprite.id(), start, row);
    }
    const Rect source = cells_touching(rect_at(start, {std::ssize(row), 1}), {scale_, scale_});
    std::vector<Color> small(source.width);
    bank.sample(sprite.id(), corner(source), small);
    for (Coord x = 0; x < std::ssize(row); ++x) {
        row[x] = small[floor_div(start.x + x, scale_) - source.x];
    }
}

std::uint64_t Appearance::pixels_hash(SpriteRef sprite) {
    if (!sprite.shows()) {
        return 0;
    }
    const auto [known, added] = sprite_hashes_.try_emplace(sprite.id());
    if (added) {
        const Rect bounds = enlarged(sprites_.bank().sprite_bounds(sprite.id()), scale_);
        limits::check_pixels(bounds.size(), {state_->map.file});
        std::uint64_t hash = mix(mix(mix(1, bounds.x), bounds.y), bounds.width);
        const Blend blend = sprites_.bank().style_of(sprite.id()).blend;
        hash = mix(mix(hash, static_cast<std::uint64_t>(blend.mode)), blend.ceiling);
        std::vector<Color> row(bounds.width);
        for (Coord y = bounds.y; y < bounds.bottom(); ++y) {
            sample(sprite, {bounds.x, y}, row);
            hash =
                mix(hash, std::hash<std::string_view>{}({reinterpret_cast<const char*>(row.data()),
                                                         row.size() * sizeof(Color)}));
        }
        known->second = hash;
    }
    return known->second;
}

Color Appearance::color_of(SpriteRef sprite, Point pixel) const {
    Color color;
    if (sprite.shows()) {
        sprites_.bank().sample(
            sprite.id(), {floor_div(pixel.x, scale_), floor_div(pixel.y, scale_)}, {&color, 1});
    }
    return color;
}

Reel Appearance::reel_of(BoundId bound, Phase phase) {
    const Track& track = state_->bound_tiles[bound].track;
    if (track.size() == 1) {
        return {{{sprites_.sprite_of(bound, 0)}}};
    }
    Reel reel;
    if (const Unrolled unrolled = unroll(track, phase); unrolled.exact) {
        for (const Unrolled::Step& step : unrolled.steps) {
            reel.steps.push_back({sprites_.sprite_like(bound, step.tile),
                                  static_cast<std::uint64_t>(step.duration_ms)});
        }
        return reel;
    }
    const Timeline& timeline = track.sequence->timeline;
    reel.timing = mix(mix(timeline.loops() ? 2 : 1, phase.first_frame), track.size());
    reel.timing = mix(reel.timing, std::bit_cast<std::uint64_t>(phase.offset)) | 1U;
    for (std::int64_t frame = 0; frame < std::min(track.size(), 16 * limits::clip_frames);
         ++frame) {
        reel.steps.push_back({sprites_.sprite_of(bound, frame),
                              std::bit_cast<std::uint64_t>(timeline.duration(frame))});
    }
    return reel;
}

std::uint64_t Appearance::look_of(BoundId bound, Phase phase) {
    const auto [known, added] = looks_.try_emplace({bound, phase});
    if (added) {
        known->second =
            reel_of(bound, phase).hash([&](SpriteRef sprite) { return pixels_hash(sprite); });
    }
    return known->second;
}

}  // namespace tilereel
