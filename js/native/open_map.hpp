#pragma once

#include <optional>
#include <utility>

#include "request.hpp"
#include "tilereel/renderer.hpp"

namespace tilereel::js {

/// Reads the parts that count from the options of loadMap() or of a job.
[[nodiscard]] ClipMapParts parts_of(const Request& options);
/// The sidecars that `options` name, if any, and how cells ask for clips.
[[nodiscard]] ClipOptions clips_named_in(const Request& options);

/// What a TileMap holds.
struct OpenMap {
    /// `options` are those of loadMap().
    OpenMap(Map map, const ClipOptions& clips, const Request& options)
        : scene(std::move(map), clips,
                {options["includeHiddenLayers"].as<bool>(), parts_of(options)}) {}

    Scene scene;
    TileLayerRenderer renderer{scene};
};

[[nodiscard]] RenderOptions render_options(const Request& view);

}  // namespace tilereel::js
