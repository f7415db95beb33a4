#pragma once

#include <memory>
#include <utility>

#include "runtime/scene/object_shapes.hpp"

namespace tilereel {

/// A map, and what follows from it alone. It never changes, so scenes and indexes share it.
struct LoadedMap {
    explicit LoadedMap(std::shared_ptr<const Map> loaded)
        : map(std::move(loaded)), catalog(map->tilesets), layout(*map) {}
    LoadedMap(const LoadedMap&) = delete;
    LoadedMap& operator=(const LoadedMap&) = delete;
    ~LoadedMap() = default;

    const std::shared_ptr<const Map> map;
    const TileCatalog catalog;
    const Layout layout;
    const ObjectPlacer placer{layout, catalog, drawing_rules(*map)};
};

}  // namespace tilereel
