#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "io/files/output_set.hpp"
#include "tilereel/jobs.hpp"

namespace tilereel::jobs {

/// Whether each map gets the sidecars near it.
[[nodiscard]] bool searches_for_clips(const Settings& settings);

/// Whether an output is a scene for Godot. Throws UsageError if `is_asked`, but its name is not so.
[[nodiscard]] bool is_for_godot(const std::filesystem::path& output, bool is_asked);

/// One attempt at a job: what it has read, its warnings so far, and its outputs.
class Run {
public:
    /// If `boundary` is not empty, nothing is written outside that folder.
    Run(const Settings& settings, const std::filesystem::path& boundary);

    void begin(std::string_view step) const { progress(step, -1); }
    void progress(std::string_view step, double share) const;
    void warn(const Diagnostics& more);

    /// Keeps any output from replacing the file, and has the job start again if something else
    /// changes it. Call it before the file is read.
    void will_read(const Input& input);
    /// Waits for any save that is replacing the inputs. It is for a job that commits nothing.
    void confirm_inputs();

    /// The options with which the job loads a map.
    [[nodiscard]] LoadOptions loading(const Input& input) const;
    /// Loads a map, or borrows one that is loaded. Its warnings become the run's, and no output
    /// replaces one of its files.
    [[nodiscard]] std::shared_ptr<const Map> load(const MapInput& input);
    [[nodiscard]] EditorState load_state(const Input& input);
    /// Loads the clips that the settings give `map`. No output replaces a sidecar that the settings
    /// name.
    [[nodiscard]] ClipSet clips_of(const Map& map);

    /// Saves the outputs. In the result, the run's warnings come before those of saving.
    [[nodiscard]] Saved commit();

    [[nodiscard]] OutputSet& set() noexcept { return OutputSet::of(outputs); }

    Outputs outputs;
    Diagnostics warnings;

private:
    const Settings* settings_;
};

/// Calls attempt(run) with a new run, until one ends whose inputs no other save has replaced.
/// Throws Failure for an Error.
void run_attempts(const Settings& settings, const std::filesystem::path& boundary,
                  const std::function<void(Run&)>& attempt);

/// Like run_attempts(), and returns the result of the attempt that succeeds.
template <typename Attempt>
auto run_job(const Settings& settings, const Attempt& attempt,
             const std::filesystem::path& boundary = {}) {
    std::unique_ptr<std::invoke_result_t<Attempt, Run&>> result;
    run_attempts(settings, boundary, [&](Run& run) {
        result = std::make_unique<std::invoke_result_t<Attempt, Run&>>(attempt(run));
    });
    return std::move(*result);
}

}  // namespace tilereel::jobs
