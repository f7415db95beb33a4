#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "tilereel/clip.hpp"
#include "tilereel/map.hpp"

// One fault in a shared file shows in every file that reaches it. These tell which are the same.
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

/// For what was found while a file was read.
[[nodiscard]] Finding reading_finding(Diagnostic diagnostic, const FileSource& files);
[[nodiscard]] Findings reading_findings(const Diagnostics& diagnostics, const FileSource& files);

/// For the warnings of binding `map` to `clips`. Those that only follow from a sheet or a sidecar
/// that cannot be read are left out, since that file has a finding of its own.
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
        std::map<std::string, std::filesystem::path> files;  ///< All that are blamed, by identity.
    };

    std::vector<Fault> faults_;
    std::map<std::string, std::size_t> index_of_cause_;
};

}  // namespace tilereel
