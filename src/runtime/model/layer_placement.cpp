#include <algorithm>
#include <span>
#include <utility>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/layer_settings.hpp"
#include "runtime/model/pixel.hpp"
#include "runtime/model/sorting.hpp"

namespace tilereel {

LayerSettings settings_of(const Layer& layer) {
    const auto has_flag = [&](std::string_view property) {
        const Value* value = find_property(layer.properties, property);
        return value != nullptr && *value == Value(true);
    };
    return {.visible = layer.visible,
            .opacity = layer.opacity,
            .tint = layer.tint.value_or(LayerSettings{}.tint),
            .offset = layer.offset,
            .y_sort = has_flag(y_sort_property),
            .collides = has_flag(collides_property)};
}

void inherit(LayerPlacement& placed, const LayerSettings& own,
             const LayerPlacement& group) noexcept {
    const Vec2 parallax = placed.layer->parallax;
    placed.offset = group.offset + own.offset;
    placed.parallax = {group.parallax.x * parallax.x, group.parallax.y * parallax.y};
    placed.visible = group.visible && own.visible;
    placed.opacity = group.opacity * own.opacity;
    placed.tint = multiplied(group.tint, own.tint);
}

std::vector<LayerPlacement> place_layers(const Map& map) {
    // A stack and not recursion: groups nest 256 deep, and a thread may have little room.
    std::vector<LayerPlacement> waiting;
    const auto wait_for = [&](const std::vector<Layer>& layers, const Layer* group,
                              std::optional<std::size_t> parent) {
        for (std::size_t index = layers.size(); index-- > 0;) {
            waiting.push_back({&layers[index], group, parent});
        }
        if (map.kind == MapKind::clip_map) {
            // Of two layers with one z_index, the earlier in the file lies lower.
            std::span added(waiting.end() - std::ssize(layers), waiting.end());
            sort_compactly(added, [](const LayerPlacement& a, const LayerPlacement& b) {
                return std::pair(a.layer->z_index, a.layer) > std::pair(b.layer->z_index, b.layer);
            });
        }
    };
    wait_for(map.layers, nullptr, {});
    std::vector<LayerPlacement> placed;
    while (!waiting.empty()) {
        LayerPlacement own = waiting.back();
        waiting.pop_back();
        own.end = placed.size() + 1;
        inherit(own, settings_of(*own.layer), own.parent ? placed[*own.parent] : LayerPlacement{});
        wait_for(own.layer->layers, own.layer, placed.size());
        placed.push_back(own);
    }
    for (auto child = placed.rbegin(); child != placed.rend(); ++child) {
        if (const std::optional<std::size_t> parent = child->parent) {
            placed[*parent].end = std::max(placed[*parent].end, child->end);
        }
    }
    return placed;
}

}  // namespace tilereel
