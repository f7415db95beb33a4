#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace tilereel {

/// A pool of threads that stay alive, since starting one costs a good part of a frame.
class ThreadTeam {
public:
    /// Makes a team of `size` threads, of which the caller is one.
    explicit ThreadTeam(int size);
    ThreadTeam(const ThreadTeam&) = delete;
    ThreadTeam& operator=(const ThreadTeam&) = delete;
    ~ThreadTeam();

    [[nodiscard]] int size() const noexcept { return static_cast<int>(helpers_.size()) + 1; }

    /// Calls work(member) once for each member, and waits for all. It must not throw.
    template <typename Work>
    void run(const Work& work) {
        dispatch(
            [](const void* erased, int member) { (*static_cast<const Work*>(erased))(member); },
            &work);
    }

private:
    using Call = void (*)(const void*, int);
    void dispatch(Call call, const void* work);
    void serve(int member);

    std::mutex mutex_;
    std::condition_variable started_;
    std::condition_variable finished_;
    Call call_ = nullptr;  // Null, in a new round, tells the helpers to leave.
    const void* work_ = nullptr;
    std::size_t round_ = 0;
    std::size_t busy_ = 0;
    std::vector<std::thread> helpers_;
};

}  // namespace tilereel
