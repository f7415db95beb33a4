#pragma once

#include "tilereel/value.hpp"

// Making in one tree the edits that turned another, `before`, into `after`.
namespace tilereel {

/// `before` is `original` as a program read it that rounds numbers, reorders keys or fills in
/// defaults. What that program did not edit stays as in `original`.
[[nodiscard]] Value with_edits(const Value& original, const Value& before, const Value& after);
/// `newer` has edits of its own, which stay unless the same value was edited in `after`.
[[nodiscard]] Value with_edits_merged(const Value& newer, const Value& before, const Value& after);

}  // namespace tilereel
