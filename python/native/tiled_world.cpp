#include "tilereel/tiled_world.hpp"

#include <pybind11/stl.h>

#include "conversions.hpp"

namespace tilereel::python {

void bind_tiled_world(py::module_& module) {
    py::class_<TiledWorld>(module, "TiledWorld")
        .def(py::init([](py::handle path, const py::object& files) {
                 const std::filesystem::path file = Argument(path, "path").path();
                 const FileSource source = to_file_source(files);
                 const py::gil_scoped_release released;
                 return load_tiled_world(file, source);
             }),
             "path"_a, "files"_a)
        .def(
            "describe",
            [](const TiledWorld& self) {
                py::list maps;
                for (const PlacedMap& placed : self.maps) {
                    maps.append(py::make_tuple(py::bytes(path_text(placed.file)),
                                               py::make_tuple(placed.position.x, placed.position.y),
                                               to_python(placed.area)));
                }
                return py::dict("maps"_a = maps, "bounds"_a = to_python(self.bounds()),
                                "properties"_a = to_python(self.properties),
                                "warnings"_a = to_python(self.warnings));
            })
        .def("maps_in", [](const TiledWorld& self, py::handle rect) {
            return self.maps_in(Argument(rect, "rect").pixels());
        });
}

}  // namespace tilereel::python
