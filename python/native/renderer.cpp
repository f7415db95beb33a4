#include <pybind11/stl.h>

#include <algorithm>
#include <limits>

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

/// Calls draw(renderer, canvas, options moved to match) for each run of layers. A clip rectangle
/// comes only with a pygame view, which is indexed [x][y].
template <typename Draw>
void draw_into(Renderer& self, py::handle buffer, py::handle layout, py::handle clip, View& view,
               const Draw& draw) {
    const std::optional<Rect> limit = Argument(clip, "clip").optional(&Argument::pixels);
    Target target(buffer, Argument(layout, "pixel_format").text(), limit.has_value(),
                  view.viewport_size());
    view.with(self, [&](TileLayerRenderer& tiles) {
        target.draw([&](const ImageView& whole, bool is_copy) {
            const Rect all{0, 0, whole.size.width, whole.size.height};
            const Rect area = limit ? intersect(*limit, all) : all;
            view.each_run([&](RenderOptions options) {
                if (area != all) {
                    Camera camera = options.camera_for(area.size());
                    camera.scroll({area.x, area.y});
                    options.camera = camera;
                    options.viewport = shifted(options.viewport.value_or(all), -area.x, -area.y);
                }
                draw(tiles, Canvas{whole.crop(area), area, is_copy}, options);
            });
        });
    });
}

py::tuple render(Renderer& self, py::handle buffer, py::handle layout, py::handle clip,
                 const py::dict& values) {
    View view(values);
    RenderStats sum;
    draw_into(self, buffer, layout, clip, view,
              [&](TileLayerRenderer& tiles, const Canvas& canvas, const RenderOptions& options) {
                  const RenderStats stats = tiles.render(canvas.view, options);
                  sum.drawn_tiles += stats.drawn_tiles;
                  sum.skipped_tiles += stats.skipped_tiles;
                  sum.visible_layers += stats.visible_layers;
              });
    return py::make_tuple(sum.drawn_tiles, sum.skipped_tiles, sum.visible_layers);
}

py::list update(Renderer& self, py::handle buffer, py::handle layout, py::handle clip,
                const py::dict& values) {
    View view(values);
    std::vector<Rect> drawn;
    draw_into(self, buffer, layout, clip, view,
              [&](TileLayerRenderer& tiles, const Canvas& canvas, const RenderOptions& options) {
                  if (canvas.is_copy || !view.is_one_run()) {
                      tiles.invalidate();
                  }
                  if (!view.is_one_run()) {  // A renderer remembers the picture of only one.
                      tiles.render(canvas.view, options);
                      drawn = {canvas.area};
                      return;
                  }
                  for (const Rect& rect : tiles.update(canvas.view, options)) {
                      drawn.push_back(shifted(rect, canvas.area.x, canvas.area.y));
                  }
              });
    py::list boxes;
    for (const Rect& rect : drawn) {
        boxes.append(to_python(rect));
    }
    return boxes;
}

double next_change(Renderer& self, py::handle viewport_size, const py::dict& values) {
    const Size size = Argument(viewport_size, "viewport_size").size();
    View view(values);
    double soonest = std::numeric_limits<double>::infinity();
    view.with(self, [&](TileLayerRenderer& tiles) {
        view.each_run([&](const RenderOptions& options) {
            soonest = std::min(soonest, tiles.next_change(size, options).count());
        });
    });
    return soonest;
}

void bind_drawing(py::class_<Renderer>& renderer) {
    renderer.def("render", render)
        .def("update", update)
        .def("next_change", next_change)
        .def("invalidate", [](Renderer& self) {
            self.with([](TileLayerRenderer& tiles) { tiles.invalidate(); });
        });
}

}  // namespace

Renderer::Renderer(SharedScene& scene, int threads) : scene_(&scene), threads_(threads) {
    with([](const TileLayerRenderer&) {});  // Prepares the tiles now, and not in the first frame.
}

void Renderer::abandon_if_forked() noexcept {
    if (std::exchange(forks_, fork_count()) != fork_count() && threads_ > 1) {
        [[maybe_unused]] const TileLayerRenderer* abandoned = value_.release();
    }
}

TileLayerRenderer& Renderer::current() {
    abandon_if_forked();
    if (!value_) {
        value_ = std::make_unique<TileLayerRenderer>(scene_->value, threads_);
    }
    return *value_;
}

void bind_renderer(py::module_& module) {
    bind_playback(module);
    bind_camera(module);
    bind_scene(module);
    py::class_<Renderer> renderer(module, "Renderer");
    renderer
        .def(py::init([](SharedScene& scene, py::handle threads) {
                 return std::make_unique<Renderer>(scene,
                                                   Argument(threads, "threads").small_whole());
             }),
             py::keep_alive<1, 2>())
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
