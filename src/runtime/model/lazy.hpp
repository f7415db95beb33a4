#pragma once

#include <memory>
#include <mutex>

namespace tilereel {

/// A value that is made when it is first asked for, on any thread. A copy has a copy of it.
template <typename T>
class Lazy {
public:
    Lazy() = default;
    Lazy(const Lazy& other) {
        const std::lock_guard lock(other.mutex_);
        value_ = other.value_ ? std::make_unique<T>(*other.value_) : nullptr;
    }
    Lazy& operator=(const Lazy&) = delete;
    ~Lazy() = default;

    /// The value, which is made from `arguments` if there is none yet.
    template <typename... Arguments>
    [[nodiscard]] T& get(const Arguments&... arguments) const {
        const std::lock_guard lock(mutex_);
        if (!value_) {
            value_ = std::make_unique<T>(arguments...);
        }
        return *value_;
    }

    // These two are for the one thread that may change the owner.
    [[nodiscard]] T* if_made() noexcept { return value_.get(); }
    void forget() noexcept { value_.reset(); }

private:
    mutable std::mutex mutex_;
    mutable std::unique_ptr<T> value_;
};

}  // namespace tilereel
