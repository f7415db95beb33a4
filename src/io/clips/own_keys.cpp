#include "io/clips/clip_map.hpp"
#include "io/json/json_writer.hpp"
#include "io/optional_keys.hpp"
#include "io/scene/saved_data.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

/// The members under our key. Any other value there stays among the unknown keys.
std::optional<Fields> own_fields(Fields& fields) {
    if (fields.node().value()[own_key].get<Value::Object>() == nullptr) {
        return std::nullopt;
    }
    return Fields(fields.require(own_key));
}

}  // namespace

void read_own_keys(Fields& fields, Layer& layer) {
    if (std::optional<Fields> own = own_fields(fields)) {
        layer.tint = take_color(*own, "tint");
        const std::optional<Node> offset = own->find("offset");
        layer.offset = offset ? read_pair(*offset) : Vec2{};
    }
}

void read_own_keys(Fields& fields, MapObject& object) {
    if (std::optional<Fields> own = own_fields(fields)) {
        object.name = own->text("name");
        object.class_name = own->text("class");
        object.visible = own->boolean("visible", true);
        object.opacity = own->number("opacity", 1);
    }
}

void take_sidecar_paths(Map& map) {
    if (const auto* paths = map.extra[own_key]["sidecars"].get<Value::Array>()) {
        map.sidecar_paths.emplace();
        for (const Value& path : *paths) {
            map.sidecar_paths->push_back(path.text());
        }
        map.extra.find(own_key)->erase("sidecars");
        if (!map.extra[own_key].truthy()) {
            map.extra.erase(own_key);
        }
    }
}

void write_own_keys(const Map& map, Value& tree) {
    if (const auto& paths = map.sidecar_paths) {
        member_of(tree, own_key).set("sidecars", Value::Array(paths->begin(), paths->end()));
    }
}

void write_own_keys(const Layer& layer, Value& tree) {
    Value own;
    set_if_any(own, "tint", layer.tint ? format_argb(*layer.tint) : "");
    set_optional(own, "offset", pair_tree(layer.offset), pair_tree({}));
    set_if_any(tree, own_key, std::move(own));
}

void write_own_keys(const MapObject& object, Value& tree) {
    Value own;
    set_if_any(own, "name", object.name);
    set_if_any(own, "class", object.class_name);
    set_optional(own, "visible", object.visible, true);
    set_optional(own, "opacity", object.opacity, 1.0);
    set_if_any(tree, own_key, std::move(own));
}

}  // namespace tilereel
