#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/model/lazy.hpp"
#include "runtime/scene/loaded_map.hpp"

namespace tilereel {

/// Where an object stands in a map's lists.
struct ObjectPlace {
    std::size_t layer = 0;
    /// Its position among the layer's loaded objects. An added one has first_added plus its id.
    std::int64_t number = 0;

    static constexpr std::int64_t first_added = std::int64_t{1} << 40;
};

/// What lies behind a MapIndex: the objects by place, id, name and class. It does not own them.
class ObjectTable {
public:
    /// The ways in which objects are sought.
    enum class By : char { id = 'i', name = 'n', class_name = 'c' };

    explicit ObjectTable(std::shared_ptr<const LoadedMap> loaded_map);
    [[nodiscard]] static MapIndex index_of(std::shared_ptr<const ObjectTable> table) {
        return MapIndex(std::move(table));
    }

    /// Puts an object in a place, or empties that for null. The old object must still be alive.
    void put(ObjectPlace place, const MapObject* object);
    /// Null for an empty place.
    [[nodiscard]] const MapObject* at(ObjectPlace place) const;
    /// Throws std::invalid_argument for an object that is not in the table.
    [[nodiscard]] ObjectPlace place_of(const MapObject& object) const;
    /// The objects with this id, name or class, in file order.
    [[nodiscard]] std::vector<const MapObject*> find(By by, std::string_view word) const;
    [[nodiscard]] const std::vector<const MapObject*>& all() const;

    [[nodiscard]] const Tile* tile_entry(const MapObject& object) const noexcept;
    [[nodiscard]] const std::string& class_of(const MapObject& object) const noexcept;
    /// Throws std::invalid_argument for a layer of another map.
    [[nodiscard]] const LayerPlacement& placement_of(const Layer& layer) const;

    std::shared_ptr<const LoadedMap> loaded;
    std::vector<LayerPlacement> placements;  ///< By layer index.

private:
    /// The layer's position in the file, and the object's number. It sorts in file order.
    using Rank = std::pair<std::size_t, std::int64_t>;
    using Objects = std::map<Rank, const MapObject*>;
    struct Listing {
        explicit Listing(const Objects& from);
        std::vector<const MapObject*> objects;
    };

    [[nodiscard]] std::array<std::string, 3> keys_of(const MapObject& object) const;

    std::unordered_map<const Layer*, std::size_t> indexes_;
    std::vector<std::size_t> file_positions_;  // By layer index.
    Objects objects_;
    std::unordered_map<const MapObject*, ObjectPlace> places_;
    std::unordered_map<std::string, Objects> by_key_;  // A key is a By, and then the word.
    Lazy<Listing> listing_;
};

}  // namespace tilereel
