#pragma once

#include <array>
#include <optional>
#include <vector>

#include "runtime/drawlist/list_builder.hpp"
#include "runtime/model/build.hpp"

namespace tilereel {

/// The last picture of a view that is zoomed far out, where each pixel takes a lookup of its own.
/// At one zoom, scrolling only moves that picture. So until a tile changes, a frame copies it and
/// draws what has come into view.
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

    /// Whether a frame has the zoom, size and layers of its last one, and most of that in view.
    /// `first` is the pixel of the enlargement at which the frame starts.
    [[nodiscard]] bool is_near(const Key& key, Point first) const noexcept;
    /// Starts a frame. Returns false if that is better drawn at once, since it has little in common
    /// with the last.
    [[nodiscard]] bool begin(const Key& key, Point first, double time) noexcept;
    [[nodiscard]] LayerRange layers() const noexcept { return key_.layers; }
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

    Key key_;
    Point first_;  // The pixel of the enlargement at which the screen starts.
    double time_ = 0;
    double next_time_ = 0;  // If the next frame comes after as long as this one did.
    Rect held_;             // On the screen.
    Interval unchanged_;
    // A pixel of the enlargement lies at its remainders by the screen's sides, and so never moves.
    std::vector<Color> pixels_;
};

/// A KeptView for each of the last few cameras, such as a game's own and its minimap.
class KeptViews {
public:
    /// Starts a frame. Returns the view that may keep it, or null if it is better drawn at once.
    [[nodiscard]] KeptView* begin(const SceneState& scene, const ImageView& target,
                                  const RenderOptions& options);

private:
    std::array<KeptView, is_built_small ? 1 : 4> views_;  // The latest comes first.
};

}  // namespace tilereel
