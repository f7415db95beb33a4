#include "console.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cstdio>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace tilereel::cli {

void say(const std::string& line) {
    for (const unsigned char letter : line) {
        std::printf(std::iscntrl(letter) != 0 ? "\\x%02x" : "%c", letter);
    }
    std::putchar('\n');
}

void report(const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
        fmt::print(stderr, "{}\n", to_string(diagnostic));
    }
}

Progress::Progress(std::string label) : label_(std::move(label)) {
    if (isatty(fileno(stderr)) != 0) {
        try {
            thread_ = std::thread(&Progress::show, this);
        } catch (const std::system_error&) {
            return;  // The work is done without showing progress.
        }
    }
}

Progress::~Progress() {
    if (thread_.joinable()) {
        std::unique_lock lock(mutex_);
        done_ = true;
        lock.unlock();
        stopping_.notify_one();
        thread_.join();
    }
}

void Progress::set(double share) {
    const std::lock_guard lock(mutex_);
    share_ = share;
}

void Progress::show() {
    using namespace std::chrono_literals;
    const auto start = std::chrono::steady_clock::now();
    bool shown = false;
    std::unique_lock lock(mutex_);
    while (!stopping_.wait_for(lock, shown ? 200ms : 1s, [&] { return done_; })) {
        const auto seconds = static_cast<int>((std::chrono::steady_clock::now() - start) / 1s);
        std::fprintf(stderr, "\r%s... %d s", label_.c_str(), seconds);
        if (share_ >= 0) {
            std::fprintf(stderr, ", %.0f%%", share_ * 100);
        }
        shown = true;
    }
    if (shown) {
        std::fputs("\r\x1B[K", stderr);
    }
}

}  // namespace tilereel::cli
