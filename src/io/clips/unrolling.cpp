#include "io/clips/unrolling.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "io/clips/sidecar.hpp"
#include "runtime/anim/timeline.hpp"
#include "runtime/model/words.hpp"

namespace tilereel {
namespace {

ClipDirection direction_named(const Value& word) {
    const auto found = std::find(direction_names.begin(), direction_names.end(), word.text());
    return static_cast<ClipDirection>(
        found == direction_names.end() ? 0 : found - direction_names.begin());
}

bool clip_loops(const Value& clip) {
    return clip.find("loop") == nullptr || clip["loop"] == Value(true);
}

/// Lists frames in playing order. Malformed frames never play, and come last.
Value::Array frames_as_played(std::span<const Value> frames, ClipDirection direction, bool loop) {
    Value::Array usable;
    Value::Array played;
    Value::Array malformed;
    for (const Value& frame : frames) {
        (frame_fault(frame).empty() ? usable : malformed).push_back(frame);
    }
    const TileAnimClip shape{
        .frames = std::vector<TileClipFrame>(usable.size()), .loop = loop, .direction = direction};
    for (const std::size_t index : playing_order(shape)) {
        played.push_back(usable[index]);
    }
    played.insert(played.end(), malformed.begin(), malformed.end());
    return played;
}

/// Puts `key` where `old_key` was.
void rename_member(Value& clip, std::string_view old_key, std::string_view key) {
    clip.erase(key);
    for (auto& member : *clip.get<Value::Object>()) {
        member.first = member.first == old_key ? key : member.first;
    }
}

void unroll_clip(Value& clip) {
    const ClipDirection direction = direction_named(clip["direction"]);
    if (direction != ClipDirection::forward) {
        clip.set("frames", frames_as_played(clip["frames"].items(), direction, clip_loops(clip)));
        rename_member(clip, "direction", unrolled_key);
    }
}

void fold_clip(Value& clip) {
    const ClipDirection direction = direction_named(clip[unrolled_key]);
    if (direction == ClipDirection::forward) {
        return;
    }
    const Value::Array& listed = clip["frames"].items();
    const bool loop = clip_loops(clip);
    Value::Array frames(listed.rbegin(), listed.rend());
    if (direction == ClipDirection::ping_pong) {
        frames = listed;
        frames.resize(listed.size() / 2 + 1);
    }
    if (clip.find("direction") == nullptr && frames_as_played(frames, direction, loop) == listed) {
        clip.set("frames", std::move(frames));
        rename_member(clip, unrolled_key, "direction");
    } else {
        clip.erase(unrolled_key);
    }
}

Value with_each_clip(Value sidecar, void (*change)(Value& clip)) {
    Value* clips = sidecar.find("clips");
    if (auto* members = clips != nullptr ? clips->get<Value::Object>() : nullptr) {
        for (auto& [name, clip] : *members) {
            if (!clip["frames"].items().empty()) {
                change(clip);
            }
        }
    }
    return sidecar;
}

}  // namespace

Value with_directions_unrolled(Value sidecar) {
    return with_each_clip(std::move(sidecar), unroll_clip);
}

Value with_directions_folded(Value sidecar) {
    return with_each_clip(std::move(sidecar), fold_clip);
}

}  // namespace tilereel
