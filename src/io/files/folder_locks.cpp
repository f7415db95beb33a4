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

/// Another run's lock file beside `own`; empty if there is none.
fs::path find_rival(const fs::path& own) {
    const fs::path folder = own.parent_path();
    fs::path rival;
    for (const std::string& name : FileSource().list(folder)) {
        const WorkFileState state = state_of_work_file(name);
        if (std::error_code error; state == WorkFileState::abandoned) {
            fs::remove(folder / path_from_utf8(name), error);
        } else if (state == WorkFileState::in_use && name.ends_with(lock_extension) &&
                   name != to_utf8(own.filename()) && rival.empty()) {
            rival = folder / path_from_utf8(name);
        }
    }
    return rival;
}

/// Adds a lock file for each folder to `taken`, and stops at the first rival, which it returns.
fs::path try_to_take(const std::map<fs::path, FolderLocks::Wanted>& folders, LockFiles& taken,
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
        if (fs::path rival = find_rival(own); !rival.empty()) {
            return rival;
        }
        locks_of_this_thread()[real] = lock;
    }
    return {};
}

}  // namespace

bool FolderLocks::take(const std::vector<Wanted>& wanted, Leftovers& made) {
    using namespace std::chrono_literals;
    std::map<fs::path, Wanted> folders;
    for (const Wanted& each : wanted) {
        const fs::path real = (real_path(each.folder) / "").parent_path();
        if (!held_.contains(real)) {
            folders.try_emplace(real, each);
        }
    }
    fs::path last_rival;
    auto since = std::chrono::steady_clock::now();
    for (unsigned attempt = 1;; ++attempt) {
        LockFiles taken;
        const fs::path rival = try_to_take(folders, taken, made);
        if (rival.empty()) {
            held_.merge(taken);
            return !folders.empty();
        }
        taken.clear();
        // Other waiters show for a moment too, so the clock restarts only once the holder is gone.
        if (!is_file(last_rival)) {
            last_rival = rival;
            since = std::chrono::steady_clock::now();
        } else if (std::chrono::steady_clock::now() - since > 3min) {
            throw Error("folder-busy", {last_rival},
                        "another save has held this folder for 3 minutes, so nothing is written",
                        "if no other is running, delete this file");
        }
        pause_for(
            std::chrono::milliseconds(1 + std::random_device()() % std::min(4 * attempt, 50U)));
    }
}

}  // namespace tilereel
