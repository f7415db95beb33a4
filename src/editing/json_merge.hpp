#pragma once

#include "tilereel/value.hpp"

// Three-way merges: each applies to another tree the edits that turned `before` into `after`.
namespace tilereel {

/// Applies the edits to `original`. `before` is `original` as the page read it, perhaps with
/// numbers rounded, keys reordered or defaults filled in. Whatever was not edited stays as in
/// `original`.
[[nodiscard]] Value with_edits(const Value& original, const Value& before, const Value& after);
/// Applies the edits to `newer`, which has edits of its own. Where both changed one value, `after`
/// wins.
[[nodiscard]] Value with_edits_merged(const Value& newer, const Value& before, const Value& after);

}  // namespace tilereel
