#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tilereel/map.hpp"
#include "tilereel/queries.hpp"
#include "tilereel/shape.hpp"

// What a map tells a game: classes, shapes, colliders and where things are.
namespace tilereel {

// The class that each states in its `extra`, or empty. MapIndex::class_of() also asks an object's
// tile.
[[nodiscard]] const std::string& class_of(const Map& map) noexcept;
[[nodiscard]] const std::string& class_of(const Layer& layer) noexcept;
[[nodiscard]] const std::string& class_of(const Tileset& tileset) noexcept;
[[nodiscard]] const std::string& class_of(const Tile& tile) noexcept;
[[nodiscard]] const std::string& class_of(const MapObject& object) noexcept;

[[nodiscard]] ShapeKind shape_kind_of(const MapObject& object) noexcept;
/// The corners of a polygon or a polyline as the file has them: relative to the object's position,
/// before its rotation. Empty for any other shape.
[[nodiscard]] std::vector<Vec2> points_of(const MapObject& object);
/// What a text object says.
[[nodiscard]] const std::string& text_of(const MapObject& object) noexcept;

/// A shape drawn on a tile in Tiled's collision editor.
struct Collider {
    std::int64_t id = 0;  ///< Among those of its tile.
    std::string name{};
    std::string class_name{};
    Properties properties{};
    Shape shape{};
};

/// In pixels from the top left of the tile's own picture, with their rotation and the tileset's
/// isometric grid applied. They are read from `tile.extra` on each call.
[[nodiscard]] std::vector<Collider> colliders_of(const Tileset& tileset, const Tile& tile);

/// Pixels, and where their top left lies in the whole picture.
struct PlacedImage {
    Image image{};
    Point position{};
};

/// Finds a map's objects, layers and tiles, and says where they are in the whole picture. It walks
/// the map once, when it is made. The map must outlive it unchanged, and what it returns points
/// into the map. Asked where an object or a layer from anywhere else is, it throws
/// std::invalid_argument. Copies are cheap, and any number of threads may use one.
class MapIndex {
public:
    /// Throws Error if the map's scale leaves a cell no pixels.
    explicit MapIndex(const Map& map);
    explicit MapIndex(const Map&&) = delete;

    /// Where the map's own (0, 0) lies in the whole picture.
    [[nodiscard]] Point origin() const noexcept;

    // Objects come in file order, hidden ones included.
    [[nodiscard]] const std::vector<const MapObject*>& objects() const noexcept;
    [[nodiscard]] std::vector<const MapObject*> objects_named(std::string_view name) const;
    [[nodiscard]] std::vector<const MapObject*> objects_of_class(std::string_view name) const;
    /// The first, or null. In a clip map, each layer numbers its own objects.
    [[nodiscard]] const MapObject* object_with_id(std::int64_t id) const noexcept;

    [[nodiscard]] const Layer& layer_of(const MapObject& object) const;
    /// Its own or its template's, or else its tile's.
    [[nodiscard]] const std::string& class_of(const MapObject& object) const;
    /// Its tile's, under its template's, under its own. No name repeats.
    [[nodiscard]] Properties properties_of(const MapObject& object) const;
    /// Where its position, the point about which it turns, lies in the whole picture.
    [[nodiscard]] Vec2 position_of(const MapObject& object) const;
    /// In the whole picture, without parallax. A tile object's is the edge of what is drawn.
    [[nodiscard]] Shape shape_of(const MapObject& object) const;
    /// What it shows when it is not animated, before it is flipped, turned or scaled.
    [[nodiscard]] TilePicture picture_of(const MapObject& object) const;
    /// That picture flipped, turned and scaled as it is drawn, but with no tint or opacity. It is
    /// empty if there is none. Throws Error if it would be over 2^29 pixels.
    [[nodiscard]] PlacedImage image_of(const MapObject& object) const;
    /// Those of MapObject::animation, in playing order. One beyond the sheet has only a size.
    [[nodiscard]] std::vector<TilePicture> frames_of(const MapObject& object) const;

    [[nodiscard]] const LayerPlacement& placement_of(const Layer& layer) const;
    /// Null if its tileset says nothing about it.
    [[nodiscard]] const Tile* tile(int tileset, TileId id) const noexcept;

private:
    struct Tables;
    std::shared_ptr<const Tables> tables_;
};

}  // namespace tilereel
