#include "runtime/model/class_defaults.hpp"

#include <algorithm>
#include <utility>

#include "runtime/model/property_parts.hpp"

namespace tilereel {

const PropertyClass* ClassDefaults::class_named(std::string_view name) const noexcept {
    for (const PropertyClass& each : project_->classes) {
        if (each.name == name && !name.empty()) {
            return &each;
        }
    }
    return nullptr;
}

void ClassDefaults::add_members(Properties& properties, std::string_view name,
                                std::string_view kind, const Properties* overriding) {
    const PropertyClass* found = class_named(name);
    if (found == nullptr || std::ranges::find(found->use_as, kind) == found->use_as.end()) {
        return;
    }
    for (const Property& member : found->members) {
        const auto states_it = [&](const Property& each) {
            return each.name == member.name && !is_class_default(each);
        };
        if (find_property(properties, member.name) == nullptr &&
            (overriding == nullptr || std::ranges::none_of(*overriding, states_it))) {
            Property& added = properties.emplace_back(member);
            complete(added);
            added.class_default = added.value;
        }
    }
}

void ClassDefaults::renew(MapObject& object, const Tile* tile) {
    std::erase_if(object.properties, is_class_default);
    add_members(object.properties,
                object.class_name.empty() && tile != nullptr ? tile->class_name : object.class_name,
                "object", tile != nullptr ? &tile->properties : nullptr);
}

void ClassDefaults::complete(Value& value, Property& about, int depth) {
    constexpr int deepest = 32;
    const PropertyClass* found =
        value.get<Value::Object>() != nullptr ? class_named(about.custom_type) : nullptr;
    if (--left_ < 0 || (found != nullptr && depth > deepest)) {
        throw Error("limit", {project_->file},
                    "a class holds itself, or the defaults are over the limit of 1024 values in a "
                    "class or 2^22 in a map");
    }
    const std::size_t stated = about.parts.size();
    if (found != nullptr) {
        for (const Property& member : found->members) {
            if (value.find(member.name) == nullptr) {
                value.set(member.name, std::exchange(about.parts.emplace_back(member).value, {}));
                about.parts.back().states_type = false;
            } else if (auto* part = const_cast<Property*>(member_part(about, member.name));
                       part != nullptr && !part->states_type) {
                part->type = member.type;
                part->custom_type = member.custom_type;
            }
        }
    }
    auto* items = value.get<Value::Array>();
    for (std::size_t index = 0; index < about.parts.size(); ++index) {
        Property& part = about.parts[index];
        Value* inner =
            items != nullptr && index < items->size() ? &(*items)[index] : value.find(part.name);
        if (inner != nullptr) {
            complete(*inner, part, depth + (found != nullptr ? 1 : 0));
            if (index >= stated) {
                part.class_default = *inner;
            }
        }
    }
}

}  // namespace tilereel
