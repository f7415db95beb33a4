#pragma once

#include <cstddef>
#include <string_view>

#include "tilereel/cells.hpp"

// The members of class properties and the items of list properties.
namespace tilereel {

/// Tiled's name for the type that a value has by itself, such as "int" or "list".
[[nodiscard]] std::string_view natural_type(const Value& value) noexcept;

/// The part of `whole` that describes one of its members or items. Null if there is none.
[[nodiscard]] const Property* member_part(const Property& whole, std::string_view name) noexcept;
[[nodiscard]] inline const Property* item_part(const Property& whole, std::size_t index) noexcept {
    return index < whole.parts.size() ? &whole.parts[index] : nullptr;
}

/// Calls visit(inner value, its part) for each member or item of `value` that `whole` describes.
template <typename Visit>
void for_each_described(Value& value, const Property& whole, const Visit& visit) {
    if (auto* members = value.get<Value::Object>()) {
        for (auto& [name, member] : *members) {
            if (const Property* part = member_part(whole, name)) {
                visit(member, *part);
            }
        }
    } else if (auto* items = value.get<Value::Array>()) {
        for (std::size_t index = 0; index < items->size() && index < whole.parts.size(); ++index) {
            visit((*items)[index], whole.parts[index]);
        }
    }
}

}  // namespace tilereel
