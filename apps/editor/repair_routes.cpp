#include <algorithm>
#include <set>
#include <utility>

#include "page_work.hpp"
#include "project_index.hpp"
#include "routes.hpp"

namespace fs = std::filesystem;

namespace tilereel::editor {
namespace {

SheetRepair planned_repair(const Workspace& workspace, const Drafts& drafts, const fs::path& image,
                           Point corner_taken) {
    return workspace.index().with_survey([&](const Survey& survey) {
        return plan_sheet_repair(survey, drafts, workspace.index().sheets(), image, corner_taken);
    });
}

/// Writes all the files of the repair, or none.
void write_repair(const Workspace& workspace, const WrittenRepair& repair, bool is_undone) {
    std::vector<fs::path> files;
    files.reserve(repair.files.size());
    for (const auto& [file, change] : repair.files) {
        files.push_back(file);
    }
    Outputs outputs = workspace.outputs_for(files);
    for (const auto& [file, change] : repair.files) {
        if (workspace.files().read(file) != (is_undone ? change.after : change.before)) {
            refuse_conflict(file);
        }
        outputs.add_bytes(is_undone ? change.before : change.after, file);
    }
    outputs.commit();
    ProjectIndex& index = workspace.index();
    for (const auto& [file, change] : repair.files) {
        index.sheets().note_own_write(file);
        index.sheets().set_fit(file, repair.image, is_undone ? change.fit.version : repair.version);
        index.count_renumbering(file, is_undone ? -1 : 1);
    }
}

}  // namespace

Value list_moved_sheets(const Workspace& workspace, Fields& request) {
    workspace.index().with_survey(
        [&](const Survey& survey) { note_unseen_changes(survey, workspace.index().sheets()); });
    Value::Array sheets;
    for (const fs::path& image : workspace.index().sheets().changed_images()) {
        const SheetRepair repair =
            planned_repair(workspace, drafts_in(workspace, request), image, {});
        Value::Array files;
        for (const auto& [file, change] : repair.files) {
            files.emplace_back(Value::Object{{"path", workspace.name_of(file)},
                                             {"isDoubtful", change.fit.is_doubtful}});
        }
        if (!files.empty()) {
            sheets.emplace_back(Value::Object{{"image", workspace.name_of(image)},
                                              {"isGuessed", repair.is_guessed},
                                              {"files", std::move(files)}});
        }
    }
    return Value::Object{{"sheets", std::move(sheets)}};
}

Value repair_sheet(const Workspace& workspace, Fields& request) {
    const fs::path image = workspace.real_file(request.require("image").text());
    std::set<fs::path> chosen;
    for (const Node& path : request.items("files")) {
        chosen.insert(workspace.real_file(path.text()));
    }
    SheetHistory& history = workspace.index().sheets();
    if (request.boolean("leave", false)) {
        for (const fs::path& file : chosen) {
            history.set_fit(file, image, history.latest(image));
        }
        return Value::Object{{"version", history.latest(image)}};
    }
    WrittenRepair repair{image, 0, planned_repair(workspace, {}, image, corner_in(request)).files};
    repair.version = history.latest(image);
    std::erase_if(repair.files, [&](const auto& each) { return !chosen.contains(each.first); });
    write_repair(workspace, repair, false);
    std::int64_t lost = 0;
    for (const auto& [file, change] : repair.files) {
        lost += change.lost;
    }
    Value reply = Value::Object{
        {"id", workspace.repairs().size()}, {"written", repair.files.size()}, {"lost", lost}};
    workspace.repairs().push_back(std::move(repair));
    return reply;
}

Value travel_repair(const Workspace& workspace, Fields& request) {
    const std::vector<WrittenRepair>& repairs = workspace.repairs();
    write_repair(workspace, repairs[request.require("id").integer(0, std::ssize(repairs) - 1)],
                 request.boolean("undo", false));
    return Value::Object{};
}

}  // namespace tilereel::editor
