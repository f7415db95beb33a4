#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include "tilereel/renderer.hpp"

namespace tilereel {

struct ExportOptions {
    Milliseconds time{0};        ///< The moment of a still, or of an animation's first frame.
    Vec2 camera{};               ///< The view's top left, in pixels of the whole picture.
    std::optional<Size> size{};  ///< The view's size, before `scale`. Unset is the whole map.
    Color background{};          ///< The colour behind the map. The default is clear.
    int scale = 1;               ///< Output pixels for each pixel of the view.
    /// An animation's length. If unset, it is one seamless loop of what is in view, of at most a
    /// minute and 10,000 frames.
    std::optional<Milliseconds> duration{};
    /// Called now and then with the share of the work that is done, from 0 to 1.
    std::function<void(double)> progress{};
};

/// What export_picture() wrote.
struct ExportResult {
    Size size{};  ///< The picture's size in pixels.
    std::int64_t frames = 1;
    Milliseconds duration{0};  ///< The animation's length, or 0 for a still.
    Diagnostics warnings{};    ///< What the format could only approximate.
};

/// Writes a scene, or a renderer's scene, as a still (.png) or an animation (.gif, .apng, .webp).
/// The extension of `file` chooses. It refuses to replace one of Scene::sources(). Throws Error.
ExportResult export_picture(const Scene& scene, const std::filesystem::path& file,
                            const ExportOptions& options = {});

}  // namespace tilereel
