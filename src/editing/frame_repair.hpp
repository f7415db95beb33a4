#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tilereel/geometry.hpp"
#include "tilereel/value.hpp"

namespace tilereel {

/// A sheet whose image became wider or narrower, which renumbers its tiles.
struct ResizedSheet {
    int index = 0;
    Coord old_columns = 1;
    Size grid;
};

/// Renumbers that sheet's frames in the clips of an editable sidecar, so that each keeps its row
/// and column. Gives how many lie off the new grid; those stay as they are.
std::int64_t repair_frames(Value::Array& clips, const std::vector<std::string>& sheets,
                           const ResizedSheet& resized);

}  // namespace tilereel
