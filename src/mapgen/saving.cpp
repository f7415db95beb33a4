#include "mapgen/saving.hpp"

#include "io/clips/sidecar.hpp"
#include "io/documents.hpp"
#include "io/files/output_file.hpp"
#include "io/files/paths.hpp"
#include "io/json/json_writer.hpp"

namespace fs = std::filesystem;

namespace tilereel {

std::vector<fs::path> save_converted(const ClipMapFiles& files, const fs::path& map_file,
                                     Diagnostics& warnings) {
    Outputs outputs(files.map.sources);
    if (!files.sidecar.clips.empty()) {
        outputs.add(fs::path(map_file).replace_extension(".tanim.json"),
                    to_json(sidecar_tree(files.sidecar)));
    }
    warnings.insert(warnings.end(), files.map.warnings.begin(), files.map.warnings.end());
    add_map_files(outputs, files.map, map_file, warnings);
    return outputs.publish();
}

fs::path save_merged(const EditorState& merged, const fs::path& folder) {
    fs::path file = folder / "session-editor-state.json";
    if (same_file(file, merged.file)) {
        throw Error("overwrites-input", {file}, "the merged state would replace its source",
                    "choose another folder");
    }
    save_editor_state(merged, file);
    return file;
}

}  // namespace tilereel
