#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "check/survey.hpp"
#include "editing/drafts.hpp"

namespace tilereel {

/// Where one clip of one sidecar is asked for.
struct ClipReach {
    std::set<std::filesystem::path> maps;  ///< Those that paint something with it.
    MarksByFile marks;                     ///< Every mark that means it, painted or not.
    /// Maps that paint one of those marks from a shared tileset, but get no clip of that name.
    std::set<std::filesystem::path> maps_without;
    /// Sidecars from which other maps get their own clip for one of those marks.
    std::set<std::filesystem::path> rivals;
    /// Maps and tilesets that may name it, but cannot be loaded.
    std::set<std::filesystem::path> unreadable;
};

struct Renaming {
    /// The index of the clip in each sidecar: the one that was asked for, and its rivals.
    std::map<std::filesystem::path, std::size_t> clips;
    /// Maps whose tiles ask for the new name already, and so would begin to play the clip.
    std::set<std::filesystem::path> asking;
};

/// The files that hold the marks of a map or a tileset.
[[nodiscard]] std::set<std::filesystem::path> holders_of(const Survey::Entry& entry);
/// Whether the map paints a target that the file `holder` has.
[[nodiscard]] bool paints(const Survey::Entry& map, const std::filesystem::path& holder,
                          const MarkTarget& target);

/// Who uses what in a surveyed folder, as it will be once the drafts are saved. Both must outlive
/// it. Sidecars are given by their real paths.
class ClipUses {
public:
    ClipUses(const Survey& survey, const Drafts& drafts);

    /// Nothing reaches a clip that an earlier one of its name hides.
    [[nodiscard]] ClipReach reach(const std::filesystem::path& sidecar, std::size_t clip);
    /// Throws Error if the name is empty, or a map would get two clips of that name.
    [[nodiscard]] Renaming rename(const std::filesystem::path& sidecar, std::size_t clip,
                                  const std::string& name);

    /// The sidecar as an editable tree; null if it is broken.
    const Value& content(const std::filesystem::path& sidecar);
    [[nodiscard]] bool can_play_clip(const std::filesystem::path& sidecar, const std::string& name);
    /// The sidecar from which a surveyed map plays the clip of that name. Unset if it plays none.
    [[nodiscard]] std::optional<std::filesystem::path> playing_source(
        const std::filesystem::path& map, const std::string& name);
    /// Whether the sidecar lies near the map, or near no map at all.
    [[nodiscard]] bool may_get(const std::filesystem::path& map,
                               const std::filesystem::path& sidecar);
    [[nodiscard]] std::vector<std::filesystem::path> broken_sidecars_of(
        const std::filesystem::path& map);

private:
    using Paths = std::vector<std::filesystem::path>;

    const std::string& name_at(const std::filesystem::path& sidecar, std::size_t clip);
    const Paths& near(const std::filesystem::path& file);
    /// The sidecar from which a surveyed map or tileset gets the clip, as choose_own_clips() has
    /// it. Failing that, the first that lists the name.
    std::optional<std::filesystem::path> source_of(const std::filesystem::path& file,
                                                   const std::string& name);
    /// Whether no other sidecar of the folder lists the name.
    bool is_only_source(const std::filesystem::path& sidecar, const std::string& name);
    bool is_near_a_map(const std::filesystem::path& sidecar);
    void refuse_clash(const std::filesystem::path& sidecar, const std::string& name);
    [[nodiscard]] MarksByFile marks_naming(const std::string& name) const;
    /// A file that cannot be read may mention anything.
    [[nodiscard]] bool mentions(const std::filesystem::path& file, const std::string& name) const;

    const Survey& survey_;
    const Drafts& drafts_;
    std::map<std::filesystem::path, Value> contents_;
    std::map<std::filesystem::path, Paths> near_;  // By folder.
    std::map<std::pair<std::filesystem::path, std::string>, std::optional<std::filesystem::path>>
        playing_;  // By map and name.
};

}  // namespace tilereel
