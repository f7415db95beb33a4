#include "io/tiled/editor_settings.hpp"

#include <utility>

#include "io/json/json_writer.hpp"
#include "io/optional_keys.hpp"

namespace tilereel {

EditorSettings read_editor_settings(Fields& owner) {
    EditorSettings settings;
    if (owner.node().value()["editorsettings"].members().empty()) {
        return settings;
    }
    const Node node = owner.require("editorsettings");
    settings.extra = without_positions(node.value());
    if (const Value& chunks = node.value()["chunksize"]; !chunks.members().empty()) {
        Fields fields(node.child(chunks));
        settings.chunk_size = {take_length(fields, "width"), take_length(fields, "height")};
        settings.extra.set("chunksize", fields.rest());
    }
    if (const Value& last = node.value()["export"]; last["target"].truthy()) {
        Fields fields(node.child(last));
        settings.export_target = take_text(fields, "target");
        settings.folder = folder_of(node.file());
        settings.extra.set("export", fields.rest());
    }
    return settings;
}

void add_editor_settings(Value& owner, const EditorSettings& settings, const Destination& to) {
    Value tree = settings.extra;
    for (const auto& [key, length] : {std::pair{"width", settings.chunk_size.width},
                                      std::pair{"height", settings.chunk_size.height}}) {
        if (length > 0) {
            member_of(tree, "chunksize").set(key, length);
        }
    }
    if (std::string target = settings.export_target; !target.empty()) {
        if (!settings.folder.empty()) {
            rebase_path(target, settings.folder, to);
        }
        member_of(tree, "export").set("target", std::move(target));
    }
    set_optional(owner, "editorsettings", std::move(tree), {});
}

}  // namespace tilereel
