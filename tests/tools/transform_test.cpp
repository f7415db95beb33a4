#include "io/json/json_parser.hpp"
#include "support/made_maps.hpp"
#include "tilereel/outputs.hpp"
#include "tilereel/pipeline.hpp"

namespace tilereel::test {
namespace {

std::optional<Difference> compare(const Map& a, const Map& b, const ClipSet& first = {},
                                  const ClipSet& second = {}) {
    TileLayerRenderer one(a, first);
    TileLayerRenderer other(b, second);
    return diff(one, other);
}

/// The first millisecond at which the pictures differ, found the slow way; -1 for none.
double first_unlike_time(const Map& a, const Map& b, int until, int step) {
    TileLayerRenderer one(a);
    TileLayerRenderer other(b);
    for (int time = 0; time < until; time += step) {
        if (picture(one, {time * 1ms}) != picture(other, {time * 1ms})) {
            return time;
        }
    }
    return -1;
}

TEST(Optimize, ItsOutputLooksLikeItsInput) {
    for_seeds(40, [](Random& random) {
        const Map map = random_tiled_map(random);
        const OptimizeOptions options{static_cast<int>(random.below(3)),
                                      random.below(2) == 0 ? 36 : 4096, 1, random.below(2) == 0};
        const Map packed = optimize(map, options).map;
        EXPECT_FALSE(compare(map, packed));
        EXPECT_EQ(first_unlike_time(map, packed, 300, 50), -1);
        for_each_sheet(packed, [&](const Sheet& sheet) {
            EXPECT_LE(std::max(sheet.size.width, sheet.size.height), options.max_size);
        });
    });
}

TEST(Diff, FindsAnyOneVisibleChangeAtItsFirstInstant) {
    int found = 0;
    for_all_seeds(45, [&](Random& random) {
        Map map = random_tiled_map(random);
        map.infinite = false;
        Map changed = map;
        Tileset& tileset = changed.tilesets[random.below(2)];
        std::vector<TileFrame>& frames =
            tileset.tiles[random.below(std::ssize(tileset.tiles))].animation;
        const Coord kind = frames.empty() ? 0 : random.below(3);
        if (std::optional<Sheet>& sheet = tileset.sheet; kind == 0 && sheet) {
            Image image = *sheet->image;
            const Point at = random.inside({0, 0, image.size().width, 4});
            image.row(at.y)[at.x].g ^= 128U;
            sheet = new_sheet(std::move(image));
        } else if (kind == 1) {
            frames.back().tile = (frames.back().tile + 1) % sheet_tiles;
        } else {
            frames.front().duration_ms += 20;
        }
        constexpr int horizon = 600;
        const double time = compare(map, changed).value_or(Difference{-1ms}).time.count();
        EXPECT_EQ(time < horizon ? time : -1, first_unlike_time(map, changed, horizon, 20));
        found += time >= 0 ? 1 : 0;
    });
    EXPECT_GT(found, 15);
}

TEST(Diff, FindsALateDifferenceAmongOtherAnimationsAtItsFirstInstant) {
    int found = 0;
    for_all_seeds(40, [&](Random& random) {
        ClipScene scene = random_clip_scene(random, {2, 2});
        ClipSet changed = scene.clips;
        const Coord index = random.below(4);
        TileAnimClip& clip = scene.clips.clips[index];
        clip =
            clip_of(clip.name, {{random.below(sheet_tiles), 30}, {random.below(sheet_tiles), 20}});
        std::vector<TileClipFrame>& frames = (changed.clips[index] = clip).frames;
        for (int pass = 1; pass < 14; ++pass) {
            frames.insert(frames.end(), clip.frames.begin(), clip.frames.end());
        }
        frames.back().variant = random.below(sheet_tiles);
        TileLayerRenderer one(scene.map, scene.clips);
        TileLayerRenderer other(scene.map, changed);
        constexpr Milliseconds horizon = 1500ms;
        Milliseconds first = 0ms;
        while (first < horizon && picture(one, {first}) == picture(other, {first})) {
            first = std::min(one.next_change(one.size(), {first}),
                             other.next_change(one.size(), {first}));
        }
        const Milliseconds time = diff(one, other).value_or(Difference{horizon}).time;
        EXPECT_EQ(std::min(time, horizon).count(), std::min(first, horizon).count());
        found += time > 400ms && time < horizon ? 1 : 0;
    });
    EXPECT_GT(found, 15);
}

TEST(Diff, NamesTheLayerCellAndALateTime) {
    Map a = flat_map();
    a.layers[0].cells.set({2, 0}, cell_playing("c"));
    const auto found = compare(a, a, ClipSet{.clips = {clip_of("c", {{1, 86'400'000}, {2, 5}})}},
                               ClipSet{.clips = {clip_of("c", {{1, 86'400'000}, {2, 6}})}});
    const Difference difference = found.value_or(Difference{});
    EXPECT_EQ(difference.time, 86'400'005ms);
    EXPECT_EQ(difference.layer, "ground");
    EXPECT_EQ(difference.cell, (Point{2, 0}));
    EXPECT_FALSE(
        compare(a, a, ClipSet{.clips = {clip_of("c", {{1, 5}, {2, 5}})}},
                ClipSet{.clips = {clip_of("c", {{1, 2}, {1, 3}, {2, 5}, {1, 5}, {2, 5}})}}));
}

TEST(Convert, AClipMapItsBakedMapAndTheWayBackLookAlike) {
    for_seeds(30, [](Random& random) {
        ClipScene scene = random_clip_scene(random, {4, 3 + random.below(2)});
        scene.map.render_scale = 1 + static_cast<double>(random.below(3)) / 2;
        const Map baked = convert_to_tiled(scene.map, scene.clips);
        EXPECT_FALSE(compare(scene.map, baked, scene.clips));
        const ClipMapFiles back = convert_to_clips(baked, "back");
        EXPECT_FALSE(
            compare(scene.map, back.map, scene.clips, ClipSet{.clips = back.sidecar.clips}));
        TileLayerRenderer one(scene.map, scene.clips);
        TileLayerRenderer other(baked);
        const Milliseconds time = random.below(100'000) * 1ms;
        EXPECT_TRUE(picture(one, {time}) == picture(other, {time}));
    });
}

TEST(Convert, WarnsOfWhatCannotBeExact) {
    Map map = flat_map({600, 1});
    for_each_point({0, 0, 600, 1}, [&](Point at) {
        map.layers[0].cells.set(at, cell_playing(at.x == 0 ? "odd" : "spread"));
    });
    TileAnimClip spread = clip_of("spread", {{1, 1000}, {2, 1000}});
    spread.mode = ClipMode::random_time_offset;
    const Diagnostics warnings =
        convert_to_tiled(map,
                         ClipSet{.clips = {clip_of("odd", {{1, 100.00031}, {2, 100}}), spread}})
            .warnings;
    ASSERT_EQ(codes(warnings), (std::vector<std::string>{"approximated", "approximated"}));
    EXPECT_NE(warnings[0].message.find("-0.00031 ms"), std::string::npos);
    EXPECT_NE(warnings[1].message.find("up to 4 ms"), std::string::npos);
}

EditorState random_state(Random& random) {
    EditorState state;
    Value& tilesets = state.document.set("tilesets", Value::Array{});
    for (const char* name : {"a", "b", "c"}) {
        Value& tileset = tilesets.push_back(parse_json(
            R"({"tileWidth": 4, "tileHeight": 4, "tilesetColumns": 4, "tileRows": 4, "tileCount": 16})",
            {}));
        state.sheets.push_back(random_tileset(random, {4, 4}, name).sheet.value_or(Sheet{}));
        const auto duration = [&] {
            return random.below(2) == 0 ? Value() : Value(10 + random.below(90));
        };
        tileset.set("filename", name);
        tileset.set("animationsDefaultDuration", duration());
        Value::Array tiles;
        Value::Array animations;
        for (int count = 0; count < 5; ++count) {
            const Point at = random.inside({0, 0, 4, 4});
            tiles.emplace_back(Value::Array{at.y, at.x});
            Value::Array frames(random.below(4));
            for (Value& frame : frames) {
                frame = Value::Object{{"tile", random.below(sheet_tiles + 1)},
                                      {"duration", duration()}};
            }
            animations.emplace_back(Value::Object{{"baseTile", at.y * 4 + at.x},
                                                  {"defaultDuration", duration()},
                                                  {"frames", frames}});
        }
        tileset.set("tileAnimations", animations);
        const Value layer = Value::Object{{"type", "base"}, {"tiles", tiles}};
        tileset.set("elements",
                    Value::Array{Value(Value::Object{{"name", name + std::string("-001")},
                                                     {"layers", Value::Array{layer}}})});
    }
    return state;
}

TEST(Merge, ItsCompositePlaysAsTheSeparateOnesDo) {
    for_seeds(30, [](Random& random) {
        const EditorState state = random_state(random);
        const Map apart = composite(state).composites[0].map;
        const Map together = composite(merge(state)).composites[0].map;
        ASSERT_EQ(together.tilesets.size(), 1U);
        EXPECT_TRUE(std::ranges::any_of(together.tilesets[0].tiles,
                                        [](const Tile& tile) { return !tile.animation.empty(); }));
        EXPECT_FALSE(compare(apart, together));
    });
}

TEST(Merge, ItsStateIsSavedWithItsSheet) {
    for_seeds(1, [](Random& random) {
        const EditorState merged = merge(random_state(random));
        const TemporaryFolder folder;
        Outputs outputs;
        outputs.add_editor_state(merged, folder.path / editor_state_name);
        EXPECT_EQ(outputs.commit().files.size(), 2U);
        const EditorState loaded = load_editor_state(folder.path / editor_state_name);
        EXPECT_TRUE(*loaded.sheets.at(0).image == *merged.sheets.at(0).image);
    });
}

}  // namespace
}  // namespace tilereel::test
