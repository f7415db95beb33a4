#pragma once

#include <string>
#include <vector>

#include "runtime/model/tile_catalog.hpp"

namespace tilereel {

/// An animated tile of one sheet.
struct MovingTile {
    TileId tile = 0;
    std::vector<TileRef> frames{};  ///< In playing order.
    std::vector<double> durations{};
    std::string manner{};  ///< Whatever else two tiles must share to be edited as one.
};

/// Groups the animated tiles of `tilesets[index]` into blocks: neighbours on the sheet that keep
/// one time, and whose frames mostly lie the same way from them. A clear gutter parts two blocks.
/// Each tile is in one block, and both the blocks and their tiles are in the sheet's order.
[[nodiscard]] std::vector<std::vector<TileId>> find_blocks(const std::vector<Tileset>& tilesets,
                                                           int index,
                                                           const std::vector<MovingTile>& moving);

}  // namespace tilereel
