#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

#include "tilereel/diagnostics.hpp"

namespace tilereel::cli {

/// One line on standard output. Control characters, which only a name can bring, are escaped.
void say(const std::string& line);
/// On standard error.
void report(const Diagnostics& diagnostics);

/// Shows on a terminal that work is going on, once it has lasted a second.
class Progress {
public:
    explicit Progress(std::string label);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// From 0 to 1. Until it is first called, only the time is shown.
    void set(double share);

private:
    void show();

    std::string label_;
    std::mutex mutex_;
    std::condition_variable stopping_;
    double share_ = -1;
    bool done_ = false;
    std::thread thread_;
};

/// The result of work(), with progress shown meanwhile.
template <typename Work>
auto with_progress(std::string label, const Work& work) {
    const Progress progress(std::move(label));
    return work();
}

}  // namespace tilereel::cli
