#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "editing/sheet_art.hpp"

// Gives the tiles of a changed sheet their new numbers in a file, and leaves the rest as it was.
namespace tilereel {

/// A tileset of the file, in the order of the file.
struct MovedTileset {
    std::string sheet;  ///< As in sheet_paths().
    std::uint32_t first_gid = 0;
    std::optional<TileMoves> moves{};  ///< Unset if its sheet has not changed.
};

struct Renumbered {
    std::string text;
    std::int64_t lost =
        0;  ///< Cells, objects and frames whose art is gone. They keep their numbers.
};

/// For a clip map, or a Tiled map, tileset or template. The data of a tile whose art is gone moves
/// past the sheet's end, so that it is neither lost nor given to other art. Throws Error.
[[nodiscard]] Renumbered renumbered_text(const std::string& text,
                                         const std::vector<MovedTileset>& tilesets,
                                         const std::filesystem::path& file);

}  // namespace tilereel
