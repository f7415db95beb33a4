#pragma once

#include <memory>
#include <vector>

#include "runtime/anim/track.hpp"

// What a sheet's timeline and its tags play. Each frame of these sequences is the painted tile, in
// one of the sheet's frames.
namespace tilereel {

/// The whole timeline, looping. It is null if the pixels of `region` never change.
[[nodiscard]] std::shared_ptr<const Sequence> timeline_sequence(const Sheet& sheet,
                                                                const Rect& region);

/// The number of frames that a tag plays before it ends or loops, at most.
[[nodiscard]] constexpr std::int64_t played_frames(const SheetTag& tag) noexcept {
    return (std::int64_t{tag.last} - tag.first + 1) * (tag.repeats > 0 ? tag.repeats : 1);
}

/// A tag as a clip. `frames` are those from its first to its last.
[[nodiscard]] TileAnimClip clip_of_tag(const SheetTag& tag, std::vector<TileClipFrame> frames);
/// A tag of `timeline` as a clip whose variants are the numbers of frames. The clip has no frames
/// if the tag lies outside the timeline, or is over the limit of a clip.
[[nodiscard]] TileAnimClip clip_of_tag(const SheetTag& tag, const SheetTimeline& timeline);

/// The sequence of each tag that can play, named after it.
[[nodiscard]] std::vector<std::shared_ptr<const Sequence>> tag_sequences(
    const SheetTimeline& timeline);

}  // namespace tilereel
