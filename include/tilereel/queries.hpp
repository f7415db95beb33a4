#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilereel/clip.hpp"
#include "tilereel/map.hpp"

// Questions about a map. What they return points into it.
namespace tilereel {

/// A layer, and what it inherits from the groups around it.
struct LayerPlacement {
    const Layer* layer = nullptr;
    const Layer* group = nullptr;         ///< The group directly around it, or null.
    std::optional<std::size_t> parent{};  ///< The index of that group.
    std::size_t end = 0;  ///< The index after this layer and, if it is a group, all that it holds.
    Vec2 offset{};        ///< Its own offset plus those of its groups, in pixels.
    Vec2 parallax{1, 1};  ///< Its own parallax factor times those of its groups.
    bool visible = true;  ///< Whether it and all of its groups are visible.
    double opacity = 1;   ///< Its own opacity times those of its groups.
    Color tint{255, 255, 255, 255};  ///< Its own tint times those of its groups.
};

/// Every layer at any depth, bottom first, with each group before its children. A layer's position
/// in this list is its *index*, by which every other function refers to it.
[[nodiscard]] std::vector<LayerPlacement> place_layers(const Map& map);
/// At any depth, in file order, each group before its children.
[[nodiscard]] std::vector<const Layer*> all_layers(const Map& map);
/// The pictures of tilesets, of single tiles and of image layers.
[[nodiscard]] std::vector<const Sheet*> all_sheets(const Map& map);

/// From `extra["mode"]` of a Tiled layer. It is normal for a group, and for a mode that is not
/// drawn.
[[nodiscard]] BlendMode blend_mode_of(const Layer& layer) noexcept;
/// From `extra["opacity"]` of a Tiled object; 0 to 1.
[[nodiscard]] double opacity_of(const MapObject& object) noexcept;

/// Where a clip map's layer puts its image, in painting order: `image_rect`, then the placements.
[[nodiscard]] std::vector<ImagePlacement> image_copies(const Layer& layer);

/// The tileset's name, or its sheet's path if it has none.
[[nodiscard]] const std::string& label_of(const Tileset& tileset) noexcept;
/// The tiles in its sheet, or in its collection of images.
[[nodiscard]] std::int64_t tile_count(const Tileset& tileset) noexcept;

/// Where a tile's pixels are. False for a tile that is out of range or whose sheet is missing.
struct TilePicture {
    const Image* image = nullptr;
    Rect source{};
    explicit operator bool() const noexcept { return image != nullptr; }
};

[[nodiscard]] TilePicture picture_of(const Tileset& tileset, TileId tile) noexcept;

// The words that files, the command and Python use for each of these.
[[nodiscard]] std::string_view word_for(LayerKind kind);
[[nodiscard]] std::string_view word_for(Orientation orientation);
[[nodiscard]] std::string_view word_for(BlendMode mode);
[[nodiscard]] std::string_view word_for(AnimationRule rule);
[[nodiscard]] std::string_view word_for(ClipMode mode);
[[nodiscard]] std::string_view word_for(ClipDirection direction);

}  // namespace tilereel
