#include "runtime/anim/sheet_sequences.hpp"

#include <algorithm>
#include <utility>

#include "runtime/model/limits.hpp"
#include "runtime/model/sheet_frames.hpp"

namespace tilereel {

std::shared_ptr<const Sequence> timeline_sequence(const Sheet& sheet, const Rect& region) {
    if (!has_frames(sheet)) {
        return nullptr;
    }
    std::vector<double> durations;
    std::vector<TileRef> frames;
    auto timed = sheet.timeline->frames.begin();
    for (const int frame : earliest_alike(sheet, region)) {
        if (frames.empty() || frames.back().frame != frame) {
            frames.push_back({.frame = frame});
            durations.push_back(0);
        }
        durations.back() += std::max(1, timed++->duration_ms);
    }
    return frames.size() == 1 ? nullptr
                              : std::make_shared<const Sequence>(
                                    Sequence{{std::move(durations), true}, std::move(frames)});
}

TileAnimClip clip_of_tag(const SheetTag& tag, std::vector<TileClipFrame> frames) {
    TileAnimClip clip{.name = tag.name, .loop = tag.repeats <= 0};
    if (tag.reverse && tag.ping_pong) {
        std::ranges::reverse(frames);
    } else if (tag.reverse) {
        clip.direction = ClipDirection::reverse;
    }
    if (clip.loop) {
        clip.frames = std::move(frames);
        clip.direction = tag.ping_pong ? ClipDirection::ping_pong : clip.direction;
        return clip;
    }
    for (int pass = 0; pass < tag.repeats; ++pass) {
        for (std::size_t index = tag.ping_pong && pass > 0 ? 1 : 0; index < frames.size();
             ++index) {
            clip.frames.push_back(frames[index]);
        }
        if (tag.ping_pong) {
            std::ranges::reverse(frames);
        }
    }
    return clip;
}

TileAnimClip clip_of_tag(const SheetTag& tag, const SheetTimeline& timeline) {
    if (tag.first < 0 || tag.first > tag.last || tag.last >= std::ssize(timeline.frames) ||
        played_frames(tag) > limits::clip_frames) {
        return {};
    }
    std::vector<TileClipFrame> frames;
    for (int frame = tag.first; frame <= tag.last; ++frame) {
        const double duration = std::max(1, timeline.frames[frame].duration_ms);
        frames.push_back({.variant = frame, .duration_ms = duration});
    }
    return clip_of_tag(tag, std::move(frames));
}

std::vector<std::shared_ptr<const Sequence>> tag_sequences(const SheetTimeline& timeline) {
    std::vector<std::shared_ptr<const Sequence>> sequences;
    for (const SheetTag& tag : timeline.tags) {
        const TileAnimClip clip = clip_of_tag(tag, timeline);
        if (clip.frames.empty() || clip.name.empty()) {
            continue;
        }
        Sequence sequence{.timeline = timeline_of(clip), .clip = clip.name};
        for (const std::size_t index : playing_order(clip)) {
            sequence.frames.push_back({.frame = static_cast<int>(clip.frames[index].variant)});
        }
        sequences.push_back(std::make_shared<const Sequence>(std::move(sequence)));
    }
    return sequences;
}

}  // namespace tilereel
