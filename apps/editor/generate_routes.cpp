#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "access.hpp"
#include "editing/editing.hpp"
#include "routes.hpp"
#include "state_requests.hpp"
#include "tilereel/json.hpp"
#include "zip_file.hpp"

namespace fs = std::filesystem;

namespace tilereel::editor {
namespace {

/// The file in an output folder that records which editor state the folder was made from.
constexpr const char* owner_file = "made-from.json";

/// Cuts `id` down to a folder name of letters, digits and single inner hyphens.
std::string session_name(const std::string& id) {
    std::string name;
    for (const char letter : id) {
        const bool plain = (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
                           (letter >= 'A' && letter <= 'Z');
        if (name.size() < 100 &&
            (plain || (letter == '-' && !name.empty() && name.back() != '-'))) {
            name += letter;
        }
    }
    return name.ends_with('-') ? name.substr(0, name.size() - 1) : name;
}

Value file_entry(const Workspace& workspace, const fs::path& file, const fs::path& folder,
                 const char* type) {
    return Value::Object{{"name", make_reference(folder, file)},
                         {"downloadUrl", "/api/file?path=" + url_encoded(workspace.name_of(file))},
                         {"type", type}};
}

fs::path output_folder(const Workspace& workspace, const std::string& name) {
    fs::path folder = workspace.resolve("output/" + name);
    workspace.check(folder / "elements");
    workspace.check(folder / "generated");
    return folder;
}

bool is_made_from(const Workspace& workspace, const fs::path& folder, const std::string& state) {
    const fs::path mark = folder / owner_file;
    try {
        return parse_json(workspace.files().read(mark), mark)["state"].text() == state;
    } catch (const Error&) {
        return false;  // Something else made this folder.
    }
}

fs::path first_map_file(const fs::path& folder, const std::string& name) {
    return folder / "generated" /
           path_from_utf8(safe_file_name(name.empty() ? GenerateOptions().name : name) + ".json");
}

Value map_entry(const Workspace& workspace, const jobs::GeneratedMap& map) {
    const auto door_tree = [](const Door& door) {
        return Value::Object{{"to", door.to}, {"x", door.cell.x}, {"y", door.cell.y}};
    };
    const auto arrival_tree = [](const Arrival& arrival) {
        return Value::Object{{"from", arrival.from}, {"x", arrival.cell.x}, {"y", arrival.cell.y}};
    };
    return Value::Object{{"name", map.name},
                         {"title", map.title},
                         {"path", workspace.name_of(map.file)},
                         {"size", Value::Array{map.size.width, map.size.height}},
                         {"doors", array_of(map.links.doors, door_tree)},
                         {"arrivals", array_of(map.links.arrivals, arrival_tree)}};
}

Value world_reply(const Workspace& workspace, const jobs::Generated& world) {
    Value::Array maps;
    for (const jobs::GeneratedMap& map : world.maps) {
        maps.push_back(map_entry(workspace, map));
    }
    Value::Array reports;
    for (const AnimationReport& report : world.animations) {
        reports.emplace_back(Value::Object{{"sheet", report.sheet},
                                           {"name", report.name},
                                           {"cells", report.cells},
                                           {"dropped", report.dropped}});
    }
    return Value::Object{{"animations", std::move(reports)},
                         {"map", workspace.name_of(world.maps[0].file)},
                         {"maps", std::move(maps)}};
}

/// Runs the export, and returns the list of its files. `inputs` come last, with the type "input".
Value export_reply(const Workspace& workspace, const EditorState& state,
                   const jobs::StateExport& wanted, const std::vector<fs::path>& inputs,
                   bool force) {
    const jobs::Generated result = jobs::export_state(state, wanted, {.force = force});
    Value::Array files;
    for (const fs::path& file : result.files) {
        if (std::ranges::count(inputs, file) == 0) {
            files.push_back(file_entry(workspace, file, wanted.folder, "output"));
        }
    }
    for (const fs::path& file : inputs) {
        files.push_back(file_entry(workspace, file, wanted.folder, "input"));
    }
    Value::Array removed;
    for (const fs::path& file : result.removed) {
        removed.emplace_back(make_reference(wanted.folder, file));
    }
    Value reply = result.maps.empty() ? Value() : world_reply(workspace, result);
    reply.set("folder", workspace.name_of(wanted.folder));
    reply.set("files", std::move(files));
    reply.set("removed", std::move(removed));
    reply.set("warnings", workspace.tree_of(result.warnings));
    return reply;
}

/// The name that a config gives its first town; empty if it gives none.
std::string first_town_in(const Value& config) {
    const Value::Array& names = config["mapNames"].items();
    const Value::Array& towns = config["mapsInformation"].items();
    if (!names.empty()) {
        return names[0].text();
    }
    return towns.empty() ? "" : towns[0]["mapName"].text();
}

/// The folder that was made from this state, or else the first free one.
fs::path folder_for(const Workspace& workspace, const EditorState& state) {
    const std::string stated = session_name(state.document["sessionId"].text());
    const std::string id = stated.empty() ? "session" : stated;
    const auto count = std::ssize(workspace.files().list(workspace.resolve("output")));
    fs::path free;
    // A folder before ours may have been deleted, so the search goes on past a gap.
    constexpr int longest_gap = 100;
    for (int number = 1; number <= count + longest_gap; ++number) {
        fs::path folder =
            workspace.root() / "output" / (number == 1 ? id : id + "-" + std::to_string(number));
        if (!fs::exists(fs::symlink_status(folder))) {
            free = free.empty() ? folder : free;
        } else if (is_made_from(workspace, folder, workspace.name_of(state.file))) {
            return output_folder(workspace, to_utf8(folder.filename()));
        }
    }
    return output_folder(workspace, to_utf8(free.filename()));
}

/// Changes whenever another world is generated into the output folder.
std::string world_version(const fs::path& folder) {
    std::string files;
    for (const auto& [name, entry] : read_ledger(folder / "generated")) {
        files += name + entry.fingerprint;
    }
    return Workspace::version_of(files);
}

}  // namespace

Value build_state(const Workspace& workspace, Fields& request) {
    const EditorState state = state_in(workspace, request, MissingImages::fail);
    const fs::path folder = folder_for(workspace, state);
    const fs::path mark = folder / owner_file;
    const jobs::StateExport wanted{
        .folder = folder,
        .boundary = workspace.root(),
        .documents = {{mark, Value::Object{{"state", workspace.name_of(state.file)}}}},
        .first_map = first_map_file(folder, first_town_in(saved_settings(state).config))};
    Value reply = export_reply(workspace, state, wanted, {mark}, request.boolean("force", false));
    // Each link gives this world or nothing, whatever is generated later.
    Value::Array stamps;
    for (Value& entry : items_under(reply, "files")) {
        const fs::path file = folder / path_from_utf8(entry["name"].text());
        entry.set("downloadUrl",
                  entry["downloadUrl"].text() + "&version=" +
                      url_encoded(Workspace::version_of(workspace.files().read(file))));
        stamps.emplace_back(Value::Array{workspace.name_of(file), stamp_of(file)});
    }
    reply.set("stamps", std::move(stamps));
    reply.set("zipUrl", "/api/world?folder=" + url_encoded(workspace.name_of(folder)) +
                            "&version=" + url_encoded(world_version(folder)));
    return reply;
}

std::string zip_world(const Workspace& workspace, const std::string& path,
                      const std::string& version) {
    const fs::path folder = workspace.resolve(path);
    workspace.check(folder / "generated");
    const std::string prefix = path + "/generated/";
    std::map<std::string, std::string> files;
    for (const auto& [name, entry] : read_ledger(folder / "generated")) {
        files[name] = workspace.files().read(workspace.resolve(prefix + name));
    }
    if (world_version(folder) != version) {
        throw Error("changed-on-disk", {folder}, "another world was generated here since",
                    "generate yours again");
    }
    return zip_bytes(files);
}

Value generate_files(const Workspace& workspace, Fields& request) {
    const std::string session = session_name(request.text("sessionId"));
    const Value& tilesets = request.any("tilesets");
    if (session.empty() || tilesets.items().empty()) {
        throw Error("bad-request", {}, "a sessionId and at least one tileset are needed");
    }
    const fs::path folder = output_folder(workspace, session);
    const auto state_of = [&](const Value& list) {
        Value document = Value::Object{{"sessionId", session}, {"tilesets", list}};
        if (request.find("globalTileOptions")) {
            document.set("globalTileOptions", request.any("globalTileOptions"));
        }
        return state_from(workspace, request, std::move(document), MissingImages::fail);
    };
    const EditorState state = state_of(tilesets);
    const EditorState full =
        request.find("fullTilesets") ? state_of(request.any("fullTilesets")) : state;

    jobs::StateExport wanted{.folder = folder, .boundary = workspace.root()};
    for (const char* key : {"mapName", "mapTitle"}) {
        if (const std::string text = request.text(key); !text.empty()) {
            wanted.config_keys.emplace_back(key, text);
        }
    }
    const std::vector<fs::path> inputs{folder / editor_state_name, folder / "elements-config.json"};
    // Do not replace the state that is being edited; only the user's Save writes that.
    if (!same_file(inputs[0], full.file)) {
        wanted.documents.emplace_back(inputs[0], full.document);
    }
    wanted.documents.emplace_back(inputs[1], tilesets);
    if (request.find("seed")) {
        wanted.config = request.any("config");
        const std::string town = first_town_in(wanted.config);
        wanted.first_map = first_map_file(
            folder, request.any("mapName").truthy() ? request.text("mapName") : town);
        // A title in the config is the more specific, and wins.
        const Value::Array& towns = wanted.config["mapsInformation"].items();
        if (request.any("mapTitle").truthy() && wanted.config["mapTitle"].is_null() &&
            (towns.empty() || !towns[0]["mapTitle"].truthy())) {
            wanted.config.set("mapTitle", request.text("mapTitle"));
        }
        wanted.generation = {static_cast<std::uint64_t>(request.integer("seed", 0, 0, INT64_MAX)),
                             static_cast<int>(request.integer("extrude", 0, 0, 64))};
    }
    return export_reply(workspace, state, wanted, inputs, request.any("force") == Value(true));
}

}  // namespace tilereel::editor
