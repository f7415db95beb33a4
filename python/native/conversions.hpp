#pragma once

#include <pybind11/pybind11.h>

#include <filesystem>
#include <mutex>
#include <string>
#include <unordered_map>
#include <utility>

#include "tilereel/renderer.hpp"

// The native module takes keyword arguments and dicts, and gives dicts; _native.pyi names their
// keys. Only points, sizes, rectangles and colours are tuples. The classes that users see are in
// Python.
namespace tilereel::python {

namespace py = pybind11;
using namespace pybind11::literals;

/// Turns Values into Python's own. It makes each distinct key once, since long lists repeat theirs.
class ValueConverter {
public:
    [[nodiscard]] py::object convert(const Value& value);

private:
    std::unordered_map<std::string, py::object> keys_;
};

[[nodiscard]] py::str to_str(std::string_view text);
[[nodiscard]] py::object to_python(const Value& value);
[[nodiscard]] Value to_value(py::handle object, int depth = 0);
[[nodiscard]] py::dict to_python(const Properties& properties);
[[nodiscard]] py::object to_python(const Diagnostics& diagnostics);
/// The arguments of a Tile.
[[nodiscard]] py::dict to_python(const Cell& cell, Point position);
[[nodiscard]] Cell to_cell(py::handle tile);
[[nodiscard]] py::tuple to_python(const Rect& rect);
/// None if there is no picture.
[[nodiscard]] py::object to_python(const Image* image, const Rect& area);
/// From a _Pixels.
[[nodiscard]] Image to_image(py::handle pixels);

[[nodiscard]] py::dict to_python(const TileAnimFile& sidecar);
[[nodiscard]] TileAnimClip to_clip(py::handle clip);
/// The sidecars that a _Clips names, without the clips that it holds.
[[nodiscard]] ClipOptions to_clip_options(const py::dict& options);
/// All the clips of a _Clips. Its sidecars are read for `map`, if there is one.
[[nodiscard]] ClipSet to_clip_set(const py::dict& options, const Map* map = nullptr);

[[nodiscard]] std::filesystem::path to_path(py::handle path);
[[nodiscard]] std::string path_text(const std::filesystem::path& path);
/// The disk for None, and otherwise an object's read() and list(), which may be called without
/// the GIL.
[[nodiscard]] FileSource to_file_source(const py::object& files);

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
void bind_game_data(py::module_& module);
void bind_renderer(py::module_& module);
void bind_jobs(py::module_& module);
void bind_pytmx(py::module_& module);
void bind_map_assembly(py::module_& module);

}  // namespace tilereel::python
