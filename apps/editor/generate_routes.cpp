#include "routes.hpp"
#include "state_requests.hpp"
#include "tilereel/json.hpp"

namespace fs = std::filesystem;

namespace tilereel::editor {
namespace {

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

/// Adds what became of each animation to `reply`.
Map build_map(const EditorState& state, Fields& request, const fs::path& file, Value& reply) {
    const auto seed = static_cast<std::uint64_t>(request.integer("seed", 0, 0, INT64_MAX));
    Built built = build(
        state, {seed, static_cast<int>(request.integer("extrude", 0, 0, 64)), to_utf8(file.stem())},
        {request.any("config")});
    Value& reports = reply.set("animations", Value::Array{});
    for (const AnimationReport& report : built.animations) {
        reports.push_back(Value::Object{{"sheet", report.sheet},
                                        {"name", report.name},
                                        {"cells", report.cells},
                                        {"dropped", report.dropped}});
    }
    return std::move(built.map);
}

}  // namespace

Value generate_files(const Workspace& workspace, Fields& request) {
    const std::string session = session_name(request.text("sessionId"));
    const Value& tilesets = request.any("tilesets");
    if (session.empty() || tilesets.items().empty()) {
        throw Error("bad-request", {}, "a sessionId and at least one tileset are needed");
    }
    const fs::path folder = workspace.resolve("output/" + session);
    workspace.check(folder / "elements");
    workspace.check(folder / "generated");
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
    const std::string name = request.text("mapName");

    Value reply;
    Diagnostics warnings;
    std::vector<Composite> composites = composite(state, warnings);
    for (Composite& each : composites) {
        for (const char* key : {"mapName", "mapTitle"}) {
            if (const std::string text = request.text(key); !text.empty()) {
                each.config.document.set(key, text);
            }
        }
    }
    Outputs outputs = workspace.outputs();
    const std::array inputs{folder / editor_state_name, folder / "elements-config.json"};
    if (!same_file(inputs[0], full.file)) {  // The state that is open is saved only on request.
        outputs.add_bytes(to_json(full.document), inputs[0]);
    }
    outputs.add_bytes(to_json(tilesets), inputs[1]);
    if (request.find("seed")) {
        const fs::path file = folder / "generated" /
                              path_from_utf8(safe_file_name(name.empty() ? "map" : name) + ".json");
        const Map map = build_map(state, request, file, reply);
        warnings = map.warnings;
        outputs.add_map(map, file);
        reply.set("map", workspace.name_of(file));
    }
    outputs.add_composites(composites, folder);
    const Saved saved = outputs.commit();
    append(warnings, saved.warnings);

    Value::Array files;
    for (const fs::path& file : saved.files) {
        if (file != inputs[0] && file != inputs[1]) {
            files.push_back(file_entry(workspace, file, folder, "output"));
        }
    }
    for (const fs::path& file : inputs) {
        files.push_back(file_entry(workspace, file, folder, "input"));
    }
    reply.set("files", std::move(files));
    reply.set("warnings", diagnostics_tree(warnings));
    return reply;
}

}  // namespace tilereel::editor
