#pragma once

#include "mapgen/generate/settings.hpp"
#include "mapgen/state/state_view.hpp"

namespace tilereel {

/// One purpose for which an editor state has picked a tile.
struct TileUse {
    bool may_paint = true;  ///< False if no seed would paint the tile for this purpose.
    std::string why_not{};  ///< The reason to give if a world does not show the tile.
    std::string remedy{};
};

/// Lists the uses of one tile. `settings` are those of the town.
[[nodiscard]] std::vector<TileUse> uses_of(TileId tile, const StateTileset& tileset,
                                           const std::vector<StateTileset>& all,
                                           const generator::Settings& settings);

}  // namespace tilereel
