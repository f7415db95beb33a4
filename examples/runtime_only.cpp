// A map made in code, drawn with tilereel::runtime alone: no file, no parser and no codec.

#include <cstdio>
#include <memory>

#include "tilereel/renderer.hpp"

using namespace std::chrono_literals;
using namespace tilereel;

namespace {

/// One cell, on a sheet of two tiles: a red one and a green one.
Map traffic_light() {
    Image sheet({2, 1});
    sheet.row(0)[0] = {255, 0, 0, 255};
    sheet.row(0)[1] = {0, 255, 0, 255};

    Map map{.size = {1, 1}, .tile_size = {1, 1}};
    map.tilesets.push_back(
        {.sheet = Sheet{.path = "light", .image = std::make_shared<Image>(sheet)},
         .tile_size = {1, 1}});
    map.layers.push_back({.name = "ground"});
    map.layers[0].cells.set({0, 0}, Cell{.tile = 0, .properties = {{"anim_clip", "blink"}}});
    return map;
}

const char* light_at(TileLayerRenderer& renderer, Milliseconds time) {
    Image screen(renderer.size());
    renderer.render(screen.view(), {.time = time});
    const Color pixel = *screen.row(0);
    return pixel.r > 0 ? "red" : (pixel.g > 0 ? "green" : "off");
}

}  // namespace

int main() try {
    const Map map = traffic_light();
    TileLayerRenderer still(map);
    std::printf("without clips: %s\n", light_at(still, 700ms));

    const TileAnimClip blink{.name = "blink", .frames = {{"light", 0, 500}, {"light", 1, 500}}};
    TileLayerRenderer blinking(map, ClipSet{.clips = {blink}});
    std::printf("blinking: %s, then %s\n", light_at(blinking, 0ms), light_at(blinking, 700ms));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
