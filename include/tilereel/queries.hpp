#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilereel/clip.hpp"
#include "tilereel/map.hpp"

// Questions about a map. Pointers and references in the results point into the map.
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
/// The layers of place_layers(), in the same order, without what they inherit.
[[nodiscard]] std::vector<const Layer*> all_layers(const Map& map);
/// The sheets of the map's tilesets, of single tiles and of image layers.
[[nodiscard]] std::vector<const Sheet*> all_sheets(const Map& map);

/// The opacity with which an object is drawn: MapObject::opacity, clamped to 0 to 1.
[[nodiscard]] double opacity_of(const MapObject& object) noexcept;

/// Every place where a clip map's image layer draws its image, bottom first: `image_rect`, and then
/// `image_placements`.
[[nodiscard]] std::vector<ImagePlacement> image_copies(const Layer& layer);

/// A name for the tileset to show to people: its own name, or else its sheet's path.
[[nodiscard]] const std::string& label_of(const Tileset& tileset) noexcept;
/// The number of tiles in the tileset's sheet, or in its image collection.
[[nodiscard]] std::int64_t tile_count(const Tileset& tileset) noexcept;

/// The names of the map's terrains: the colours of its wang sets, or a clip map's groups of
/// autotile rules. A colour whose name is ambiguous is "set/colour", or "tileset/set/colour".
[[nodiscard]] std::vector<std::string> terrains_of(const Map& map);

/// Where a tile's pixels are. It converts to false if there are none.
struct TilePicture {
    const Image* image = nullptr;  ///< The whole sheet.
    Rect source{};                 ///< The tile's rectangle in `image`.
    explicit operator bool() const noexcept { return image != nullptr; }
};

/// The pixels of a tile. There are none if `tile` is out of range or its sheet has no image.
[[nodiscard]] TilePicture picture_of(const Tileset& tileset, TileId tile) noexcept;

// Each gives the word that files, the command and scripts use for a value, such as "isometric".
[[nodiscard]] std::string_view word_for(LayerKind kind);
[[nodiscard]] std::string_view word_for(Orientation orientation);
[[nodiscard]] std::string_view word_for(BlendMode mode);
[[nodiscard]] std::string_view word_for(AnimationRule rule);
[[nodiscard]] std::string_view word_for(ClipMode mode);
[[nodiscard]] std::string_view word_for(ClipDirection direction);

}  // namespace tilereel
