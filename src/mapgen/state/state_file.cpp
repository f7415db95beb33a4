#include "mapgen/state/state_file.hpp"

#include "io/documents.hpp"
#include "io/files/loading.hpp"
#include "io/files/output_file.hpp"
#include "io/files/paths.hpp"
#include "io/image/png_writer.hpp"
#include "io/json/fields.hpp"
#include "io/json/json_writer.hpp"
#include "io/state_sheet.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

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
    return editor_state_from(read_document(file, source_of(options), FileKind::editor_state), file,
                             options);
}

GeneratorConfig load_generator_config(const fs::path& file) {
    return load_generator_config_from({}, file);
}

GeneratorConfig load_generator_config_from(const FileSource& files, const fs::path& file) {
    return {read_document(file, files, FileKind::generator_config), file, files};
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
        if (sheet.file.empty() && sheet.image) {
            write_png(outputs.open(folder / path_from_utf8(safe_file_name(sheet.path))),
                      *sheet.image);
        } else if (sheet.image && !same_file(find_state_sheet(Node(source), folder), sheet.file)) {
            tileset.set("filePath", make_reference(folder, sheet.file));
        }
    }
    outputs.add(file, to_json(document));
    outputs.publish();
}

}  // namespace tilereel
