#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

#include "tilereel/jobs.hpp"

namespace tilereel::cli {

/// One line on standard output. Control characters, which only a name can bring, are escaped.
void say(const std::string& line);
/// On standard error.
void report(const Diagnostics& diagnostics);
void report(const Saved& saved);

/// Shows on a terminal that work is going on, once it has lasted a second.
class Progress {
public:
    Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// As jobs::Settings::progress.
    void set(std::string_view step, double share);

private:
    void show();

    std::mutex mutex_;
    std::condition_variable stopping_;
    std::string step_;
    double share_ = -1;
    bool done_ = false;
    std::thread thread_;
};

/// The result of job(settings), with its progress shown meanwhile.
template <typename Job>
auto with_progress(jobs::Settings settings, const Job& job) {
    Progress progress;
    settings.progress = [&](std::string_view step, double share) { progress.set(step, share); };
    return job(settings);
}

/// The same. It then reports the job's warnings, and the files that it has deleted.
template <typename Job>
auto run_reporting(const jobs::Settings& settings, const Job& job) {
    auto result = with_progress(settings, job);
    report(result);
    return result;
}

}  // namespace tilereel::cli
