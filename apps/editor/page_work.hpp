#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "editing/editing.hpp"
#include "workspace.hpp"

// The unsaved work that a request carries, as "documents" and "marks".
namespace tilereel::editor {

/// A document: {path, kind, version, text, opened, saved, now}. The text, in base64, is the file as
/// it was opened. The last three are the page's tree then, at its last save, and now. A state
/// also has "art": for each image that was repaired, the version that its picks fit.
struct EditedDocument {
    std::filesystem::path file;
    const DocumentKind* kind = nullptr;
    std::string version;
    std::string text;  ///< As it is to be saved.
};

struct PageWork {
    std::vector<EditedDocument> documents;
    std::vector<ClipRename> renames;
    MarksByFile assigned;  ///< The request's "marks", each of which is {target, clip, was}.
    /// Those, and the marks that follow a renamed clip in the project as it now is.
    Assignment assignment;
    /// By file, the targets of marks that were made before a repair renumbered its tiles.
    std::map<std::filesystem::path, Value::Array> outdated;

    [[nodiscard]] Drafts drafts() const;
};

/// The kind that the request's "kind" names, or else the one that the file's name suggests.
[[nodiscard]] const DocumentKind& kind_in(Fields& request, const std::filesystem::path& file);
[[nodiscard]] PageWork work_in(const Workspace& workspace, Fields& request);
[[nodiscard]] Value marks_tree(const Workspace& workspace, const Assignment& assignment);
[[nodiscard]] Drafts drafts_in(const Workspace& workspace, Fields& request);

[[nodiscard]] MarkOwner read_target(const Workspace& workspace, const Node& node);
[[nodiscard]] Value target_tree(const Workspace& workspace, const std::filesystem::path& file,
                                const MarkTarget& target);

}  // namespace tilereel::editor
