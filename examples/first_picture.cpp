#include <tilereel/renderer.hpp>

int main() {
    using namespace std::chrono_literals;
    const tilereel::Map map = tilereel::load_map("examples/harbour/harbour.json");
    tilereel::TileLayerRenderer renderer(
        map, {.tile_clips = tilereel::find_tileanims("examples/harbour")});
    tilereel::Image picture(renderer.size());
    renderer.render(picture.view(), {.time = 250ms});
    tilereel::save_png(picture, "build/harbour.png");
}
