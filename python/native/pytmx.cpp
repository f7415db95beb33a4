// What tilereel.pytmx needs of a map besides its description: every cell and every tile.
#include <pybind11/stl.h>

#include <array>
#include <cstddef>
#include <vector>

#include "conversions.hpp"
#include "native_map.hpp"
#include "tilereel/description.hpp"

namespace tilereel::python {
namespace {

py::object palette(const NativeMap& native, std::size_t layer) {
    return to_python(array_of(native.layers.at(layer)->cells.palette(),
                              [](const Cell& cell) { return description_of(cell); }));
}

py::object stated_tiles(const NativeMap& native, std::size_t tileset) {
    return to_python(array_of(native.map.tilesets.at(tileset).tiles,
                              [](const Tile& tile) { return describe_stated(tile); }));
}

/// `gids` has one for each cell of the layer's palette. Where nothing is painted is 0.
py::list gid_rows(const NativeMap& native, std::size_t layer, const std::array<Coord, 4>& box,
                  const std::vector<py::int_>& gids) {
    const Rect area{box[0], box[1], box[2], box[3]};
    const py::list blank = py::list(py::make_tuple(0)) * py::int_(area.width);
    py::list rows;
    for (Coord y = 0; y < area.height; ++y) {
        rows.append(blank.attr("copy")());
    }
    native.layers.at(layer)->cells.for_each([&](Point at, CellGrid::Id id) {
        if (area.contains(at)) {
            PyList_SetItem(PyList_GetItem(rows.ptr(), static_cast<py::ssize_t>(at.y - area.y)),
                           static_cast<py::ssize_t>(at.x - area.x), gids.at(id).inc_ref().ptr());
        }
    });
    return rows;
}

}  // namespace

void bind_pytmx(py::module_& module) {
    module.def("palette", palette);
    module.def("stated_tiles", stated_tiles);
    module.def("painted_area", [](const NativeMap& native, std::size_t layer) {
        return to_python(native.layers.at(layer)->cells.bounds());
    });
    module.def("gid_rows", gid_rows);
    module.def("sidecars_near", [](py::handle map) {
        py::list paths;
        for (const std::filesystem::path& file : sidecars_near(to_path(map))) {
            paths.append(py::bytes(path_text(file)));
        }
        return paths;
    });
}

}  // namespace tilereel::python
