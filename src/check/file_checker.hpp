#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "check/findings.hpp"
#include "io/files/loading.hpp"
#include "tilereel/check.hpp"

namespace tilereel {

/// Checks files one after another, and reads what they share only once. No file may change
/// meanwhile.
class FileChecker {
public:
    FileChecker(FileSource files, const FolderCheckOptions& options)
        : files_(std::move(files)),
          loading_{.files = files_, .project = options.project},
          parts_(options.parts),
          clips_(options.loaded_clips) {}

    struct Checked {
        Findings findings;
        /// The map, or a map that holds only the tileset. Unset for other kinds, and if it is
        /// broken.
        std::optional<Map> map;
        std::vector<std::filesystem::path> members;  ///< The maps of a Tiled world.
    };

    /// As check_file(). A clip set is kept for the next file that names the same sidecars.
    [[nodiscard]] Checked check(const std::filesystem::path& file, const ClipOptions& clips);
    /// A map whose only fault is a missing picture. Unset for any other that check() refused.
    [[nodiscard]] std::optional<Map> load_leniently(const std::filesystem::path& file);

private:
    void use_file(const std::filesystem::path& file, const ClipOptions& clips, Diagnostics& read,
                  Checked& checked);
    void check_world(const std::filesystem::path& file, Diagnostics& read, Checked& checked);
    [[nodiscard]] Findings bind(const Map& map, const ClipOptions& clips);
    void report_omissions(const Map& map, Diagnostics& read, Findings& found);
    void report_animated_sheets(const std::vector<Sheet>& sheets, const std::filesystem::path& file,
                                Findings& found);
    /// The options of a load that a missing image does not stop.
    [[nodiscard]] LoadOptions lenient() const;
    bool is_animated(const std::filesystem::path& image);

    FileSource files_;
    LoadOptions loading_;
    ClipMapParts parts_;
    SharedFiles shared_;
    std::map<std::filesystem::path, bool> animated_;
    std::set<std::filesystem::path> searched_;  // Documents whose unsaved parts are reported.
    std::optional<ClipSet> clips_;
    bool has_given_clips_ = clips_.has_value();
};

}  // namespace tilereel
