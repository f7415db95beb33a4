#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "tilereel/value.hpp"

// Which part of an edited array or object was which before the edit.
namespace tilereel {

/// The items of an array, or the values of an object's members.
[[nodiscard]] std::size_t child_count(const Value& parent) noexcept;
[[nodiscard]] const Value& child_at(const Value& parent, std::size_t index) noexcept;
/// Whether both are arrays, or both objects.
[[nodiscard]] bool are_like_containers(const Value& a, const Value& b) noexcept;

/// Whether a child may stem from one of another name. A member's name is its key, and an item's is
/// its "name", "filename", "id" or "path".
enum class Renames : std::uint8_t { none, guessed };

/// For each child of `now`, the child of `was` that it stems from, if any. None is given twice.
using Origins = std::vector<std::optional<std::size_t>>;
[[nodiscard]] Origins match_children(const Value& was, const Value& now, Renames renames);

}  // namespace tilereel
