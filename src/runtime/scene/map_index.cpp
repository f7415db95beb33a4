#include <stdexcept>
#include <unordered_map>

#include "runtime/anim/object_track.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/scene/object_shapes.hpp"
#include "tilereel/objects.hpp"

namespace tilereel {
namespace {

using ObjectsByWord = std::unordered_map<std::string_view, std::vector<const MapObject*>>;

std::vector<const MapObject*> listed_under(const ObjectsByWord& lists, std::string_view word) {
    const auto found = lists.find(word);
    return found == lists.end() ? std::vector<const MapObject*>() : found->second;
}

template <typename Table>
const auto& entry_for(const Table& table, const typename Table::key_type& part) {
    const auto found = table.find(part);
    if (found == table.end()) {
        throw std::invalid_argument("that object or layer is not in this map, or is a copy");
    }
    return found->second;
}

}  // namespace

struct MapIndex::Tables {
    explicit Tables(const Map& map)
        : layout(map), catalog(map.tilesets), placer{layout, catalog, drawing_rules(map)} {
        for (const LayerPlacement& placement : place_layers(map)) {
            placements.emplace(placement.layer, placement);
        }
        for_each_layer(map.layers, [&](const Layer& layer) {
            for (const MapObject& object : layer.objects) {
                objects.push_back(&object);
                owners.emplace(&object, &layer);
                by_id.emplace(object.id, &object);
                by_name[object.name].push_back(&object);
                by_class[inherited_class(object)].push_back(&object);
            }
        });
    }

    [[nodiscard]] const Tile* tile_entry(const MapObject& object) const noexcept {
        return object.tile ? catalog.entry(tile_of(*object.tile)) : nullptr;
    }

    [[nodiscard]] const std::string& inherited_class(const MapObject& object) const noexcept {
        const Tile* entry = tile_entry(object);
        return object.class_name.empty() && entry != nullptr ? entry->class_name
                                                             : object.class_name;
    }

    Layout layout;
    TileCatalog catalog;
    ObjectPlacer placer;
    std::vector<const MapObject*> objects;
    std::unordered_map<const Layer*, LayerPlacement> placements;
    std::unordered_map<const MapObject*, const Layer*> owners;
    std::unordered_map<std::int64_t, const MapObject*> by_id;
    ObjectsByWord by_name;
    ObjectsByWord by_class;
};

MapIndex::MapIndex(const Map& map) : tables_(std::make_shared<const Tables>(map)) {}

Point MapIndex::origin() const noexcept { return Point{} - corner(tables_->layout.picture()); }

const std::vector<const MapObject*>& MapIndex::objects() const noexcept { return tables_->objects; }

std::vector<const MapObject*> MapIndex::objects_named(std::string_view name) const {
    return listed_under(tables_->by_name, name);
}

std::vector<const MapObject*> MapIndex::objects_of_class(std::string_view name) const {
    return listed_under(tables_->by_class, name);
}

const MapObject* MapIndex::object_with_id(std::int64_t id) const noexcept {
    const auto found = tables_->by_id.find(id);
    return found == tables_->by_id.end() ? nullptr : found->second;
}

const Layer& MapIndex::layer_of(const MapObject& object) const {
    return *entry_for(tables_->owners, &object);
}

const std::string& MapIndex::class_of(const MapObject& object) const {
    return tables_->inherited_class(object);
}

Properties MapIndex::properties_of(const MapObject& object) const {
    Properties merged;
    std::unordered_map<std::string_view, std::size_t> places;
    const auto lay_over = [&](const Properties& properties) {
        for (const Property& property : properties) {
            if (const auto [place, is_new] = places.emplace(property.name, merged.size()); is_new) {
                merged.push_back(property);
            } else {
                merged[place->second] = property;
            }
        }
    };
    if (const Tile* entry = tables_->tile_entry(object)) {
        lay_over(entry->properties);
    }
    lay_over(object.properties);
    return merged;
}

Vec2 MapIndex::position_of(const MapObject& object) const {
    return tables_->placer.position_of(object, placement_of(layer_of(object)).offset);
}

Shape MapIndex::shape_of(const MapObject& object) const {
    return tables_->placer.shape_of(object, placement_of(layer_of(object)).offset);
}

TilePicture MapIndex::picture_of(const MapObject& object) const {
    return tables_->placer.picture_of(object);
}

PlacedImage MapIndex::image_of(const MapObject& object) const {
    return tables_->placer.image_of(object, placement_of(layer_of(object)).offset);
}

std::vector<TilePicture> MapIndex::frames_of(const MapObject& object) const {
    return frame_pictures(object, tables_->catalog);
}

const LayerPlacement& MapIndex::placement_of(const Layer& layer) const {
    return entry_for(tables_->placements, &layer);
}

const Tile* MapIndex::tile(int tileset, TileId id) const noexcept {
    return tables_->catalog.entry({tileset, id});
}

}  // namespace tilereel
