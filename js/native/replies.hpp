#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>

#include "tilereel/objects.hpp"

// The library's values as JavaScript gets them.
namespace tilereel::js {

/// A member of an object. Value::Object's own pairs would each bring their constructor's code.
struct Member {
    std::string_view key;
    Value value;
};

[[nodiscard]] Value object(std::initializer_list<Member> members);
[[nodiscard]] Value address_of(const void* memory);

[[nodiscard]] Value tree(Point point);
[[nodiscard]] Value tree(Vec2 point);
[[nodiscard]] Value tree(Size size);
[[nodiscard]] Value tree(const Rect& area);
[[nodiscard]] Value tree(const Bounds& area);
[[nodiscard]] Value tree(const Shape& shape);
[[nodiscard]] Value tree(const Properties& properties);
[[nodiscard]] Value tree(const Cell& cell);
[[nodiscard]] Value tree(const Collider& collider);
[[nodiscard]] inline Value tree(std::int64_t number) { return number; }

template <typename T>
[[nodiscard]] Value tree(const std::optional<T>& value) {
    return value ? tree(*value) : Value();
}

template <typename Items, typename Describe>
[[nodiscard]] Value list(const Items& items, const Describe& describe) {
    Value array = Value::Array();
    for (const auto& item : items) {
        array.push_back(describe(item));
    }
    return array;
}

template <typename Items>
[[nodiscard]] Value list(const Items& items) {
    return list(items, [](const auto& item) { return tree(item); });
}

}  // namespace tilereel::js
