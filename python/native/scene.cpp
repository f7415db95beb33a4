#include "scene.hpp"

#include <pybind11/stl.h>

#include "native_map.hpp"
#include "view.hpp"

namespace tilereel::python {
namespace {

/// Calls ask(scene, the playback or null) without the GIL.
template <typename Ask>
auto ask_with(SharedScene& self, Control* control, const Ask& ask) {
    return self.read([&](const Scene& scene) {
        const auto lock =
            control != nullptr ? std::unique_lock(control->mutex) : std::unique_lock<std::mutex>();
        return ask(scene, control != nullptr ? &control->value : nullptr);
    });
}

py::object inspect(SharedScene& self, std::size_t layer, Coord x, Coord y, double time,
                   Control* control) {
    const std::optional<CellInfo> info =
        ask_with(self, control, [&](const Scene& scene, const Playback* playback) {
            return scene.inspect(layer, {x, y}, Milliseconds(time), playback);
        });
    if (!info) {
        return py::none();
    }
    return py::dict("painted"_a = to_python(info->painted, {x, y}), "rule"_a = word_for(info->rule),
                    "clip"_a = info->clip, "frame"_a = info->frame,
                    "frame_count"_a = info->frame_count, "ttype"_a = info->tileset,
                    "variant"_a = info->tile);
}

py::list ended_clips(SharedScene& self, Control& control, double from, double to) {
    const auto ask = [&](const Scene& scene, const Playback* playback) {
        return scene.ended_clips(*playback, Milliseconds(from), Milliseconds(to));
    };
    py::list list;
    for (const EndedClip& each : ask_with(self, &control, ask)) {
        list.append(py::dict("id"_a = each.id, "layer"_a = each.trigger.layer,
                             "cells"_a = to_python(each.trigger.cells),
                             "clip"_a = each.trigger.clip, "time_ms"_a = each.time.count()));
    }
    return list;
}

py::list colliders(SharedScene& self, std::array<double, 4> area, double time,
                   std::pair<std::size_t, std::size_t> layers, Control* control) {
    const auto ask = [&](const Scene& scene, const Playback* playback) {
        return scene.colliders({area[0], area[1], area[2], area[3]},
                               {Milliseconds(time), {layers.first, layers.second}, playback});
    };
    py::list rows;
    for (const PlacedCollider& found : ask_with(self, control, ask)) {
        const Collider& own = found.collider;
        rows.append(py::dict("shape"_a = own.shape, "name"_a = to_str(own.name),
                             "class_name"_a = to_str(own.class_name),
                             "properties"_a = to_python(own.properties), "layer"_a = found.layer,
                             "cell"_a = pair_of(found.cell), "object_id"_a = found.object,
                             "ttype"_a = found.tileset, "variant"_a = found.tile));
    }
    return rows;
}

/// These read only what no edit changes, so they take no lock.
void bind_layout(py::class_<SharedScene>& scene) {
    scene
        .def("size",
             [](SharedScene& self) {
                 return Pair(self.value.size().width, self.value.size().height);
             })
        .def("cell_rect", [](SharedScene& self, Coord x,
                             Coord y) { return to_python(self.value.cell_rect({x, y})); })
        .def("cell_at",
             [](SharedScene& self, double x, double y, std::optional<std::size_t> layer) {
                 return pair_of(self.value.cell_at({x, y}, layer));
             })
        .def("drawn_layers",
             [](SharedScene& self) {
                 std::vector<std::size_t> indexes;
                 for (const LayerInfo& layer : self.value.layers()) {
                     if (layer.is_drawn) {
                         indexes.push_back(layer.index);
                     }
                 }
                 return indexes;
             })
        .def("find_layer", [](SharedScene& self, const std::string& name) {
            const LayerRange found = self.value.find_layer(name).value_or(LayerRange{0, 0});
            return std::pair(found.first, found.last);
        });
}

void bind_edits(py::class_<SharedScene>& scene) {
    scene
        .def("set_layer_visible",
             [](SharedScene& self, std::size_t layer, bool visible) {
                 self.change([&](Scene& own) { own.set_layer_visible(layer, visible); });
             })
        .def("set_cell",
             [](SharedScene& self, std::size_t layer, Coord x, Coord y, py::handle tile) {
                 const std::optional<Cell> cell =
                     tile.is_none() ? std::nullopt : std::optional(to_cell(tile));
                 self.change([&](Scene& own) { own.set_cell(layer, {x, y}, cell); });
             })
        .def("reload_clips", [](SharedScene& self, const py::dict& clips) {
            const ClipSet loaded = to_clip_set(clips, &self.value.map());
            self.change([&](Scene& own) { own.set_clips(loaded); });
        });
}

std::unique_ptr<SharedScene> make_scene(const NativeMap& map, const py::dict& clips,
                                        bool include_hidden_layers, bool layer_opacity,
                                        bool object_layers, bool image_layers) {
    const ClipSet loaded = to_clip_set(clips, &map.map);
    const py::gil_scoped_release released;
    return std::make_unique<SharedScene>(Scene(
        map.shared, loaded, {include_hidden_layers, {layer_opacity, object_layers, image_layers}}));
}

}  // namespace

void bind_scene(py::module_& module) {
    py::class_<SharedScene> scene(module, "Scene");
    scene
        .def(py::init(&make_scene), "data"_a, py::kw_only(), "clips"_a, "include_hidden_layers"_a,
             "layer_opacity"_a, "object_layers"_a, "image_layers"_a)
        .def("copy",
             [](SharedScene& self) {
                 return self.read(
                     [](const Scene& own) { return std::make_unique<SharedScene>(own.copy()); });
             })
        .def("warnings",
             [](SharedScene& self) {
                 return to_python(self.read([](const Scene& own) { return own.warnings(); }));
             })
        .def("check",
             [](SharedScene& self, Control& control) {
                 return to_python(ask_with(self, &control, [](const Scene& own, auto* playback) {
                     return own.check(*playback);
                 }));
             })
        .def("inspect", inspect)
        .def("ended_clips", ended_clips)
        .def("colliders", colliders);
    bind_layout(scene);
    bind_edits(scene);
}

}  // namespace tilereel::python
