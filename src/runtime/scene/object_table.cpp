#include "runtime/scene/object_table.hpp"

#include <stdexcept>

namespace tilereel {
namespace {

std::string key_for(ObjectTable::By by, std::string_view word) {
    return std::string(1, static_cast<char>(by)).append(word);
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

ObjectTable::Listing::Listing(const Objects& from) {
    objects.reserve(from.size());
    for (const auto& [rank, object] : from) {
        objects.push_back(object);
    }
}

ObjectTable::ObjectTable(std::shared_ptr<const LoadedMap> loaded_map)
    : loaded(std::move(loaded_map)),
      placements(place_layers(*loaded->map)),
      file_positions_(placements.size()) {
    for (const LayerPlacement& placement : placements) {
        indexes_.emplace(placement.layer, indexes_.size());
    }
    std::size_t position = 0;
    for_each_layer(loaded->map->layers, [&](const Layer& layer) {
        const std::size_t index = indexes_[&layer];
        file_positions_[index] = position++;
        for (const MapObject& object : layer.objects) {
            put({index, &object - layer.objects.data()}, &object);
        }
    });
}

std::array<std::string, 3> ObjectTable::keys_of(const MapObject& object) const {
    return {key_for(By::id, std::to_string(object.id)), key_for(By::name, object.name),
            key_for(By::class_name, class_of(object))};
}

void ObjectTable::put(ObjectPlace place, const MapObject* object) {
    listing_.forget();
    const Rank rank{file_positions_[place.layer], place.number};
    if (const MapObject* old = at(place)) {
        const bool keeps_keys = object != nullptr && object->id == old->id &&
                                object->name == old->name && class_of(*object) == class_of(*old);
        for (const std::string& key : keys_of(*old)) {
            const auto listed = by_key_.find(key);
            if (keeps_keys) {
                listed->second[rank] = object;
            } else if (listed->second.erase(rank); listed->second.empty()) {
                by_key_.erase(listed);
            }
        }
        places_.erase(old);
        if (keeps_keys) {
            places_.emplace(object, place);
            objects_[rank] = object;
            return;
        }
        objects_.erase(rank);
    }
    if (object != nullptr) {
        for (const std::string& key : keys_of(*object)) {
            Objects& listed = by_key_[key];
            listed.emplace_hint(listed.end(), rank, object);
        }
        places_.emplace(object, place);
        objects_.emplace_hint(objects_.end(), rank, object);
    }
}

const MapObject* ObjectTable::at(ObjectPlace place) const {
    const auto found = objects_.find({file_positions_[place.layer], place.number});
    return found == objects_.end() ? nullptr : found->second;
}

ObjectPlace ObjectTable::place_of(const MapObject& object) const {
    return entry_for(places_, &object);
}

std::vector<const MapObject*> ObjectTable::find(By by, std::string_view word) const {
    const auto found = by_key_.find(key_for(by, word));
    return found == by_key_.end() ? std::vector<const MapObject*>()
                                  : Listing(found->second).objects;
}

const std::vector<const MapObject*>& ObjectTable::all() const {
    return listing_.get(objects_).objects;
}

const Tile* ObjectTable::tile_entry(const MapObject& object) const noexcept {
    return object.tile ? loaded->catalog.entry(tile_of(*object.tile)) : nullptr;
}

const std::string& ObjectTable::class_of(const MapObject& object) const noexcept {
    const Tile* entry = tile_entry(object);
    return object.class_name.empty() && entry != nullptr ? entry->class_name : object.class_name;
}

const LayerPlacement& ObjectTable::placement_of(const Layer& layer) const {
    return placements[entry_for(indexes_, &layer)];
}

}  // namespace tilereel
