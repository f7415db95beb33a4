#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include "tilereel/cells.hpp"
#include "tilereel/files.hpp"

// A *Tiled world* is Tiled's `*.world` file, which lays maps side by side. Positions here are in
// the world's pixels, as Tiled shows them, and may be negative. The generator's maps, which doors
// connect, are another thing: see world.hpp.
namespace tilereel {

/// One map of a Tiled world. Load it with load_map().
struct PlacedMap {
    std::filesystem::path file{};
    Point position{};  ///< Where the map's own (0, 0) lies.
    /// The rectangle that the map's grid covers. It is what the world states or, if that gives no
    /// size, what the map's file does.
    Rect area{};

    /// Where the top left of the map's whole picture lies, given its MapIndex::origin(). Subtract
    /// this from a position in the world to get one for the map's scene or renderer.
    [[nodiscard]] constexpr Point corner(Point origin) const noexcept {
        return {position.x - origin.x, position.y - origin.y};
    }
};

struct TiledWorld {
    std::filesystem::path file{};
    /// The listed maps, and then those of each pattern. A later one is drawn over an earlier one.
    std::vector<PlacedMap> maps{};
    Properties properties{};
    Value extra{};  ///< The keys of the file that no field holds.
    Diagnostics warnings{};

    /// The smallest rectangle around the areas of all the maps.
    [[nodiscard]] Rect bounds() const noexcept;
    /// The index in `maps` of each map that shares a pixel with `area`, in rising order.
    [[nodiscard]] std::vector<std::size_t> maps_in(const Rect& area) const;
};

/// Loads a world, and matches its patterns against the names in its folder. It opens a map only if
/// the world does not state that map's size, and then no image. Throws Error.
[[nodiscard]] TiledWorld load_tiled_world(const std::filesystem::path& file,
                                          const FileSource& files = {});
/// Like load_tiled_world(), for a source that cannot list a folder, such as a web server. It throws
/// Error for a world with patterns, and so links no code for regular expressions.
[[nodiscard]] TiledWorld load_listed_tiled_world(const std::filesystem::path& file,
                                                 const FileSource& files);

/// Whether a file's name ends in .world, by which Tiled and the jobs know a world.
[[nodiscard]] bool is_tiled_world_name(const std::filesystem::path& file);

}  // namespace tilereel
