#pragma once

#include <optional>
#include <utility>

#include "request.hpp"
#include "tilereel/renderer.hpp"

namespace tilereel::js {

/// From the options of loadMap() or of a job.
[[nodiscard]] RendererOptions renderer_options(const Request& options);
/// The sidecars that `options` name, if any, and how cells ask for clips.
[[nodiscard]] ClipOptions clips_named_in(const Request& options);

/// What a TileMap holds.
class OpenMap {
public:
    /// `options` are those of loadMap().
    OpenMap(Map loaded, const ClipOptions& clips, const Request& options)
        : map(std::move(loaded)), index(map), renderer(map, clips, renderer_options(options)) {}
    OpenMap(const OpenMap&) = delete;
    OpenMap& operator=(const OpenMap&) = delete;
    ~OpenMap() = default;

    Map map;
    MapIndex index;
    TileLayerRenderer renderer;
};

[[nodiscard]] RenderOptions render_options(const Request& view);

}  // namespace tilereel::js
