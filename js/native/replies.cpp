#include "replies.hpp"

#include <cstdint>

namespace tilereel::js {

Value object(std::initializer_list<Member> members) {
    Value result = Value::Object();
    for (const Member& member : members) {
        result.set(member.key, member.value);
    }
    return result;
}

Value address_of(const void* memory) { return reinterpret_cast<std::uintptr_t>(memory); }

Value tree(Point point) { return object({{"x", point.x}, {"y", point.y}}); }

Value tree(Vec2 point) { return object({{"x", point.x}, {"y", point.y}}); }

Value tree(Size size) { return object({{"width", size.width}, {"height", size.height}}); }

Value tree(const Rect& area) {
    return object({{"x", area.x}, {"y", area.y}, {"width", area.width}, {"height", area.height}});
}

Value tree(const Bounds& area) {
    return object({{"x", area.x}, {"y", area.y}, {"width", area.width}, {"height", area.height}});
}

Value tree(const Shape& shape) {
    return object({{"kind", word_for(shape.kind)}, {"outline", list(shape.outline)}});
}

Value tree(const Properties& properties) {
    Value::Object members;  // Of two with one name, JSON.parse keeps the last, as we do.
    for (const Property& property : properties) {
        members.emplace_back(property.name, property.value);
    }
    return members;
}

Value tree(const Cell& cell) {
    return object({{"tileset", cell.tileset},
                   {"tile", cell.tile},
                   {"flipH", cell.flips.horizontal},
                   {"flipV", cell.flips.vertical},
                   {"flipD", cell.flips.diagonal},
                   {"hex120", cell.flips.hex_120},
                   {"properties", tree(cell.properties)}});
}

Value tree(const Collider& collider) {
    return object({{"id", collider.id},
                   {"name", collider.name},
                   {"className", collider.class_name},
                   {"properties", tree(collider.properties)},
                   {"shape", tree(collider.shape)}});
}

}  // namespace tilereel::js
