#pragma once

#include <functional>
#include <vector>

#include "tilereel/tileset.hpp"

// The frames of a sheet that has a timeline. A sheet without one counts as having only frame 0.
namespace tilereel {

/// The sheet's timeline. It is null too if a program has replaced the sheet's image.
[[nodiscard]] inline const SheetTimeline* timeline_in(const Sheet& sheet) noexcept {
    const SheetTimeline* timeline = sheet.timeline.get();
    return sheet.image && timeline != nullptr && !timeline->frames.empty() &&
                   timeline->frames[0].image == sheet.image
               ? timeline
               : nullptr;
}

/// Whether the sheet has more than one frame.
[[nodiscard]] inline bool has_frames(const Sheet& sheet) noexcept {
    return timeline_in(sheet) != nullptr && sheet.timeline->frames.size() > 1;
}

/// The pixels of one frame. A frame that is missing, or of another size, shows the first.
[[nodiscard]] const Image* frame_image(const Sheet& sheet, int frame) noexcept;

/// The sheet without its timeline, and with the pixels of one frame.
[[nodiscard]] Sheet frame_as_sheet(Sheet sheet, int frame);

/// The pixels of all the sheet's frames. A frame that repeats the one before it has none.
[[nodiscard]] std::int64_t pixels_in(const Sheet& sheet) noexcept;

/// For each frame of the sheet, the earliest frame that has the same pixels in `region`.
[[nodiscard]] std::vector<int> earliest_alike(const Sheet& sheet, const Rect& region);

/// A sheet in memory that has paint(image) for each frame of `sheet`, and the same timing.
[[nodiscard]] Sheet repainted(const Sheet& sheet, const std::function<Image(const Image&)>& paint);

}  // namespace tilereel
