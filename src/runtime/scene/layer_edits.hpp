#pragma once

#include "runtime/model/layer_settings.hpp"
#include "runtime/scene/scene_state.hpp"

namespace tilereel {

/// The whole pixels by which a game has moved a layer itself, without its groups.
[[nodiscard]] Point own_shift(const LayerInfo& layer) noexcept;

/// Works out a layer's placement from its own settings and from its group's placement.
void inherit_settings(SceneState& scene, std::size_t layer);
/// Works out what follows from the layers' `y_sort` and `collides`.
void follow_layer_rules(SceneState& scene);

/// `settings` after a change. Throws std::invalid_argument for a number that cannot be used.
[[nodiscard]] LayerSettings changed(LayerSettings settings, const LayerChange& change);
void set_layer(SceneState& scene, std::size_t layer, const LayerSettings& settings);
/// As Scene::set_layer_visible().
void force_visible(SceneState& scene, std::size_t layer, bool visible);

}  // namespace tilereel
