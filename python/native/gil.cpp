#include "gil.hpp"

#include <chrono>
#include <thread>

namespace tilereel::python {
namespace {

// The GIL guards these. They are polled, because a child cannot use a condition variable on which
// another thread was waiting.
int calls_at_work = 0;
int forks_waiting = 0;
int forks_made = 0;
/// The part of `calls_at_work` that is this thread's. A job may call Python, which may call back.
thread_local int own_calls = 0;
thread_local bool is_forking = false;

void let_others_run() {
    const pybind11::gil_scoped_release released;
    std::this_thread::sleep_for(std::chrono::microseconds(200));
}

void before_fork() {
    is_forking = true;
    ++forks_waiting;
    while (calls_at_work > own_calls) {
        let_others_run();
    }
}

void after_fork_in_parent() {
    is_forking = false;
    --forks_waiting;
}

void after_fork_in_child() {
    is_forking = false;
    forks_waiting = 0;
    calls_at_work = own_calls;
    ++forks_made;
}

}  // namespace

WithoutGil::Counted::Counted() {
    while (forks_waiting > 0 && own_calls == 0 && !is_forking) {
        let_others_run();
    }
    ++calls_at_work;
    ++own_calls;
}

WithoutGil::Counted::~Counted() {
    --calls_at_work;
    --own_calls;
}

int fork_count() noexcept { return forks_made; }

void watch_forks() {
    namespace py = pybind11;
    const py::object add = py::getattr(py::module_::import("os"), "register_at_fork", py::none());
    if (!add.is_none()) {  // Windows cannot fork.
        add(py::arg("before") = py::cpp_function(before_fork),
            py::arg("after_in_parent") = py::cpp_function(after_fork_in_parent),
            py::arg("after_in_child") = py::cpp_function(after_fork_in_child));
    }
}

}  // namespace tilereel::python
