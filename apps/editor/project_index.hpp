#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <utility>

#include "editing/editing.hpp"

namespace tilereel::editor {

/// Caches the folder's listing and its Survey, and refreshes each when it is asked for. A survey
/// loads every map, so the two have separate locks and a listing never waits for a survey.
class ProjectIndex {
public:
    explicit ProjectIndex(const std::filesystem::path& root)
        : root_(root), files_(FileSource().confined_to(root)), survey_(files_, {}) {}

    [[nodiscard]] Listing listing() {
        const std::lock_guard lock(listing_mutex_);
        Listing now = list_folder(root_, files_, listing_);
        sheets_.note(listing_, now, files_);
        return listing_ = std::move(now);
    }

    /// It is as new as the last listing.
    [[nodiscard]] SheetHistory& sheets() noexcept { return sheets_; }

    /// Counts the repairs of a sheet that have renumbered the file's tiles, less those undone.
    [[nodiscard]] std::int64_t numbering_of(const std::filesystem::path& file) {
        const std::lock_guard lock(numbering_mutex_);
        return numberings_[file];
    }

    void count_renumbering(const std::filesystem::path& file, std::int64_t step) {
        const std::lock_guard lock(numbering_mutex_);
        numberings_[file] += step;
    }

    /// Refreshes the survey, and returns ask(survey).
    template <typename Ask>
    auto with_survey(const Ask& ask) {
        const std::lock_guard lock(survey_mutex_);
        survey_.update(listing());
        return ask(survey_);
    }

private:
    std::filesystem::path root_;
    FileSource files_;
    std::mutex listing_mutex_;
    Listing listing_;
    SheetHistory sheets_;
    std::mutex survey_mutex_;
    Survey survey_;
    std::mutex numbering_mutex_;
    std::map<std::filesystem::path, std::int64_t> numberings_;
};

}  // namespace tilereel::editor
