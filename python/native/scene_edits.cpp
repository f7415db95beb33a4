// The calls that change a scene's cells and layers, and that save and restore its edits.
#include <pybind11/stl.h>

#include "cell_arguments.hpp"
#include "native_map.hpp"
#include "scene.hpp"

namespace tilereel::python {
namespace {

void set_cell(SharedScene& self, std::size_t layer, py::handle x, py::handle y, py::handle tile) {
    const Point at = to_position(x, y);
    const GivenTile given(tile);
    self.change_briefly([&](Scene& scene) { scene.set_cell(layer, at, given.in(scene)); });
}

void set_cells(SharedScene& self, std::size_t layer, py::handle rect, py::handle values) {
    const Rect block = Argument(rect, "rect").cells();
    const std::vector<Gid> gids = to_gids({values, "values"}, block);
    self.change([&](Scene& scene) { scene.set_cells(layer, block, gids); });
}

void set_terrain(SharedScene& self, std::size_t layer, py::handle cells, py::handle terrain) {
    const std::optional<std::string> name = Argument(terrain, "terrain").optional(&Argument::text);
    const std::vector<Point> painted = to_cells({cells, "cells"});
    self.change([&](Scene& scene) { scene.set_terrain(layer, painted, name); });
}

/// None leaves a setting as it is. For the tint that is the Ellipsis, since None clears it.
void set_layer(SharedScene& self, std::size_t layer, py::handle visible, py::handle opacity,
               py::handle tint, py::handle offset, py::handle y_sort, py::handle collides) {
    LayerChange change{.visible = Argument(visible, "visible").optional(&Argument::flag),
                       .opacity = Argument(opacity, "opacity").optional(&Argument::number),
                       .offset = Argument(offset, "offset").optional(&Argument::point),
                       .y_sort = Argument(y_sort, "y_sort").optional(&Argument::flag),
                       .collides = Argument(collides, "collides").optional(&Argument::flag)};
    if (!tint.is(py::ellipsis())) {
        change.tint = tint.is_none() ? LayerSettings().tint : Argument(tint, "tint").color();
    }
    self.change_briefly([&](Scene& scene) { scene.set_layer(layer, change); });
}

void set_layer_visible(SharedScene& self, std::size_t layer, py::handle visible) {
    const bool shown = Argument(visible, "visible").flag();
    self.change_briefly([&](Scene& scene) { scene.set_layer_visible(layer, shown); });
}

void apply_changes(SharedScene& self, py::handle changes, py::handle merge) {
    if (!py::isinstance(changes, py::module_::import("collections.abc").attr("Mapping"))) {
        Argument(changes, "changes").wrong_type("the dict that changes() gave");
    }
    const Value tree = to_value(changes);
    const EarlierEdits earlier =
        Argument(merge, "merge").flag() ? EarlierEdits::keep : EarlierEdits::undo;
    self.change([&](Scene& scene) { scene.apply(tree, earlier); });
}

void reload_clips(SharedScene& self, const NativeMap& map, const py::dict& clips) {
    const ClipSet loaded = to_clip_set(clips, &map.map);
    self.change([&](Scene& scene) { scene.set_clips(loaded); });
}

}  // namespace

void bind_edits(py::class_<SharedScene>& scene) {
    scene.def("set_cell", set_cell)
        .def("set_cells", set_cells)
        .def("set_terrain", set_terrain)
        .def("set_layer", set_layer)
        .def("set_layer_visible", set_layer_visible)
        .def("changes",
             [](SharedScene& self) {
                 return to_python(self.read([](const Scene& own) { return own.changes(); }));
             })
        .def("apply", apply_changes)
        .def("reload", [](SharedScene& self) { self.change([](Scene& own) { own.reload(); }); })
        .def("reload_clips", reload_clips);
}

}  // namespace tilereel::python
