#include "io/files/renames.hpp"

#include <map>

#include "io/files/paths.hpp"
#include "io/files/system.hpp"
#include "io/files/work_files.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// Backs a file up under a second name, so that its own name is never missing. It is copied if the
/// file system has no hard links.
fs::path back_up(const fs::path& file, Leftovers& leftovers) {
    fs::path backup = reserve_work_file(file.parent_path(), temporary_extension, leftovers);
    std::error_code error;
    fs::create_hard_link(file, backup, error);
    if (error && !fs::copy_file(file, backup, error)) {
        cannot_write(file, error.message());
    }
    return backup;
}

/// Restores a file from its backup, and returns whether that worked. If renaming fails again, the
/// old bytes are copied in place.
bool put_back(const fs::path& file, const fs::path& backup) {
    if (backup.empty()) {
        return !remove_file(file);
    }
    std::error_code error = rename_file(backup, file);
    return !error || fs::copy_file(backup, file, fs::copy_options::overwrite_existing, error);
}

}  // namespace

void rename_together(const std::vector<Rename>& renames) {
    Leftovers leftovers;
    std::map<fs::path, fs::path> backups;  // Empty where there was no file.
    for (std::size_t index = 0; index + 1 < renames.size(); ++index) {
        if (const fs::path& file = renames[index].to; !backups.contains(file)) {
            backups[file] = is_file(file) ? back_up(file, leftovers) : fs::path();
        }
    }
    const Uninterrupted held;
    for (std::size_t index = 0; index < renames.size(); ++index) {
        const auto& [from, to] = renames[index];
        const std::error_code error = from.empty() ? remove_file(to) : rename_file(from, to);
        if (!error) {
            continue;
        }
        std::string cause = error.message();
        while (index-- > 0) {
            const auto backup = backups.extract(renames[index].to);
            if (!backup.empty() && !put_back(backup.key(), backup.mapped())) {
                cause += ", and " + quote(to_utf8(backup.key())) + " could not be put back";
            }
        }
        cannot_write(to, cause);
    }
}

}  // namespace tilereel
