#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "editing/editing.hpp"
#include "workspace.hpp"

// The unsaved work that a request carries, as "documents" and "marks".
namespace tilereel::editor {

/// An editor state or a sidecar: {path, version, text, opened, saved, now}. The text, in base64, is
/// the file as it was opened. The last three are the page's tree then, at its last save, and now.
class EditedDocument {
public:
    EditedDocument(const Workspace& workspace, const Node& node);

    /// The file's text, patched to hold the tree under `key`, which is "saved" or "now".
    [[nodiscard]] std::string text_for(const char* key) const;

    std::filesystem::path file;
    std::string version;

private:
    std::string text_;
    const Value* trees_;
};

[[nodiscard]] std::vector<EditedDocument> documents_in(const Workspace& workspace, Fields& request);
/// Reads the request's "marks", each of which is {target, clip, was}.
[[nodiscard]] Assignment marks_in(const Workspace& workspace, Fields& request);
[[nodiscard]] Value marks_tree(const Workspace& workspace, const Assignment& assignment);
[[nodiscard]] Drafts drafts_in(const Workspace& workspace, Fields& request);

[[nodiscard]] MarkOwner read_target(const Workspace& workspace, const Node& node);
[[nodiscard]] Value target_tree(const Workspace& workspace, const std::filesystem::path& file,
                                const MarkTarget& target);

}  // namespace tilereel::editor
