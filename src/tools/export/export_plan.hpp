#pragma once

#include <vector>

#include "runtime/render/renderer_state.hpp"
#include "tilereel/export.hpp"

namespace tilereel {

/// When an exported animation may change, in whole milliseconds.
struct ExportPlan {
    struct Step {
        double time;        ///< On the map's clock.
        std::int64_t from;  ///< In the file.
    };
    std::vector<Step> steps;
    std::int64_t duration = 0;
    bool opaque = true;  ///< At every step.
    Diagnostics warnings;
};

[[nodiscard]] ExportPlan plan_export(RendererState& renderer, Size view,
                                     const ExportOptions& options,
                                     const std::filesystem::path& file);

/// Moves every step to the nearest hundredth of a second, so that errors do not add up, and drops
/// those that would last under two: browsers stretch such frames to a tenth.
void round_for_gif(ExportPlan& plan, const std::filesystem::path& file);

}  // namespace tilereel
