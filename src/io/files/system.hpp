#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <system_error>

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

// MinGW's std::filesystem sees no links, so ask these three. A junction counts as a link.

[[nodiscard]] bool is_link(const std::filesystem::directory_entry& entry);
/// Where `file` leads, if it is a link. On Windows, also unset for a link that leads nowhere.
[[nodiscard]] std::optional<std::filesystem::path> link_target(const std::filesystem::path& file);
/// Absolute, with every link in the part that exists resolved. On Windows, a link that cannot be
/// resolved sets `error`.
[[nodiscard]] std::filesystem::path resolve_links(const std::filesystem::path& file,
                                                  std::error_code& error);

}  // namespace tilereel
