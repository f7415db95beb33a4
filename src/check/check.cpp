#include "tilereel/check.hpp"

#include <map>
#include <set>
#include <string>
#include <utility>

#include "check/file_checker.hpp"
#include "check/survey.hpp"
#include "io/clips/sidecar.hpp"
#include "io/files/paths.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// Gathers the findings of several files and folders.
class PathChecker {
public:
    PathChecker(FolderCheckOptions options, const FileSource& files)
        : options_(std::move(options)), files_(files), checker_(files, options_) {
        ClipOptions& clips = options_.clips;
        clips.tile_clips = sidecars_among(clips.tile_clips, clips.files.value_or(files));
    }

    /// Checks a file and, if it is a Tiled world, its maps.
    void add_file(const fs::path& file) {
        for (const fs::path& member : check_once(file)) {
            check_once(member);
        }
    }

    void add_folder(const fs::path& folder, std::function<void(double)> progress) {
        FolderCheckOptions options = options_;
        options.progress = std::move(progress);
        Survey survey(files_, std::move(options));
        try {
            survey.update(list_folder(folder, files_));
        } catch (const Error& error) {
            return findings_.add(reading_findings({error.diagnostic()}, files_));
        }
        for (const auto& [file, entry] : survey.entries()) {
            checked_.insert(file_identity(file, files_));
        }
        survey.add_findings_to(findings_);
        for (const auto& [file, entry] : survey.entries()) {
            for (const fs::path& member : entry.members) {  // It may lie outside the folder.
                check_once(member);
            }
        }
    }

    [[nodiscard]] FolderCheck result() const { return {checked_.size(), findings_.diagnostics()}; }

private:
    /// Returns the maps of a Tiled world, and nothing for another file or one that was checked.
    std::vector<fs::path> check_once(const fs::path& file) {
        if (!checked_.insert(file_identity(file, files_)).second) {
            return {};
        }
        const auto [sidecars, is_new] = sidecars_.try_emplace(file.parent_path());
        if (is_new) {
            sidecars->second = sidecars_to_check(file, options_, files_);
        }
        ClipOptions clips = options_.clips;
        clips.tile_clips = sidecars->second;
        clips.searched = options_.nearby_sidecars;
        FileChecker::Checked checked = checker_.check(file, clips);
        findings_.add(checked.findings);
        return std::move(checked.members);
    }

    FolderCheckOptions options_;
    FileSource files_;
    FileChecker checker_;
    std::set<std::string> checked_;                       // By file_identity().
    std::map<fs::path, std::vector<fs::path>> sidecars_;  // By the folder of a map.
    FindingList findings_;
};

}  // namespace

Diagnostics check_file(const fs::path& file, const ClipOptions& clips, const FileSource& files) {
    PathChecker checker({.clips = clips, .nearby_sidecars = false}, files);
    checker.add_file(file);
    return checker.result().diagnostics;
}

FolderCheck check_folder(const fs::path& folder, const FolderCheckOptions& options) {
    PathChecker checker(options, {});
    checker.add_folder(folder, options.progress);
    return checker.result();
}

FolderCheck check_paths(const std::vector<fs::path>& paths, const FolderCheckOptions& options,
                        const FileSource& files) {
    PathChecker checker(options, files);
    for (std::size_t index = 0; index < paths.size(); ++index) {
        const auto progress = [&](double share) {
            if (options.progress) {
                options.progress((static_cast<double>(index) + share) /
                                 static_cast<double>(paths.size()));
            }
        };
        if (is_folder(paths[index], files)) {
            checker.add_folder(paths[index], progress);
        } else {
            checker.add_file(paths[index]);
        }
        progress(1);
    }
    return checker.result();
}

}  // namespace tilereel
