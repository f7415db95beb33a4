#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "editing/editing.hpp"
#include "tilereel/map.hpp"
#include "tilereel/outputs.hpp"

namespace tilereel::editor {

class OnShow;
class ProjectIndex;

/// The text of a map or a tileset before the editor first saved clip assignments (marks) into it,
/// and all the marks saved since.
struct MarkHistory {
    std::string original{};
    Marks marks{};
    std::string version{};  ///< The file's version after our last save. Any other voids this.
};

/// A repair that was written, kept so that it can be undone and redone.
struct WrittenRepair {
    std::filesystem::path image;
    SheetHistory::Version version = 0;  ///< The one that the files were fitted to.
    std::map<std::filesystem::path, FileRepair> files{};
};

/// The folder that is being edited. Nothing outside it is read or written. Functions throw Error.
class Workspace {
public:
    explicit Workspace(const std::filesystem::path& folder);
    ~Workspace();

    [[nodiscard]] const std::filesystem::path& root() const noexcept { return root_; }
    /// The absolute file for a path in a request. It must pass check().
    [[nodiscard]] std::filesystem::path resolve(std::string_view path) const;
    /// Like resolve(), with every link resolved, so that one file has one name.
    [[nodiscard]] std::filesystem::path real_file(std::string_view path) const {
        return real_path(resolve(path));
    }
    /// Refuses a file that lies outside, through ".." or through a link, or that is hidden.
    void check(const std::filesystem::path& file) const;
    /// The path of `file` relative to the folder, as requests and replies write it.
    [[nodiscard]] std::string name_of(const std::filesystem::path& file) const;
    /// A JSON array of the name_of() each file.
    template <typename Files>
    [[nodiscard]] Value names_of(const Files& files) const {
        return array_of(files, [&](const auto& file) { return name_of(file); });
    }

    [[nodiscard]] LoadOptions load_options() const;
    /// Outputs that stay inside the folder. Until they are committed, no other save can change
    /// `files`, nor those beside them. So read what a save depends on only after this.
    [[nodiscard]] Outputs outputs_for(const std::vector<std::filesystem::path>& files) const;

    /// A file source that reads only inside the folder.
    [[nodiscard]] FileSource files() const { return FileSource().confined_to(root_); }

    /// As diagnostics_tree(), with relative paths. A diagnostic about a clip has its name in
    /// "clip".
    [[nodiscard]] Value tree_of(const Diagnostics& diagnostics) const;
    [[nodiscard]] Value tree_of(const Diagnostic& diagnostic) const;

    [[nodiscard]] OnShow& on_show() const noexcept { return *on_show_; }
    [[nodiscard]] ProjectIndex& index() const noexcept { return *index_; }
    /// The history of each file. It has no lock, so only routes that run one at a time may use it.
    [[nodiscard]] std::map<std::filesystem::path, MarkHistory>& mark_histories() const noexcept {
        return mark_histories_;
    }

    /// In the order in which they were made. Like the mark histories, it has no lock.
    [[nodiscard]] std::vector<WrittenRepair>& repairs() const noexcept { return repairs_; }

    /// A hash of a file's content, in the form of an ETag.
    [[nodiscard]] static std::string version_of(std::string_view content);
    /// Writes a JSON file or an image, if the file on the disk is still at `version`. An empty
    /// `version` means that the file must not exist. An image that cannot be decoded is refused.
    void write(const std::filesystem::path& file, std::string_view content,
               const std::string& version) const;
    void add_examples() const;

private:
    std::filesystem::path root_;
    std::unique_ptr<OnShow> on_show_;
    std::unique_ptr<ProjectIndex> index_;
    mutable std::map<std::filesystem::path, MarkHistory> mark_histories_;
    mutable std::vector<WrittenRepair> repairs_;
};

[[noreturn]] void refuse_conflict(const std::filesystem::path& file);

}  // namespace tilereel::editor
