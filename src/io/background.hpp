#pragma once

#include <future>
#include <memory>
#include <utility>

namespace tilereel {

#ifdef __EMSCRIPTEN__
constexpr bool has_threads = false;  // After a failed attempt at one, libc++ waits forever.
#else
constexpr bool has_threads = true;
#endif

/// Starts work() on a thread of its own. Where no thread can start, or it is not `worth_a_thread`,
/// the work is done when its result is asked for.
template <typename Work>
[[nodiscard]] auto in_background(Work work, bool worth_a_thread = true) {
    // Shared, since a failed attempt at a thread uses up whatever was moved into it.
    const auto run = [shared = std::make_shared<Work>(std::move(work))] { return (*shared)(); };
    return std::async(has_threads && worth_a_thread ? std::launch::async | std::launch::deferred
                                                    : std::launch::deferred,
                      run);
}

}  // namespace tilereel
