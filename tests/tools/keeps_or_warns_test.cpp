#include "runtime/model/pictures.hpp"
#include "support/made_maps.hpp"

// Any transform either keeps the pixels of every instant, or warns. These tests look at rendered
// pictures as well as asking diff(), on which the transforms themselves rely.
namespace tilereel::test {
namespace {

constexpr RendererOptions every_layer{.include_hidden_layers = true,
                                      .layer_opacity = true,
                                      .object_layers = true,
                                      .image_layers = true};

struct Outcome {
    Map map;
    ClipSet clips{};
    int scale = 1;
};

bool looks_alike(const ClipScene& source, const Outcome& result) {
    TileLayerRenderer before(source.map, source.clips, every_layer);
    TileLayerRenderer after(result.map, result.clips, every_layer);
    for (const Milliseconds time : {0ms, 30ms, 70ms, 1010ms}) {
        const Image small = picture(before, {time});
        Image large({small.size().width * result.scale, small.size().height * result.scale});
        copy_enlarged(small, rect_at({}, small.size()), large, {}, result.scale);
        if (large != picture(after, {time})) {
            return false;
        }
    }
    return result.scale > 1 || !diff(before, after);
}

/// Whether the result is exact and says nothing else. It fails the test if it is wrong in silence.
bool is_exact(const ClipScene& source, const Outcome& result) {
    const bool warns = std::ranges::any_of(result.map.warnings, [](const Diagnostic& warning) {
        return warning.code == "approximated" || warning.code == "not-converted";
    });
    EXPECT_TRUE(warns || looks_alike(source, result)) << "it differs without a warning";
    return !warns;
}

Outcome optimized(Random& random, const ClipScene& source, int scale) {
    const OptimizeOptions options{.extrude = static_cast<int>(random.below(3)),
                                  .max_size = random.below(2) == 0 ? 30 * scale : 4096,
                                  .scale = scale};
    return {optimize(source.map, options, source.clips).map, {}, scale};
}

Outcome as_clips(const Map& map) {
    ClipMapFiles files = convert_to_clips(map, "clips");
    return {std::move(files.map), ClipSet{.clips = std::move(files.sidecar.clips)}};
}

Outcome saved_and_loaded(Random& random, const Outcome& made, const TemporaryFolder& folder) {
    const bool xml = made.map.kind == MapKind::tiled && random.below(2) == 0;
    const std::filesystem::path file = folder.path / (xml ? "map.tmx" : "map.json");
    EXPECT_EQ(codes(save_map(made.map, file).warnings), std::vector<std::string>{});
    return {load_map(file), made.clips};
}

/// Has some tiles play a clip of frames from both tilesets, at a phase for each cell.
ClipScene with_clip(Random& random, Map map) {
    TileAnimClip clip =
        clip_of("clip", {{random.below(sheet_tiles), 20}, {random.below(sheet_tiles), 40}});
    clip.mode = static_cast<ClipMode>(random.below(2));
    for (Tileset& tileset : map.tilesets) {
        tileset.tiles[random.below(sheet_tiles)].properties.push_back({"anim_clip", "clip"});
    }
    return {std::move(map), ClipSet{.clips = {clip}}};
}

TEST(KeepsOrWarns, APlainMapNeverWarns) {
    for_seeds(15, [](Random& random) {
        const ClipScene source{random_plain_map(random), {}};
        for (const Outcome& result :
             {optimized(random, source, 1), optimized(random, source, 3),
              Outcome{convert_to_tiled(source.map)}, as_clips(source.map)}) {
            EXPECT_EQ(codes(result.map.warnings), std::vector<std::string>{});
            EXPECT_TRUE(looks_alike(source, result));
        }
    });
}

TEST(KeepsOrWarns, PackingAndConvertingToTiledAreAlwaysExact) {
    for_seeds(80, [](Random& random) {
        const ClipScene source = with_clip(random, random_awkward_map(random));
        EXPECT_TRUE(is_exact(source, optimized(random, source, 1)));
        EXPECT_TRUE(is_exact(source, {convert_to_tiled(source.map, source.clips)}));
    });
}

TEST(KeepsOrWarns, SavingIsAlwaysExact) {
    for_seeds(20, [](Random& random) {
        const ClipScene source{random_awkward_map(random), {}};
        EXPECT_TRUE(looks_alike(source, saved_and_loaded(random, {source.map}, {})));
        EXPECT_TRUE(
            looks_alike(source, saved_and_loaded(random, optimized(random, source, 1), {})));
    });
}

TEST(KeepsOrWarns, Enlarging) {
    int exact = 0;
    for_all_seeds(100, [&](Random& random) {
        const ClipScene source = with_clip(random, random_awkward_map(random));
        const int scale = 2 + static_cast<int>(random.below(2));
        exact += is_exact(source, optimized(random, source, scale)) ? 1 : 0;
    });
    EXPECT_GT(exact, 40);
    EXPECT_LT(exact, 90);
}

TEST(KeepsOrWarns, ConvertingToClips) {
    int exact = 0;
    for_all_seeds(100, [&](Random& random) {
        ClipScene source{random_awkward_map(random), {}};
        source.map.orientation = Orientation::orthogonal;
        try {
            exact += is_exact(source, as_clips(source.map)) ? 1 : 0;
        } catch (const Error& error) {
            EXPECT_EQ(error.diagnostic().code, "cannot-convert");
        }
    });
    EXPECT_GT(exact, 15);
}

TEST(KeepsOrWarns, AClipMapWithObjectsAndImages) {
    int exact = 0;
    for_all_seeds(16, [&](Random& random) {
        ClipScene source = random_clip_scene(random);
        source.map.render_scale = std::array{1.0, 1.0, 2.0, 1.5}.at(random.below(4));
        add_random_objects(random, source.map);
        exact += is_exact(source, {convert_to_tiled(source.map, source.clips)}) ? 1 : 0;
        exact += is_exact(source, optimized(random, source, 1 + static_cast<int>(random.below(2))))
                     ? 1
                     : 0;
        EXPECT_TRUE(looks_alike(source, saved_and_loaded(random, {source.map, source.clips}, {})));
    });
    EXPECT_GT(exact, 10);
}

TEST(Optimize, AnyGridIsEnlargedExactlyUnlessItHasHalfPixels) {
    for_seeds(40, [](Random& random) {
        ClipScene source{random_plain_map(random), {}};
        source.map.orientation = static_cast<Orientation>(1 + random.below(4));
        if (source.map.orientation == Orientation::isometric) {
            source.map.tile_size = {8, 4};
            source.map.tilesets[0].object_anchor = Vec2{0, 1};  // Its usual one halves a tile.
        }
        source.map.skew = {source.map.tile_size.height, 0};
        source.map.stagger_x = random.below(2) == 0;
        source.map.stagger_even = random.below(2) == 0;
        source.map.hex_side = random.below(4);
        source.map.layers.push_back(
            {.kind = LayerKind::object, .objects = {{.position = {3, 7}, .tile = Cell{}}}});
        replace_cells(source.map, [](Cell cell) {
            cell.flips.diagonal = false;  // It would turn a hexagon by 60 degrees.
            return cell;
        });
        EXPECT_TRUE(
            is_exact(source, optimized(random, source, 2 + static_cast<int>(random.below(3)))));
    });
}

}  // namespace
}  // namespace tilereel::test
