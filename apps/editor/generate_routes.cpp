#include <algorithm>
#include <string>
#include <vector>

#include "editing/editing.hpp"
#include "routes.hpp"
#include "state_requests.hpp"
#include "tilereel/json.hpp"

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

std::string url_encoded(const std::string& text) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string encoded;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if ((byte >= '-' && byte <= '9') || (byte >= 'A' && byte <= 'Z') ||
            (byte >= 'a' && byte <= 'z')) {
            encoded += letter;
        } else {
            encoded += {'%', digits[byte >> 4U], digits[byte & 15U]};
        }
    }
    return encoded;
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
    Value::Array doors;
    for (const Door& door : map.links.doors) {
        doors.emplace_back(Value::Object{{"to", door.to}, {"x", door.cell.x}, {"y", door.cell.y}});
    }
    Value::Array arrivals;
    for (const Arrival& arrival : map.links.arrivals) {
        arrivals.emplace_back(
            Value::Object{{"from", arrival.from}, {"x", arrival.cell.x}, {"y", arrival.cell.y}});
    }
    return Value::Object{{"name", map.name},
                         {"title", map.title},
                         {"path", workspace.name_of(map.file)},
                         {"size", Value::Array{map.size.width, map.size.height}},
                         {"doors", std::move(doors)},
                         {"arrivals", std::move(arrivals)}};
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

Value build_into(const Workspace& workspace, const EditorState& state, const fs::path& folder) {
    const SavedSettings saved = saved_settings(state);
    const Value::Array& maps = saved.config["mapsInformation"].items();
    const fs::path mark = folder / owner_file;
    const jobs::StateExport wanted{
        .folder = folder,
        .boundary = workspace.root(),
        .documents = {{mark, Value::Object{{"state", workspace.name_of(state.file)}}}},
        .first_map = first_map_file(folder, maps.empty() ? "" : maps[0]["mapName"].text())};
    return export_reply(workspace, state, wanted, {mark}, false);
}

}  // namespace

Value build_state(const Workspace& workspace, Fields& request) {
    const EditorState state = state_in(workspace, request, MissingImages::fail);
    const std::string stated = session_name(state.document["sessionId"].text());
    const std::string id = stated.empty() ? "session" : stated;
    for (int number = 1;; ++number) {
        const fs::path folder =
            output_folder(workspace, number == 1 ? id : id + "-" + std::to_string(number));
        if (!fs::exists(folder)) {
            return build_into(workspace, state, folder);
        }
        try {
            if (is_made_from(workspace, folder, workspace.name_of(state.file))) {
                return build_into(workspace, state, folder);
            }
        } catch (const Error& error) {
            // If the folder has changed maps, or a world of another name, try the next folder.
            if (error.diagnostic().code != "name-taken") {
                throw;
            }
        }
    }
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
        wanted.first_map = first_map_file(folder, request.text("mapName"));
        wanted.generation = {static_cast<std::uint64_t>(request.integer("seed", 0, 0, INT64_MAX)),
                             static_cast<int>(request.integer("extrude", 0, 0, 64))};
        wanted.config = request.any("config");
    }
    return export_reply(workspace, state, wanted, inputs, request.any("force") == Value(true));
}

}  // namespace tilereel::editor
