#include <SDL.h>

#include "support/made_gpu.hpp"
#include "tilereel/sdl.hpp"

namespace tilereel::test {
namespace {

/// Draws through SDL's software renderer, and gives the number of batches.
int draw_with_sdl(TileLayerRenderer& tiles, Image& screen, const RenderOptions& options,
                  double zoom, const SpriteDrawer& draw_sprite = {}) {
    const auto width = static_cast<int>(screen.size().width);
    const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface(
        SDL_CreateRGBSurfaceWithFormatFrom(screen.row(0), width,
                                           static_cast<int>(screen.size().height), 32, width * 4,
                                           SDL_PIXELFORMAT_RGBA32),
        SDL_FreeSurface);
    const std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> sdl(
        SDL_CreateSoftwareRenderer(surface.get()), SDL_DestroyRenderer);
    SdlBackend backend(sdl.get(), tiles);
    const int batches = backend.draw(options, zoom, draw_sprite);
    SDL_RenderFlush(sdl.get());
    return batches;
}

/// Gives the number of batches. SDL rounds each blend down, and up to four lie on a pixel.
int expect_sdl_to_match(TileLayerRenderer& tiles, int rounding = 6,
                        std::span<const PlacedSprite> sprites = {}) {
    const RenderOptions options{.time = 130ms,
                                .camera = {2.5, -1},
                                .background = Color{20, 130, 240, 255},
                                .sprites = sprites};
    const Image expected = picture(tiles, options);
    Image screen(expected.size());
    const int batches = draw_with_sdl(tiles, screen, options, 1);
    int worst = 0;
    for_each_point(rect_at({}, screen.size()), [&](Point at) {
        worst = std::max(worst, difference(screen.row(at.y)[at.x], expected.row(at.y)[at.x]));
    });
    EXPECT_LE(worst, rounding);
    return batches;
}

Map in_mode(Map map, BlendMode mode) {
    for_each_layer(map.layers, [&](Layer& layer) { layer.blend_mode = mode; });
    return map;
}

TEST(SdlBackend, MatchesTheCpuPictureInOneBatch) {
    for_seeds(8, [](Random& random) {
        const ClipScene scene = random_clip_scene(random, {8, 8});
        TileLayerRenderer tiles =
            random.below(2) == 0
                ? TileLayerRenderer(scene.map, scene.clips)
                : TileLayerRenderer(in_mode(random_tiled_map(random), BlendMode::normal));
        EXPECT_EQ(expect_sdl_to_match(tiles), 1);
    });
}

TEST(SdlBackend, SortsSpritesAmongTheTiles) {
    for_seeds(16, [](Random& random) {
        TileLayerRenderer tiles(in_mode(random_tiled_map(random), BlendMode::normal));
        RandomSprites sprites(random, tiles, 8);
        ConstImageView& turned = sprites.all[0].image;
        turned = {turned.pixels,
                  {turned.size.height, turned.size.width},
                  4,
                  turned.format,
                  turned.stride};
        expect_sdl_to_match(tiles, 8, sprites.all);
    });
}

TEST(SdlBackend, LetsAGameDrawItsSpritesFromItsOwnTextures) {
    TileLayerRenderer tiles(flat_map());
    const std::array sprites{PlacedSprite{{.size = {2, 3}}, {3.5, 1}, LayerRange{}},
                             PlacedSprite{{.size = {2, 3}}, {1, 0}, LayerRange{}},
                             PlacedSprite{{.size = {2, 3}}, {900, 0}}};
    std::vector<std::pair<std::size_t, Rect>> drawn;
    Image screen({40, 20});
    draw_with_sdl(tiles, screen, {.camera = {1, 0}, .sprites = sprites}, 2,
                  [&](std::size_t index, const Rect& area) { drawn.emplace_back(index, area); });
    EXPECT_EQ(drawn, (decltype(drawn){{1, {0, 0, 4, 6}}, {0, {4, 2, 4, 6}}}));
}

TEST(SdlBackend, MatchesTheCpuPictureInEachBlendMode) {
    for_seeds(24, [](Random& random) {
        Map map = random_tiled_map(random);
        for_each_layer(map.layers, [&](Layer& layer) {
            layer.blend_mode = static_cast<BlendMode>(random.below(4));
            layer.opacity = 1;  // SDL cannot fade a sum after clamping it.
            for (MapObject& object : layer.objects) {
                object.opacity = 1;
            }
        });
        TileLayerRenderer tiles(map);
        expect_sdl_to_match(tiles);
    });
}

TEST(SdlBackend, MatchesTheCpuPictureOfLayersThatAGameTintsAndMoves) {
    for_seeds(24, [](Random& random) {
        Map map = in_mode(random_tiled_map(random), static_cast<BlendMode>(random.below(4)));
        map.layers.pop_back();
        map.layers[1].opacity = 1;
        const bool may_fade = map.layers[0].blend_mode != BlendMode::add;
        TileLayerRenderer tiles(map);
        for (std::size_t layer = 0; layer < 3; ++layer) {
            Color tint = random_color(random);
            tint.a = may_fade ? tint.a : 255;
            tiles.scene().set_layer(layer,
                                    {.tint = tint, .offset = to_vec(random.inside({0, 0, 3, 3}))});
            // Before each of the four blends, SDL rounds the tinted colour and alpha down too.
            expect_sdl_to_match(tiles, 6 + 4 * 2);
        }
    });
}

TEST(SdlBackend, AScreenLayerTakesTwoBatches) {
    Map map = in_mode(flat_map({9, 9}), BlendMode::screen);
    map.kind = MapKind::tiled;
    for_each_point({0, 0, 9, 9}, [&](Point at) { map.layers[0].cells.set(at, Cell{1, at.x}); });
    TileLayerRenderer tiles(map);
    EXPECT_EQ(expect_sdl_to_match(tiles), 2);
}

TEST(SdlBackend, LeavesNoSeamsAtAFractionalZoom) {
    Map map = flat_map({40, 40});
    map.render_scale = 16;
    for_each_point({0, 0, 40, 40},
                   [&](Point at) { map.layers[0].cells.set(at, Cell{1, at.x % 2}); });
    TileLayerRenderer tiles(map);
    for (const double zoom : {0.37, 1.13, 2.71}) {
        Image screen({200, 150});
        draw_with_sdl(tiles, screen, {.camera = {3.3, 7.7}}, zoom);
        EXPECT_TRUE(std::all_of(screen.row(0), screen.row(150),
                                [](Color pixel) { return pixel.r >= 100 && pixel.a == 255; }));
    }
}

TEST(SdlBackend, AFailureOfSdlIsAnErrorWithItsCause) {
    TileLayerRenderer tiles(flat_map());
    try {
        const SdlBackend backend(nullptr, tiles);
        FAIL() << "SDL accepted a null renderer";
    } catch (const Error& error) {
        EXPECT_EQ(error.diagnostic().code, "sdl");
        EXPECT_EQ(error.diagnostic().severity, Severity::error);
        EXPECT_NE(error.diagnostic().message.find("renderer"), std::string::npos);
    }
}

/// A screen of one pixel.
class SdlBackendLifetime : public testing::Test {
protected:
    static TileLayerRenderer showing(TileId tile) {
        Map map = flat_map({1, 1});
        map.layers[0].cells.set({0, 0}, Cell{0, tile});
        return TileLayerRenderer(map);
    }

    int red_from(SdlBackend& backend) {
        backend.draw();
        SDL_RenderFlush(sdl());
        return *static_cast<const std::uint8_t*>(surface_->pixels);
    }

    [[nodiscard]] SDL_Renderer* sdl() const { return sdl_.get(); }

private:
    std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface_{
        SDL_CreateRGBSurfaceWithFormat(0, 1, 1, 32, SDL_PIXELFORMAT_RGBA32), SDL_FreeSurface};
    std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> sdl_{
        SDL_CreateSoftwareRenderer(surface_.get()), SDL_DestroyRenderer};
};

TEST_F(SdlBackendLifetime, FollowsAMovedRendererAndTakesOneThatIsAssigned) {
    auto first = std::make_unique<TileLayerRenderer>(showing(1));
    SdlBackend backend(sdl(), *first);
    EXPECT_EQ(red_from(backend), 1);
    *first = showing(2);
    EXPECT_EQ(red_from(backend), 2);
    auto second = std::make_unique<TileLayerRenderer>(std::move(*first));
    first.reset();
    EXPECT_EQ(red_from(backend), 2);
    auto third = std::make_unique<TileLayerRenderer>(std::move(*second));
    second.reset();
    *third = showing(3);
    EXPECT_EQ(red_from(backend), 3);
    TileLayerRenderer other = showing(4);
    std::swap(*third, other);
    EXPECT_EQ(red_from(backend), 4);
    third.reset();
    EXPECT_THROW(backend.draw(), std::logic_error);
}

TEST_F(SdlBackendLifetime, StaysWithItsRendererWhenBothAreMoved) {
    struct Level {
        Level(SDL_Renderer* sdl, TileId tile) : tiles(showing(tile)), backend(sdl, tiles) {}
        TileLayerRenderer tiles;
        SdlBackend backend;
    };
    std::vector<Level> levels;
    for (const TileId tile : {1, 2, 3, 4, 5}) {
        levels.insert(levels.end(), Level(sdl(), tile));
    }
    levels.erase(levels.begin());
    std::swap(levels[0], levels[2]);
    EXPECT_EQ(red_from(levels[0].backend), 4);
    EXPECT_EQ(red_from(levels[1].backend), 3);
    EXPECT_EQ(red_from(levels[2].backend), 2);
    EXPECT_EQ(red_from(levels[3].backend), 5);
}

}  // namespace
}  // namespace tilereel::test
