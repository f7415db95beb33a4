#include <algorithm>
#include <string>
#include <vector>

#include "routes.hpp"
#include "state_requests.hpp"
#include "tilereel/json.hpp"
#include "tilereel/world.hpp"

namespace fs = std::filesystem;

namespace tilereel::editor {
namespace {

/// In an output folder, it names the state whose folder that is.
constexpr const char* owner_file = "made-from.json";

/// Letters, digits and single hyphens between them.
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

Value map_entry(const NamedMap& each, const std::string& path) {
    const MapLinks links = links_of(each.map);
    Value::Array doors;
    for (const Door& door : links.doors) {
        doors.emplace_back(Value::Object{{"to", door.to}, {"x", door.cell.x}, {"y", door.cell.y}});
    }
    Value::Array arrivals;
    for (const Arrival& arrival : links.arrivals) {
        arrivals.emplace_back(
            Value::Object{{"from", arrival.from}, {"x", arrival.cell.x}, {"y", arrival.cell.y}});
    }
    const Value* title = find_property(each.map.properties, "mapTitle");
    return Value::Object{{"name", each.name},
                         {"title", title != nullptr ? title->text() : ""},
                         {"path", path},
                         {"size", Value::Array{each.map.size.width, each.map.size.height}},
                         {"doors", std::move(doors)},
                         {"arrivals", std::move(arrivals)}};
}

/// The files of one request, and the reply that lists them.
class Generation {
public:
    Generation(const Workspace& workspace, const EditorState& state, fs::path folder)
        : workspace_(workspace),
          state_(state),
          folder_(std::move(folder)),
          outputs_(workspace.outputs()),
          composites_(composite(state, warnings_)) {}

    void set_in_configs(const char* key, const std::string& text) {
        for (Composite& each : composites_) {
            each.config.document.set(key, text);
        }
    }

    /// It is listed, but not written, if it is the file `unless`.
    void add_input(const char* name, const Value& document, const fs::path& unless = {}) {
        const fs::path& file = inputs_.emplace_back(folder_ / name);
        if (!same_file(file, unless)) {
            outputs_.add_bytes(to_json(document), file);
        }
    }

    void add_maps(const std::string& name, GenerateOptions options, const Value& config) {
        const fs::path first = first_map_file(folder_, name);
        options.name = to_utf8(first.stem());
        const World world = build_world(state_, options, {config});
        const std::vector<fs::path> files = outputs_.add_world(world, first);
        warnings_ = world.warnings;
        Value::Array maps;
        for (const NamedMap& each : world.maps) {
            maps.push_back(map_entry(each, workspace_.name_of(files[maps.size()])));
        }
        Value::Array reports;
        for (const AnimationReport& report : world.animations) {
            reports.emplace_back(Value::Object{{"sheet", report.sheet},
                                               {"name", report.name},
                                               {"cells", report.cells},
                                               {"dropped", report.dropped}});
        }
        reply_.set("animations", std::move(reports));
        reply_.set("map", workspace_.name_of(first));
        reply_.set("maps", std::move(maps));
    }

    Value commit() {
        outputs_.add_composites(composites_, folder_);
        const Saved saved = outputs_.commit();
        append(warnings_, saved.warnings);
        Value::Array files;
        for (const fs::path& file : saved.files) {
            if (std::find(inputs_.begin(), inputs_.end(), file) == inputs_.end()) {
                files.push_back(file_entry(workspace_, file, folder_, "output"));
            }
        }
        for (const fs::path& file : inputs_) {
            files.push_back(file_entry(workspace_, file, folder_, "input"));
        }
        reply_.set("folder", workspace_.name_of(folder_));
        reply_.set("files", std::move(files));
        reply_.set("warnings", workspace_.tree_of(warnings_));
        return std::move(reply_);
    }

private:
    const Workspace& workspace_;
    const EditorState& state_;
    fs::path folder_;
    Outputs outputs_;
    Diagnostics warnings_;
    std::vector<Composite> composites_;
    std::vector<fs::path> inputs_;
    Value reply_;
};

Value build_into(const Workspace& workspace, const EditorState& state, const fs::path& folder) {
    const SavedSettings saved = saved_settings(state);
    const Value::Array& maps = saved.config["mapsInformation"].items();
    Generation generation(workspace, state, folder);
    generation.add_input(owner_file, Value::Object{{"state", workspace.name_of(state.file)}});
    generation.add_maps(maps.empty() ? "" : maps[0]["mapName"].text(), {.prefer_saved = true}, {});
    return generation.commit();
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
            // An earlier world, whose first map has another name, stays whole.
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

    Generation generation(workspace, state, folder);
    for (const char* key : {"mapName", "mapTitle"}) {
        if (const std::string text = request.text(key); !text.empty()) {
            generation.set_in_configs(key, text);
        }
    }
    // The state that the request comes from is saved only on request.
    generation.add_input(editor_state_name, full.document, full.file);
    generation.add_input("elements-config.json", tilesets);
    if (request.find("seed")) {
        generation.add_maps(request.text("mapName"),
                            {static_cast<std::uint64_t>(request.integer("seed", 0, 0, INT64_MAX)),
                             static_cast<int>(request.integer("extrude", 0, 0, 64))},
                            request.any("config"));
    }
    return generation.commit();
}

}  // namespace tilereel::editor
