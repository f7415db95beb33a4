#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "editing/editing.hpp"
#include "tilereel/map.hpp"
#include "tilereel/outputs.hpp"

namespace tilereel::editor {

class ProjectIndex;

/// A map or a tileset as it was before marks were saved into it, and all those marks.
struct MarkHistory {
    std::string original{};
    Marks marks{};
    std::string version{};  ///< Of the file with them. It is void once the file has another.
};

/// The folder that is being edited. Nothing outside it is read or written. Functions throw Error.
class Workspace {
public:
    explicit Workspace(const std::filesystem::path& folder);
    ~Workspace();

    [[nodiscard]] const std::filesystem::path& root() const noexcept { return root_; }
    /// The file that a request's path means.
    [[nodiscard]] std::filesystem::path resolve(std::string_view path) const;
    /// Refuses a file that lies outside, through ".." or through a link, or that is hidden.
    void check(const std::filesystem::path& file) const;
    /// How a request would name a file.
    [[nodiscard]] std::string name_of(const std::filesystem::path& file) const;
    [[nodiscard]] LoadOptions load_options() const;
    /// Outputs that stay inside the folder. Until they are committed, no other save can change
    /// `files`, nor those beside them. So read what a save depends on only after this.
    [[nodiscard]] Outputs outputs_for(const std::vector<std::filesystem::path>& files) const;

    /// The disk, as far as it may be read.
    [[nodiscard]] FileSource files() const { return FileSource().confined_to(root_); }

    /// As diagnostics_tree(), with files named as a request would. One about a clip has "clip".
    [[nodiscard]] Value tree_of(const Diagnostics& diagnostics) const;
    [[nodiscard]] Value tree_of(const Diagnostic& diagnostic) const;

    [[nodiscard]] ProjectIndex& index() const noexcept { return *index_; }
    /// Only for routes that run one at a time.
    [[nodiscard]] std::map<std::filesystem::path, MarkHistory>& mark_histories() const noexcept {
        return mark_histories_;
    }

    /// Changes whenever the content does.
    [[nodiscard]] static std::string version_of(std::string_view content);
    /// Replaces a file only if it is still at `version`; an empty one means that there must be
    /// none. An image must be one that can be decoded.
    void write(const std::filesystem::path& file, std::string_view content,
               const std::string& version) const;
    void add_examples() const;

private:
    std::filesystem::path root_;
    std::unique_ptr<ProjectIndex> index_;
    mutable std::map<std::filesystem::path, MarkHistory> mark_histories_;
};

[[noreturn]] void refuse_conflict(const std::filesystem::path& file);

}  // namespace tilereel::editor
