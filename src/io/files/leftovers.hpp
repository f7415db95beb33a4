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

    /// Make the file or folder within the same Uninterrupted.
    void add(const std::filesystem::path& path, const Uninterrupted& /*held*/) {
        paths_.push_back(path);
    }
    /// The latest first. It allocates nothing, so that a signal handler may call it.
    void remove() const noexcept;

private:
    std::vector<std::filesystem::path> paths_;
};

}  // namespace tilereel
