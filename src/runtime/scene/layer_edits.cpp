#include "runtime/scene/layer_edits.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "runtime/model/limits.hpp"
#include "runtime/scene/object_edits.hpp"

namespace tilereel {
namespace {

/// Gives a layer styles of its own, so that renderers can move or colour it by itself.
void set_apart(SceneState& scene, std::size_t layer, Apartness apartness) {
    if (scene.bound_layers[layer].apartness >= apartness) {
        return;
    }
    scene.bound_layers[layer].apartness = apartness;
    BoundTiles& tiles = scene.bound_tiles;
    for (BoundId id = 0; id < tiles.size(); ++id) {
        if (const BoundTile& bound = tiles[id]; bound.layer == layer && bound.style != 0) {
            tiles.restyle(id, scene.colored(layer, scene.styles[bound.style], bound.opacity,
                                            scene.styles.use(bound.style).is_passing));
        }
    }
}

/// Takes in new settings of a layer or of a group around it.
void follow_settings(SceneState& scene, std::size_t layer) {
    const LayerInfo& info = scene.layers[layer];
    const LayerColor old_color{info.tint, info.opacity};
    const Point old_origin = scene.bound_layers[layer].origin;
    inherit_settings(scene, layer);
    if (const LayerColor color{info.tint, info.opacity}; color != old_color) {
        scene.styles.set_color(layer, color);
        set_apart(scene, layer, Apartness::colored);
    }
    if (scene.bound_layers[layer].origin != old_origin) {
        set_apart(scene, layer, Apartness::moved);
    }
}

}  // namespace

Point own_shift(const LayerInfo& layer) noexcept {
    const Vec2 moved_by = layer.own.offset - layer.layer->offset;
    return {round_coord(moved_by.x), round_coord(moved_by.y)};
}

void inherit_settings(SceneState& scene, std::size_t layer) {
    static const LayerInfo no_group;
    LayerInfo& info = scene.layers[layer];
    BoundLayer& content = scene.bound_layers[layer];
    const std::optional<std::size_t> parent = info.parent;
    const LayerInfo& group = parent ? scene.layers[*parent] : no_group;
    inherit(info, info.own, group);
    info.collides = group.collides || info.own.collides;
    content.shift = own_shift(info) + (parent ? scene.bound_layers[*parent].shift : Point{});
    // A layer moves by whole pixels from where its file puts it, whatever offset a game asks for.
    const Vec2 loaded = content.loaded_offset;
    info.offset = loaded + to_vec(content.shift);
    content.origin = Point{round_coord(loaded.x), round_coord(loaded.y)} + content.shift -
                     corner(scene.layout.picture());
    scene.follow_placement(layer);
}

void follow_layer_rules(SceneState& scene) {
    std::vector<LayerRange>& sorted = scene.sorted_layers;
    sorted.clear();
    for (const LayerInfo& layer : scene.layers) {
        if (layer.own.y_sort && (sorted.empty() || sorted.back().last <= layer.index)) {
            sorted.push_back({layer.index, layer.end});
        }
        if (layer.collides && layer.kind == LayerKind::object) {
            index_outlines(scene, layer.index);
        }
    }
}

LayerSettings changed(LayerSettings settings, const LayerChange& change) {
    if (const std::optional<double> opacity = change.opacity) {
        if (!std::isfinite(*opacity)) {
            throw std::invalid_argument("an opacity must be a number from 0 to 1");
        }
        settings.opacity = std::clamp(*opacity, 0.0, 1.0);
    }
    if (change.offset && !limits::is_coordinate(*change.offset)) {
        throw std::invalid_argument("an offset must be within 2^31 pixels");
    }
    return {change.visible.value_or(settings.visible), settings.opacity,
            change.tint.value_or(settings.tint),       change.offset.value_or(settings.offset),
            change.y_sort.value_or(settings.y_sort),   change.collides.value_or(settings.collides)};
}

void set_layer(SceneState& scene, std::size_t layer, const LayerSettings& settings) {
    const LayerSettings old = std::exchange(scene.layers[layer].own, settings);
    if (old == settings) {
        return;
    }
    ++scene.revision;
    for (std::size_t inner = layer; inner < scene.layers[layer].end; ++inner) {
        follow_settings(scene, inner);
    }
    if (old.y_sort != settings.y_sort || old.collides != settings.collides) {
        follow_layer_rules(scene);
    }
}

void force_visible(SceneState& scene, std::size_t layer, bool visible) {
    std::vector<LayerInfo>& layers = scene.layers;
    std::size_t outermost = layer;
    for (std::size_t inner = layer; inner < layers.at(layer).end; ++inner) {
        layers[inner].own.visible = visible;
    }
    // A hidden group around it is shown, and hides its other layers one by one instead.
    for (std::optional<std::size_t> group = layers[layer].parent;
         visible && group && !layers[*group].visible; group = layers[*group].parent) {
        for (std::size_t child = *group + 1; child < layers[*group].end;
             child = layers[child].end) {
            layers[child].own.visible = child == outermost;
        }
        outermost = *group;
        layers[outermost].own.visible = true;
    }
    ++scene.revision;
    for (std::size_t inner = outermost; inner < layers[outermost].end; ++inner) {
        inherit_settings(scene, inner);
    }
}

}  // namespace tilereel
