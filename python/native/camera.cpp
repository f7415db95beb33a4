#include "view.hpp"

namespace tilereel::python {

void bind_camera(py::module_& module) {
    py::class_<Camera>(module, "Camera")
        .def(py::init([](py::handle size, py::handle zoom, py::handle position) {
            return Camera{Argument(size, "a Camera's size").size(),
                          Argument(zoom, "a Camera's zoom").number(),
                          Argument(position, "a Camera's position").corner()};
        }))
        .def("position", [](const Camera& self) { return to_python(self.position); })
        .def("center", [](const Camera& self) { return to_python(self.center()); })
        .def("center_on",
             [](Camera& self, py::handle point) {
                 self.center_on(Argument(point, "point").center());
             })
        .def("keep_inside",
             [](Camera& self, py::handle area) {
                 self.keep_inside(Argument(area, "area").pixels_or_size());
             })
        .def("scroll",
             [](Camera& self, py::handle pixels) {
                 const Size step = Argument(pixels, "pixels").size();
                 self.scroll({step.width, step.height});
             })
        .def("to_world",
             [](const Camera& self, py::handle point) {
                 return to_python(self.to_world(Argument(point, "on_screen").point()));
             })
        .def("to_screen",
             [](const Camera& self, py::handle point) {
                 return to_python(self.to_screen(Argument(point, "in_world").point()));
             })
        .def("pixel_at",
             [](const Camera& self, py::handle pixel) {
                 const Point shown = self.pixel_at(Argument(pixel, "on_screen").pixel());
                 return py::make_tuple(shown.x, shown.y);
             })
        .def("visible", [](const Camera& self) { return to_python(self.visible()); });
}

}  // namespace tilereel::python
