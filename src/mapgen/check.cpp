#include "tilereel/check.hpp"

#include "mapgen/project/file_checker.hpp"
#include "mapgen/project/survey.hpp"

namespace fs = std::filesystem;

namespace tilereel {

Diagnostics check_file(const fs::path& file, const ClipOptions& clips, const FileSource& files) {
    return FileChecker(files).check(file, clips).findings;
}

FolderCheck check_folder(const fs::path& folder, const FolderCheckOptions& options) {
    Survey survey({}, options);
    try {
        survey.update(list_folder(folder, {}));
    } catch (const Error& error) {
        return {.diagnostics = {error.diagnostic()}};
    }
    return {survey.entries().size(), survey.findings()};
}

}  // namespace tilereel
