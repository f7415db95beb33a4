#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilereel/value.hpp"

// Tells which things of a list are which after an edit. `list` is the key that the list is under.
namespace tilereel {

/// What the thing is called. Empty if it has no name.
[[nodiscard]] std::string thing_name(const Value& thing);
/// The art that the thing shows, as text to compare. Empty if it shows none yet.
[[nodiscard]] std::string thing_art(std::string_view list, const Value& thing);

/// For each thing of `before`, its index in `after`. Unset if it is gone, or if its name leads to
/// one thing and its art to another.
using Successors = std::vector<std::optional<std::size_t>>;
[[nodiscard]] Successors match_things(std::string_view list, const Value::Array& before,
                                      const Value::Array& after);

}  // namespace tilereel
