#pragma once

#include <optional>
#include <utility>

#include "request.hpp"
#include "tilereel/renderer.hpp"

namespace tilereel::js {

/// What a TileMap holds.
class OpenMap {
public:
    /// `options` are those of loadMap().
    OpenMap(Map loaded, const ClipOptions& clips, const Request& options)
        : map(std::move(loaded)),
          index(map),
          renderer(map, clips,
                   {.include_hidden_layers = options["includeHiddenLayers"].as<bool>(),
                    .layer_opacity = options["layerOpacity"].as<bool>(),
                    .object_layers = options["objectLayers"].as<bool>(),
                    .image_layers = options["imageLayers"].as<bool>()}) {}
    OpenMap(const OpenMap&) = delete;
    OpenMap& operator=(const OpenMap&) = delete;
    ~OpenMap() = default;

    Map map;
    MapIndex index;
    TileLayerRenderer renderer;
};

/// The sidecars that `options` name, or else those in the usual places, and how cells ask for them.
[[nodiscard]] ClipOptions clips_for(const std::filesystem::path& map, const Request& options,
                                    const FileSource& files);
[[nodiscard]] RenderOptions render_options(const Request& view);

}  // namespace tilereel::js
