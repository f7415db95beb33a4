#include <pybind11/stl.h>

#include "view.hpp"

namespace tilereel::python {
namespace {

using Reals = std::pair<double, double>;

Vec2 vec_of(Reals pair) { return {pair.first, pair.second}; }
Reals reals_of(Vec2 vec) { return {vec.x, vec.y}; }

Point point_of(Pair pair) {
    const Rect bounded = to_rect({pair.first, pair.second});
    return {bounded.x, bounded.y};
}

}  // namespace

void bind_camera(py::module_& module) {
    py::class_<Camera>(module, "Camera")
        .def(py::init([](Pair size, double zoom, Reals position) {
                 const Point far_corner = point_of(size);
                 return Camera{{far_corner.x, far_corner.y}, zoom, vec_of(position)};
             }),
             py::kw_only(), "size"_a, "zoom"_a, "position"_a)
        .def("position", [](const Camera& self) { return reals_of(self.position); })
        .def("center", [](const Camera& self) { return reals_of(self.center()); })
        .def("center_on", [](Camera& self, Reals point) { self.center_on(vec_of(point)); })
        .def("keep_inside", [](Camera& self, const Box& area) { self.keep_inside(to_rect(area)); })
        .def("scroll", [](Camera& self, Pair pixels) { self.scroll(point_of(pixels)); })
        .def("to_world",
             [](const Camera& self, Reals point) { return reals_of(self.to_world(vec_of(point))); })
        .def("to_screen", [](const Camera& self,
                             Reals point) { return reals_of(self.to_screen(vec_of(point))); })
        .def("pixel_at",
             [](const Camera& self, Pair pixel) {
                 const Point shown = self.pixel_at(point_of(pixel));
                 return Pair(shown.x, shown.y);
             })
        .def("visible", [](const Camera& self) { return to_python(self.visible()); });
}

}  // namespace tilereel::python
