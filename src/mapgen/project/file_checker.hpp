#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "io/files/loading.hpp"
#include "tilereel/clip.hpp"

namespace tilereel {

/// Checks files one after another, and reads what they share only once. No file may change
/// meanwhile.
class FileChecker {
public:
    explicit FileChecker(FileSource files) : files_(std::move(files)) {}

    struct Checked {
        Diagnostics findings;
        /// The map, or a map that holds only the tileset. Unset for other kinds, and if it is
        /// broken.
        std::optional<Map> map;
    };

    /// As check_file(). A clip set is kept for the next file that names the same sidecars.
    [[nodiscard]] Checked check(const std::filesystem::path& file, const ClipOptions& clips);
    /// A map whose only fault is a missing picture. Unset for any other that check() refused.
    [[nodiscard]] std::optional<Map> load_leniently(const std::filesystem::path& file);

private:
    void use_file(const std::filesystem::path& file, const ClipOptions& clips, Checked& checked);
    void report_omissions(const Map& map, Diagnostics& found);
    void report_animated_sheet(const std::vector<Sheet>& sheets, const std::filesystem::path& file,
                               Diagnostics& found);
    bool is_animated(const std::filesystem::path& image);

    FileSource files_;
    SharedFiles shared_;
    std::map<std::filesystem::path, bool> animated_;
    std::set<std::filesystem::path> searched_;  // Documents whose unsaved parts are reported.
    std::optional<ClipSet> clips_;
};

}  // namespace tilereel
