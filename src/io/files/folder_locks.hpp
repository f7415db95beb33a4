#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <vector>

#include "io/files/leftovers.hpp"

namespace tilereel {

/// Keeps other saves out of some folders, until it is cleared or destroyed. One thread may hold a
/// folder several times.
///
/// A save puts a lock file of its own into the folder, and holds the folder if it then finds no
/// other there. The system's locks would be simpler, but Node has none, and must take turns with
/// the command.
class FolderLocks {
public:
    struct Wanted {
        std::filesystem::path folder;
        /// The output that an Error names. Without one, the folder is only read, and is passed over
        /// if it cannot be written.
        std::filesystem::path target{};
    };

    /// Waits until it can take all of them at once, and deletes what killed runs have left there.
    /// Folders that it makes go into `made`. Returns false if it held them all already.
    bool take(const std::vector<Wanted>& wanted, Leftovers& made);
    void clear() noexcept { held_.clear(); }

private:
    std::map<std::filesystem::path, std::shared_ptr<Leftovers>> held_;  // Lock files, by real path.
};

}  // namespace tilereel
