#pragma once

#include <optional>
#include <vector>

#include "runtime/drawlist/list_builder.hpp"

namespace tilereel {

/// The last picture of a view that is slow to draw: one that is zoomed far out, where each pixel
/// takes a lookup of its own, or one that is crowded with objects. At one zoom, scrolling only
/// moves that picture. So until a tile changes, a frame copies it and draws what has come into
/// view.
///
/// It holds the layers below the first that takes sprites or has parallax.
class KeptView {
public:
    /// What a picture depends on, besides the time and the place.
    struct Key {
        double zoom = 0;
        Size screen{};
        PixelFormat format{};
        std::optional<Color> background{};
        LayerRange layers{};
        std::uint64_t scene_revision = 0;
        std::uint64_t playback_revision = 0;
        friend bool operator==(const Key&, const Key&) = default;
    };

    /// `threads` are those that would draw a frame.
    explicit KeptView(int threads = 1) : threads_(threads) {}

    /// Whether the layers that it could hold have so many objects and images that it pays.
    [[nodiscard]] bool is_crowded(const SceneState& scene, Size screen,
                                  const RenderOptions& options) const;
    /// Starts a frame. Returns the layers that it may keep, or nothing if the frame is better drawn
    /// at once: it is not slow, or it has little in common with the last that was.
    [[nodiscard]] std::optional<LayerRange> begin(const SceneState& scene, const ImageView& target,
                                                  const RenderOptions& options);
    /// A part of the screen that it has dropped only because a tile has changed since `time`.
    struct Stale {
        Rect part;
        double time = 0;
    };
    /// What begin() has just dropped so.
    [[nodiscard]] const Stale& stale() const noexcept { return stale_; }
    /// Holds that part again, for these times, unless they end before the next frame. If it does,
    /// its changes must be drawn after restore(), and passed to take().
    [[nodiscard]] bool revive(const Interval& unchanged) noexcept;
    /// Copies a part of the screen that it holds from the target.
    void take(const ImageView& target, const Rect& part) noexcept;
    /// Copies what it holds to the target, and returns that part of the screen.
    Rect restore(const ImageView& target) noexcept;
    /// Takes in a `solid` part of the screen that has just been drawn, and that no longer depends
    /// on what the target held before. It is passed over unless it extends what is held to a
    /// rectangle, and will last until the next frame.
    void add(const ImageView& target, const Rect& solid, const Interval& unchanged);
    /// The times for which what it holds stays right.
    [[nodiscard]] const Interval& unchanged() const noexcept { return unchanged_; }

private:
    /// Calls copy(pixels of the target, ours, their count) for the rows of a part of the screen.
    template <typename Copy>
    void for_each_run(const ImageView& target, const Rect& part, const Copy& copy) noexcept;

    int threads_;
    Key key_;
    Point first_;  // The pixel of the enlargement at which the screen starts.
    double time_ = 0;
    double next_time_ = 0;  // If the next frame comes after as long as this one did.
    Rect held_;             // On the screen.
    Interval unchanged_;
    Stale stale_;
    // A pixel of the enlargement lies at its remainders by the screen's sides, and so never moves.
    std::vector<Color> pixels_;
};

}  // namespace tilereel
