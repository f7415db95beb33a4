#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>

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

}  // namespace tilereel
