#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "tilereel/map.hpp"
#include "tilereel/outputs.hpp"

namespace tilereel::editor {

/// The folder that is being edited. Nothing outside it is read or written. Functions throw Error.
class Workspace {
public:
    explicit Workspace(const std::filesystem::path& folder);

    [[nodiscard]] const std::filesystem::path& root() const noexcept { return root_; }
    /// The file that a request's path means.
    [[nodiscard]] std::filesystem::path resolve(std::string_view path) const;
    /// Refuses a file that lies outside, through ".." or through a link, or that is hidden.
    void check(const std::filesystem::path& file) const;
    /// How a request would name a file.
    [[nodiscard]] std::string name_of(const std::filesystem::path& file) const;
    [[nodiscard]] LoadOptions load_options() const;
    /// Outputs that stay inside the folder.
    [[nodiscard]] Outputs outputs() const { return Outputs({}, root_); }

    /// {"name", "states", "maps", "sidecars", "images"}.
    [[nodiscard]] Value listing() const;

    /// Changes whenever the content does.
    [[nodiscard]] static std::string version_of(std::string_view content);
    /// Replaces a file only if it is still at `version`; an empty one means that there must be
    /// none.
    void write(const std::filesystem::path& file, std::string_view content,
               const std::string& version) const;
    void add_examples() const;

private:
    std::filesystem::path root_;
};

[[noreturn]] void refuse_conflict(const std::filesystem::path& file);

}  // namespace tilereel::editor
