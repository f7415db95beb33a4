#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "tilereel/renderer.hpp"

// Functions that make one map from another, and that compare two maps. A map that is made here
// holds its new sheets in memory, and save_map() writes them beside it. Its Map::warnings say what
// was dropped or approximated. Each function throws Error for input that it cannot use.
//
// Clips are given as ClipOptions, which name sidecars, or as a ClipSet in memory. The overloads for
// a ClipSet are templates, so that a bare `{...}` always means ClipOptions.
namespace tilereel {

struct OptimizeOptions {
    /// Repeats the edge of each tile outwards by this many pixels, from 0 to 64. It prevents seams
    /// where a GPU filters the sheet.
    int extrude = 0;
    int max_size = 4096;  ///< The longest side of a sheet in pixels. More tiles make more sheets.
    int scale = 1;        ///< Enlarges the tiles and every length in pixels, from 1 to 64 times.
    bool keep_unpainted_animations = false;  ///< Also packs animated tiles that no cell uses.
    /// Proves that the result looks like the source at every instant, or throws the Error
    /// `not-alike`. If the result is Optimized::resampled, the proof is made at a scale of 1.
    bool verify = false;
    /// Packs only the clips that cells and objects play, and leaves Optimized::sidecar empty.
    bool drop_unused_clips = false;
    ClipMapParts parts{};
};

/// The result of optimize(). Its warnings are in `map.warnings`.
struct Optimized {
    Map map{};
    std::int64_t tiles_before = 0;  ///< The number of tiles in the source's tilesets.
    std::int64_t tiles_after = 0;   ///< The number of tiles on the packed sheets.
    /// Whether scaling did more than enlarge each pixel, as it does for a rotated object. A warning
    /// then says where.
    bool resampled{};
    /// The clips that a game can trigger on `map`. Their frames name the packed sheets.
    TileAnimFile sidecar{};
};

/// Makes a Tiled map that looks like `map`, on new sheets of only the tiles that it uses. Clips and
/// stride animations become Tiled animations. If you need Optimized::sidecar, save it and the map
/// with one Outputs::add_map(), which keeps the clips' frames pointing at the sheets' files.
[[nodiscard]] Optimized optimize(const Map& map, const OptimizeOptions& options = {},
                                 const ClipOptions& clips = {});
template <std::same_as<ClipSet> Clips>
[[nodiscard]] Optimized optimize(const Map& map, const OptimizeOptions& options,
                                 const Clips& clips);

struct ConvertOptions {
    /// Makes a map that Phaser 4 draws as Tiled does. The tiles are packed, what Phaser ignores is
    /// baked into them where possible, and the rest gives warnings.
    bool for_phaser = false;
    ClipMapParts parts{};
};

/// Makes a Tiled map in which everything that `map` plays is a plain Tiled animation. If all the
/// sheets had to be replaced, a game can no longer trigger clips on it, and a warning names those
/// that no cell plays.
[[nodiscard]] Map convert_to_tiled(const Map& map, const ClipOptions& clips = {},
                                   const ConvertOptions& options = {});
template <std::same_as<ClipSet> Clips>
[[nodiscard]] Map convert_to_tiled(const Map& map, const Clips& clips,
                                   const ConvertOptions& options = {});

/// A clip map and its clips. Outputs::add_map() saves both. The warnings are in `map.warnings`.
struct ClipMapFiles {
    Map map{};
    TileAnimFile sidecar{};
};

/// Makes a clip map and a sidecar that play as `map` does. New sheets and clips are named after
/// `name`. Throws Error if `map` is not orthogonal, or if its tiles are not the size of its cells.
[[nodiscard]] ClipMapFiles convert_to_clips(const Map& map, const std::string& name,
                                            const ClipOptions& clips = {});
template <std::same_as<ClipSet> Clips>
[[nodiscard]] ClipMapFiles convert_to_clips(const Map& map, const std::string& name,
                                            const Clips& clips);

/// Reads the JSON that Aseprite exports with a sheet. Each tag becomes a clip. If there are no
/// tags, all the frames become one clip.
[[nodiscard]] TileAnimFile import_aseprite(const std::filesystem::path& file,
                                           const FileSource& files = {});

/// The first place where two maps look different: the earliest time, then the highest and leftmost
/// pixel.
struct Difference {
    Milliseconds time{0};
    Point pixel{};                ///< A position in the whole picture.
    std::string layer{};          ///< The layer that differs. Empty if the pictures' sizes differ.
    std::optional<Point> cell{};  ///< The cell that differs. Unset for an object or an image.
    std::string message{};        ///< The difference in words, for people.
};

/// Compares what two scenes show at every time from 0 on. Returns nothing if the pixels are
/// always the same, however the maps' sheets and tile ids differ.
[[nodiscard]] std::optional<Difference> diff(const Scene& a, const Scene& b);
/// Draws the surroundings of a difference in three panels: `a`, `b`, and the differing pixels in
/// red.
[[nodiscard]] Image draw_difference(const Scene& a, const Scene& b, const Difference& difference);

}  // namespace tilereel
