#include "console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <system_error>

#include "words.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace tilereel::cli {

void say(const std::string& line) {
    std::string shown;
    for (const char letter : line) {
        const auto byte = static_cast<unsigned char>(letter);
        shown += std::iscntrl(byte) != 0 ? fmt::format("\\x{:02x}", byte) : std::string{letter};
    }
    std::puts(shown.c_str());
}

void report(const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
        std::fputs((to_string(diagnostic) + "\n").c_str(), stderr);
    }
}

void report(const Saved& saved) {
    report(saved.warnings);
    for (const std::filesystem::path& file : saved.removed) {
        say("deleted " + as_text(file) + ", which an earlier run wrote");
    }
}

Progress::Progress() {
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

void Progress::set(std::string_view step, double share) {
    const std::lock_guard lock(mutex_);
    step_ = step;
    share_ = share;
}

void Progress::show() {
    using namespace std::chrono_literals;
    const auto start = std::chrono::steady_clock::now();
    std::string line;
    std::unique_lock lock(mutex_);
    while (!stopping_.wait_for(lock, line.empty() ? 1s : 200ms, [&] { return done_; })) {
        const std::size_t width = line.size();
        line = fmt::format("{}... {} s{}", step_, (std::chrono::steady_clock::now() - start) / 1s,
                           share_ >= 0 ? fmt::format(", {:.0f}%", share_ * 100) : "");
        line.resize(std::max(width, line.size()), ' ');
        std::fprintf(stderr, "\r%s", line.c_str());
    }
    if (!line.empty()) {  // With blanks, since not every Windows console knows the escape code.
        std::fprintf(stderr, "\r%*s\r", static_cast<int>(line.size()), "");
    }
}

}  // namespace tilereel::cli
