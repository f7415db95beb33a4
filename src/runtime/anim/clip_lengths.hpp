#pragma once

#include <string>

// A Playback names its clips, and only scenes know how long those are. To free a trigger it needs
// no more than a time by which the clip has surely ended, so the longest clip of each name that any
// scene has bound is noted here. That decides when memory is freed, and never a picture.
namespace tilereel {

void note_clip_length(const std::string& clip, double length);
/// In milliseconds. It is 0 for a name that no scene has, and infinite until some scene has a clip.
[[nodiscard]] double longest_clip_named(const std::string& clip);

}  // namespace tilereel
