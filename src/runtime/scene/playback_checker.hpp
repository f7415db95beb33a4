#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "runtime/anim/playback_state.hpp"
#include "runtime/scene/scene_state.hpp"

namespace tilereel {

/// Warns, once, of each layer and clip that playbacks name and that one scene cannot play.
class PlaybackChecker {
public:
    void check(const SceneState& scene, const PlaybackState& playback);
    [[nodiscard]] const Diagnostics& own_warnings() const noexcept { return warnings_; }
    /// Its own warnings among those of the scene, in the order in which they arose.
    [[nodiscard]] Diagnostics all_warnings(const SceneState& scene) const;

private:
    void check_layer(const SceneState& scene, const std::string& name, bool needs_cells);
    void check_clip(const SceneState& scene, const std::string& name);
    void warn(const SceneState& scene, const Diagnostic& warning);

    std::uint64_t playback_revision_ = 0;
    std::uint64_t clips_revision_ = 0;
    std::set<std::string> reported_layers_;
    std::set<std::string> reported_clips_;
    Diagnostics warnings_;
    std::vector<std::size_t> places_;  // For each warning, how many the scene had by then.
};

}  // namespace tilereel
