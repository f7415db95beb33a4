#pragma once

#include <string>
#include <vector>

#include "tools/export/frame_fitting.hpp"
#include "tools/export/subject.hpp"

namespace tilereel {

/// When an exported animation may change, in whole milliseconds.
struct ExportPlan {
    struct Step {
        double time;        ///< The time to draw, on the map's clock.
        std::int64_t from;  ///< The start of the frame in the exported file.
    };
    std::vector<Step> steps;
    std::int64_t duration = 0;
    bool opaque = true;  ///< Whether the view is opaque at every step.
    Diagnostics warnings;
};

[[nodiscard]] ExportPlan plan_export(ExportSubject& subject, Size view,
                                     const ExportOptions& options,
                                     const std::filesystem::path& file);

[[nodiscard]] bool needs_fitting(const ExportPlan& plan, FrameRule rule);
/// Moves and drops steps until every frame obeys the rule. The duration changes only if it breaks
/// the rule itself. Returns what was approximated, in words; empty if nothing was.
[[nodiscard]] std::string fit_frames(ExportPlan& plan, FrameRule rule);

}  // namespace tilereel
