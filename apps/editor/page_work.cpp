#include "page_work.hpp"

#include <cstdint>
#include <optional>
#include <utility>

#include "project_index.hpp"

namespace fs = std::filesystem;

namespace tilereel::editor {

const DocumentKind& kind_in(Fields& request, const fs::path& file) {
    return document_kind(request.text("kind", is_sidecar_name(file) ? "sidecar" : "state"));
}

MarkOwner read_target(const Workspace& workspace, const Node& node) {
    Fields fields(node);
    const std::optional<Node> columns = fields.find("animationColumns");
    return {workspace.real_file(fields.require("file").text()),
            {.tile = fields.require("tile").integer(INT64_MIN, INT64_MAX),
             .is_cell = fields.boolean("isCell", false),
             .x = fields.integer("x", 0),
             .y = fields.integer("y", 0),
             .name = fields.text("name"),
             .sheet = fields.text("sheet"),
             .twin = static_cast<int>(fields.integer("twin", 0, 0, INT32_MAX)),
             .twins = static_cast<int>(fields.integer("twins", 1, 1, INT32_MAX)),
             .animation_columns = columns ? std::optional(columns->integer(0)) : std::nullopt}};
}

Value target_tree(const Workspace& workspace, const fs::path& file, const MarkTarget& target) {
    return Value::Object{
        {"file", workspace.name_of(file)},
        {"tile", target.tile},
        {"isCell", target.is_cell},
        {"x", target.x},
        {"y", target.y},
        {"name", target.name},
        {"sheet", target.sheet},
        {"twin", target.twin},
        {"twins", target.twins},
        {"animationColumns", target.animation_columns ? Value(*target.animation_columns) : Value()},
        {"numbering", workspace.index().numbering_of(file)}};
}

PageWork work_in(const Workspace& workspace, Fields& request) {
    PageWork work;
    for (const Node& node : request.items("documents")) {
        Fields fields(node);
        const fs::path file = workspace.real_file(fields.require("path").text());
        const std::optional<std::string> text = from_base64(fields.text("text"));
        if (!text) {
            throw Error("bad-request", {file}, "the text of a document must be in base64");
        }
        const DocumentKind& kind = kind_in(fields, file);
        work.documents.push_back(
            {file, &kind, fields.text("version"),
             kind.text_for(*text, fields.any("opened"), fields.any("now"), file)});
        for (ClipRename& rename : renames_between(fields.any("saved"), fields.any("now"), file)) {
            work.renames.push_back(std::move(rename));
        }
    }
    if (!work.renames.empty()) {
        work.assignment = workspace.index().with_survey(
            [&](const Survey& survey) { return follow_renames(survey, work.renames); });
    }
    for (const Node& node : request.items("marks")) {
        Fields fields(node);
        const auto [file, target] = read_target(workspace, fields.require("target"));
        if (fields.any("target")["numbering"].number().value_or(0) !=
            static_cast<double>(workspace.index().numbering_of(file))) {
            work.outdated[file].push_back(fields.any("target"));
            continue;
        }
        work.assigned[file][target] = work.assignment.marks[file][target] = fields.any("clip");
        work.assignment.replaced[file][target] = fields.any("was");
    }
    return work;
}

Drafts PageWork::drafts() const {
    Drafts all{.marks = assignment.marks};
    for (const EditedDocument& document : documents) {
        all.texts[document.file] = document.text;
    }
    return all;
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
    return work_in(workspace, request).drafts();
}

}  // namespace tilereel::editor
