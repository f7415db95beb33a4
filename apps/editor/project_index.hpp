#pragma once

#include <filesystem>
#include <mutex>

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
        return listing_ = list_folder(root_, files_, listing_);
    }

    /// Refreshes the survey, and returns ask(survey).
    template <typename Ask>
    Value with_survey(const Ask& ask) {
        const std::lock_guard lock(survey_mutex_);
        survey_.update(listing());
        return ask(survey_);
    }

private:
    std::filesystem::path root_;
    FileSource files_;
    std::mutex listing_mutex_;
    Listing listing_;
    std::mutex survey_mutex_;
    Survey survey_;
};

}  // namespace tilereel::editor
