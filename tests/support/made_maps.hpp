#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <optional>
#include <stdexcept>

#include "mapgen/generate/random.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/map_queries.hpp"
#include "tilereel/transform.hpp"

// Maps made in memory, by hand or from a seed.
namespace tilereel::test {

using generator::Random;
using namespace std::chrono_literals;

inline constexpr Coord sheet_columns = 4;
inline constexpr Coord sheet_tiles = 16;

inline std::filesystem::path source_folder() { return TILEREEL_SOURCE_FOLDER; }

/// Calls check(random) for each of a fixed run of seeds.
template <typename Check>
void for_all_seeds(int count, const Check& check) {
    for (int seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Random random(seed);
        check(random);
    }
}

/// The same, but with a quarter of the seeds under an emulator or a sanitizer, where each takes
/// some twenty times as long. A test that counts what its seeds have covered needs them all.
template <typename Check>
void for_seeds(int count, const Check& check) {
    for_all_seeds(std::getenv("TILEREEL_FEWER_SEEDS") != nullptr ? (count + 3) / 4 : count, check);
}

/// The value of an optional that must have one.
template <typename T>
T present(const std::optional<T>& optional) {
    if (!optional) {
        throw std::logic_error("a value is missing");
    }
    return *optional;
}

Color random_color(Random& random);
/// 4 x 4 tiles. The first row is opaque, the second cut out, and the third translucent; the last
/// has one of each and a blank.
Tileset random_tileset(Random& random, Size tile, const std::string& path);
/// Tile n of "a.png" has the red value n, and of "b.png" 100 + n. One empty layer, "ground".
Map flat_map(Size size = {4, 1});
TileAnimClip clip_of(const std::string& name, const std::vector<std::pair<TileId, double>>& frames);
Cell cell_playing(const std::string& clip, TileId tile = 0);

struct ClipScene {
    Map map;
    ClipSet clips;
};
/// With every mode, direction, flip and fallback, and stride animation.
ClipScene random_clip_scene(Random& random, Size tile = {4, 4});
/// Of any orientation, with animations, offsets, groups, objects and blend modes.
Map random_tiled_map(Random& random);
/// An orthogonal map of one layer or two, whose tiles all fill their cells.
Map random_plain_map(Random& random);
/// A random_plain_map() with some of what is hard to keep: any orientation, an image collection
/// with frames of unlike sizes, tile offsets and fitting, turned objects, fractional offsets, image
/// layers and blend modes.
Map random_awkward_map(Random& random);
/// Adds a layer of objects, most of them animated, and a layer with an image.
void add_random_objects(Random& random, Map& clip_map);

/// Of a random_tiled_map() or a random_clip_scene().
TileLayerRenderer random_renderer(Random& random, int threads = 1);

/// In every pixel format, in layers, ranges and none, in and around the picture.
struct RandomSprites {
    RandomSprites(Random& random, const TileLayerRenderer& renderer, Coord count);
    std::vector<Image> images;
    std::vector<PlacedSprite> all;
};

Image picture(TileLayerRenderer& renderer, const RenderOptions& options = {});
/// The red value of each cell of a flat_map()'s first row.
std::vector<int> reds(TileLayerRenderer& renderer, Milliseconds time,
                      const Playback* playback = nullptr);
std::vector<std::string> codes(const Diagnostics& diagnostics);

/// An empty folder that goes away with it.
struct TemporaryFolder {
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();
    std::filesystem::path path;
};

void save_tileset(const Tileset& tileset, const std::filesystem::path& file);

}  // namespace tilereel::test
