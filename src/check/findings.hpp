#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "tilereel/clip.hpp"
#include "tilereel/map.hpp"

// A fault in a shared file shows in every file that uses it. These functions recognize such
// repeats, so that the fault is listed once.
namespace tilereel {

struct Finding {
    Diagnostic diagnostic;
    /// Equal for findings of one fault, whichever file met it and however it spells its paths.
    std::string cause;
    std::string file{};  ///< The file_identity() of the file that the diagnostic blames.
};

using Findings = std::vector<Finding>;

/// The same text for every spelling of one file's path.
[[nodiscard]] std::string file_identity(const std::filesystem::path& file, const FileSource& files);

/// The finding for a diagnostic that a reader gave.
[[nodiscard]] Finding reading_finding(Diagnostic diagnostic, const FileSource& files);
[[nodiscard]] Findings reading_findings(const Diagnostics& diagnostics, const FileSource& files);

/// The findings for the warnings of binding `map` to `clips`. Those that only follow from an
/// unreadable sheet or sidecar are left out, since that file has a finding of its own.
[[nodiscard]] Findings binding_findings(const Diagnostics& warnings, const Map& map,
                                        const ClipSet& clips, const FileSource& files);

/// Lists each cause once, as its first finding of the highest severity. If findings of that cause
/// blame other files too, the message names those.
class FindingList {
public:
    void add(const Findings& findings);
    [[nodiscard]] Diagnostics diagnostics() const;

private:
    struct Fault {
        Finding listed;
        /// Every blamed file, by its identity.
        std::map<std::string, std::filesystem::path> files;
    };

    std::vector<Fault> faults_;
    std::map<std::string, std::size_t> index_of_cause_;
};

}  // namespace tilereel
