#pragma once

#include <filesystem>
#include <vector>

namespace tilereel {

/// While one exists, an interrupt waits. It is a spin lock: keep it short, and never nest two.
class Uninterrupted {
public:
    Uninterrupted() noexcept;
    Uninterrupted(const Uninterrupted&) = delete;
    Uninterrupted& operator=(const Uninterrupted&) = delete;
    ~Uninterrupted();
};

/// Temporary files and new folders, which go when this does or when the process is interrupted.
/// A file that was renamed, and a folder that is not empty, stay.
class Leftovers {
public:
    Leftovers();
    Leftovers(const Leftovers&) = delete;
    Leftovers& operator=(const Leftovers&) = delete;
    ~Leftovers();

    /// Call it before the file is made.
    void add_file(const std::filesystem::path& file) {
        const Uninterrupted held;
        files_.push_back(file);
    }
    /// Make the folder within the same Uninterrupted.
    void add_folder(const std::filesystem::path& folder, const Uninterrupted& /*held*/) {
        folders_.push_back(folder);
    }
    /// It allocates nothing, so that a signal handler may call it.
    void remove() const noexcept;

private:
    std::vector<std::filesystem::path> files_;
    std::vector<std::filesystem::path> folders_;
};

}  // namespace tilereel
