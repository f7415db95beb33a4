#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tilereel/tileset.hpp"

// Finds an animation's frames on a sheet from its pixels. A "block" is the cells of the sheet, as
// columns and rows, that are to move together.
namespace tilereel {

/// Where the frames of a block lie. Distances are in tiles, from the block.
struct FrameRun {
    Point start{};  ///< Not (0, 0) if the block only stands in for frames that lie elsewhere.
    Point step{};
    std::int64_t count = 0;
    std::int64_t per_row = 0;  ///< After so many, the frames go on below. 0 keeps them in line.
    std::int64_t first =
        0;  ///< Playing begins with this frame, which the block is or stands in for.
};

/// The distance of each frame from the block, in playing order. A single row of frames that passes
/// the last of the sheet's `columns` goes on at the left edge, as tile numbers do.
[[nodiscard]] std::vector<Point> offsets_of(const FrameRun& run, const std::vector<Point>& block,
                                            Coord columns);
/// Why these cannot be the block's frames, as a sentence. Empty if they can.
[[nodiscard]] std::string fault_of(const FrameRun& run, const std::vector<Point>& block, Size grid);

/// The cells of a block that are not clear in every frame of a run; all of them if each is.
[[nodiscard]] std::vector<Point> painted_cells(const Tileset& tileset,
                                               const std::vector<Point>& block,
                                               const FrameRun& run);

/// The likeliest runs, best first; none if nothing on the sheet looks like a next frame. The
/// tileset must have a sheet with pixels, and the block must lie on it.
[[nodiscard]] std::vector<FrameRun> find_frames(const Tileset& tileset,
                                                const std::vector<Point>& block);

}  // namespace tilereel
