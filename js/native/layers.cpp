// A game may change a layer in every frame, and a request would cost more than such a frame does.
// So the module exports these two functions by themselves.

#include <bit>
#include <cmath>
#include <cstdint>
#include <exception>
#include <string>
#include <vector>

#include "open_map.hpp"
#include "replies.hpp"
#include "tilereel/mesh.hpp"

namespace tilereel::js {
namespace {

OpenMap& map_numbered(double number) {
    return *static_cast<OpenMap*>(held_objects().at(static_cast<std::int64_t>(number)).get());
}

std::optional<bool> flag_from(double number) {
    return std::isnan(number) ? std::nullopt : std::optional(number != 0);
}

Value layer_state(const Request& request) {
    const LayerInfo& layer = scene_in(request).layers().at(request["layer"].as<int>());
    const LayerSettings& own = layer.own;
    return object({{"visible", layer.visible},
                   {"offset", tree(layer.offset)},
                   {"collides", layer.collides},
                   {"own", object({{"visible", own.visible},
                                   {"opacity", own.opacity},
                                   {"tint", tree(own.tint)},
                                   {"offset", tree(own.offset)},
                                   {"ySort", own.y_sort},
                                   {"collides", own.collides}})}});
}

}  // namespace

void add_layer_calls(Calls& calls) {
    calls["map.layerState"] = layer_state;
    calls["map.setLayerVisible"] = [](const Request& request) {
        scene_in(request).set_layer_visible(request["layer"].as<int>(),
                                            request["visible"].as<bool>());
        return Value();
    };
}

/// NaN leaves a setting as it is, so JavaScript refuses any NaN of the game's. The tint has red in
/// its lowest byte. Gives null, or else why the change was refused.
extern "C" const char* tilereel_set_layer(double map, std::size_t layer, double visible,
                                          double opacity, double tint, double x, double y,
                                          double y_sort, double collides) try {
    LayerChange change{.visible = flag_from(visible),
                       .y_sort = flag_from(y_sort),
                       .collides = flag_from(collides)};
    if (!std::isnan(opacity)) {
        change.opacity = opacity;
    }
    if (!std::isnan(tint)) {
        change.tint = std::bit_cast<Color>(static_cast<std::uint32_t>(tint));
    }
    if (!std::isnan(x)) {
        change.offset = {x, y};
    }
    map_numbered(map).scene.set_layer(layer, change);
    return nullptr;
} catch (const std::exception& error) {
    static std::string cause;
    cause = error.what();
    return cause.c_str();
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
