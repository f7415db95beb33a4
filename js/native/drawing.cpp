#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "frame_numbers.hpp"
#include "open_map.hpp"

namespace tilereel::js {
namespace {

/// Gives the address of the RGBA pixels, which last until the next call.
void draw_pixels(Numbers& numbers) {
    TileLayerRenderer& renderer = numbers.held<OpenMap>()->renderer;
    RenderOptions options = render_options(numbers);
    Image& image = *numbers.held<Image>();
    if (const Size size = numbers.size(); image.size() != size) {
        image = Image(size);
    }
    options.layers = {numbers.index(), numbers.index()};
    options.background = std::bit_cast<Color>(static_cast<std::uint32_t>(numbers.next()));
    renderer.render(image.view(), options);
    numbers.give(reinterpret_cast<std::uintptr_t>(image.row(0)));
}

/// Cuts a range of layers into runs that a 2D canvas can blend as one picture each.
Value blend_runs(const Request& request) {
    const std::vector<LayerInfo>& layers = scene_in(request).layers();
    const std::size_t first = request["first"].as<int>();
    const std::size_t end = request["end"].as<int>();
    Value::Array runs;
    bool is_open = false;        // Whether the last run may grow.
    std::size_t sorted_end = 0;  // Layers that are sorted together stay in one run.
    for (std::size_t layer = 0; layer < end; ++layer) {
        const LayerInfo& info = layers[layer];
        const BlendMode mode = layer < sorted_end ? BlendMode::normal : info.layer->blend_mode;
        sorted_end = info.own.y_sort ? std::max(sorted_end, info.end) : sorted_end;
        if (layer >= first && info.is_drawn) {
            if (!std::exchange(is_open, mode == BlendMode::normal) || !is_open) {
                runs.push_back(object_of({{"first", layer}, {"mode", word_for(mode)}}));
            }
            runs.back().set("end", layer + 1);
        }
    }
    return runs;
}

/// Gives a GpuFrame as js/src/webgl.js reads it.
void gpu_frame(Numbers& numbers) {
    const OpenMap& map = *numbers.held<OpenMap>();
    RenderOptions options = render_options(numbers);
    GpuScene& gpu = *numbers.held<GpuScene>();
    const Size screen = numbers.size();
    std::vector<PlacedSprite> sprites(numbers.index());
    for (PlacedSprite& sprite : sprites) {
        sprite.layers = LayerRange{numbers.index(), numbers.index()};
        sprite.foot = numbers.next();
    }
    options.sprites = sprites;
    if (options.playback != nullptr) {
        map.renderer.check(*options.playback);
    }
    give_frame(
        gpu.frame(map.scene, screen, options), [&](auto... values) { numbers.give(values...); },
        [](auto bytes) { return reinterpret_cast<std::uintptr_t>(bytes.data()); });
}

}  // namespace

void add_drawing_calls(Calls& calls) {
    calls["image.new"] = [](const Request&) { return hold(std::make_shared<Image>()); };
    calls["image.draw"] = numeric<draw_pixels>;
    calls["map.blendRuns"] = blend_runs;
    calls["gpu.new"] = [](const Request& request) {
        return hold(std::make_shared<GpuScene>(GpuOptions{request["pageSide"].as<Coord>()}));
    };
    calls["gpu.frame"] = numeric<gpu_frame>;
}

}  // namespace tilereel::js
