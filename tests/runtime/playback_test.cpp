#include "support/made_maps.hpp"

namespace tilereel::test {
namespace {

/// Cell 0 plays "tick", and cells 1 to 3 show tile 9.
TileLayerRenderer door_scene() {
    Map map = flat_map();
    for_each_point({0, 0, 4, 1}, [&](Point at) {
        map.layers[0].cells.set(at, at.x == 0 ? cell_playing("tick") : Cell{0, 9});
    });
    return TileLayerRenderer(map, ClipSet{.clips = {clip_of("tick", {{0, 100}, {1, 100}, {2, 100}}),
                                                    clip_of("open", {{5, 50}, {6, 50}})}});
}

TEST(Playback, SpeedsMultiplyAndNothingJumps) {
    Playback playback;
    playback.set_speed(100ms, 2);
    playback.set_speed(200ms, -3, {.clip = "tick"});
    playback.pause(300ms, {.layer = "sky"});
    playback.resume(400ms, {.layer = "sky"});
    EXPECT_EQ(playback.position(50ms), 50ms);
    EXPECT_EQ(playback.position(200ms, {.clip = "tick"}), 300ms);
    EXPECT_EQ(playback.position(210ms, {.clip = "tick"}), 240ms);
    EXPECT_EQ(playback.position(500ms, {.layer = "sky"}), 700ms);
    EXPECT_EQ(playback.position(500ms), 900ms);
    playback.seek(600ms, 100ms);
    TileLayerRenderer renderer = door_scene();
    EXPECT_EQ(reds(renderer, 600ms, &playback)[0], 1);
    EXPECT_EQ(reds(renderer, 601ms, &playback)[0], 0);
    EXPECT_THROW(playback.pause(700ms, {"sky", "tick"}), std::invalid_argument);
}

TEST(Playback, ATriggeredClipHoldsReturnsOrGoesOn) {
    TileLayerRenderer renderer = door_scene();
    Playback playback;
    const TriggerId held = playback.trigger({"ground", {1, 0, 1, 1}, "open", 1000ms});
    playback.trigger({"ground", {2, 0, 1, 1}, "open", 1000ms, AfterClip::restore});
    playback.trigger({"ground", {3, 0, 9, 9}, "open", 1000ms, AfterClip::hold, "tick"});
    EXPECT_EQ(reds(renderer, 999ms, &playback), (std::vector{0, 9, 9, 9}));
    EXPECT_EQ(reds(renderer, 1000ms, &playback), (std::vector{1, 5, 5, 5}));
    EXPECT_EQ(reds(renderer, 1099ms, &playback), (std::vector{1, 6, 6, 6}));
    EXPECT_EQ(reds(renderer, 1100ms, &playback), (std::vector{2, 6, 9, 0}));
    EXPECT_EQ(reds(renderer, 1500ms, &playback), (std::vector{0, 6, 9, 1}));
    EXPECT_NEAR(renderer.next_change({4, 1}, {.time = 1010ms, .playback = &playback}).count(), 1050,
                1e-3);
    EXPECT_TRUE(playback.cancel(held));
    EXPECT_EQ(reds(renderer, 1500ms, &playback)[1], 9);
}

TEST(Playback, AReplacedTriggerNeverEndsAndAPauseDelaysOne) {
    const TileLayerRenderer renderer = door_scene();
    Playback playback;
    playback.trigger({"ground", {1, 0, 1, 1}, "open", 0ms});
    const TriggerId second = playback.trigger({"ground", {1, 0, 1, 1}, "open", 60ms});
    playback.pause(100ms);
    EXPECT_TRUE(renderer.ended_clips(playback, 0ms, 1h).empty());
    playback.resume(1100ms);
    playback.forget_before(1100ms);
    const std::vector<EndedClip> ended = renderer.ended_clips(playback, 0ms, 1h);
    ASSERT_EQ(ended.size(), 1U);
    EXPECT_EQ(ended[0].id, second);
    EXPECT_EQ(ended[0].time, 1160ms);
}

/// Plays the same script of changes in steps of up to `longest_step`.
std::pair<Image, std::vector<TriggerId>> play_script(std::uint64_t seed, Coord longest_step) {
    Random random(seed);
    Random steps(seed + longest_step);
    const ClipScene scene = random_clip_scene(random);
    TileLayerRenderer renderer(scene.map, scene.clips);
    Image screen(renderer.size());
    Playback playback;
    std::vector<TriggerId> ended;
    Milliseconds now{0};
    for (int change = 1; change <= 12; ++change) {
        while (now < change * 100ms) {
            const Milliseconds before = std::exchange(
                now, std::min<Milliseconds>(change * 100ms,
                                            now + (1 + steps.below(longest_step)) * 1ms));
            renderer.update(screen.view(), {.time = now, .playback = &playback});
            for (const EndedClip& clip : renderer.ended_clips(playback, before, now)) {
                ended.push_back(clip.id);
            }
        }
        const std::array<PlaybackScope, 3> scopes{{{}, {.layer = "layer 0"}, {.clip = "clip 1"}}};
        const PlaybackScope& scope = scopes.at(random.below(3));
        playback.set_speed(now, static_cast<double>(random.below(9) - 2) / 2, scope);
        playback.trigger(
            {"layer 0", rect_at(random.inside({0, 0, 3, 2}), {2, 1}),
             "clip " + std::to_string(random.below(4)), now + random.below(50) * 1ms + 1ms,
             static_cast<AfterClip>(random.below(2)), random.below(2) == 0 ? "clip 0" : ""});
    }
    renderer.update(screen.view(), {.time = now, .playback = &playback});
    EXPECT_EQ(screen, picture(renderer, {.time = now, .playback = &playback}));
    EXPECT_EQ(ended.size(), renderer.ended_clips(playback, 0ms, now).size());
    return {screen, ended};
}

TEST(Playback, StepSizesChangeNeitherThePictureNorWhatEnded) {
    std::size_t ended = 0;
    for_seeds(12, [&](Random& random) {
        const std::uint64_t seed = random.next();
        const auto in_small_steps = play_script(seed, 20);
        EXPECT_TRUE(in_small_steps == play_script(seed, 1000));
        ended += in_small_steps.second.size();
    });
    EXPECT_GT(ended, 12U);
}

TEST(Playback, InspectTellsWhatIsDrawn) {
    TileLayerRenderer renderer = door_scene();
    Playback playback;
    playback.trigger({"ground", {1, 0, 2, 1}, "open", 100ms});
    playback.trigger({"ground", {2, 0, 2, 1}, "tick", 150ms, AfterClip::restore});
    playback.trigger({"ground", {3, 0, 1, 1}, "open", 500ms, AfterClip::hold, "tick"});
    playback.set_speed(250ms, 0.5, {.clip = "tick"});
    playback.seek(400ms, 30ms, {.layer = "ground"});
    for (Milliseconds time = 0ms; time < 1500ms; time += 25ms) {
        const std::vector<int> drawn = reds(renderer, time, &playback);
        for (Coord x = 0; x < 4; ++x) {
            ASSERT_EQ(renderer.inspect_playing(0, {x, 0}, time, playback).value_or(CellInfo{}).tile,
                      drawn[x]);
        }
    }
    const CellInfo held = renderer.inspect_playing(0, {1, 0}, 1h, playback).value_or(CellInfo{});
    EXPECT_EQ(std::tuple(held.painted.tile, held.rule, held.clip, held.frame, held.frame_count),
              std::tuple(9, AnimationRule::clip, "open", 1, 2));
    EXPECT_TRUE(renderer.warnings().empty());
}

TEST(Playback, EachNameThatIsGivenInVainIsWarnedOfOnce) {
    TileLayerRenderer renderer = door_scene();
    Playback playback;
    playback.cancel(playback.trigger({"gone", {1, 0, 1, 1}, "gone"}));
    playback.trigger({"grund", {1, 0, 1, 1}, "open"});
    EXPECT_EQ(renderer.ended_clips(playback, -1ms, 1h).size(), 1U);
    EXPECT_EQ(renderer.warnings().at(0).hint, "did you mean 'ground'?");
    playback.trigger({"ground", {1, 0, 1, 1}, "opn", 0ms, AfterClip::hold, "tock"});
    playback.pause(0ms, {.layer = "sky"});
    picture(renderer, {.playback = &playback});
    const std::vector<std::string> expected{"unknown-layer", "unknown-layer", "unknown-clip",
                                            "unknown-clip"};
    EXPECT_EQ(codes(renderer.warnings()), expected);
    renderer.set_clips({.clips = {clip_of("tick", {{0, 1}}), clip_of("open", {{0, 1}})}});
    picture(renderer, {.playback = &playback});
    EXPECT_EQ(codes(renderer.warnings()), expected);
}

TEST(Playback, AClipThatDoesNotFitTheMapIsWarnedOfOnceItIsAskedFor) {
    TileAnimClip foreign = clip_of("foreign", {{0, 100}});
    foreign.frames[0].sheet = "elsewhere.png";
    TileLayerRenderer renderer(flat_map(), ClipSet{.clips = {foreign, clip_of("far", {{99, 1}})}});
    EXPECT_TRUE(renderer.warnings().empty());
    Playback playback;
    playback.trigger({"ground", {0, 0, 1, 1}, "far"});
    picture(renderer, {.playback = &playback});
    renderer.set_cell(0, {0, 0}, cell_playing("foreign"));
    EXPECT_EQ(codes(renderer.warnings()),
              (std::vector<std::string>{"frame-out-of-range", "unknown-sheet", "unknown-clip"}));
}

}  // namespace
}  // namespace tilereel::test
