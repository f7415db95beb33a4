#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "page_work.hpp"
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

fs::path name_for_own_copy(const fs::path& file) {
    return name_for_copy(file, "mine", to_utf8(file.extension()));
}

/// Works out every file of a save, and writes all of them or none.
class Saving {
public:
    /// `files` must list every file that will be added, so that they can be locked first.
    Saving(const Workspace& workspace, Fields& request, const std::vector<fs::path>& files)
        : workspace_(workspace),
          over_(request.any("over").items()),
          outputs_(workspace.outputs_for(files)) {}

    void add_document(const EditedDocument& document) {
        const fs::path& file = document.file;
        std::string text = document.text_for("now");
        const std::optional<std::string> newer =
            is_file(file) ? std::optional(workspace_.files().read(file)) : std::nullopt;
        const bool is_in_step =
            !newer || *newer == text || Workspace::version_of(*newer) == document.version;
        if (is_in_step) {
            versions_.set(workspace_.name_of(file), Workspace::version_of(text));
        } else if (const std::optional<Diagnostic> fault = fault_of(*newer, file)) {
            if (!goes_over(file)) {
                return add_conflict(file, "broken", {{"fault", workspace_.tree_of(*fault)}});
            }
            texts_[name_for_copy(file, "broken", ".txt")] = *newer;
        } else if (goes_over(file)) {
            text = merged_text(*newer, document.text_for("saved"), text, file);
        } else {
            return add_conflict(file, "changed", {});
        }
        if (newer != text) {
            texts_[file] = std::move(text);
        }
    }

    void add_marks(const fs::path& file, const Marks& marks, const Marks& expected) {
        try {
            std::string text = workspace_.files().read(file);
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

    Value finish() {
        if (!conflicts_.empty()) {
            return Value::Object{{"conflicts", conflicts_}, {"versions", Value::Object{}}};
        }
        for (const auto& [file, text] : texts_) {
            workspace_.check(file);
            outputs_.add_bytes(text, file);
        }
        outputs_.commit();
        for (auto& [file, history] : histories_) {
            workspace_.mark_histories()[file] = std::move(history);
        }
        return Value::Object{{"conflicts", conflicts_}, {"versions", versions_}};
    }

private:
    static std::optional<Diagnostic> fault_of(const std::string& text, const fs::path& file) {
        try {
            static_cast<void>(editable_tree(text, file));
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
    const std::string text = workspace.files().read(file);
    return Value::Object{{"tree", editable_tree(text, file)},
                         {"text", to_base64(text)},
                         {"version", Workspace::version_of(text)},
                         {"stamp", stamp}};
}

Value save_work(const Workspace& workspace, Fields& request) {
    const std::vector<EditedDocument> documents = documents_in(workspace, request);
    const Assignment assignment = marks_in(workspace, request);
    std::vector<fs::path> files;
    files.reserve(documents.size() + assignment.marks.size());
    for (const EditedDocument& document : documents) {
        files.push_back(document.file);
    }
    for (const auto& [file, marks] : assignment.marks) {
        files.push_back(file);
    }
    Saving saving(workspace, request, files);
    for (const EditedDocument& document : documents) {
        saving.add_document(document);
    }
    for (const auto& [file, marks] : assignment.marks) {
        saving.add_marks(file, marks, assignment.replaced.at(file));
    }
    return saving.finish();
}

Value save_copy(const Workspace& workspace, Fields& request) {
    const fs::path file = real_path(workspace.resolve(request.require("path").text()));
    Drafts drafts = drafts_in(workspace, request);
    Outputs outputs = workspace.outputs_for({file});
    const fs::path copy = name_for_own_copy(file);
    outputs.add_bytes(drafts.texts.contains(file)
                          ? drafts.texts[file]
                          : with_marks(workspace.files().read(file), drafts.marks[file], file).text,
                      copy);
    outputs.commit();
    return Value::Object{{"path", workspace.name_of(copy)}};
}

}  // namespace tilereel::editor
