#include "tools/godot/reels.hpp"

#include <algorithm>

#include "runtime/model/limits.hpp"
#include "runtime/model/pictures.hpp"

namespace tilereel::godot {

const Image* Reel::at_start() const noexcept {
    return frames[std::upper_bound(ends.begin(), ends.end() - 1, offset) - ends.begin()];
}

std::vector<FrameSpan> spans_of(const std::function<FrameSpan(double)>& at, double length) {
    std::vector<FrameSpan> spans;
    double time = 0;
    do {
        const FrameSpan span = at(time);
        if (!spans.empty() && spans.back().index == span.index) {
            spans.pop_back();
        }
        spans.push_back(span);
        // Rounding can put the end of a frame inside that frame.
        time = std::max(span.during.end, std::nextafter(time, forever));
    } while (time < length && std::ssize(spans) <= 2 * limits::clip_frames);
    return spans;
}

Reel ReelMaker::make(const BoundTile& bound, const TileCatalog& catalog, Phase phase,
                     const SpriteStyle& style, const Rect& window, PixelBudget* budget) {
    const Track& track = bound.track;
    Reel reel{.offset = phase.offset};
    std::vector<FrameSpan> spans(1);
    if (track.sequence) {
        const Timeline& timeline = track.sequence->timeline;
        const bool repeats = timeline.loops() && timeline.total() > 0 && timeline.total() < forever;
        spans = spans_of([&](double time) { return timeline.at(time, phase.first_frame); },
                         repeats ? timeline.total() : forever);
        if (repeats) {
            reel.period = timeline.total();
            reel.offset = floor_mod(phase.offset, reel.period);
        }
    }
    for (const FrameSpan& span : spans) {
        const Image* frame =
            draw(bound.picture(track.tile(span.index), catalog), style, window, budget);
        if (reel.frames.empty() || reel.frames.back() != frame) {
            reel.frames.push_back(frame);
            reel.ends.emplace_back();
        }
        reel.ends.back() = span.during.end;
    }
    return reel;
}

const Image* ReelMaker::draw(const TilePicture& picture, SpriteStyle style, const Rect& window,
                             PixelBudget* budget) {
    const Vec2 from = to_vec(corner(picture.source));
    const Vec2 size = to_vec(picture.source.size());
    const Vec2 origin = style.origin - to_vec(corner(window));
    const Vec2 room = to_vec(window.size());
    const Vec2 prescaled = to_vec(style.prescaled);
    const Image*& known =
        drawn_[picture.image][{from.x, from.y, size.x, size.y, origin.x, origin.y, style.across.x,
                               style.across.y, style.down.x, style.down.y, prescaled.x, prescaled.y,
                               room.x, room.y, style.keeps_aspect ? 1.0 : 0.0}];
    if (known != nullptr) {
        return known;
    }
    if (budget != nullptr) {
        budget->spend(window.size());
    }
    limits::check_pixels(window.size(), {});
    limits::check_all_pixels(pixels_ += window.width * window.height, {});
    Image image(window.size());
    style.tint = SpriteStyle{}.tint;
    if (picture && !style.bounds().empty()) {
        sample_straight(picture, style, window, image);
    }
    const std::size_t hash = std::hash<std::string_view>{}(pixel_bytes(image));
    for (auto [each, last] = by_hash_.equal_range(hash); each != last; ++each) {
        if (*each->second == image) {
            return known = each->second;
        }
    }
    known = &pictures_.emplace_back(std::move(image));
    by_hash_.emplace(hash, known);
    return known;
}

}  // namespace tilereel::godot
