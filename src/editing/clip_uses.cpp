#include "editing/clip_uses.hpp"

#include <algorithm>
#include <utility>

#include "editing/edited_documents.hpp"
#include "io/clips/clip_choice.hpp"
#include "io/clips/sidecar.hpp"
#include "io/files/paths.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

bool paints_any(const Survey::Entry& map, const MarksByFile& marks) {
    return std::ranges::any_of(marks, [&](const auto& held) {
        return std::ranges::any_of(
            held.second, [&](const auto& mark) { return paints(map, held.first, mark.first); });
    });
}

}  // namespace

std::set<fs::path> holders_of(const Survey::Entry& entry) {
    std::set<fs::path> holders{entry.real_file};
    for (const Survey::Painted& tileset : entry.tilesets) {
        holders.insert(tileset.owner.file);
    }
    return holders;
}

bool paints(const Survey::Entry& map, const fs::path& holder, const MarkTarget& target) {
    if (target.is_cell) {
        return holder == map.real_file;
    }
    return std::ranges::any_of(map.tilesets, [&](const Survey::Painted& tileset) {
        return tileset.tiles.contains(target.tile) && tileset.owner.file == holder &&
               tileset.owner.tile(target.tile) == target;
    });
}

ClipUses::ClipUses(const Survey& survey, const Drafts& drafts) : survey_(survey), drafts_(drafts) {}

const Value& ClipUses::content(const fs::path& sidecar) {
    const auto [known, added] = contents_.try_emplace(sidecar);
    try {
        if (added) {
            known->second = document_kind("sidecar").tree_of(
                drafts_.over(survey_.files()).read(sidecar), sidecar);
        }
    } catch (const Error&) {
        known->second = {};
    }
    return known->second;
}

const std::string& ClipUses::name_at(const fs::path& sidecar, std::size_t clip) {
    const Value::Array& clips = content(sidecar)["clips"].items();
    if (clip >= clips.size()) {
        throw Error("changed-on-disk", {sidecar}, "the sidecar no longer has that clip");
    }
    return clips[clip]["name"].text();
}

const ClipUses::Paths& ClipUses::near(const fs::path& file) {
    const auto [known, added] = near_.try_emplace(file.parent_path());
    return added ? known->second = drafts_.sidecars_of(file.parent_path() / "", survey_.files())
                 : known->second;
}

std::optional<fs::path> ClipUses::source_of(const fs::path& file, const std::string& name) {
    const std::vector<std::string>& sheets = survey_.entries().at(file).sheets;
    const SheetLookup lookup(sheets);
    const auto names_a_sheet = [&](const Value& frame) {
        return lookup.find(frame["sheet"].text()).has_value();
    };
    std::optional<fs::path> playable;
    std::optional<fs::path> listed;
    for (const fs::path& sidecar : closest_first(near(file), file, sheets)) {
        if (const std::optional<std::size_t> index = clip_named(content(sidecar), name)) {
            const Value& clip = content(sidecar)["clips"].items()[*index]["clip"];
            if (can_play(clip) && std::ranges::any_of(clip["frames"].items(), names_a_sheet)) {
                return sidecar;
            }
            std::optional<fs::path>& first = can_play(clip) ? playable : listed;
            first = first.value_or(sidecar);
        }
    }
    return playable ? playable : listed;
}

bool ClipUses::can_play_clip(const fs::path& sidecar, const std::string& name) {
    const std::optional<std::size_t> index = clip_named(content(sidecar), name);
    return index && can_play(content(sidecar)["clips"].items()[*index]["clip"]);
}

std::optional<fs::path> ClipUses::playing_source(const fs::path& map, const std::string& name) {
    const auto [known, added] = playing_.try_emplace({map, name});
    if (!added || name.empty()) {
        return known->second;
    }
    if (const std::optional<fs::path> source = source_of(map, name)) {
        return known->second = can_play_clip(*source, name) ? source : std::nullopt;
    }
    // A game gives a sidecar that lies near no map by its path.
    std::set<fs::path> sidecars;
    for (const auto& [file, entry] : survey_.entries()) {
        sidecars.insert(is_sidecar_name(file) ? real_path(file) : fs::path());
    }
    for (const auto& [file, text] : drafts_.texts) {
        sidecars.insert(file);
    }
    for (const fs::path& sidecar : sidecars) {
        if (is_sidecar_name(sidecar) && can_play_clip(sidecar, name) && !is_near_a_map(sidecar) &&
            is_only_source(sidecar, name)) {
            return known->second = sidecar;
        }
    }
    return std::nullopt;
}

bool ClipUses::may_get(const fs::path& map, const fs::path& sidecar) {
    return std::ranges::count(near(map), sidecar) > 0 || !is_near_a_map(sidecar);
}

std::vector<fs::path> ClipUses::broken_sidecars_of(const fs::path& map) {
    Paths broken = near(map);
    std::erase_if(broken, [&](const fs::path& sidecar) { return !content(sidecar).is_null(); });
    return broken;
}

bool ClipUses::is_only_source(const fs::path& sidecar, const std::string& name) {
    return is_sidecar_name(sidecar) &&
           std::ranges::none_of(survey_.entries(), [&](const auto& each) {
               const fs::path& file = each.first;
               return is_sidecar_name(file) && real_path(file) != sidecar &&
                      mentions(file, '"' + name + '"');
           });
}

bool ClipUses::is_near_a_map(const fs::path& sidecar) {
    return std::ranges::any_of(survey_.entries(), [&](const auto& each) {
        return is_map(each.second.kind) && std::ranges::count(near(each.first), sidecar) > 0;
    });
}

bool ClipUses::mentions(const fs::path& file, const std::string& name) const {
    try {
        return survey_.files().read(file).find(name) != std::string::npos;
    } catch (const Error&) {
        return true;
    }
}

MarksByFile ClipUses::marks_naming(const std::string& name) const {
    MarksByFile found;
    for (const MarksByFile* source : {&survey_.marks(), &drafts_.marks}) {
        for (const auto& [file, marks] : *source) {
            for (const auto& [target, clip] : marks) {
                if (clip.text() == name) {
                    found[file][target] = clip;
                } else if (const auto held = found.find(file); held != found.end()) {
                    held->second.erase(target);
                }
            }
        }
    }
    std::erase_if(found, [](const auto& held) { return held.second.empty(); });
    return found;
}

ClipReach ClipUses::reach(const fs::path& sidecar, std::size_t clip) {
    const std::string& name = name_at(sidecar, clip);
    ClipReach reach;
    if (name.empty() || clip_named(content(sidecar), name) != clip) {
        return reach;
    }
    // Nearness does not decide for a sidecar that lies near no map, which a game gives by its path,
    // nor for a tileset that no map has. There the name decides, if it is the only one.
    const bool is_unique = is_only_source(sidecar, name);
    const bool serves_all = is_unique && !is_near_a_map(sidecar);
    std::map<fs::path, std::optional<fs::path>> sources;  // By map or tileset.
    const auto source_for = [&](const fs::path& file) {
        const auto [known, added] = sources.try_emplace(file);
        if (added) {
            known->second = serves_all ? sidecar : source_of(file, name);
        }
        return known->second;
    };
    const MarksByFile named = marks_naming(name);
    const auto take_marks = [&](const fs::path& holder) {
        if (const auto held = named.find(holder); held != named.end()) {
            reach.marks.insert(*held);
        }
    };

    std::set<fs::path> in_a_map;
    for (const auto& [file, entry] : survey_.entries()) {
        if (!is_map(entry.kind)) {
            continue;
        }
        const std::set<fs::path> holders = holders_of(entry);
        in_a_map.insert(holders.begin(), holders.end());
        if (source_for(file) == sidecar) {
            std::ranges::for_each(holders, take_marks);
        }
    }
    for (const auto& [file, entry] : survey_.entries()) {
        const bool is_spare = entry.kind == FileKind::tileset &&
                              (!entry.is_loaded || !in_a_map.contains(entry.real_file));
        if (is_spare && (is_unique || source_for(file) == sidecar)) {
            take_marks(entry.real_file);
        }
        if (!entry.is_loaded && (is_spare || (is_map(entry.kind) && source_for(file) == sidecar)) &&
            mentions(file, name)) {
            reach.unreadable.insert(file);
        }
    }
    for (const auto& [file, entry] : survey_.entries()) {
        if (!is_map(entry.kind) || !std::ranges::any_of(holders_of(entry), [&](const auto& holder) {
                return reach.marks.contains(holder);
            })) {
            continue;
        }
        const std::optional<fs::path> source = source_for(file);
        if (source && source != sidecar) {
            reach.rivals.insert(*source);
        } else if (paints_any(entry, reach.marks)) {
            (source ? reach.maps : reach.maps_without).insert(file);
        }
    }
    return reach;
}

void ClipUses::refuse_clash(const fs::path& sidecar, const std::string& name) {
    std::set<fs::path> together{sidecar};
    for (const auto& [file, entry] : survey_.entries()) {
        if (is_map(entry.kind) && std::ranges::count(near(file), sidecar) > 0) {
            together.insert(near(file).begin(), near(file).end());
        }
    }
    for (const fs::path& other : together) {
        if (clip_named(content(other), name)) {
            throw Error("name-taken", {other}, "there is a clip named " + quote(name) + " already",
                        other == sidecar ? "" : "a map gets the clips of both sidecars");
        }
    }
}

Renaming ClipUses::rename(const fs::path& sidecar, std::size_t clip, const std::string& name) {
    if (name.empty()) {
        throw Error("bad-value", {}, "a clip needs a name");
    }
    const std::string& old = name_at(sidecar, clip);
    const MarksByFile asking = marks_naming(name);
    Renaming renaming{.clips = {{sidecar, clip}}};
    for (Paths waiting{sidecar}; !waiting.empty();) {
        const fs::path next = std::move(waiting.back());
        waiting.pop_back();
        refuse_clash(next, name);
        for (const auto& [file, entry] : survey_.entries()) {
            if (is_map(entry.kind) && std::ranges::count(near(file), next) > 0 &&
                paints_any(entry, asking)) {
                renaming.asking.insert(file);
            }
        }
        for (const fs::path& rival : reach(next, renaming.clips[next]).rivals) {
            if (renaming.clips.emplace(rival, clip_named(content(rival), old).value_or(0)).second) {
                waiting.push_back(rival);
            }
        }
    }
    return renaming;
}

}  // namespace tilereel
