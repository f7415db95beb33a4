#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tilereel/jobs.hpp"

namespace tilereel::jobs {

/// The jobs `composite` and `build` as one save, for a state that is not on the disk. The user
/// names none of its files, so each is spared if it was changed.
struct StateExport {
    std::filesystem::path folder;    ///< For the composites and the documents.
    std::filesystem::path boundary;  ///< Nothing is written outside this folder.
    Value::Object config_keys{};     ///< Set in each generator config that is written.
    std::vector<std::pair<std::filesystem::path, Value>> documents{};
    std::filesystem::path first_map{};  ///< Empty builds no world.
    Generation generation{};
    Value config{};  ///< As for build().
};

Generated export_state(const EditorState& state, const StateExport& wanted,
                       const Settings& settings);

}  // namespace tilereel::jobs
