#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>

#include "editing/sheet_art.hpp"
#include "tilereel/value.hpp"

// Renumbers the picks of an editor state. A `tileset` is the tree of one of the state's tilesets.
namespace tilereel {

[[nodiscard]] SheetCut cut_of(const Value& tileset);
/// The tileset's image and cut, for a state that lies at `state`. Throws Error.
[[nodiscard]] CutImage state_image(const Value& tileset, const std::filesystem::path& state,
                                   const FileSource& files);
/// The columns and rows on which a tileset's picks were made. What the tileset does not give comes
/// from the size of the image.
[[nodiscard]] Size picked_grid(const Value& tileset, Size pixels);

/// A change of a tileset's image, of its cut, or of both.
struct SheetChange {
    Coord old_columns = 0;
    /// Where the art went, on the old cut. Unset if it is still at its place in the image.
    std::optional<TileMoves> moves{};
    SheetCut cut{};
    Size grid{};  ///< On the new cut.
    /// Whether each pick keeps its row and column, because the art was scaled with the grid.
    bool keeps_cells = false;
};

struct Recut {
    Value document;
    std::int64_t shifted = 0;  ///< Picks whose new tile is not exactly the old one.
    std::int64_t lost = 0;     ///< Picks that are off the new grid, and were taken out.
};

/// The state with each pick of the tileset at `index` renumbered, and written as a number. The keys
/// that give the tileset's grid stay as they are.
[[nodiscard]] Recut recut(const Value& document, std::size_t index, const SheetChange& change);

}  // namespace tilereel
