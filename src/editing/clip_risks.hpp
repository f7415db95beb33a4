#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "check/survey.hpp"
#include "editing/drafts.hpp"

// What a save does to the clips that maps play, judged on the project as it is on the disk.
namespace tilereel {

struct ClipRename {
    std::filesystem::path sidecar;
    std::string old_name;
    std::string name;
};

/// The clips of an editable sidecar that have another name in `now`, known by their serials.
[[nodiscard]] std::vector<ClipRename> renames_between(const Value& saved, const Value& now,
                                                      const std::filesystem::path& sidecar);
/// The new name for each mark that means one of the renamed clips.
[[nodiscard]] Assignment follow_renames(const Survey& survey,
                                        const std::vector<ClipRename>& renames);

struct ClipRisk {
    enum class Kind : std::uint8_t {
        stops,       ///< The map would no longer play the clip.
        unreadable,  ///< The file cannot be read, so nobody knows whether it needs the clip.
    };
    Kind kind;
    std::filesystem::path file;
    std::string clip;
    friend auto operator<=>(const ClipRisk&, const ClipRisk&) = default;
};

/// `assigned` are those marks of the drafts that the user set, and that do not just follow a
/// rename.
[[nodiscard]] std::set<ClipRisk> clip_risks(const Survey& survey, const Drafts& drafts,
                                            const MarksByFile& assigned,
                                            const std::vector<ClipRename>& renames);

}  // namespace tilereel
