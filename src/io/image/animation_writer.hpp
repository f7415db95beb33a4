#pragma once

#include <memory>

#include "io/files/output_file.hpp"
#include "tilereel/image.hpp"

namespace tilereel {

/// No format's delay field can overflow with frames of this length.
inline constexpr std::int64_t longest_frame_ms = 60'000;

struct AnimationFrame {
    const Image* picture = nullptr;
    Rect changed{};  ///< Around what differs from the frame before; all of the first. Not empty.
    std::int64_t duration_ms = 0;
    const Image* next = nullptr;  ///< Null for the last frame.
    Rect next_changed{};
};

/// Writes a looping animation, a frame at a time.
class AnimationWriter {
public:
    AnimationWriter() = default;
    AnimationWriter(const AnimationWriter&) = delete;
    AnimationWriter& operator=(const AnimationWriter&) = delete;
    virtual ~AnimationWriter() = default;

    virtual void add(const AnimationFrame& frame) = 0;
    /// Returns what the format could not hold.
    virtual Diagnostics finish() = 0;
};

// Each throws Error if the format cannot hold that size.
[[nodiscard]] std::unique_ptr<AnimationWriter> make_apng_writer(OutputFile& file, Size size,
                                                                bool opaque);
[[nodiscard]] std::unique_ptr<AnimationWriter> make_webp_writer(OutputFile& file, Size size,
                                                                bool opaque);
/// Durations must be multiples of 10 ms.
[[nodiscard]] std::unique_ptr<AnimationWriter> make_gif_writer(OutputFile& file, Size size,
                                                               bool opaque);

}  // namespace tilereel
