#include "support/made_maps.hpp"

namespace tilereel::test {
namespace {

/// One object, two pixels wide, on the left of a flat_map().
TileLayerRenderer playing_object(const ObjectAnimation& animation) {
    Map map = flat_map({2, 1});
    map.layers.push_back(
        {.kind = LayerKind::object,
         .name = "objects",
         .objects = {{.size = {2, 1}, .tile = Cell{0, 5}, .animation = animation}}});
    return TileLayerRenderer(map, ClipSet{}, {.object_layers = true});
}

TEST(ObjectAnimation, FramesAreCutAtTheObjectsSize) {
    TileLayerRenderer renderer = playing_object({.frame_count = 3, .frames = {4, 99, 1}});
    EXPECT_EQ(reds(renderer, 99ms), (std::vector{8, 9}));
    EXPECT_EQ(reds(renderer, 100ms), (std::vector{0, 1}));
    EXPECT_EQ(reds(renderer, 299ms), (std::vector{2, 3}));
    renderer.set_clips({});
    EXPECT_EQ(reds(renderer, 300ms), (std::vector{8, 9}));
}

TEST(ObjectAnimation, OneThatDoesNotLoopHoldsBothEnds) {
    TileLayerRenderer renderer = playing_object({.frame_count = 3, .loop = false});
    for (const auto& [time, shown] :
         {std::pair{-500ms, 0}, {99ms, 0}, {100ms, 2}, {200ms, 4}, {9000ms, 4}}) {
        EXPECT_EQ(reds(renderer, time)[0], shown) << time.count();
    }
}

TEST(ObjectAnimation, PlaybackOfItsLayerApplies) {
    TileLayerRenderer renderer = playing_object({.frame_count = 4});
    Playback playback;
    playback.pause(150ms, {.layer = "objects"});
    EXPECT_EQ(reds(renderer, 350ms, &playback)[0], 2);
    EXPECT_EQ(reds(renderer, 350ms)[0], 6);
}

TEST(ObjectAnimation, UpdateAndNextChangeFollowIt) {
    TileLayerRenderer renderer = playing_object({.frame_count = 2});
    EXPECT_EQ(renderer.next_change(renderer.size(), {30ms}), 100ms);
    Image target(renderer.size());
    renderer.update(target.view(), {30ms});
    EXPECT_TRUE(renderer.update(target.view(), {99ms}).empty());
    EXPECT_EQ(renderer.update(target.view(), {100ms}).size(), 1U);
    EXPECT_EQ(target.row(0)->r, 2);
}

}  // namespace
}  // namespace tilereel::test
