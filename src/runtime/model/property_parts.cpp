#include "runtime/model/property_parts.hpp"

namespace tilereel {

std::string_view natural_type(const Value& value) noexcept {
    if (value.get<Value::Object>() != nullptr) {
        return "class";
    }
    if (value.get<Value::Array>() != nullptr) {
        return "list";
    }
    if (value.number()) {
        return value.get<double>() != nullptr ? "float" : "int";
    }
    return value.get<bool>() != nullptr ? "bool" : "string";
}

const Property* member_part(const Property& whole, std::string_view name) noexcept {
    const Property* last = nullptr;
    for (const Property& part : whole.parts) {
        last = part.name == name ? &part : last;
    }
    return last;
}

}  // namespace tilereel
