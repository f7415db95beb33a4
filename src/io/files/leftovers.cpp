#include "io/files/leftovers.hpp"

#include <atomic>
#include <csignal>
#include <thread>

#include "tilereel/outputs.hpp"

namespace tilereel {
namespace {

std::atomic<bool> locked = false;
std::atomic<int> waiting_signal = 0;

/// Guarded by `locked`. It is never destroyed, since a signal may come while the program exits.
std::vector<const Leftovers*>& all_leftovers() {
    static auto* const all = new std::vector<const Leftovers*>;
    return *all;
}

void on_interrupt(int signal) {
    waiting_signal = signal;
    if (locked.exchange(true)) {
        return;  // ~Uninterrupted raises it again.
    }
    // The latest first, since its files may lie in an earlier one's new folder.
    for (std::size_t index = all_leftovers().size(); index-- > 0;) {
        all_leftovers()[index]->remove();
    }
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

Uninterrupted::Uninterrupted() noexcept {
    while (locked.exchange(true)) {
        std::this_thread::yield();
    }
}

Uninterrupted::~Uninterrupted() {
    locked = false;
    if (const int signal = waiting_signal) {
        std::raise(signal);
    }
}

Leftovers::Leftovers() {
    const Uninterrupted held;
    all_leftovers().push_back(this);
}

Leftovers::~Leftovers() {
    const Uninterrupted held;
    remove();
    std::erase(all_leftovers(), this);
}

void Leftovers::remove() const noexcept {
    std::error_code error;
    for (const auto* paths : {&files_, &folders_}) {
        for (std::size_t index = paths->size(); index-- > 0;) {
            std::filesystem::remove((*paths)[index], error);
        }
    }
}

void clean_up_on_interrupt() {
    all_leftovers();  // The handler must not be the first to ask.
    for (const int signal : {
#ifdef SIGHUP
             SIGHUP,
#endif
             SIGINT, SIGTERM}) {
        if (std::signal(signal, on_interrupt) == SIG_IGN) {
            std::signal(signal, SIG_IGN);  // As under nohup.
        }
    }
}

}  // namespace tilereel
