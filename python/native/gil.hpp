#pragma once

#include <pybind11/pybind11.h>

#include <mutex>

// No thread waits for one of the module's locks while it holds the GIL. So a brief call keeps the
// GIL if its lock is free, and any other call releases it.
namespace tilereel::python {

/// Releases the GIL for work that takes locks. os.fork() waits until no other thread is in such
/// work, so that a child finds every lock free and no edit half made.
class WithoutGil {
private:
    struct Counted {
        Counted();
        Counted(const Counted&) = delete;
        Counted& operator=(const Counted&) = delete;
        ~Counted();
    };

    Counted counted_;  // First, since the GIL guards the count.
    pybind11::gil_scoped_release released_;
};

template <typename Work>
auto without_gil(const Work& work) {
    const WithoutGil released;
    return work();
}

/// Does work of a few microseconds under a lock. Releasing the GIL would cost more than the work,
/// and up to 5 ms if another thread took it. The work must not touch Python.
template <template <typename> class Lock, typename Mutex, typename Work>
auto briefly(Mutex& mutex, const Work& work) {
    if (const Lock<Mutex> lock(mutex, std::try_to_lock); lock.owns_lock()) {
        return work();
    }
    return without_gil([&] {
        const Lock<Mutex> lock(mutex);
        return work();
    });
}

/// The number of forks that lie between the module's import and this process.
[[nodiscard]] int fork_count() noexcept;
void watch_forks();

}  // namespace tilereel::python
