// A program written against sprites, zoom and the camera. It must keep compiling and passing,
// unedited.
//
// usage: compat-games-client MAP

#include <array>
#include <cstdio>
#include <stdexcept>
#include <tilereel/camera.hpp>
#include <tilereel/renderer.hpp>

namespace {

using namespace tilereel;

void need(bool holds, const char* what) {
    if (!holds) {
        throw std::runtime_error(what);
    }
}

void use_camera() {
    Camera camera{.screen = {16, 8}, .zoom = 2, .position = {}};
    camera.center_on({2, 6});
    need(camera.center() == Vec2{2, 6}, "center");
    camera.keep_inside({0, 0, 16, 16});
    camera.scroll({2, 0});
    need(camera.visible() == Rect{1, 4, 8, 4} && camera.pixel_at({3, 0}) == Point{2, 4}, "view");
    need(camera.to_world({2, 2}) == Vec2{2, 5} && camera.to_screen({2, 5}) == Vec2{2, 2}, "both");
    need(camera.edge_of({2, 5}) == Point{2, 2}, "edge");
}

void use_sprites(TileLayerRenderer& renderer) {
    const Color red{255, 0, 0, 255};
    Image hero({2, 2}, red);
    const std::array sprites{PlacedSprite{.image = hero.view(),
                                          .position = {5, 4},
                                          .layers = renderer.find_layer("things"),
                                          .foot = 20}};
    const RenderOptions options{.sprites = sprites, .zoom = 2};
    Image screen({32, 32});
    renderer.render(screen.view(), options);
    need(screen.row(11)[13] == red, "sprite");

    const auto items = renderer.detailed_draw_list({16, 16}, {.sprites = sprites});
    need(items.size() == 2 && items[0].object == 2 && items[0].foot == 9 && !items[0].cell, "list");
    need(items[1].placed == 0U && items[1].layer == 0 && items[1].item.x == 5, "placed");
    need(renderer.pick({13, 11}, options, screen.size()).value_or(DetailedItem{}).placed == 0U,
         "pick");

    std::array<std::uint8_t, 12> by_columns{};
    const ImageView small{.pixels = by_columns.data(),
                          .size = {2, 2},
                          .stride = 3,
                          .format = PixelFormat::bgr,
                          .step = 6};
    renderer.render(small, {.camera = {4, 4}, .sprites = sprites});
    need(by_columns[5] == 0 && by_columns[8] == 255, "three bytes");
}

void use_positions(TileLayerRenderer& renderer) {
    need(renderer.cell_at({5, 4}) == Point{1, 1} && renderer.cell_at({5, 4}, 0) == Point{}, "cell");
    const std::vector<PlacedCollider> found = renderer.colliders({7, 7, 1, 1});
    need(found.size() == 1 && found[0].collider.shape.bounds() == Bounds{6, 7, 4, 2}, "collider");
    need(found[0].object == 2 && found[0].tileset == 0 && found[0].tile == 0, "its tile");
}

}  // namespace

int main(int count, char** words) try {
    need(count == 2, "usage: compat-games-client MAP");
    TileLayerRenderer renderer(load_map(words[1]));
    use_camera();
    use_sprites(renderer);
    use_positions(renderer);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
