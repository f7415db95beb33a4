#include <algorithm>
#include <span>
#include <utility>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/pixel.hpp"
#include "runtime/model/sorting.hpp"
#include "tilereel/queries.hpp"

namespace tilereel {

std::vector<LayerPlacement> place_layers(const Map& map) {
    // A stack and not recursion: groups nest 256 deep, and a thread may have little room.
    std::vector<LayerPlacement> waiting;
    const auto wait_for = [&](const std::vector<Layer>& layers, LayerPlacement inherited) {
        for (std::size_t index = layers.size(); index-- > 0;) {
            inherited.layer = &layers[index];
            waiting.push_back(inherited);
        }
        if (map.kind == MapKind::clip_map) {
            // Of two layers with one z_index, the earlier in the file lies lower.
            std::span added(waiting.end() - std::ssize(layers), waiting.end());
            sort_compactly(added, [](const LayerPlacement& a, const LayerPlacement& b) {
                return std::pair(a.layer->z_index, a.layer) > std::pair(b.layer->z_index, b.layer);
            });
        }
    };
    wait_for(map.layers, {});
    std::vector<LayerPlacement> placed;
    while (!waiting.empty()) {
        LayerPlacement own = waiting.back();
        waiting.pop_back();
        const Layer& layer = *own.layer;
        own.end = placed.size() + 1;
        own.offset = own.offset + layer.offset;
        own.parallax = {own.parallax.x * layer.parallax.x, own.parallax.y * layer.parallax.y};
        own.visible = own.visible && layer.visible;
        own.opacity *= layer.opacity;
        own.tint = layer.tint ? multiplied(own.tint, *layer.tint) : own.tint;
        placed.push_back(own);
        own.group = &layer;
        own.parent = placed.size() - 1;
        wait_for(layer.layers, own);
    }
    for (auto child = placed.rbegin(); child != placed.rend(); ++child) {
        if (const std::optional<std::size_t> parent = child->parent) {
            placed[*parent].end = std::max(placed[*parent].end, child->end);
        }
    }
    return placed;
}

}  // namespace tilereel
