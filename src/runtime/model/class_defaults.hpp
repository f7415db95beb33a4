#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/model/map_queries.hpp"

// Gives elements and class properties the defaults of a Tiled project's classes.
namespace tilereel {

/// Whether a property still has the value that a class gave it, so that no file states it.
[[nodiscard]] inline bool is_class_default(const Property& property) {
    return property.class_default == property.value;
}

/// Adds defaults, and keeps their number within a limit. The project must outlive it.
class ClassDefaults {
public:
    /// It throws Error with the code "limit" once it has added more than `most` values.
    ClassDefaults(const TiledProject& project, std::int64_t most)
        : project_(&project), left_(most) {}

    /// Adds the members of the class `name` that `properties` lack, if that class can be used as
    /// `kind`. See PropertyClass::use_as. A member that `overriding` states is not added.
    void add_members(Properties& properties, std::string_view name, std::string_view kind,
                     const Properties* overriding = nullptr);
    /// Replaces an object's defaults with those of its class, or else of the class of its `tile`,
    /// which may be null.
    void renew(MapObject& object, const Tile* tile);
    /// Adds the missing members of each class within a property's value, and gives the others their
    /// types. As in Tiled, a member that is stated replaces its default as a whole.
    void complete(Property& property) { complete(property.value, property, 0); }

    /// Goes on with the same classes, but with paths that start from another folder.
    void use(const TiledProject& project) noexcept { project_ = &project; }

private:
    [[nodiscard]] const PropertyClass* class_named(std::string_view name) const noexcept;
    void complete(Value& value, Property& about, int depth);

    const TiledProject* project_;
    std::int64_t left_;
};

/// Calls visit(properties, class name, kind) for a tileset and for all in it that has properties.
/// The kinds are those of PropertyClass::use_as.
template <typename Visit>
void for_each_class_user(Tileset& tileset, const Visit& visit) {
    visit(tileset.properties, tileset.class_name, "tileset");
    for (Tile& tile : tileset.tiles) {
        visit(tile.properties, tile.class_name, "tile");
        visit(tile.collision.properties, tile.collision.class_name, "layer");
        for (MapObject& shape : tile.collision.objects) {
            visit(shape.properties, shape.class_name, "object");
        }
    }
    for (WangSet& set : tileset.wang_sets) {
        visit(set.properties, set.class_name, "wangset");
        for (WangColor& color : set.colors) {
            visit(color.properties, color.class_name, "wangcolor");
        }
    }
}

}  // namespace tilereel
