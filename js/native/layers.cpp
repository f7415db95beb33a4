#include <bit>
#include <cstdint>
#include <vector>

#include "open_map.hpp"
#include "tilereel/mesh.hpp"

namespace tilereel::js {
namespace {

OpenMap& map_numbered(double number) {
    return *static_cast<OpenMap*>(held_objects().at(static_cast<std::int64_t>(number)).get());
}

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

/// A number that stays as it is while a mesh may be kept, and then each layer's pose as r, g, b, a,
/// x and y. They last until the next call.
extern "C" const double* tilereel_poses(double number) {
    static std::vector<double> poses;
    OpenMap& map = map_numbered(number);
    // The revision itself may have more bits than a double.
    const std::uint64_t revision = mesh_revision(map.scene);
    if (std::exchange(map.last_mesh_revision, revision) != revision) {
        ++map.mesh_changes;
    }
    const std::size_t count = map.scene.layers().size();
    poses.resize(1 + 6 * count);
    double* next = poses.data();
    *next++ = map.mesh_changes;
    for (std::size_t layer = 0; layer < count; ++layer) {
        const auto [tint, origin] = pose_of(map.scene, layer);
        for (const std::uint8_t channel : {tint.r, tint.g, tint.b, tint.a}) {
            *next++ = channel / 255.0;
        }
        *next++ = static_cast<double>(origin.x);
        *next++ = static_cast<double>(origin.y);
    }
    return poses.data();
}

}  // namespace tilereel::js
