#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "numbers.hpp"
#include "request.hpp"
#include "tilereel/renderer.hpp"
#include "tilereel/tiled_world.hpp"

namespace tilereel::js {

/// What the options of loadMap() say about images.
[[nodiscard]] LoadOptions load_options_in(const Request& options);
/// Reads the parts that count from the options of loadMap() or of a job.
[[nodiscard]] ClipMapParts parts_of(const Request& options);
/// The sidecars that `options` name, if any, and how cells ask for clips.
[[nodiscard]] ClipOptions clips_named_in(const Request& options);

/// Holds a world, and gives its number with the fields of the class TiledWorld.
[[nodiscard]] Value world_facts(TiledWorld world);

/// What a TileMap holds.
struct OpenMap {
    /// `options` are those of loadMap().
    OpenMap(Map map, const ClipOptions& clips, const Request& options)
        : scene(std::move(map), clips,
                {options["includeHiddenLayers"].as<bool>(), parts_of(options)}) {}
    explicit OpenMap(Scene own) : scene(std::move(own)) {}

    Scene scene;
    TileLayerRenderer renderer{scene};
    std::optional<Cell> sent_tile;  ///< One that numbers cannot describe, for the next call.
};

[[nodiscard]] inline Scene& scene_in(const Request& request) {
    return request["self"].held<OpenMap>().scene;
}
[[nodiscard]] inline Scene& scene_in(Numbers& numbers) { return numbers.held<OpenMap>()->scene; }
/// From its id and the index of its layer, if that is known.
[[nodiscard]] ObjectKey object_key_in(Numbers& numbers);

/// Reads the view that TileMap.ask() puts after the map's number. It has no background.
[[nodiscard]] RenderOptions render_options(Numbers& numbers);

}  // namespace tilereel::js
