#pragma once

#include <pybind11/pybind11.h>

#include <mutex>

#include "tilereel/renderer.hpp"

// The native module speaks in tuples, lists and dicts. The classes that users see are in Python.
namespace tilereel::python {

namespace py = pybind11;

[[nodiscard]] py::object to_python(const Value& value);
[[nodiscard]] Value to_value(py::handle object, int depth = 0);
[[nodiscard]] py::dict to_python(const Properties& properties);
[[nodiscard]] py::object to_python(const Diagnostics& diagnostics);
/// (ttype, variant, flip_h, flip_v, flip_d, rotated_hex120, properties, gid).
[[nodiscard]] py::tuple to_python(const Cell& cell);
[[nodiscard]] Cell to_cell(py::handle tile);
/// (width, height, RGBA bytes) of a part of an image.
[[nodiscard]] py::tuple to_python(const Image& image, const Rect& area);

[[nodiscard]] TileAnimClip to_clip(py::handle clip);
/// From (paths, {name: clip}, clip_property, load_optional_anim).
[[nodiscard]] ClipOptions to_clip_options(const py::tuple& options);
[[nodiscard]] std::filesystem::path to_path(py::handle path);

/// Drawing releases the GIL, so whatever it uses has a lock of its own. That lock is never held
/// while waiting for the GIL.
template <typename T>
struct Guarded {
    Guarded() = default;
    explicit Guarded(T&& content) : value(std::move(content)) {}

    T value{};
    std::mutex mutex;

    template <typename Use>
    auto with(const Use& use) {
        const py::gil_scoped_release released;
        const std::lock_guard lock(mutex);
        return use(value);
    }
};

void bind_maps(py::module_& module);
void bind_renderer(py::module_& module);
void bind_pipeline(py::module_& module);

}  // namespace tilereel::python
