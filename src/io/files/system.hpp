#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <system_error>
#include <vector>

// What each operating system does in its own way. A failure leaves its cause in errno.
namespace tilereel {

struct StreamCloser {
    void operator()(std::FILE* stream) const noexcept { std::fclose(stream); }
};
using FileStream = std::unique_ptr<std::FILE, StreamCloser>;

[[nodiscard]] FileStream open_to_read(const std::filesystem::path& file);
/// Fails if the file exists. It can be removed while it is open.
[[nodiscard]] FileStream create_file(const std::filesystem::path& file);
/// Returns once what was flushed is on the disk.
[[nodiscard]] bool sync_file(std::FILE* stream);
[[nodiscard]] bool user_may_write(const std::filesystem::path& file);
/// In the finest unit that the system has. It is only for comparing.
[[nodiscard]] std::uint64_t time_of_writing(const std::filesystem::path& file);

// Windows refuses to replace or remove a file that a virus scanner or a viewer has open. There,
// these two try again for up to 5 seconds.

/// Replaces `to`, if it exists.
[[nodiscard]] std::error_code rename_file(const std::filesystem::path& from,
                                          const std::filesystem::path& to);
/// Succeeds if there is no such file.
[[nodiscard]] std::error_code remove_file(const std::filesystem::path& file);

// MinGW's std::filesystem sees no links, and cannot list a folder whose path has over 260
// characters. So ask these three. A junction counts as a link.

struct FolderEntry {
    std::filesystem::path path;
    bool is_file = false;    ///< Or a link to one.
    bool is_folder = false;  ///< Or a link to one.
    bool is_link = false;
};

/// What lies directly in `folder`, in any order. Sets `error` if the folder cannot be opened.
[[nodiscard]] std::vector<FolderEntry> list_folder(const std::filesystem::path& folder,
                                                   std::error_code& error);
/// Where `file` leads, if it is a link. On Windows, also unset for a link that leads nowhere.
[[nodiscard]] std::optional<std::filesystem::path> link_target(const std::filesystem::path& file);
/// Absolute, with every link in the part that exists resolved. On Windows, a link that cannot be
/// resolved sets `error`.
[[nodiscard]] std::filesystem::path resolve_links(const std::filesystem::path& file,
                                                  std::error_code& error);

}  // namespace tilereel
