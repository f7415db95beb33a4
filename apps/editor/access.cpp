#include "access.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <random>
#include <system_error>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace fs = std::filesystem;

namespace tilereel::editor {

std::string make_token() {
    std::random_device source;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

bool is_same_token(std::string_view given, std::string_view token) noexcept {
    if (given.size() != token.size()) {
        return false;
    }
    volatile unsigned difference = 0;  // The compiler must not end the loop early.
    for (std::size_t index = 0; index < token.size(); ++index) {
        difference = difference | static_cast<unsigned char>(given[index] ^ token[index]);
    }
    return difference == 0;
}

std::string url_encoded(std::string_view text) {
    std::string encoded;
    for (const char letter : text) {
        const bool is_plain = (letter >= '-' && letter <= '9') ||
                              (letter >= 'A' && letter <= 'Z') || (letter >= 'a' && letter <= 'z');
        encoded += is_plain ? std::string(1, letter)
                            : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
    return encoded;
}

#ifdef _WIN32

std::string LaunchPage::write(const std::string& address) { return address; }

#else

namespace {

/// A browser that is a snap, as on Ubuntu, can read neither /tmp nor a hidden folder.
fs::path launch_folder() {
    std::error_code error;
    const char* home = std::getenv("HOME");
    const bool has_snaps = home != nullptr && fs::is_directory(fs::path(home) / "snap", error);
    return fs::absolute(has_snaps ? home : fs::temp_directory_path(error), error);
}

}  // namespace

std::string LaunchPage::write(const std::string& address) {
    constexpr std::string_view suffix = ".html";
    const fs::path folder = launch_folder();
    std::string name = (folder / "tilereel-editor-XXXXXX").string().append(suffix);
    // mkstemps() makes a new file with mode 0600, and follows no link.
    const int descriptor =
        folder.empty() ? -1 : mkstemps(name.data(), static_cast<int>(suffix.size()));
    if (descriptor < 0) {
        return "";
    }
    const std::string page = fmt::format(
        R"(<!doctype html><title>Tilereel</title><meta http-equiv="refresh" content="0;url={0}">)"
        R"(<a href="{0}">Open the editor</a>)",
        address);
    const bool is_whole = ::write(descriptor, page.data(), page.size()) == std::ssize(page);
    close(descriptor);
    const std::lock_guard lock(mutex_);
    file_ = name;
    return is_whole ? "file://" + url_encoded(file_.native()) : "";
}

#endif

void LaunchPage::remove() noexcept {
    const std::lock_guard lock(mutex_);
    if (std::error_code error; !file_.empty()) {
        fs::remove(file_, error);
        file_.clear();
    }
}

}  // namespace tilereel::editor
