#pragma once

#include <pybind11/pybind11.h>

#include <filesystem>
#include <string>
#include <unordered_map>
#include <utility>

#include "arguments.hpp"
#include "tilereel/links.hpp"
#include "tilereel/renderer.hpp"

// The native module gives dicts and tuples, which _native.pyi describes. It reads a game's own
// values as Arguments. The classes that users see are in Python.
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

/// Keeps Python's collector from running while many objects are made that hold no cycle.
class CollectorPause {
public:
    CollectorPause() = default;
    CollectorPause(const CollectorPause&) = delete;
    CollectorPause& operator=(const CollectorPause&) = delete;
    ~CollectorPause() {
        if (was_on_) {
            PyGC_Enable();
        }
    }

private:
    bool was_on_ = PyGC_Disable() != 0;
};

/// Takes a new reference from Python's C API, or throws the error that it set.
[[nodiscard]] inline py::object checked(PyObject* made) {
    if (made == nullptr) {
        throw py::error_already_set();
    }
    return py::reinterpret_steal<py::object>(made);
}

[[nodiscard]] py::str to_str(std::string_view text);
[[nodiscard]] py::object to_python(const Value& value);
[[nodiscard]] Value to_value(py::handle object, int depth = 0);
[[nodiscard]] py::dict to_python(const Properties& properties);
/// From a mapping, or None for no properties.
[[nodiscard]] Properties to_properties(const Argument& properties);
[[nodiscard]] py::object to_python(const Diagnostics& diagnostics);
/// The arguments of a Tile.
[[nodiscard]] py::dict to_python(const Cell& cell, Point position);
[[nodiscard]] Cell to_cell(py::handle tile);
/// A Tile for each painted cell, by its position. make_tile(arguments) makes one of each kind.
[[nodiscard]] py::dict to_tiles(const CellGrid& cells, py::handle make_tile);
[[nodiscard]] py::tuple to_python(const Rect& rect);
[[nodiscard]] py::tuple to_python(Vec2 point);
[[nodiscard]] py::tuple to_python(Color color);
/// The arguments of each Door, and those of each Arrival.
[[nodiscard]] py::tuple to_python(const MapLinks& links);
[[nodiscard]] ClipMapParts to_parts(const py::dict& parts);
/// A _Pixels, from rows of 32-bit pixels.
[[nodiscard]] py::dict to_python(const ConstImageView& view);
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

/// Empty for None.
[[nodiscard]] std::filesystem::path to_path(py::handle path, const char* name = "path");
/// LoadOptions::project, from None for the nearest, False for none, or a path.
[[nodiscard]] std::optional<std::filesystem::path> to_project(py::handle project);
[[nodiscard]] std::string path_text(const std::filesystem::path& path);
/// The disk for None, and otherwise an object's read() and list(), which may be called without
/// the GIL.
[[nodiscard]] FileSource to_file_source(const py::object& files);

void bind_maps(py::module_& module);
void bind_game_data(py::module_& module);
void bind_renderer(py::module_& module);
void bind_jobs(py::module_& module);
void bind_pytmx(py::module_& module);
void bind_tiled_world(py::module_& module);
void bind_map_assembly(py::module_& module);
void bind_pyscroll_sprites(py::module_& module);

}  // namespace tilereel::python
