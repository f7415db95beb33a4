#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "page_work.hpp"
#include "project_index.hpp"
#include "routes.hpp"

namespace fs = std::filesystem;

namespace tilereel::editor {
namespace {

/// The key of the project listing that a file goes under, or null if it is not listed.
const char* listing_key_of(const fs::path& file, FileKind kind) {
    if (is_map(kind) || kind == FileKind::editor_state) {
        return is_map(kind) ? "maps" : "states";
    }
    if (kind == FileKind::tileset) {
        return "tilesets";
    }
    if (kind == FileKind::sidecar &&
        ascii_lower(to_utf8(file.filename())).find(".tanim.") != std::string::npos) {
        return "sidecars";
    }
    return kind == FileKind::image ? "images" : nullptr;
}

/// Calls ask(uses, drafts, sidecar, clip) for the clip that the request names.
template <typename Ask>
Value with_clip(const Workspace& workspace, Fields& request, const Ask& ask) {
    const Drafts drafts = drafts_in(workspace, request);
    const fs::path sidecar = workspace.real_file(request.require("sidecar").text());
    const auto clip = static_cast<std::size_t>(request.require("clip").integer(0, INT32_MAX));
    return workspace.index().with_survey([&](const Survey& survey) {
        ClipUses uses(survey, drafts);
        return ask(uses, drafts, sidecar, clip);
    });
}

}  // namespace

Value list_project(const Workspace& workspace, const std::string& known_revision) {
    const Listing listing = workspace.index().listing();
    std::string everything;
    std::map<std::string, Value::Array> shelves{
        {"states", {}}, {"maps", {}}, {"tilesets", {}}, {"sidecars", {}}, {"images", {}}};
    Value::Array stamps;
    for (const auto& [file, listed] : listing) {
        if (listed.kind != FileKind::unknown) {
            const std::string name = to_utf8(file.lexically_relative(workspace.root()));
            everything += name + listed.stamp;
            stamps.emplace_back(Value::Array{name, listed.stamp});
            if (const char* shelf = listing_key_of(file, listed.kind)) {
                shelves[shelf].emplace_back(name);
            }
        }
    }
    const std::string revision = Workspace::version_of(everything);
    Value tree = Value::Object{{"revision", revision}};
    if (revision == known_revision) {
        return tree;
    }
    std::set<std::string> clip_names;
    for (const Value& name : shelves["sidecars"]) {
        const fs::path file = workspace.root() / path_from_utf8(name.text());
        for (const TileAnimClip& clip : load_tile_anim_file(file).clips) {
            clip_names.insert(clip.name);
        }
    }
    for (auto& [shelf, names] : shelves) {
        tree.set(shelf, std::move(names));
    }
    tree.set("name", to_utf8(workspace.root().filename()));
    tree.set("stamps", std::move(stamps));
    tree.set("clipNames", Value::Array(clip_names.begin(), clip_names.end()));
    return tree;
}

Value list_findings(const Workspace& workspace, Fields& /*request*/) {
    return workspace.index().with_survey([&](const Survey& survey) {
        std::set<fs::path> broken;
        std::map<fs::path, fs::path> first_maps;  // By sidecar.
        for (const auto& [file, entry] : survey.entries()) {
            if (is_map(entry.kind) && !entry.is_loaded) {
                broken.insert(file);
            } else if (is_map(entry.kind)) {
                for (const fs::path& sidecar : entry.sidecars) {
                    first_maps.try_emplace(sidecar, file);
                }
            }
        }
        Value::Array users;
        for (const auto& [sidecar, map] : first_maps) {
            users.emplace_back(Value::Array{workspace.name_of(sidecar), workspace.name_of(map)});
        }
        std::set<std::string> asked;
        for (const auto& [file, marks] : survey.marks()) {
            for (const auto& [target, clip] : marks) {
                asked.insert(clip.text());
            }
        }
        return Value::Object{{"askedNames", Value::Array(asked.begin(), asked.end())},
                             {"findings", workspace.tree_of(survey.findings())},
                             {"broken", workspace.names_of(broken)},
                             {"firstMaps", std::move(users)},
                             {"checked", survey.entries().size()}};
    });
}

Value find_uses(const Workspace& workspace, Fields& request) {
    const auto ask = [&](ClipUses& uses, const Drafts& drafts, const fs::path& sidecar,
                         std::size_t clip) {
        const ClipReach reach = uses.reach(sidecar, clip);
        std::set<fs::path> holders = reach.unreadable;
        for (const auto& [file, marks] : reach.marks) {
            holders.insert(file);
        }
        std::erase_if(holders, [&](const fs::path& file) { return reach.maps.contains(file); });
        Value::Array without;
        for (const fs::path& map : reach.maps_without) {
            const fs::path home = home_sidecar_of(map, drafts.sidecars_of(map, workspace.files()));
            without.emplace_back(Value::Object{{"map", workspace.name_of(map)},
                                               {"sidecar", workspace.name_of(home)}});
        }
        return Value::Object{{"maps", workspace.names_of(reach.maps)},
                             {"holders", workspace.names_of(holders)},
                             {"without", std::move(without)},
                             {"rivals", workspace.names_of(reach.rivals)}};
    };
    return with_clip(workspace, request, ask);
}

Value plan_renaming(const Workspace& workspace, Fields& request) {
    const auto ask = [&](ClipUses& uses, const Drafts& /*drafts*/, const fs::path& sidecar,
                         std::size_t clip) {
        const Renaming renaming = uses.rename(sidecar, clip, request.text("name"));
        Value::Array rivals;
        for (const auto& [file, index] : renaming.clips) {
            if (file != sidecar) {
                rivals.emplace_back(
                    Value::Object{{"sidecar", workspace.name_of(file)}, {"clip", index}});
            }
        }
        return Value::Object{{"rivals", std::move(rivals)},
                             {"asking", workspace.names_of(renaming.asking)}};
    };
    return with_clip(workspace, request, ask);
}

}  // namespace tilereel::editor
