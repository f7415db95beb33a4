#include "runtime/scene/playback_checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace tilereel {
namespace {

/// True the first time that it is asked about a name, until no more warnings could be listed.
bool is_unreported(std::set<std::string>& reported, const std::string& name) {
    return std::ssize(reported) <= most_of_one_code && reported.insert(name).second;
}

}  // namespace

void PlaybackChecker::check(const SceneState& scene, const PlaybackState& playback) {
    if (clips_revision_ != scene.clips_revision) {
        *this = {};
        clips_revision_ = scene.clips_revision;
    }
    if (std::exchange(playback_revision_, playback.revision) == playback.revision) {
        return;
    }
    for (const auto& [name, index] : playback.layers.indexes) {
        check_layer(scene, name, false);
    }
    for (const auto& [name, index] : playback.clips.indexes) {
        if (!scene.binder().names_animation(name)) {
            check_clip(scene, name);
        }
    }
    for (const TriggerRoute& route : playback.triggers.routes()) {
        if (route.uses > 0) {
            check_layer(scene, route.layer, true);
            check_clip(scene, route.clip);
            if (!route.next_clip.empty()) {
                check_clip(scene, route.next_clip);
            }
        }
    }
}

void PlaybackChecker::check_layer(const SceneState& scene, const std::string& name,
                                  bool needs_cells) {
    const std::size_t index = scene.drawn_layer(name);
    const bool exists = index < scene.layers.size();
    if ((exists && (!needs_cells || scene.layers[index].kind == LayerKind::tile)) ||
        !is_unreported(reported_layers_, name)) {
        return;
    }
    const auto like = std::ranges::find_if(scene.layers, [&](const LayerInfo& layer) {
        return layer.is_drawn && layer.name != name && looks_like(layer.name, name);
    });
    warn(scene,
         {Severity::warning,
          "unknown-layer",
          {scene.map.file},
          exists
              ? fmt::format("layer {} has no cells, so a trigger on it has no effect", quote(name))
              : fmt::format("no layer that is drawn is named {}, so what the playback asks of it "
                            "has no effect",
                            quote(name)),
          like == scene.layers.end() ? "" : fmt::format("did you mean {}?", quote(like->name))});
}

void PlaybackChecker::check_clip(const SceneState& scene, const std::string& name) {
    const Binder& binder = scene.binder();
    if (binder.own_clips(name) != nullptr) {
        return;
    }
    const Diagnostics* const misfits = binder.unreported_misfits(name);
    const bool is_usable = binder.clip(name) != nullptr;
    if ((is_usable && misfits == nullptr) || !is_unreported(reported_clips_, name)) {
        return;
    }
    for (const Diagnostic& misfit : misfits != nullptr ? *misfits : Diagnostics()) {
        warn(scene, misfit);
    }
    if (!is_usable) {
        warn(scene, binder.unknown_clip(name, "what the playback asks of it has no effect"));
    }
}

void PlaybackChecker::warn(const SceneState& scene, const Diagnostic& warning) {
    add_warning(warnings_, warning);
    places_.resize(warnings_.size(), scene.warnings().size());
}

Diagnostics PlaybackChecker::all_warnings(const SceneState& scene) const {
    Diagnostics of_scene = scene.warnings();
    if (clips_revision_ != scene.clips_revision) {
        return of_scene;
    }
    Diagnostics all;
    std::size_t own = 0;
    for (std::size_t place = 0; place <= of_scene.size(); ++place) {
        for (; own < places_.size() && places_[own] == place; ++own) {
            all.push_back(warnings_[own]);
        }
        // The scene reports a clip's misfits too, once a cell asks for that clip.
        const auto is_same = [&](const Diagnostic& known) {
            return known.message == of_scene[place].message;
        };
        if (place < of_scene.size() &&
            std::none_of(warnings_.data(), warnings_.data() + own, is_same)) {
            all.push_back(std::move(of_scene[place]));
        }
    }
    return all;
}

}  // namespace tilereel
