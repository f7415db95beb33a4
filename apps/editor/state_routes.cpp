#include "editing/editing.hpp"
#include "on_show.hpp"
#include "project_index.hpp"
#include "routes.hpp"
#include "state_requests.hpp"
#include "tilereel/json.hpp"

namespace fs = std::filesystem;

namespace tilereel::editor {

EditorState state_from(const Workspace& workspace, Fields& request, Value document,
                       MissingImages missing) {
    LoadOptions options = workspace.load_options();
    options.missing_images = missing;
    return editor_state_from(std::move(document),
                             workspace.resolve(request.text("path", editor_state_name)), options);
}

EditorState state_in(const Workspace& workspace, Fields& request, MissingImages missing) {
    return state_from(workspace, request, request.require("state").value(), missing);
}

Value analyze_state(const Workspace& workspace, Fields& request) {
    const EditorState state = state_in(workspace, request, MissingImages::warn);
    Diagnostics warnings = state.warnings;
    Value reply = analyze_tilesets(
        state, [&](const fs::path& file) { return workspace.name_of(file); }, warnings);
    std::size_t index = 0;
    for (Value& tileset : items_under(reply, "tilesets")) {
        const Value& version = request.any("art")[tileset["sheet"].text()];
        if (Value* grid = tileset.find("grid")) {
            grid->set("pixels", workspace.on_show().hold(state.sheets[index].image));
        }
        tileset.set("moved", moved_art_tree(state, index++, workspace.index().sheets(),
                                            id_in(version).value_or(0)));
    }
    reply.set("warnings", workspace.tree_of(warnings));
    return reply;
}

Value recut_sheet(const Workspace& workspace, Fields& request) {
    static_cast<void>(workspace.index().listing());
    const std::string old_image = request.text("oldImage");
    const EditorState state = state_in(workspace, request, MissingImages::warn);
    Value reply =
        recut_tileset(state, workspace.index().sheets(),
                      old_image.empty() ? fs::path() : workspace.real_file(old_image), request);
    reply.set("image", workspace.name_of(state.sheets[request.integer("tileset", 0)].file));
    return reply;
}

Value merge_tilesets(const Workspace& workspace, Fields& request) {
    const EditorState state = state_in(workspace, request, MissingImages::fail);
    MergeOptions options;
    for (const Node& index : request.items("tilesets")) {
        options.tilesets.push_back(index.integer(0));
    }
    const fs::path folder = state.file.parent_path();
    Outputs outputs = workspace.outputs_for({folder / (options.name + ".png")});
    for (int number = 2; fs::exists(fs::symlink_status(folder / (options.name + ".png")));
         ++number) {
        options.name = "merged-" + std::to_string(number);
    }
    const EditorState merged = merge(state, options);
    outputs.add_png(*merged.sheets.back().image,
                    folder / path_from_utf8(merged.sheets.back().path));
    outputs.commit();
    return Value::Object{{"state", merged.document},
                         {"warnings", workspace.tree_of(merged.warnings)}};
}

}  // namespace tilereel::editor
