#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "page_work.hpp"
#include "project_index.hpp"
#include "routes.hpp"

namespace fs = std::filesystem;

namespace tilereel::editor {
namespace {

/// The first free name of "STEM.WORD.EXT", "STEM.WORD-2.EXT" and so on.
fs::path name_for_copy(const fs::path& file, std::string_view word, const std::string& extension) {
    for (int number = 1;; ++number) {
        fs::path copy =
            file.parent_path() /
            path_from_utf8(fmt::format("{}.{}{}{}", to_utf8(file.stem()), word,
                                       number > 1 ? fmt::format("-{}", number) : "", extension));
        if (!fs::exists(fs::symlink_status(copy))) {
            return copy;
        }
    }
}

std::vector<fs::path> files_in(const PageWork& work) {
    std::set<fs::path> files;
    for (const EditedDocument& document : work.documents) {
        files.insert(document.file);
    }
    for (const auto& [file, marks] : work.assignment.marks) {
        files.insert(file);
    }
    return {files.begin(), files.end()};
}

/// Each is {kind, path, clip}.
Value risks_of(const Workspace& workspace, const PageWork& work) {
    const auto is_sidecar = [](const EditedDocument& each) { return each.kind->name == "sidecar"; };
    if (work.assignment.marks.empty() && std::ranges::none_of(work.documents, is_sidecar)) {
        return Value::Array();
    }
    const auto risks = workspace.index().with_survey([&](const Survey& survey) {
        return clip_risks(survey, work.drafts(), work.assigned, work.renames);
    });
    return array_of(risks, [&](const ClipRisk& risk) {
        return Value::Object{{"kind", risk.kind == ClipRisk::Kind::stops ? "stops" : "unreadable"},
                             {"path", workspace.name_of(risk.file)},
                             {"clip", risk.clip}};
    });
}

/// Works out every file of a save, and writes all of them or none.
class Saving {
public:
    /// It locks `files`, so that what is read afterwards stays true.
    Saving(const Workspace& workspace, Fields& request, const std::vector<fs::path>& files)
        : workspace_(workspace),
          over_(request.any("over").items()),
          outputs_(workspace.outputs_for(files)) {}

    void add_document(const EditedDocument& document) {
        const fs::path& file = document.file;
        OutputSet::of(outputs_).watch(file);
        const std::optional<std::string> newer =
            is_file(file) ? std::optional(workspace_.files().read(file)) : std::nullopt;
        if (newer && *newer != document.text && Workspace::version_of(*newer) != document.version) {
            const std::optional<Diagnostic> fault = fault_of(*document.kind, *newer, file);
            if (!fault) {
                return add_conflict(file, "changed", {});
            }
            if (!goes_over(file)) {
                return add_conflict(file, "broken", {{"fault", workspace_.tree_of(*fault)}});
            }
            texts_[name_for_copy(file, "broken", ".txt")] = *newer;
        }
        versions_.set(workspace_.name_of(file), Workspace::version_of(document.text));
        if (newer != document.text) {
            texts_[file] = document.text;
        }
    }

    void add_outdated(const fs::path& file, const Value::Array& targets) {
        add_conflict(file, "renumbered", {{"targets", targets}});
    }

    void add_marks(const fs::path& file, const Marks& marks, const Marks& expected) {
        try {
            OutputSet::of(outputs_).watch(file);
            std::string text = texts_.contains(file) ? texts_[file] : workspace_.files().read(file);
            MarkedText marked = with_marks(text, marks, file);
            if (fit(file, marks, expected, marked.replaced)) {
                add_marked(file, marks, std::move(text), std::move(marked.text));
            }
        } catch (const Error& error) {
            Value::Array targets;
            for (const auto& [target, clip] : marks) {
                targets.push_back(target_tree(workspace_, file, target));
            }
            add_conflict(file, "unreadable",
                         {{"fault", workspace_.tree_of(error.diagnostic())}, {"targets", targets}});
        }
    }

    [[nodiscard]] bool has_conflicts() const noexcept { return !conflicts_.empty(); }

    Value finish(const Value::Array& risks) {
        if (has_conflicts() || !risks.empty()) {
            return Value::Object{{"conflicts", conflicts_}, {"risks", risks}};
        }
        for (const auto& [file, text] : texts_) {
            workspace_.check(file);
            outputs_.add_bytes(text, file);
        }
        outputs_.commit();
        for (const auto& [file, text] : texts_) {
            workspace_.index().sheets().note_own_write(file);
        }
        for (auto& [file, history] : histories_) {
            versions_.erase(workspace_.name_of(file));
            workspace_.mark_histories()[file] = std::move(history);
        }
        return Value::Object{{"conflicts", conflicts_}, {"risks", risks}, {"versions", versions_}};
    }

private:
    static std::optional<Diagnostic> fault_of(const DocumentKind& kind, const std::string& text,
                                              const fs::path& file) {
        try {
            static_cast<void>(kind.tree_of(text, file));
            return std::nullopt;
        } catch (const Error& error) {
            return error.diagnostic();
        }
    }

    [[nodiscard]] bool goes_over(const fs::path& file) const {
        return std::ranges::count(over_, Value(workspace_.name_of(file))) > 0;
    }

    void add_conflict(const fs::path& file, const char* kind, Value::Object details) {
        details.emplace_back("path", workspace_.name_of(file));
        details.emplace_back("kind", kind);
        conflicts_.emplace_back(std::move(details));
    }

    /// Whether `marks` can be saved. If a target is gone, or its clip has changed on the disk since
    /// the page read it, this records a conflict and returns false.
    bool fit(const fs::path& file, const Marks& marks, const Marks& expected, const Marks& found) {
        std::vector<MarkTarget> lost;
        std::vector<MarkTarget> changed;
        for (const auto& [target, clip] : marks) {
            if (!found.contains(target)) {
                lost.push_back(target);
            } else if (found.at(target) != clip && found.at(target) != expected.at(target) &&
                       !goes_over(file)) {
                changed.push_back(target);
            }
        }
        Value::Array targets;
        Value::Array places;
        for (const MarkTarget& target : lost.empty() ? changed : lost) {
            targets.push_back(target_tree(workspace_, file, target));
            places.emplace_back(describe(target));
        }
        if (!targets.empty()) {
            add_conflict(file, lost.empty() ? "reassigned" : "lost",
                         {{"targets", targets}, {"places", places}});
        }
        return targets.empty();
    }

    /// Applies all marks so far to the file's text from before our first save, so that undoing them
    /// restores the original bytes.
    void add_marked(const fs::path& file, const Marks& marks, std::string text,
                    std::string marked) {
        const bool is_needed = marked != text;
        MarkHistory history = workspace_.mark_histories()[file];
        if (history.version == Workspace::version_of(text)) {
            Marks all = marks;
            all.merge(history.marks);
            history.marks = std::move(all);
            marked = with_marks(history.original, history.marks, file).text;
        } else {
            history = {std::move(text), marks};
        }
        if (is_needed) {
            history.version = Workspace::version_of(marked);
            histories_[file] = std::move(history);
            texts_[file] = std::move(marked);
        }
    }

    const Workspace& workspace_;
    const Value::Array& over_;
    Outputs outputs_;
    std::map<fs::path, std::string> texts_;
    std::map<fs::path, MarkHistory> histories_;
    Value::Array conflicts_;
    Value versions_ = Value::Object{};
};

}  // namespace

Value open_document(const Workspace& workspace, Fields& request) {
    const fs::path file = workspace.resolve(request.require("path").text());
    const std::string stamp = stamp_of(file);
    if (!is_file(file)) {
        // The page will make this file, and picks its frames from the sheets as they now are.
        workspace.index().sheets().note_own_write(real_path(file));
    }
    const std::string text = workspace.files().read(file);
    return Value::Object{{"tree", kind_in(request, file).tree_of(text, file)},
                         {"text", to_base64(text)},
                         {"version", Workspace::version_of(text)},
                         {"stamp", stamp}};
}

Value rebase_document(const Workspace& workspace, Fields& request) {
    const fs::path file = workspace.real_file(request.require("path").text());
    const auto find_sheet = [&](const Value& sheet) {
        if (!sheet.members().empty()) {
            return std::optional(state_image(sheet, file, workspace.files()));
        }
        return workspace.index().with_survey(
            [&](const Survey& survey) { return sheet_meant(survey, file, sheet.text()); });
    };
    Rebaser rebaser(request.any("base"), request.any("newer"), workspace.index().sheets(),
                    find_sheet);
    Value::Array trees;
    Value::Array questions;
    for (const Value& tree : request.any("trees").items()) {
        MergedTree merged = rebaser.rebase(tree, request.any("answers"));
        for (const MergeQuestion& each :
             trees.empty() ? merged.questions : std::vector<MergeQuestion>()) {
            questions.emplace_back(
                Value::Object{{"text", each.text}, {"yes", each.yes}, {"no", each.no}});
        }
        trees.push_back(std::move(merged.tree));
    }
    return Value::Object{{"newer", rebaser.newer()},
                         {"trees", std::move(trees)},
                         {"questions", std::move(questions)}};
}

Value foresee_save(const Workspace& workspace, Fields& request) {
    const PageWork work = work_in(workspace, request);
    return Value::Object{{"paths", workspace.names_of(files_in(work))},
                         {"risks", risks_of(workspace, work)}};
}

Value save_work(const Workspace& workspace, Fields& request) {
    Saving saving(workspace, request, files_in(work_in(workspace, request)));
    // The project may have changed while the lock was awaited.
    const PageWork work = work_in(workspace, request);
    for (const EditedDocument& document : work.documents) {
        saving.add_document(document);
    }
    for (const auto& [file, marks] : work.assignment.marks) {
        saving.add_marks(file, marks, work.assignment.replaced.at(file));
    }
    for (const auto& [file, targets] : work.outdated) {
        saving.add_outdated(file, targets);
    }
    Value::Array risks =
        saving.has_conflicts() ? Value::Array() : risks_of(workspace, work).items();
    std::erase_if(risks, [&](const Value& risk) {
        return std::ranges::count(request.any("agreed").items(), risk) > 0;
    });
    Value reply = saving.finish(risks);
    for (const Node& node :
         reply["versions"].truthy() ? request.items("documents") : std::vector<Node>()) {
        const fs::path file = workspace.real_file(node.value()["path"].text());
        for (const auto& [image, version] : node.value()["art"].members()) {
            workspace.index().sheets().set_fit(file, workspace.real_file(image),
                                               id_in(version).value_or(0));
        }
    }
    return reply;
}

Value save_copy(const Workspace& workspace, Fields& request) {
    const fs::path file = workspace.real_file(request.require("path").text());
    Drafts drafts = drafts_in(workspace, request);
    Outputs outputs = workspace.outputs_for({file});
    const fs::path copy = name_for_copy(file, "mine", to_utf8(file.extension()));
    const std::string text =
        drafts.texts.contains(file) ? drafts.texts[file] : workspace.files().read(file);
    outputs.add_bytes(
        drafts.marks.contains(file) ? with_marks(text, drafts.marks[file], file).text : text, copy);
    outputs.commit();
    return Value::Object{{"path", workspace.name_of(copy)}};
}

}  // namespace tilereel::editor
