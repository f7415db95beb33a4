#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include "tilereel/renderer.hpp"

namespace tilereel {

struct ExportOptions {
    Milliseconds time{0};  ///< Of a still, or of an animation's first frame.
    Vec2 camera{};
    std::optional<Size> size{};  ///< Of the view, before `scale`. Unset is the whole map.
    Color background{};
    int scale = 1;  ///< Output pixels for each pixel of the view.
    /// Unset is one seamless loop of what is in view, capped at a minute and 10,000 frames.
    std::optional<Milliseconds> duration{};
    /// Called now and then with the share that is done, from 0 to 1.
    std::function<void(double)> progress{};
};

struct ExportResult {
    Size size{};
    std::int64_t frames = 1;
    Milliseconds duration{0};  ///< 0 for a still.
    Diagnostics warnings{};
};

/// Writes a still (.png) or an animation (.gif, .apng, .webp), as the extension says. It refuses
/// to replace one of the renderer's own files. Throws Error.
ExportResult export_picture(TileLayerRenderer& renderer, const std::filesystem::path& file,
                            const ExportOptions& options = {});

}  // namespace tilereel
