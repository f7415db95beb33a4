#include <bit>
#include <cstdint>

#include "open_map.hpp"

namespace tilereel::js {
namespace {

void layer_state(Numbers& numbers) {
    const Scene& scene = scene_in(numbers);
    const LayerInfo& layer = scene.layers().at(numbers.index());
    const LayerSettings& own = layer.own;
    numbers.give(layer.visible, layer.offset, layer.collides, own.visible, own.opacity, own.tint.r,
                 own.tint.g, own.tint.b, own.tint.a, own.offset, own.y_sort, own.collides);
}

/// NaN leaves a setting as it is, so JavaScript refuses any NaN of the game's. The tint has red in
/// its lowest byte.
void set_layer(Numbers& numbers) {
    Scene& scene = scene_in(numbers);
    const std::size_t layer = numbers.index();
    LayerChange change{.visible = numbers.flag_if_any(),
                       .opacity = numbers.real_if_any(),
                       .offset = numbers.vec2_if_any(),
                       .y_sort = numbers.flag_if_any(),
                       .collides = numbers.flag_if_any()};
    if (const std::optional<double> tint = numbers.real_if_any()) {
        change.tint = std::bit_cast<Color>(static_cast<std::uint32_t>(*tint));
    }
    scene.set_layer(layer, change);
}

}  // namespace

void add_layer_calls(Calls& calls) {
    calls["map.layerState"] = numeric<layer_state>;
    calls["map.setLayer"] = numeric<set_layer>;
    calls["map.setLayerVisible"] = [](const Request& request) {
        scene_in(request).set_layer_visible(request["layer"].as<int>(),
                                            request["visible"].as<bool>());
        return Value();
    };
}

}  // namespace tilereel::js
