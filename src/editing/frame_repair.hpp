#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "editing/sheet_art.hpp"
#include "tilereel/value.hpp"

namespace tilereel {

/// The names by which the frames of an editable sidecar call their sheets.
[[nodiscard]] std::set<std::string> sheets_named_in(const Value& sidecar);
/// Renumbers the frames that call their sheet `sheet`. Returns how many have lost their art; those
/// stay as they are.
std::int64_t repair_frames(Value& sidecar, const std::string& sheet, const TileMoves& moves);

}  // namespace tilereel
