#include "tilereel/check.hpp"

#include "mapgen/project/file_checker.hpp"

namespace fs = std::filesystem;

namespace tilereel {

Diagnostics check_file(const fs::path& file, const ClipOptions& clips, const FileSource& files) {
    return FileChecker(files).check(file, clips).findings;
}

}  // namespace tilereel
