#include "runtime/raster/thread_team.hpp"

#include <algorithm>
#include <system_error>

namespace tilereel {

ThreadTeam::ThreadTeam(int size) {
    constexpr int most = 64;
    helpers_.reserve(std::clamp(size, 1, most) - 1);
    for (int member = 1; member < std::min(size, most); ++member) {
        try {
            helpers_.emplace_back(&ThreadTeam::serve, this, member);
        } catch (const std::system_error&) {
            break;  // Fewer threads draw the same picture.
        }
    }
}

ThreadTeam::~ThreadTeam() {
    {
        const std::lock_guard lock(mutex_);
        call_ = nullptr;
        ++round_;
    }
    started_.notify_all();
    for (std::thread& helper : helpers_) {
        helper.join();
    }
}

void ThreadTeam::dispatch(Call call, const void* work) {
    if (helpers_.empty()) {
        return call(work, 0);
    }
    std::unique_lock lock(mutex_);
    call_ = call;
    work_ = work;
    busy_ = helpers_.size();
    ++round_;
    lock.unlock();
    started_.notify_all();
    call(work, 0);
    lock.lock();
    finished_.wait(lock, [&] { return busy_ == 0; });
}

void ThreadTeam::serve(int member) {
    std::unique_lock lock(mutex_);
    for (std::size_t served = 0;; served = round_) {
        started_.wait(lock, [&] { return round_ != served; });
        if (call_ == nullptr) {
            return;
        }
        lock.unlock();
        call_(work_, member);
        lock.lock();
        if (--busy_ == 0) {
            finished_.notify_one();
        }
    }
}

}  // namespace tilereel
