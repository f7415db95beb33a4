#include <thread>

#include "runtime/anim/playback_state.hpp"
#include "support/made_maps.hpp"
#include "tilereel/mesh.hpp"

namespace tilereel::test {
namespace {

/// A row of tile 9, with the clip "open".
Scene row_of_nines() {
    Map map = flat_map();
    for_each_point({0, 0, 4, 1}, [&](Point at) { map.layers[0].cells.set(at, Cell{0, 9}); });
    return {map, ClipSet{{clip_of("open", {{5, 50}, {6, 50}})}}};
}

TEST(Scene, RenderersShareOneAndACopyIsApart) {
    Scene scene = row_of_nines();
    const Scene start = scene.copy();
    TileLayerRenderer first(scene);
    TileLayerRenderer second(scene);
    Image screen(scene.size());
    second.update(screen.view());
    scene.set_cell(0, {0, 0}, Cell{0, 1});
    first.set_cell(0, {1, 0}, cell_playing("open"));
    second.scene().set_cell(0, {2, 0}, std::nullopt);
    EXPECT_EQ(reds(first, 60ms), (std::vector{1, 6, -1, 9}));
    second.update(screen.view(), {60ms});
    EXPECT_EQ(screen, picture(first, {60ms}));
    EXPECT_EQ(scene.get_tile_at(0, {1, 0}), cell_playing("open"));
    EXPECT_EQ(scene.get_tile_at(0, {2, 0}), std::nullopt);
    EXPECT_EQ(start.get_tile_at(0, {2, 0}), (Cell{0, 9}));

    scene = start;
    second.update(screen.view(), {60ms});
    EXPECT_EQ(reds(first, 60ms), (std::vector{9, 9, 9, 9}));
    EXPECT_EQ(screen, picture(first, {60ms}));
    Scene moved_to = std::move(scene);
    moved_to.set_cell(0, {3, 0}, Cell{0, 2});
    EXPECT_EQ(reds(first, 0ms), (std::vector{9, 9, 9, 2}));
    EXPECT_EQ(start.get_tile_at(0, {3, 0}), (Cell{0, 9}));
}

TEST(Scene, AnAtlasFollowsEditsAndAssignments) {
    Scene scene = row_of_nines();
    TileAtlas atlas(64);
    EXPECT_EQ(atlas.mesh(scene, scene.size()).until.count(), forever);
    scene.set_cell(0, {0, 0}, std::nullopt);
    scene.set_cell(0, {1, 0}, cell_playing("open"));
    const Mesh mesh = atlas.mesh(scene, scene.size());
    EXPECT_EQ(std::pair(mesh.vertices.size(), mesh.until.count()),
              std::pair(std::size_t{12}, 50.0));
    scene = row_of_nines();
    EXPECT_EQ(atlas.mesh(scene, scene.size()).vertices.size(), 16U);
}

TEST(Scene, EveryLayerHasTheIndexOfPlaceLayers) {
    Map map = flat_map();
    map.kind = MapKind::tiled;
    const Layer inner{.kind = LayerKind::group, .name = "inner", .layers = {{.name = "a"}}};
    map.layers.push_back({.kind = LayerKind::group,
                          .name = "outer",
                          .opacity = 0.5,
                          .offset = {1, 2},
                          .layers = {inner, {.name = "b", .opacity = 0.5, .offset = {3, 0}}}});
    map.layers.push_back({.name = "inner"});
    Scene scene(map);
    std::string names;
    for (const LayerInfo& layer : scene.layers()) {
        names += layer.name + (layer.is_drawn ? " " : "/ ");
        EXPECT_EQ(place_layers(scene.map()).at(layer.index).layer, layer.layer);
    }
    EXPECT_EQ(names, "ground outer/ inner/ a b inner ");
    const LayerInfo& last_child = *scene.get_layer("b");
    EXPECT_EQ(std::tuple(last_child.parent, last_child.opacity, last_child.offset),
              std::tuple(1U, 0.25, Vec2{4, 2}));
    EXPECT_EQ(scene.find_layer("outer"), (LayerRange{3, 5}));
    EXPECT_EQ(scene.find_layer("inner"), (LayerRange{5, 6}));
    EXPECT_THROW(scene.set_cell(1, {}, Cell{}), std::invalid_argument);
    scene.set_layer_visible(1, false);
    Image screen(scene.size());
    EXPECT_EQ(TileLayerRenderer(scene).render(screen.view()).visible_layers, 2);
}

TEST(Scene, ItAnswersAlikeWithoutItsArt) {
    std::size_t answers = 0;
    for_all_seeds(80, [&](Random& random) {
        const Map map = random_awkward_map(random);
        Map bare = map;
        for_each_sheet(bare, [](Sheet& sheet) {
            sheet.size = size_of(sheet);
            sheet.image = nullptr;
        });
        const Scene with(map);
        const Scene without(bare);
        ASSERT_EQ(without.size(), with.size());
        const Milliseconds time = random.below(900) * 1ms;
        for (const LayerInfo& layer : with.layers()) {
            for_each_point(rect_at({}, map.size), [&](Point at) {
                const CellInfo expected = with.inspect(layer.index, at, time).value_or(CellInfo{});
                ASSERT_EQ(without.inspect(layer.index, at, time).value_or(CellInfo{}).tile,
                          expected.tile);
                answers += expected.frame > 0 ? 1 : 0;
            });
        }
    });
    EXPECT_GT(answers, 50U);
}

TEST(Scene, ThreadsDrawAndAskOneSceneWithOnePlayback) {
    const Scene scene = row_of_nines();
    Playback changed;
    changed.trigger({"ground", {0, 0, 2, 1}, "open"});
    changed.trigger({"ground", {3, 0, 1, 1}, "opn"});
    const Playback playback = changed;
    const std::uint64_t revision = PlaybackState::of(playback).revision;
    const auto use = [&] {
        TileLayerRenderer renderer(scene);
        for (Milliseconds time = 0ms; time < 200ms; time += 1ms) {
            const int shown = time < 50ms ? 5 : 6;
            EXPECT_EQ(reds(renderer, time, &playback), (std::vector{shown, shown, 9, 9}));
            EXPECT_EQ(scene.inspect(0, {0, 0}, time).value_or(CellInfo{}).tile, 9);
            EXPECT_TRUE(scene.colliders({0, 0, 9, 9}).empty() && scene.objects().empty());
        }
        EXPECT_EQ(codes(renderer.warnings()), std::vector<std::string>{"unknown-clip"});
    };
    std::thread other(use);
    use();
    other.join();
    EXPECT_EQ(PlaybackState::of(playback).revision, revision);
    EXPECT_TRUE(scene.warnings().empty());
    EXPECT_EQ(scene.check(playback).at(0).hint, "did you mean 'open'?");
}

TEST(Scene, ACameraAndAConstImageGoStraightIntoTheOptions) {
    TileLayerRenderer renderer(row_of_nines());
    const Image hero({1, 1}, {200, 0, 0, 255});
    const std::array sprites{PlacedSprite{hero.view(), {2, 0}}};
    const Camera camera{.screen = {6, 2}, .zoom = 2, .position = {1, 0}};
    Image whole(camera.screen);
    Image by_parts(camera.screen);
    renderer.render(whole.view(), {.camera = camera, .sprites = sprites});
    renderer.render(by_parts.view(), {.camera = {1, 0}, .sprites = sprites, .zoom = 2});
    EXPECT_EQ(whole, by_parts);
    EXPECT_EQ(std::pair(+whole.row(1)[1].r, +whole.row(1)[2].r), std::pair(9, 200));
    EXPECT_EQ(renderer.pick({3, 1}, {.camera = camera, .sprites = sprites})
                  .value_or(DetailedItem{})
                  .placed,
              0U);

    std::vector<Image> images{whole};
    const Image taken = std::move(images[0]);
    EXPECT_EQ(taken, whole);
    EXPECT_EQ(images[0], Image());
    EXPECT_TRUE(images[0].view().size.empty());
}

}  // namespace
}  // namespace tilereel::test
