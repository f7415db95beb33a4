#include "mapgen/state/state_file.hpp"

#include "io/documents.hpp"
#include "io/files/loading.hpp"
#include "io/files/output_file.hpp"
#include "io/files/paths.hpp"
#include "io/image/png_writer.hpp"
#include "io/json/fields.hpp"
#include "io/json/json_writer.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// The stored path if there is a file; otherwise a file beside the state with one of its names.
fs::path find_sheet(Fields& tileset, const fs::path& folder, const LoadOptions& options) {
    const std::string stored = tileset.text("filePath");
    const std::string filename = tileset.text("filename");
    const std::string copy = tileset.text("mapName");
    fs::path outside;
    for (const std::string& name : {stored, filename, stored.substr(stored.find_last_of("/\\") + 1),
                                    copy.empty() ? "" : safe_file_name(copy) + ".png"}) {
        fs::path file = resolve_reference(folder, name);
        const bool allowed = options.confine_to.empty() || is_within(options.confine_to, file);
        if (allowed && is_file(file)) {
            return file;
        }
        if (!allowed && outside.empty()) {
            outside = file;
        }
    }
    return !outside.empty() ? outside
                            : resolve_reference(folder, filename.empty() ? stored : filename);
}

Value read_document(const fs::path& file, const LoadOptions& options, DocumentKind wanted) {
    Value document = parse_json(Loading(options).read(file), file);
    const DocumentKind kind = kind_of(document);
    if (kind != wanted &&
        (kind != DocumentKind::unknown || wanted != DocumentKind::generator_config)) {
        throw Error("wrong-kind", {file},
                    describe(wanted) + " is needed, but this is " + describe(kind));
    }
    return document;
}

}  // namespace

EditorState editor_state_from(Value document, const fs::path& file, const LoadOptions& options) {
    EditorState state{.document = std::move(document), .file = file};
    const Source source{&state.document, &file};
    Loading loading(options);
    for (const Node& node : Fields(Node(source)).require("tilesets").items()) {
        Fields tileset(node);
        Sheet sheet{.path = tileset.text("filename", tileset.text("filePath")),
                    .file = find_sheet(tileset, file.parent_path(), options),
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
    return editor_state_from(read_document(file, options, DocumentKind::editor_state), file,
                             options);
}

GeneratorConfig load_generator_config(const fs::path& file) {
    return {read_document(file, {}, DocumentKind::generator_config), file};
}

std::vector<fs::path> files_of(const EditorState& state) {
    std::vector<fs::path> files{state.file};
    for (const Sheet& sheet : state.sheets) {
        files.push_back(sheet.file);
    }
    return files;
}

void save_editor_state(const EditorState& state, const fs::path& file) {
    std::vector<fs::path> sheets = files_of(state);
    sheets.erase(sheets.begin());
    Outputs outputs(sheets);
    Value document = state.document;
    Value* list = document.find("tilesets");
    auto* tilesets = list != nullptr ? list->get<Value::Array>() : nullptr;
    if (tilesets == nullptr || tilesets->size() != state.sheets.size()) {
        throw std::invalid_argument("an editor state needs one sheet for each of its tilesets");
    }
    const fs::path folder = file.parent_path();
    for (std::size_t index = 0; index < tilesets->size(); ++index) {
        const Sheet& sheet = state.sheets[index];
        Value& tileset = (*tilesets)[index];
        const Source source{&tileset, &file};
        Fields fields{Node(source)};
        if (sheet.file.empty() && sheet.image) {
            write_png(outputs.open(folder / path_from_utf8(safe_file_name(sheet.path))),
                      *sheet.image);
        } else if (sheet.image && !same_file(find_sheet(fields, folder, {}), sheet.file)) {
            tileset.set("filePath", make_reference(folder, sheet.file));
        }
    }
    outputs.add(file, to_json(document));
    outputs.publish();
}

}  // namespace tilereel
