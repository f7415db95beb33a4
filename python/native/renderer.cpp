#include <pybind11/stl.h>

#include "native_map.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/words.hpp"
#include "target.hpp"
#include "tilereel/export.hpp"
#include "tilereel/transform.hpp"

namespace tilereel::python {
namespace {

using Renderer = Guarded<TileLayerRenderer>;
using Control = Guarded<Playback>;
using Pair = std::pair<Coord, Coord>;
using Box = std::array<Coord, 4>;
using Channels = std::array<std::uint8_t, 4>;

Box to_box(const Rect& rect) { return {rect.x, rect.y, rect.width, rect.height}; }

Rect to_rect(const Box& box) {
    const auto bounded = [](Coord value) {
        return std::clamp(value, -4 * limits::coordinate, 4 * limits::coordinate);
    };
    return {bounded(box[0]), bounded(box[1]), bounded(box[2]), bounded(box[3])};
}

Color to_color(Channels color) { return {color[0], color[1], color[2], color[3]}; }

/// RenderOptions, from (time, x, y, first layer, last layer, background, playback, parallax,
/// viewport).
class View {
public:
    explicit View(const py::tuple& view)
        : options_{Milliseconds(view[0].cast<double>()),
                   {view[1].cast<double>(), view[2].cast<double>()},
                   {view[3].cast<std::size_t>(), view[4].cast<std::size_t>()}},
          control_(view[6].cast<Control*>()) {
        if (!view[5].is_none()) {
            options_.background = to_color(view[5].cast<Channels>());
        }
        options_.parallax = view[7].cast<bool>();
        if (!view[8].is_none()) {
            options_.viewport = to_rect(view[8].cast<Box>());
        }
    }

    [[nodiscard]] std::optional<Size> viewport_size() const {
        return options_.viewport ? std::optional(options_.viewport->size()) : std::nullopt;
    }

    /// Calls use(renderer, options) without the GIL.
    template <typename Use>
    auto with(Renderer& renderer, const Use& use) {
        return renderer.with([&](TileLayerRenderer& tiles) {
            std::unique_lock<std::mutex> lock;
            if (control_ != nullptr) {
                lock = std::unique_lock(control_->mutex);
                options_.playback = &control_->value;
            }
            return use(tiles, options_);
        });
    }

private:
    RenderOptions options_;
    Control* control_;
};

/// Calls draw(renderer, the clipped view, options moved to match, that view's corner, is_copy).
template <typename Draw>
auto draw_into(Renderer& self, const py::buffer& buffer, const std::string& layout,
               const std::optional<Box>& clip, const py::tuple& view_tuple, const Draw& draw) {
    View view(view_tuple);
    Target target(buffer, layout, clip.has_value(), view.viewport_size());
    return view.with(self, [&](TileLayerRenderer& tiles, RenderOptions options) {
        return target.draw([&](const ImageView& whole, bool is_copy) {
            const Rect all = rect_at({}, whole.size);
            const Rect area = clip ? intersect(to_rect(*clip), all) : all;
            if (area != all) {
                options.camera = options.camera + to_vec(corner(area));
                options.viewport = moved(options.viewport.value_or(all), Point{} - corner(area));
            }
            return draw(tiles, whole.crop(area), options, corner(area), is_copy);
        });
    });
}

void bind_drawing(py::class_<Renderer>& renderer) {
    // A clip rectangle comes only with a pygame view, which is indexed [x][y].
    renderer
        .def("render",
             [](Renderer& self, const py::buffer& buffer, const std::string& layout,
                const std::optional<Box>& clip, const py::tuple& view) {
                 return draw_into(self, buffer, layout, clip, view,
                                  [](TileLayerRenderer& tiles, const ImageView& target,
                                     const RenderOptions& options, Point, bool) {
                                      const RenderStats stats = tiles.render(target, options);
                                      return std::tuple(stats.drawn_tiles, stats.skipped_tiles,
                                                        stats.visible_layers);
                                  });
             })
        .def("update",
             [](Renderer& self, const py::buffer& buffer, const std::string& layout,
                const std::optional<Box>& clip, const py::tuple& view) {
                 return draw_into(self, buffer, layout, clip, view,
                                  [](TileLayerRenderer& tiles, const ImageView& target,
                                     const RenderOptions& options, Point at, bool is_copy) {
                                      if (is_copy) {
                                          tiles.invalidate();
                                      }
                                      std::vector<std::tuple<Coord, Coord, Coord, Coord>> boxes;
                                      for (const Rect& rect : tiles.update(target, options)) {
                                          boxes.emplace_back(rect.x + at.x, rect.y + at.y,
                                                             rect.width, rect.height);
                                      }
                                      return boxes;
                                  });
             })
        .def(
            "invalidate",
            [](Renderer& self) { self.with([](TileLayerRenderer& tiles) { tiles.invalidate(); }); })
        .def("next_change",
             [](Renderer& self, Pair size, const py::tuple& view) {
                 return View(view).with(
                     self, [&](TileLayerRenderer& tiles, const RenderOptions& options) {
                         return tiles.next_change({size.first, size.second}, options).count();
                     });
             })
        .def("export", [](Renderer& self, py::handle path, double time,
                          std::pair<double, double> camera, std::optional<Pair> size,
                          Channels background, int scale, std::optional<double> duration) {
            ExportOptions options{
                Milliseconds(time), {camera.first, camera.second}, {}, to_color(background), scale};
            options.size = size ? std::optional(Size{size->first, size->second}) : std::nullopt;
            options.duration = duration ? std::optional(Milliseconds(*duration)) : std::nullopt;
            const std::filesystem::path file = to_path(path);
            return to_python(self.with([&](TileLayerRenderer& tiles) {
                                     return export_picture(tiles, file, options);
                                 })
                                 .warnings);
        });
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
        .def("cell_rect",
             [](Renderer& self, Coord x, Coord y) { return to_box(self.value.cell_rect({x, y})); })
        .def("layers",
             [](Renderer& self) {
                 py::list list;
                 for (const LayerInfo& layer : self.value.layers()) {
                     list.append(py::make_tuple(layer.id, layer.name, layer.groups));
                 }
                 return list;
             })
        .def("inspect",
             [](Renderer& self, std::size_t layer, Coord x, Coord y, double time) -> py::object {
                 const std::optional<CellInfo> info = self.with([&](TileLayerRenderer& tiles) {
                     return tiles.inspect(layer, {x, y}, Milliseconds(time));
                 });
                 if (!info) {
                     return py::none();
                 }
                 return py::make_tuple(to_python(info->painted),
                                       rule_names.at(static_cast<int>(info->rule)), info->clip,
                                       info->frame, info->frame_count, info->tileset, info->tile);
             })
        .def("ended_clips", [](Renderer& self, Control& control, double from, double to) {
            const std::vector<EndedClip> ended = self.with([&](TileLayerRenderer& tiles) {
                const std::lock_guard lock(control.mutex);
                return tiles.ended_clips(control.value, Milliseconds(from), Milliseconds(to));
            });
            py::list list;
            for (const EndedClip& each : ended) {
                list.append(py::make_tuple(each.id, each.trigger.layer,
                                           py::tuple(py::cast(to_box(each.trigger.cells))),
                                           each.trigger.clip, each.time.count()));
            }
            return list;
        });
}

void bind_playback(py::module_& module) {
    using Name = const std::string&;
    py::class_<Control>(module, "Playback")
        .def(py::init<>())
        .def("pause",
             [](Control& self, double now, Name layer, Name clip) {
                 self.with(
                     [&](Playback& playback) { playback.pause(Milliseconds(now), {layer, clip}); });
             })
        .def("resume",
             [](Control& self, double now, Name layer, Name clip) {
                 self.with([&](Playback& playback) {
                     playback.resume(Milliseconds(now), {layer, clip});
                 });
             })
        .def("set_speed",
             [](Control& self, double now, double speed, Name layer, Name clip) {
                 self.with([&](Playback& playback) {
                     playback.set_speed(Milliseconds(now), speed, {layer, clip});
                 });
             })
        .def("seek",
             [](Control& self, double now, double to, Name layer, Name clip) {
                 self.with([&](Playback& playback) {
                     playback.seek(Milliseconds(now), Milliseconds(to), {layer, clip});
                 });
             })
        .def("position",
             [](Control& self, double now, Name layer, Name clip) {
                 return self.with([&](Playback& playback) {
                     return playback.position(Milliseconds(now), {layer, clip}).count();
                 });
             })
        .def("trigger",
             [](Control& self, Name layer, const Box& cells, Name clip, double start, bool restore,
                Name next) {
                 const Trigger trigger{layer,
                                       to_rect(cells),
                                       clip,
                                       Milliseconds(start),
                                       restore ? AfterClip::restore : AfterClip::hold,
                                       next};
                 return self.with([&](Playback& playback) { return playback.trigger(trigger); });
             })
        .def("cancel",
             [](Control& self, TriggerId id) {
                 return self.with([&](Playback& playback) { return playback.cancel(id); });
             })
        .def("forget_before", [](Control& self, double time) {
            self.with([&](Playback& playback) { playback.forget_before(Milliseconds(time)); });
        });
}

py::object compare(Renderer& a, Renderer& b) {
    const std::optional<Difference> found = [&]() -> std::optional<Difference> {
        if (&a == &b) {
            return std::nullopt;
        }
        const py::gil_scoped_release released;
        const std::scoped_lock lock(a.mutex, b.mutex);
        return diff(a.value, b.value);
    }();
    if (!found) {
        return py::none();
    }
    const std::optional<Point>& cell = found->cell;
    return py::make_tuple(found->time.count(), Pair(found->pixel.x, found->pixel.y), found->layer,
                          cell ? std::optional(Pair(cell->x, cell->y)) : std::nullopt);
}

}  // namespace

void bind_renderer(py::module_& module) {
    bind_playback(module);
    py::class_<Renderer> renderer(module, "Renderer");
    renderer
        .def(py::init([](const NativeMap& map, const py::tuple& clips, std::array<bool, 4> flags,
                         int threads) {
            const ClipOptions options = to_clip_options(clips);
            const py::gil_scoped_release released;
            return std::make_unique<Renderer>(TileLayerRenderer(
                map.map, options, {flags[0], flags[1], flags[2], flags[3], threads}));
        }))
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
        .def("reload_clips", [](Renderer& self, const py::tuple& clips) {
            const ClipOptions options = to_clip_options(clips);
            self.with([&](TileLayerRenderer& tiles) { tiles.reload_clips(options); });
        });
    bind_drawing(renderer);
    bind_queries(renderer);
    module.def("diff", compare);
}

}  // namespace tilereel::python
