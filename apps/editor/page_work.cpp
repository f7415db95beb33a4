#include "page_work.hpp"

#include <cstdint>
#include <optional>
#include <utility>

namespace fs = std::filesystem;

namespace tilereel::editor {

EditedDocument::EditedDocument(const Workspace& workspace, const Node& node)
    : trees_(&node.value()) {
    Fields fields(node);
    file = real_path(workspace.resolve(fields.require("path").text()));
    version = fields.text("version");
    std::optional<std::string> text = from_base64(fields.text("text"));
    if (!text || extension_of(file) != ".json") {
        throw Error("bad-request", {file}, "a document is a JSON file, with its text in base64");
    }
    text_ = std::move(*text);
}

std::string EditedDocument::text_for(const char* key) const {
    return edited_text(text_, (*trees_)["opened"], (*trees_)[key], file);
}

std::vector<EditedDocument> documents_in(const Workspace& workspace, Fields& request) {
    std::vector<EditedDocument> documents;
    for (const Node& node : request.items("documents")) {
        documents.emplace_back(workspace, node);
    }
    return documents;
}

MarkOwner read_target(const Workspace& workspace, const Node& node) {
    Fields fields(node);
    return {real_path(workspace.resolve(fields.require("file").text())),
            {.tile = fields.require("tile").integer(INT64_MIN, INT64_MAX),
             .is_cell = fields.boolean("isCell", false),
             .x = fields.integer("x", 0),
             .y = fields.integer("y", 0),
             .name = fields.text("name"),
             .sheet = fields.text("sheet"),
             .twin = static_cast<int>(fields.integer("twin", 0, 0, INT32_MAX)),
             .twins = static_cast<int>(fields.integer("twins", 1, 1, INT32_MAX))}};
}

Value target_tree(const Workspace& workspace, const fs::path& file, const MarkTarget& target) {
    return Value::Object{{"file", workspace.name_of(file)},
                         {"tile", target.tile},
                         {"isCell", target.is_cell},
                         {"x", target.x},
                         {"y", target.y},
                         {"name", target.name},
                         {"sheet", target.sheet},
                         {"twin", target.twin},
                         {"twins", target.twins}};
}

Assignment marks_in(const Workspace& workspace, Fields& request) {
    Assignment assignment;
    for (const Node& node : request.items("marks")) {
        Fields fields(node);
        const auto [file, target] = read_target(workspace, fields.require("target"));
        assignment.marks[file][target] = fields.any("clip");
        assignment.replaced[file][target] = fields.any("was");
    }
    return assignment;
}

Value marks_tree(const Workspace& workspace, const Assignment& assignment) {
    Value::Array list;
    for (const auto& [file, marks] : assignment.marks) {
        for (const auto& [target, clip] : marks) {
            list.emplace_back(Value::Object{{"target", target_tree(workspace, file, target)},
                                            {"clip", clip},
                                            {"was", assignment.replaced.at(file).at(target)}});
        }
    }
    return list;
}

Drafts drafts_in(const Workspace& workspace, Fields& request) {
    Drafts drafts{.marks = marks_in(workspace, request).marks};
    for (const EditedDocument& document : documents_in(workspace, request)) {
        drafts.texts[document.file] = document.text_for("now");
    }
    return drafts;
}

}  // namespace tilereel::editor
