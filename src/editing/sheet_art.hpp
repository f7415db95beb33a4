#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <vector>

#include "tilereel/tileset.hpp"

// Finds where each tile's art went when a sheet was changed.
namespace tilereel {

/// How an image is cut into tiles.
struct SheetCut {
    Size tile_size;
    Coord margin = 0;
    Coord spacing = 0;
    friend bool operator==(const SheetCut&, const SheetCut&) = default;

    [[nodiscard]] Size grid_on(Size pixels) const;
    [[nodiscard]] Rect pixels_of(Point cell) const;
};

struct CutImage {
    std::filesystem::path image;  ///< Its real path.
    SheetCut cut;
    friend bool operator==(const CutImage&, const CutImage&) = default;
};

/// A sheet, reduced to one hash for each tile.
struct SheetArt {
    SheetArt(const Image& image, const SheetCut& sheet_cut);
    /// For a sheet whose pixels are not known. No tile of it can be recognised.
    SheetArt(Size size, const SheetCut& sheet_cut);

    SheetCut cut;
    Size pixels;
    Size grid;
    std::vector<std::size_t> hashes;  ///< 0 for a tile that is wholly clear.
};

/// The new number of each tile of a sheet that has changed.
struct TileMoves {
    Size old_grid;
    Size grid;
    Size pixels{};                                ///< Of the new image, if that is known.
    std::vector<std::optional<TileId>> places{};  ///< By old number. Unset if the art is gone.

    /// Unset if the art is gone, or if the old sheet had no such tile.
    [[nodiscard]] std::optional<TileId> follow(TileId tile) const;
    [[nodiscard]] bool renumbers() const;
};

/// A tile goes where its pixels are, and one that was repainted goes with its neighbours. Unset if
/// no tile can be recognised.
[[nodiscard]] std::optional<TileMoves> moves_by_art(const SheetArt& before, const SheetArt& after);
/// For old art that lies as one block in a corner: (0, 0) is the top left, (1, 1) the bottom right.
[[nodiscard]] TileMoves moves_to_corner(Size old_grid, Size grid, Point corner_taken);

}  // namespace tilereel
