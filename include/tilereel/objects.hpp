#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tilereel/map.hpp"
#include "tilereel/queries.hpp"
#include "tilereel/shape.hpp"

// What a game asks of a map: where its objects are, and which shapes its tiles collide with. The
// *whole picture* is the image that drawing the entire map gives. Its (0, 0) is its top left pixel.
namespace tilereel {

class ObjectTable;

/// One of a tile's collision shapes, as an outline that can be tested for contact.
struct Collider {
    std::int64_t id = 0;  ///< The id of the collision object, unique among those of its tile.
    std::string name{};
    std::string class_name{};
    Properties properties{};
    Shape shape{};
};

/// A Collider for each of `tile.collision.objects`, in pixels from the top left of the tile's
/// picture. Each object's rotation and the tileset's isometric grid are applied. Every call works
/// the outlines out again, so keep the result.
[[nodiscard]] std::vector<Collider> colliders_of(const Tileset& tileset, const Tile& tile);

/// An image, and the position of its top left pixel in the whole picture.
struct PlacedImage {
    Image image{};
    Point position{};
};

/// Finds a map's objects, layers and tiles, and says where they lie in the whole picture.
///
/// The map must outlive the index and stay unchanged, because results point into it. A method that
/// places an object or a layer throws std::invalid_argument if it is given a copy, or one from
/// another map. Copying an index is cheap, and any number of threads may use one at once.
class MapIndex {
public:
    /// Walks the map once. Throws Error if its render scale makes a cell smaller than a pixel.
    explicit MapIndex(const Map& map);
    explicit MapIndex(const Map&&) = delete;

    /// Where the map's own (0, 0) lies in the whole picture.
    [[nodiscard]] Point origin() const noexcept;

    /// The objects of all layers in file order, hidden ones included.
    [[nodiscard]] const std::vector<const MapObject*>& objects() const;
    /// The objects with this name, in file order.
    [[nodiscard]] std::vector<const MapObject*> objects_named(std::string_view name) const;
    /// The objects for which class_of() gives `name`, in file order.
    [[nodiscard]] std::vector<const MapObject*> objects_of_class(std::string_view name) const;
    /// The first object with this id, or null. In a clip map, each layer numbers its own objects.
    [[nodiscard]] const MapObject* object_with_id(std::int64_t id) const;

    /// The object layer that holds `object`.
    [[nodiscard]] const Layer& layer_of(const MapObject& object) const;
    /// The object's class, or the class of its tile if the object has none.
    [[nodiscard]] const std::string& class_of(const MapObject& object) const;
    /// The defaults of the object's class, overridden by what its tile states, and then by the
    /// object's own properties. No name repeats.
    [[nodiscard]] Properties properties_of(const MapObject& object) const;
    /// Where the object's position, the point about which it turns, lies in the whole picture.
    [[nodiscard]] Vec2 position_of(const MapObject& object) const;
    /// The object's outline in the whole picture, without parallax. For a tile object, it is the
    /// edge of the tile as it is drawn.
    [[nodiscard]] Shape shape_of(const MapObject& object) const;
    /// The part of a sheet that the object shows when it is not animated, before any flip, rotation
    /// or scaling. The result converts to false if the object shows nothing.
    [[nodiscard]] TilePicture picture_of(const MapObject& object) const;
    /// The object's pixels, flipped, rotated and scaled as they are drawn, but with no tint or
    /// opacity. The image is empty if the object shows nothing. Throws Error over 2^29 pixels.
    [[nodiscard]] PlacedImage image_of(const MapObject& object) const;
    /// The frames of MapObject::animation in playing order. A frame that lies beyond the sheet has
    /// a size but no image.
    [[nodiscard]] std::vector<TilePicture> frames_of(const MapObject& object) const;

    /// The entry of place_layers() for `layer`.
    [[nodiscard]] const LayerPlacement& placement_of(const Layer& layer) const;
    /// The data of tile `id` in the map's tileset number `tileset`, or null if it has none.
    [[nodiscard]] const Tile* tile(int tileset, TileId id) const noexcept;

private:
    friend class ObjectTable;
    explicit MapIndex(std::shared_ptr<const ObjectTable> table) : table_(std::move(table)) {}

    std::shared_ptr<const ObjectTable> table_;
};

}  // namespace tilereel
