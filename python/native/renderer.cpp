#include <pybind11/stl.h>

#include "target.hpp"
#include "view.hpp"

namespace tilereel::python {
namespace {

Rect shifted(Rect rect, Coord x, Coord y) {
    return {rect.x + x, rect.y + y, rect.width, rect.height};
}

/// The part of a target that may be drawn on.
struct Canvas {
    ImageView view;
    Rect area;     ///< Within the target.
    bool is_copy;  ///< Its memory is not the target's own.
};

/// Calls draw(renderer, canvas, options moved to match). A clip rectangle comes only with a pygame
/// view, which is indexed [x][y].
template <typename Draw>
auto draw_into(Renderer& self, const py::buffer& buffer, const std::string& layout,
               const std::optional<Box>& clip, const py::dict& view_values, const Draw& draw) {
    View view(view_values);
    Target target(buffer, layout, clip.has_value(), view.viewport_size());
    return view.with(self, [&](TileLayerRenderer& tiles, RenderOptions options) {
        return target.draw([&](const ImageView& whole, bool is_copy) {
            const Rect all{0, 0, whole.size.width, whole.size.height};
            const Rect area = clip ? intersect(to_rect(*clip), all) : all;
            if (area != all) {
                Camera camera = options.camera_for(area.size());
                camera.scroll({area.x, area.y});
                options.camera = camera;
                options.viewport = shifted(options.viewport.value_or(all), -area.x, -area.y);
            }
            return draw(tiles, Canvas{whole.crop(area), area, is_copy}, options);
        });
    });
}

py::dict render(Renderer& self, const py::buffer& buffer, const std::string& layout,
                const std::optional<Box>& clip, const py::dict& view) {
    const auto draw = [](TileLayerRenderer& tiles, const Canvas& canvas,
                         const RenderOptions& options) {
        return tiles.render(canvas.view, options);
    };
    const RenderStats stats = draw_into(self, buffer, layout, clip, view, draw);
    return py::dict("drawn_tiles"_a = stats.drawn_tiles, "skipped_tiles"_a = stats.skipped_tiles,
                    "visible_layers"_a = stats.visible_layers);
}

py::list update(Renderer& self, const py::buffer& buffer, const std::string& layout,
                const std::optional<Box>& clip, const py::dict& view) {
    const auto draw = [](TileLayerRenderer& tiles, const Canvas& canvas,
                         const RenderOptions& options) {
        if (canvas.is_copy) {
            tiles.invalidate();
        }
        std::vector<Rect> drawn;
        for (const Rect& rect : tiles.update(canvas.view, options)) {
            drawn.push_back(shifted(rect, canvas.area.x, canvas.area.y));
        }
        return drawn;
    };
    py::list boxes;
    for (const Rect& rect : draw_into(self, buffer, layout, clip, view, draw)) {
        boxes.append(to_python(rect));
    }
    return boxes;
}

void bind_drawing(py::class_<Renderer>& renderer) {
    renderer.def("render", render, "buffer"_a, py::kw_only(), "layout"_a, "clip"_a, "view"_a)
        .def("update", update, "buffer"_a, py::kw_only(), "layout"_a, "clip"_a, "view"_a)
        .def(
            "invalidate",
            [](Renderer& self) { self.with([](TileLayerRenderer& tiles) { tiles.invalidate(); }); })
        .def("next_change", [](Renderer& self, Pair size, const py::dict& view) {
            return View(view).with(
                self, [&](TileLayerRenderer& tiles, const RenderOptions& options) {
                    return tiles.next_change({size.first, size.second}, options).count();
                });
        });
}

}  // namespace

void bind_renderer(py::module_& module) {
    bind_playback(module);
    bind_camera(module);
    bind_scene(module);
    py::class_<Renderer> renderer(module, "Renderer");
    renderer.def(py::init<SharedScene&, int>(), py::keep_alive<1, 2>())
        .def("warnings",
             [](Renderer& self) {
                 return to_python(
                     self.with([](TileLayerRenderer& tiles) { return tiles.warnings(); }));
             })
        .def("check", [](Renderer& self, Control& control) {
            self.with([&](TileLayerRenderer& tiles) {
                const std::lock_guard lock(control.mutex);
                tiles.check(control.value);
            });
        });
    bind_drawing(renderer);
    bind_positions(renderer);
}

}  // namespace tilereel::python
