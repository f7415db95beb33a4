#pragma once

#include <filesystem>
#include <mutex>
#include <string>
#include <string_view>

// Every user of a machine can reach its ports. A secret token keeps the editor to whoever started
// it.
namespace tilereel::editor {

/// 128 random bits, in hexadecimal.
[[nodiscard]] std::string make_token();
/// Compares in constant time, so that timing tells nothing about `token`.
[[nodiscard]] bool is_same_token(std::string_view given, std::string_view token) noexcept;

/// `text` with every byte percent-encoded, except letters, digits, "-", "." and "/".
[[nodiscard]] std::string url_encoded(std::string_view text);

/// A temporary page that redirects a browser to the editor. It keeps the token off the browser's
/// command line, which other users can read.
class LaunchPage {
public:
    LaunchPage() = default;
    LaunchPage(const LaunchPage&) = delete;
    LaunchPage& operator=(const LaunchPage&) = delete;
    ~LaunchPage() { remove(); }

    /// Writes a page that only this user can read, and that redirects to `address`. Returns the
    /// address to open, which is safe in a shell, or nothing if the page cannot be written.
    /// Windows hides command lines from other users, so there it returns `address` itself.
    [[nodiscard]] std::string write(const std::string& address);
    /// Deletes the page, if there is one. Any thread may call it.
    void remove() noexcept;

private:
    std::mutex mutex_;
    std::filesystem::path file_;
};

}  // namespace tilereel::editor
