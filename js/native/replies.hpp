#pragma once

#include <concepts>
#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>

#include "tilereel/description.hpp"

// The library's values as JavaScript gets them.
namespace tilereel::js {

[[nodiscard]] inline Value object(std::initializer_list<Member> members) {
    return object_of(members);
}
[[nodiscard]] Value address_of(const void* memory);

template <typename T>
[[nodiscard]] Value tree(const T& value) {
    if constexpr (std::integral<T>) {
        return value;
    } else {
        return description_of(value);
    }
}

template <typename T>
[[nodiscard]] Value tree(const std::optional<T>& value) {
    return value ? tree(*value) : Value();
}

template <typename Items, typename Describe>
[[nodiscard]] Value list(const Items& items, const Describe& describe) {
    return array_of(items, describe);
}

template <typename Items>
[[nodiscard]] Value list(const Items& items) {
    return list(items, [](const auto& item) { return tree(item); });
}

}  // namespace tilereel::js
