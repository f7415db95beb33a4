#include <unordered_map>

#include "runtime/anim/object_track.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/class_defaults.hpp"
#include "runtime/scene/borrowed_map.hpp"
#include "runtime/scene/object_table.hpp"

namespace tilereel {

MapIndex::MapIndex(const Map& map)
    : table_(std::make_shared<const ObjectTable>(std::make_shared<LoadedMap>(borrowed(map)))) {}

Point MapIndex::origin() const noexcept {
    return Point{} - corner(table_->loaded->layout.picture());
}

const std::vector<const MapObject*>& MapIndex::objects() const { return table_->all(); }

std::vector<const MapObject*> MapIndex::objects_named(std::string_view name) const {
    return table_->find(ObjectTable::By::name, name);
}

std::vector<const MapObject*> MapIndex::objects_of_class(std::string_view name) const {
    return table_->find(ObjectTable::By::class_name, name);
}

const MapObject* MapIndex::object_with_id(std::int64_t id) const {
    const std::vector<const MapObject*> found =
        table_->find(ObjectTable::By::id, std::to_string(id));
    return found.empty() ? nullptr : found.front();
}

const Layer& MapIndex::layer_of(const MapObject& object) const {
    return *table_->placements[table_->place_of(object).layer].layer;
}

const std::string& MapIndex::class_of(const MapObject& object) const {
    return table_->class_of(object);
}

Properties MapIndex::properties_of(const MapObject& object) const {
    Properties merged;
    std::unordered_map<std::string_view, std::size_t> places;
    // The object has the defaults of its own class, which need not be its tile's.
    const auto lay_over = [&](const Properties& properties) {
        for (const Property& property : properties) {
            if (&properties != &object.properties && is_class_default(property)) {
                continue;
            }
            if (const auto [place, is_new] = places.emplace(property.name, merged.size()); is_new) {
                merged.push_back(property);
            } else {
                merged[place->second] = property;
            }
        }
    };
    if (const Tile* entry = table_->tile_entry(object)) {
        lay_over(entry->properties);
    }
    lay_over(object.properties);
    return merged;
}

Vec2 MapIndex::position_of(const MapObject& object) const {
    return table_->loaded->placer.position_of(object, placement_of(layer_of(object)).offset);
}

Shape MapIndex::shape_of(const MapObject& object) const {
    return table_->loaded->placer.shape_of(object, placement_of(layer_of(object)).offset);
}

TilePicture MapIndex::picture_of(const MapObject& object) const {
    return table_->loaded->placer.picture_of(object);
}

PlacedImage MapIndex::image_of(const MapObject& object) const {
    return table_->loaded->placer.image_of(object, placement_of(layer_of(object)).offset);
}

std::vector<TilePicture> MapIndex::frames_of(const MapObject& object) const {
    return frame_pictures(object, table_->loaded->catalog);
}

const LayerPlacement& MapIndex::placement_of(const Layer& layer) const {
    return table_->placement_of(layer);
}

const Tile* MapIndex::tile(int tileset, TileId id) const noexcept {
    return table_->loaded->catalog.entry({tileset, id});
}

}  // namespace tilereel
