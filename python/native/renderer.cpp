#include <pybind11/stl.h>

#include "native_map.hpp"
#include "target.hpp"
#include "tilereel/queries.hpp"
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
                Camera camera{area.size(), options.zoom, options.camera};
                camera.scroll({area.x, area.y});
                options.camera = camera.position;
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

py::object inspect(Renderer& self, std::size_t layer, Coord x, Coord y, double time,
                   Control* control) {
    const std::optional<CellInfo> info = self.with([&](TileLayerRenderer& tiles) {
        if (control == nullptr) {
            return tiles.inspect(layer, {x, y}, Milliseconds(time));
        }
        const std::lock_guard lock(control->mutex);
        return tiles.inspect_playing(layer, {x, y}, Milliseconds(time), control->value);
    });
    if (!info) {
        return py::none();
    }
    return py::dict("painted"_a = to_python(info->painted, {x, y}), "rule"_a = word_for(info->rule),
                    "clip"_a = info->clip, "frame"_a = info->frame,
                    "frame_count"_a = info->frame_count, "ttype"_a = info->tileset,
                    "variant"_a = info->tile);
}

py::list ended_clips(Renderer& self, Control& control, double from, double to) {
    const std::vector<EndedClip> ended = self.with([&](TileLayerRenderer& tiles) {
        const std::lock_guard lock(control.mutex);
        return tiles.ended_clips(control.value, Milliseconds(from), Milliseconds(to));
    });
    py::list list;
    for (const EndedClip& each : ended) {
        list.append(py::dict("id"_a = each.id, "layer"_a = each.trigger.layer,
                             "cells"_a = to_python(each.trigger.cells),
                             "clip"_a = each.trigger.clip, "time_ms"_a = each.time.count()));
    }
    return list;
}

void bind_queries(py::class_<Renderer>& renderer) {
    renderer
        .def("warnings",
             [](Renderer& self) {
                 return to_python(
                     self.with([](TileLayerRenderer& tiles) { return tiles.warnings(); }));
             })
        .def("size",
             [](Renderer& self) { return Pair(self.value.size().width, self.value.size().height); })
        .def("cell_rect", [](Renderer& self, Coord x,
                             Coord y) { return to_python(self.value.cell_rect({x, y})); })
        .def("layers",
             [](Renderer& self) {
                 py::list list;
                 for (const LayerInfo& layer : self.value.layers()) {
                     list.append(py::dict("id"_a = layer.id, "name"_a = layer.name,
                                          "groups"_a = layer.groups));
                 }
                 return list;
             })
        .def("find_layer",
             [](Renderer& self, const std::string& name) {
                 const LayerRange found = self.value.find_layer(name).value_or(LayerRange{0, 0});
                 return std::pair(found.first, found.last);
             })
        .def("inspect", inspect)
        .def("ended_clips", ended_clips);
}

std::unique_ptr<Renderer> make_renderer(const NativeMap& map, const py::dict& clips,
                                        bool include_hidden_layers, bool layer_opacity,
                                        bool object_layers, bool image_layers, int threads) {
    const ClipSet loaded = to_clip_set(clips, &map.map);
    const py::gil_scoped_release released;
    return std::make_unique<Renderer>(TileLayerRenderer(
        map.map, loaded,
        {include_hidden_layers, layer_opacity, object_layers, image_layers, threads}));
}

}  // namespace

void bind_renderer(py::module_& module) {
    bind_playback(module);
    bind_camera(module);
    py::class_<Renderer> renderer(module, "Renderer");
    renderer
        .def(py::init(&make_renderer), "data"_a, py::kw_only(), "clips"_a,
             "include_hidden_layers"_a, "layer_opacity"_a, "object_layers"_a, "image_layers"_a,
             "threads"_a)
        .def("set_layer_visible",
             [](Renderer& self, std::size_t layer, bool visible) {
                 self.with(
                     [&](TileLayerRenderer& tiles) { tiles.set_layer_visible(layer, visible); });
             })
        .def("set_cell",
             [](Renderer& self, std::size_t layer, Coord x, Coord y, py::handle tile) {
                 const std::optional<Cell> cell =
                     tile.is_none() ? std::nullopt : std::optional(to_cell(tile));
                 self.with([&](TileLayerRenderer& tiles) { tiles.set_cell(layer, {x, y}, cell); });
             })
        .def("reload_clips", [](Renderer& self, const py::dict& clips) {
            const ClipSet loaded = to_clip_set(clips);
            self.with([&](TileLayerRenderer& tiles) { tiles.set_clips(loaded); });
        });
    bind_drawing(renderer);
    bind_queries(renderer);
    bind_positions(renderer);
}

}  // namespace tilereel::python
