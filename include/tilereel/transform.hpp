#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "tilereel/renderer.hpp"

// Maps made here hold their new sheets in memory, and save_map() writes those beside the map.
// Map::warnings says what was dropped or approximated. Each function throws Error.
namespace tilereel {

struct OptimizeOptions {
    int extrude = 0;      ///< Pixels by which each tile's edge is repeated, against seams.
    int max_size = 4096;  ///< The longest side of a sheet. More tiles make more sheets.
    int scale = 1;        ///< Enlarges the tiles and everything that is measured in pixels.
    bool keep_unpainted_animations = false;
    /// Proves that the result looks like the source at every instant, or throws `not-alike`.
    /// Of a result that is Optimized::resampled, it proves the packing at the source's size.
    bool verify = false;
    /// Packs only what the cells and objects play, and leaves Optimized::sidecar empty.
    bool drop_unused_clips = false;
    ClipMapParts parts{};
};

struct Optimized {
    Map map{};
    std::int64_t tiles_before = 0;
    std::int64_t tiles_after = 0;
    /// With a scale: the picture is not the source's pixels enlarged. A warning says where.
    bool resampled{};
    /// The clips that a game can trigger on `map`, with frames that name its packed sheets.
    TileAnimFile sidecar{};
};

/// A Tiled map that looks the same, on sheets of only the tiles that it uses. Clips and stride
/// animation are baked first, since their frames would otherwise be left behind. Save the map
/// together with Optimized::sidecar, so that the clips follow the sheets to their files.
[[nodiscard]] Optimized optimize(const Map& map, const OptimizeOptions& options = {},
                                 const ClipOptions& clips = {});

struct ConvertOptions {
    /// Also packs the tiles, bakes what Phaser 4 ignores, and warns of the rest.
    bool for_phaser = false;
    ClipMapParts parts{};
};

/// A Tiled map in which everything that `map` plays is a plain Tiled animation. If all its sheets
/// are new, a warning names the clips that no cell plays, since a game can no longer trigger them.
[[nodiscard]] Map convert_to_tiled(const Map& map, const ClipOptions& clips = {},
                                   const ConvertOptions& options = {});

struct ClipMapFiles {
    Map map{};
    TileAnimFile sidecar{};
};

/// A clip map and a sidecar that play as `map` does. A sheet that must be repacked is named
/// after `name`. Throws for a map that is not orthogonal, or whose tiles do not fit its grid.
[[nodiscard]] ClipMapFiles convert_to_clips(const Map& map, const std::string& name,
                                            const ClipOptions& clips = {});

/// A clip for each tag of the JSON that Aseprite exports with a sheet, or one for all the frames.
[[nodiscard]] TileAnimFile import_aseprite(const std::filesystem::path& file);
[[nodiscard]] TileAnimFile import_aseprite_from(const FileSource& files,
                                                const std::filesystem::path& file);

/// Where two maps first look unlike: at the earliest time, and then the highest and leftmost.
struct Difference {
    Milliseconds time{0};
    Point pixel{};
    std::string layer{};          ///< Empty if the pictures differ in size.
    std::optional<Point> cell{};  ///< Unset for an object or an image.
    std::string message{};        ///< The same in words, for people.
};

/// Unset if the two draw the same pixels at every time from 0 on, whatever their sheets and ids.
[[nodiscard]] std::optional<Difference> diff(const Scene& a, const Scene& b);
/// Three panels around a difference: the first map, the second, and the unlike pixels in red.
[[nodiscard]] Image draw_difference(const Scene& a, const Scene& b, const Difference& difference);

}  // namespace tilereel
