#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "io/files/leftovers.hpp"
#include "io/files/system.hpp"

// The hidden files that a save keeps in a folder while it works: temporary outputs, backups and
// locks. Each name says which process made the file and when, so that a later run can tell what a
// killed one has left.
namespace tilereel {

inline constexpr std::string_view temporary_extension = ".tmp";
inline constexpr std::string_view lock_extension = ".lock";

struct WorkFile {
    std::filesystem::path path;
    FileStream stream;
};

/// Throws the Error `cannot-write`.
[[noreturn]] void cannot_write(const std::filesystem::path& file, const std::string& cause);

/// A path in `folder` that nothing has yet. It is added to `leftovers`.
[[nodiscard]] std::filesystem::path reserve_work_file(const std::filesystem::path& folder,
                                                      std::string_view extension,
                                                      Leftovers& leftovers);
/// Makes the file, and adds it to `files`. Any folder that is made for it goes into `folders`. An
/// Error names `target`.
[[nodiscard]] WorkFile create_work_file(const std::filesystem::path& folder,
                                        std::string_view extension,
                                        const std::filesystem::path& target, Leftovers& files,
                                        Leftovers& folders);

enum class WorkFileState : std::uint8_t {
    other_file,
    in_use,
    overdue,  ///< A lock that a running process has held for over 3 minutes.
    abandoned,
};
[[nodiscard]] WorkFileState state_of_work_file(std::string_view name);

}  // namespace tilereel
