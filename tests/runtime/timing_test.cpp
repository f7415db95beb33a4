#include "runtime/anim/track.hpp"
#include "support/made_maps.hpp"

namespace tilereel::test {
namespace {

using Reds = std::vector<int>;

TileId variant_at(const TileAnimClip& clip, double time, std::int64_t phase = 0) {
    return clip_frame_at(clip, Milliseconds(time), phase)->variant;
}

TEST(Timing, ABoundaryBelongsToTheNextFrame) {
    const TileAnimClip clip = clip_of("c", {{0, 100}, {1, 200}, {2, 50}});
    for (const auto& [time, tile] : {std::pair{99, 0}, {100, 1}, {300, 2}, {350, 0}, {-1, 2}}) {
        EXPECT_EQ(variant_at(clip, time), tile) << time;
    }
    for (const auto& [time, tile] : {std::pair{0, 1}, {200, 2}, {250, 0}}) {
        EXPECT_EQ(variant_at(clip, time, 1), tile) << time;
    }
}

TEST(Timing, OddClips) {
    TileAnimClip once = clip_of("c", {{0, 100}, {1, 100}, {2, 100}});
    once.loop = false;
    EXPECT_EQ(variant_at(once, 1e15), 2);
    EXPECT_EQ(variant_at(once, -5), 0);
    EXPECT_EQ(variant_at(once, 1e15, 2), 1);
    EXPECT_EQ(variant_at(clip_of("c", {{4, 0}, {5, 0}}), 7, 1), 4);
    EXPECT_EQ(clip_frame_at({}, 0ms), nullptr);
}

TEST(Timing, Directions) {
    TileAnimClip clip = clip_of("c", {{0, 1}, {1, 1}, {2, 1}});
    const auto played = [&] {
        Reds tiles(6);
        std::generate(tiles.begin(), tiles.end(), [&, time = 0]() mutable {
            return static_cast<int>(variant_at(clip, time++));
        });
        return tiles;
    };
    clip.direction = ClipDirection::reverse;
    EXPECT_EQ(played(), (Reds{2, 1, 0, 2, 1, 0}));
    clip.direction = ClipDirection::ping_pong;
    EXPECT_EQ(played(), (Reds{0, 1, 2, 1, 0, 1}));
    clip.loop = false;
    EXPECT_EQ(played(), (Reds{0, 1, 2, 1, 0, 0}));
}

TEST(Timing, ThePhaseHashIsExactIn64Bits) {
    EXPECT_EQ(phase_hash({1, 0}, 0), 73856093);
    EXPECT_EQ(phase_hash({100, 200}, 2), 5761857282);
    EXPECT_EQ(phase_hash({70000, 40000}, 3), 4430468407637);
    EXPECT_EQ(phase_hash({-3, 2}, 1), -193176480);
}

TEST(Timing, StrideTakesTheFloorOfTheExactQuotient) {
    EXPECT_EQ(Timeline(100'000, 0.1).at(1000).index, 9999);
    EXPECT_EQ(Timeline(3, 100).at(-1).index, 2);
}

TEST(Timing, EqualsATableOfEveryMillisecond) {
    for_seeds(150, [](Random& random) {
        std::vector<double> durations(1 + random.below(random.below(2) == 0 ? 6 : 150));
        std::generate(durations.begin(), durations.end(),
                      [&] { return static_cast<double>(1 + random.below(9)); });
        const Timeline timeline(durations, random.below(2) == 0);
        const Coord phase = random.below(timeline.size());
        std::vector<Coord> table;
        for (Coord step = 0; step < timeline.size(); ++step) {
            const Coord index = (phase + step) % timeline.size();
            table.insert(table.end(), static_cast<std::size_t>(durations[index]), index);
        }
        for (int probe = 0; probe < 40; ++probe) {
            const Coord time = random.below(6 * std::ssize(table)) - 3 * std::ssize(table);
            const Coord place = timeline.loops()
                                    ? floor_mod(time, std::ssize(table))
                                    : std::clamp<Coord>(time, 0, std::ssize(table) - 1);
            ASSERT_EQ(timeline.at(static_cast<double>(time), phase).index, table[place]);
        }
    });
}

TEST(Timing, AFrameLastsForTheIntervalThatItGives) {
    for_seeds(200, [](Random& random) {
        const std::vector<double> durations{0.1 * static_cast<double>(1 + random.below(90)),
                                            1000.0 / 12, 7};
        const Track track{
            .sequence = std::make_shared<Sequence>(Sequence{{durations, random.below(2) == 0}})};
        const Phase phase{random.below(3), static_cast<double>(random.below(50))};
        const double time = static_cast<double>(random.below(4000) - 2000) / 4;
        const FrameSpan frame = track.at(time, phase);
        ASSERT_TRUE(frame.during.contains(time));
        for (const int way : {-1, 1}) {
            bool unchanged = true;
            for (int quarter = 1; quarter <= 400; ++quarter) {
                const double other = time + way * quarter / 4.0;
                unchanged = unchanged && track.at(other, phase).index == frame.index;
                if (!unchanged) {
                    ASSERT_FALSE(frame.during.contains(other));
                } else if (quarter > 8) {  // The interval may stop a tick of the clock short.
                    ASSERT_TRUE(frame.during.contains(other - way * 2));
                }
            }
        }
    });
}

TEST(Binding, SheetsAreFoundByPathThenNameThenStem) {
    const std::vector<std::string> paths{"a/rock.png", "b/rock.png", "./b\\lava.png",
                                         "moss.v2.png"};
    EXPECT_EQ(resolve_clip_sheet(paths, "b//rock.png/"), 1);
    EXPECT_EQ(resolve_clip_sheet(paths, "rock.png"), std::nullopt);
    EXPECT_EQ(resolve_clip_sheet(paths, "x/lava.bmp"), 2);
    EXPECT_EQ(resolve_clip_sheet(paths, "moss.v2"), std::nullopt);
    EXPECT_EQ(resolve_clip_sheet(paths, "LAVA.png"), std::nullopt);
}

TEST(Binding, PrecedenceAndFallbacks) {
    Map map = flat_map({5, 1});
    map.tilesets[0].stride = StrideAnimation{2, 100, 4};
    map.tilesets[0].tiles = {{.id = 1, .animation = {{1, 100}, {9, 100}}}};
    const std::array cells{cell_playing("c", 1), Cell{0, 1}, Cell{0, 2}, cell_playing("unknown", 2),
                           Cell{0, 15}};
    for (Coord x = 0; x < 5; ++x) {
        map.layers[0].cells.set({x, 0}, cells.at(x));
    }
    ClipSet clips{.clips = {clip_of("c", {{7, 100}, {8, 100}, {99, 100}})}};
    TileLayerRenderer renderer(map, clips);
    EXPECT_EQ(reds(renderer, 100ms), (Reds{8, 9, 6, 2, 15}));
    EXPECT_EQ(reds(renderer, 200ms)[0], 1);
    EXPECT_EQ(
        codes(renderer.warnings()),
        (std::vector<std::string>{"frame-out-of-range", "unknown-clip", "frame-out-of-range"}));
    EXPECT_EQ(renderer.inspect(0, {3, 0}).value_or(CellInfo{}).rule, AnimationRule::unusable_clip);
    clips.load_optional_anim = "anim";
    renderer.set_clips(clips);
    EXPECT_EQ(reds(renderer, 100ms), (Reds{8, 9, 2, 2, 15}));
    renderer.reload_clips({});
    EXPECT_EQ(reds(renderer, 100ms), (Reds{9, 9, 6, 6, 15}));
}

TEST(Binding, TimeOffsetsPutEqualFramesOutOfStep) {
    Map map = flat_map({30, 1});
    for_each_point({0, 0, 30, 1},
                   [&](Point at) { map.layers[0].cells.set(at, cell_playing("c")); });
    Cell chosen = cell_playing("c");
    chosen.properties.push_back({"anim_offset_ms", 70});
    map.layers[0].cells.set({0, 0}, chosen);
    TileAnimClip clip = clip_of("c", {{1, 100}, {2, 100}});
    clip.mode = ClipMode::random_time_offset;
    TileLayerRenderer renderer(map, ClipSet{.clips = {clip}});
    int instants = 0;
    for (int time = 1; time <= 100; ++time) {
        instants += reds(renderer, time * 1ms) != reds(renderer, (time - 1) * 1ms) ? 1 : 0;
    }
    EXPECT_GT(instants, 15);
    EXPECT_EQ(reds(renderer, 29ms)[0], 1);
    EXPECT_EQ(reds(renderer, 30ms)[0], 2);
}

}  // namespace
}  // namespace tilereel::test
