#include "io/files/folder_locks.hpp"

#include <algorithm>
#include <chrono>
#include <random>

#include "io/files/paths.hpp"
#include "io/files/process.hpp"
#include "io/files/work_files.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/diagnostics.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

using LockFiles = std::map<fs::path, std::shared_ptr<Leftovers>>;

std::map<fs::path, std::weak_ptr<Leftovers>>& locks_of_this_thread() {
    thread_local std::map<fs::path, std::weak_ptr<Leftovers>> locks;
    std::erase_if(locks, [](const auto& lock) { return lock.second.expired(); });
    return locks;
}

/// Whether another run's lock file lies beside `own`.
bool has_rival(const fs::path& own) {
    const fs::path folder = own.parent_path();
    bool found = false;
    for (const std::string& name : FileSource().list(folder)) {
        const WorkFileState state = state_of_work_file(name);
        if (std::error_code error; state == WorkFileState::abandoned) {
            fs::remove(folder / path_from_utf8(name), error);
        } else if (state == WorkFileState::overdue) {
            throw Error(
                "folder-busy", {folder / path_from_utf8(name)},
                "another save has held this folder for over 3 minutes, so nothing is written",
                "if no other is running, delete this file");
        } else if (state == WorkFileState::in_use && name.ends_with(lock_extension)) {
            found = found || name != to_utf8(own.filename());
        }
    }
    return found;
}

/// Adds a lock file for each folder to `taken`. It stops at the first rival, and returns false.
bool try_to_take(const std::map<fs::path, FolderLocks::Wanted>& folders, LockFiles& taken,
                 Leftovers& made) {
    for (const auto& [real, wanted] : folders) {
        std::shared_ptr<Leftovers>& lock = taken[real];
        lock = locks_of_this_thread()[real].lock();
        if (lock) {
            continue;
        }
        lock = std::make_shared<Leftovers>();
        fs::path own;
        try {
            own = create_work_file(wanted.folder, lock_extension, wanted.target, *lock, made).path;
        } catch (const Error&) {
            if (!wanted.target.empty()) {
                throw;
            }
            continue;
        }
        if (has_rival(own)) {
            return false;
        }
        locks_of_this_thread()[real] = lock;
    }
    return true;
}

}  // namespace

bool FolderLocks::take(const std::vector<Wanted>& wanted, Leftovers& made) {
    std::map<fs::path, Wanted> folders;
    for (const Wanted& each : wanted) {
        const fs::path real = (real_path(each.folder) / "").parent_path();
        if (!held_.contains(real)) {
            folders.try_emplace(real, each);
        }
    }
    for (unsigned attempt = 1;; ++attempt) {
        if (LockFiles taken; try_to_take(folders, taken, made)) {
            held_.merge(taken);
            return !folders.empty();
        }
        pause_for(
            std::chrono::milliseconds(1 + std::random_device()() % std::min(4 * attempt, 50U)));
    }
}

}  // namespace tilereel
