#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "tilereel/value.hpp"

// Matches the children of an edited array or object to its children before the edit.
namespace tilereel {

/// The number of children: the items of an array, or the values of an object's members.
[[nodiscard]] std::size_t child_count(const Value& parent) noexcept;
[[nodiscard]] const Value& child_at(const Value& parent, std::size_t index) noexcept;
/// The array under `key`, or an empty one that belongs to nothing.
[[nodiscard]] std::span<Value> items_under(Value& owner, std::string_view key);
// Each of these is empty for a null pointer, and for a value of another type.
[[nodiscard]] std::span<Value> items_of(Value* list);
[[nodiscard]] std::span<Value::Object::value_type> members_of(Value* object);
/// The tilesets in the tree of a clip map, whose "resources" may be the list itself.
[[nodiscard]] std::span<Value> clip_map_tilesets(Value& root);
/// A whole number, which may be written as text.
[[nodiscard]] std::optional<std::int64_t> id_in(const Value& value);
/// Whether both are arrays, or both objects.
[[nodiscard]] bool are_like_containers(const Value& a, const Value& b) noexcept;

/// For each child of `now`, the index of the matching child of `was`, or unset if the child is new.
/// No index occurs twice.
using Origins = std::vector<std::optional<std::size_t>>;
[[nodiscard]] Origins match_children(const Value& was, const Value& now);

}  // namespace tilereel
