#include "editing/clip_risks.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "editing/clip_uses.hpp"
#include "editing/edited_documents.hpp"
#include "editing/thing_merge.hpp"
#include "io/clips/sidecar.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

const Value* mark_in(const MarksByFile& marks, const fs::path& file, const MarkTarget& target) {
    const auto held = marks.find(file);
    return held != marks.end() && held->second.contains(target) ? &held->second.at(target)
                                                                : nullptr;
}

class RiskFinder {
public:
    RiskFinder(const Survey& survey, const Drafts& drafts, const MarksByFile& assigned,
               const std::vector<ClipRename>& renames)
        : survey_(survey), drafts_(drafts), assigned_(assigned), renames_(renames) {}

    std::set<ClipRisk> find() {
        for (const auto& [map, entry] : survey_.entries()) {
            if (is_map(entry.kind)) {
                check_map(map, entry);
            }
        }
        for (const auto& [mark, map] : unplayed_) {
            if (!played_.contains(mark)) {
                risks_.insert(
                    {ClipRisk::Kind::stops, map, assigned_.at(mark.first).at(mark.second).text()});
            }
        }
        for (const auto& [sidecar, text] : drafts_.texts) {
            if (is_sidecar_name(sidecar)) {
                check_unreadable(sidecar);
            }
        }
        return std::move(risks_);
    }

private:
    using Place = std::pair<fs::path, MarkTarget>;

    void check_map(const fs::path& map, const Survey::Entry& entry) {
        std::set<Place> painted;
        for (const fs::path& holder : holders_of(entry)) {
            for (const MarksByFile* marks : {&survey_.marks(), &drafts_.marks}) {
                const auto held = marks->find(holder);
                for (const auto& [target, clip] : held != marks->end() ? held->second : Marks()) {
                    if (paints(entry, holder, target)) {
                        painted.emplace(holder, target);
                    }
                }
            }
        }
        for (const Place& place : painted) {
            check_mark(map, place);
        }
    }

    /// Whether the sidecar's clip that was named `old` is the one that will be named `name`.
    [[nodiscard]] bool is_one_clip(const fs::path& sidecar, const std::string& old,
                                   const std::string& name) const {
        for (const ClipRename& rename : renames_) {
            if (rename.sidecar == sidecar && (rename.old_name == old || rename.name == name)) {
                return rename.old_name == old && rename.name == name;
            }
        }
        return old == name;
    }

    void check_mark(const fs::path& map, const Place& place) {
        const Value* saved = mark_in(survey_.marks(), place.first, place.second);
        const Value* drafted = mark_in(drafts_.marks, place.first, place.second);
        const bool is_assigned = mark_in(assigned_, place.first, place.second) != nullptr;
        const std::string old = saved != nullptr ? saved->text() : "";
        const std::string name = drafted != nullptr ? drafted->text() : old;
        if (name.empty()) {
            return;
        }
        const std::optional<fs::path> source = after_.playing_source(map, name);
        if (is_assigned && source) {
            played_.insert(place);
            return;
        }
        if (is_assigned) {
            unplayed_.emplace(place, map);
        }
        if (const std::optional<fs::path> was = before_.playing_source(map, old);
            was && (was != source || !is_one_clip(*was, old, name))) {
            risks_.insert({ClipRisk::Kind::stops, map, old});
        }
        if (!old.empty() && old != name) {
            for (const fs::path& sidecar : after_.broken_sidecars_of(map)) {
                risks_.insert({ClipRisk::Kind::unreadable, sidecar, old});
            }
        }
    }

    /// Whether a tile of a tileset file, which any Tiled map may use, stops naming that clip.
    [[nodiscard]] bool changes_shared_mark(const std::string& name) const {
        return std::ranges::any_of(drafts_.marks, [&](const auto& held) {
            const auto entry = survey_.entries().find(held.first);
            return (entry == survey_.entries().end() || !is_map(entry->second.kind)) &&
                   std::ranges::any_of(held.second, [&](const auto& mark) {
                       const Value* saved = mark_in(survey_.marks(), held.first, mark.first);
                       return saved != nullptr && saved->text() == name;
                   });
        });
    }

    /// A map or a tileset that cannot be loaded may use any name that the sidecar takes from a
    /// clip.
    void check_unreadable(const fs::path& sidecar) {
        for (const Value& clip : before_.content(sidecar)["clips"].items()) {
            const std::string& name = clip["name"].text();
            if (!can_play(clip["clip"]) ||
                (after_.can_play_clip(sidecar, name) && is_one_clip(sidecar, name, name))) {
                continue;
            }
            const bool is_shared = changes_shared_mark(name);
            for (const auto& [file, entry] : survey_.entries()) {
                if (!entry.is_loaded && (entry.kind == FileKind::tileset ||
                                         (is_shared && entry.kind == FileKind::tiled_map) ||
                                         (is_map(entry.kind) && before_.may_get(file, sidecar)))) {
                    risks_.insert({ClipRisk::Kind::unreadable, file, name});
                }
            }
        }
    }

    const Survey& survey_;
    const Drafts& drafts_;
    const MarksByFile& assigned_;
    const std::vector<ClipRename>& renames_;
    const Drafts none_;
    ClipUses before_{survey_, none_};
    ClipUses after_{survey_, drafts_};
    std::set<ClipRisk> risks_;
    // The assigned marks that some map plays, and those that some map does not.
    std::set<Place> played_;
    std::multimap<Place, fs::path> unplayed_;
};

}  // namespace

std::vector<ClipRename> renames_between(const Value& saved, const Value& now,
                                        const fs::path& sidecar) {
    std::map<std::int64_t, std::string> names;
    for (const Value& clip : now["clips"].items()) {
        if (const auto* serial = clip[serial_key].get<std::int64_t>()) {
            names[*serial] = clip["name"].text();
        }
    }
    std::vector<ClipRename> renames;
    const Value::Array& clips = saved["clips"].items();
    for (std::size_t index = 0; index < clips.size(); ++index) {
        const std::string& old = clips[index]["name"].text();
        const auto* serial = clips[index][serial_key].get<std::int64_t>();
        const auto name = serial != nullptr ? names.find(*serial) : names.end();
        if (name != names.end() && name->second != old && clip_named(saved, old) == index) {
            renames.push_back({sidecar, old, name->second});
        }
    }
    return renames;
}

Assignment follow_renames(const Survey& survey, const std::vector<ClipRename>& renames) {
    const Drafts none;
    ClipUses uses(survey, none);
    Assignment assignment;
    for (const ClipRename& rename : renames) {
        const std::optional<std::size_t> clip =
            clip_named(uses.content(rename.sidecar), rename.old_name);
        for (const auto& [file, marks] :
             clip ? uses.reach(rename.sidecar, *clip).marks : MarksByFile()) {
            for (const auto& [target, was] : marks) {
                assignment.marks[file].emplace(target, rename.name);
                assignment.replaced[file].emplace(target, was);
            }
        }
    }
    return assignment;
}

std::set<ClipRisk> clip_risks(const Survey& survey, const Drafts& drafts,
                              const MarksByFile& assigned, const std::vector<ClipRename>& renames) {
    return RiskFinder(survey, drafts, assigned, renames).find();
}

}  // namespace tilereel
