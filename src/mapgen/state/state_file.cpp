#include "mapgen/state/state_file.hpp"

#include "io/aseprite/writer.hpp"
#include "io/documents.hpp"
#include "io/files/loading.hpp"
#include "io/files/paths.hpp"
#include "io/json/fields.hpp"
#include "io/json/json_writer.hpp"
#include "io/saving/written_text.hpp"
#include "io/state_sheet.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

void replace_text(Value& value, const std::string& from, const std::string& to) {
    for_each_child(value, [&](Value& child) { replace_text(child, from, to); });
    if (value == Value(from)) {
        value = to;
    }
}

/// Gives a tileset's sheet a new name, also in the global options that refer to it.
void rename_sheet(Value& state, Value& tileset, const std::string& name) {
    if (Value* options = state.find("globalTileOptions")) {
        replace_text(*options, std::string(tileset["filename"].text()), name);
    }
    tileset.set("filename", name);
    tileset.set("filePath", name);
}

Value read_document(const fs::path& file, const FileSource& files, FileKind wanted) {
    Value document = parse_json(files.read(file), file);
    const FileKind kind = kind_of(document);
    if (kind != wanted && (kind != FileKind::unknown || wanted != FileKind::generator_config)) {
        throw Error("wrong-kind", {file},
                    describe(wanted) + " is needed, but this is " + describe(kind));
    }
    return document;
}

}  // namespace

EditorState editor_state_from(Value document, const fs::path& file, const LoadOptions& options) {
    EditorState state{.document = std::move(document), .file = file, .files = options.files};
    const Source source{&state.document, &file};
    Loading loading(options);
    for (const Node& node : Fields(Node(source)).require("tilesets").items()) {
        Fields tileset(node);
        Sheet sheet{.path = tileset.text("filename", tileset.text("filePath")),
                    .file = find_state_sheet(node, file.parent_path(), loading.files()),
                    .size = {tileset.integer("imageWidth", 0, 0, limits::pixels),
                             tileset.integer("imageHeight", 0, 0, limits::pixels)}};
        if (std::optional<Diagnostic> fault = loading.load_sheet(sheet)) {
            fault->hint = fault->hint.empty() ? "put the sheet beside the state file" : fault->hint;
            loading.report(*fault, node.location(), options.missing_images != MissingImages::warn);
        }
        state.sheets.push_back(std::move(sheet));
    }
    state.warnings = std::move(loading.warnings);
    return state;
}

EditorState load_editor_state(const fs::path& file, const LoadOptions& options) {
    return editor_state_from(read_document(file, options.files, FileKind::editor_state), file,
                             options);
}

GeneratorConfig load_generator_config(const fs::path& file, const FileSource& files) {
    return {read_document(file, files, FileKind::generator_config), file, files};
}

std::vector<fs::path> files_of(const EditorState& state) {
    std::vector<fs::path> files{state.file};
    for (const Sheet& sheet : state.sheets) {
        files.push_back(sheet.file);
    }
    return files;
}

void add_state_files(OutputSet& set, const EditorState& state, Companions::Plan plan) {
    const fs::path file = plan.settled.at(0);
    const std::vector<fs::path> inputs = files_of(state);
    set.protect({inputs.begin() + 1, inputs.end()});
    Value document = state.document;
    Value* list = document.find("tilesets");
    auto* tilesets = list != nullptr ? list->get<Value::Array>() : nullptr;
    if (tilesets == nullptr || tilesets->size() != state.sheets.size()) {
        throw std::invalid_argument("an editor state needs one sheet for each of its tilesets");
    }
    const fs::path folder = file.parent_path();
    Companions companions(set, std::move(plan));
    for (std::size_t index = 0; index < tilesets->size(); ++index) {
        const Sheet& sheet = state.sheets[index];
        Value& tileset = (*tilesets)[index];
        const Source source{&tileset, &file};
        if (sheet.image && (sheet.file.empty() || !state.files.is_disk())) {
            const fs::path wanted = folder / path_from_utf8(safe_file_name(sheet.path));
            const fs::path target = companions.add(
                fs::path(wanted).replace_extension(extension_for(sheet)), sheet_bytes(sheet));
            rename_sheet(document, tileset, to_utf8(target.filename()));
        } else if (sheet.image && !same_file(find_state_sheet(Node(source), folder), sheet.file)) {
            tileset.set("filePath", reference_to_save(folder, sheet.file));
        }
    }
    set.expect_extension(file, "an editor state in JSON", {".json"});
    companions.add_main(json_text(document, file));
    companions.finish();
}

void Outputs::add_editor_state(const EditorState& state, const fs::path& file) {
    add_state_files(*set_, state, Companions::beside(file));
}

}  // namespace tilereel
