#include "scene.hpp"

#include <pybind11/stl.h>

#include <algorithm>
#include <iterator>

#include "cell_arguments.hpp"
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

py::object inspect(SharedScene& self, std::size_t layer, py::handle x, py::handle y,
                   py::handle time_ms, Control* control) {
    const Point at = to_position(x, y);
    const Milliseconds time = Argument(time_ms, "time_ms").time();
    const std::optional<CellInfo> info =
        ask_with(self, control, [&](const Scene& scene, const Playback* playback) {
            return scene.inspect(layer, at, time, playback);
        });
    if (!info) {
        return py::none();
    }
    return py::dict("painted"_a = to_python(info->painted, at), "rule"_a = word_for(info->rule),
                    "clip"_a = info->clip, "frame"_a = info->frame,
                    "frame_count"_a = info->frame_count, "ttype"_a = info->tileset,
                    "variant"_a = info->tile);
}

py::list ended_clips(SharedScene& self, Control& control, py::handle from_ms, py::handle to_ms) {
    const Milliseconds from = Argument(from_ms, "from_ms").time();
    const Milliseconds to = Argument(to_ms, "to_ms").time();
    const auto ask = [&](const Scene& scene, const Playback* playback) {
        return scene.ended_clips(*playback, from, to);
    };
    py::list list;
    for (const EndedClip& each : ask_with(self, &control, ask)) {
        list.append(py::dict("id"_a = each.id, "layer"_a = each.trigger.layer,
                             "cells"_a = to_python(each.trigger.cells),
                             "clip"_a = each.trigger.clip, "time_ms"_a = each.time.count()));
    }
    return list;
}

py::list colliders(SharedScene& self, py::handle rect, py::handle time_ms, const Runs& runs,
                   Control* control) {
    const Bounds area = Argument(rect, "rect").area();
    const Milliseconds time = Argument(time_ms, "current_time_ms").time();
    const auto ask = [&](const Scene& scene, const Playback* playback) {
        std::vector<PlacedCollider> all;
        for (const auto& [first, last] : runs) {
            std::ranges::move(scene.colliders(area, {time, {first, last}, playback}),
                              std::back_inserter(all));
        }
        return all;
    };
    py::list rows;
    for (const PlacedCollider& found : ask_with(self, control, ask)) {
        const Collider& own = found.collider;
        rows.append(py::make_tuple(own.shape, to_str(own.name), to_str(own.class_name),
                                   to_python(own.properties), found.layer, pair_of(found.cell),
                                   found.object, found.tileset, found.tile));
    }
    return rows;
}

py::tuple cell_rect(SharedScene& self, py::handle x, py::handle y) {
    const Point at = to_position(x, y);
    return to_python(self.read_briefly([&](const Scene& scene) { return scene.cell_rect(at); }));
}

Pair cell_at(SharedScene& self, py::handle point, std::optional<std::size_t> layer) {
    const Vec2 at = Argument(point, "point").point();
    const Point cell =
        self.read_briefly([&](const Scene& scene) { return scene.cell_at(at, layer); });
    return {cell.x, cell.y};
}

py::dict layer_state(SharedScene& self, std::size_t layer) {
    const auto [own, offset] = self.read_briefly([&](const Scene& scene) {
        const LayerInfo& info = scene.layers().at(layer);
        return std::pair(info.own, info.offset);
    });
    return py::dict("visible"_a = own.visible, "opacity"_a = own.opacity,
                    "tint"_a = to_python(own.tint), "offset"_a = to_python(offset),
                    "own_offset"_a = to_python(own.offset), "y_sort"_a = own.y_sort,
                    "collides"_a = own.collides);
}

std::vector<std::size_t> drawn_layers(SharedScene& self) {
    return self.read_briefly([](const Scene& scene) {
        std::vector<std::size_t> indexes;
        for (const LayerInfo& layer : scene.layers()) {
            if (layer.is_drawn) {
                indexes.push_back(layer.index);
            }
        }
        return indexes;
    });
}

py::object tile_at(SharedScene& self, std::size_t layer, py::handle x, py::handle y) {
    const Point at = to_position(x, y);
    const std::optional<Cell> cell =
        self.read_briefly([&](const Scene& scene) { return scene.get_tile_at(layer, at); });
    return cell ? py::object(to_python(*cell, at)) : py::none();
}

py::bytes get_cells(SharedScene& self, std::size_t layer, py::handle rect) {
    const Rect block = Argument(rect, "rect").cells();
    const std::vector<Gid> gids =
        self.read([&](const Scene& scene) { return scene.get_cells(layer, block); });
    return {reinterpret_cast<const char*>(gids.data()), gids.size() * sizeof(Gid)};
}

Gid gid_of(SharedScene& self, py::handle tile) {
    const GivenTile given(tile);
    return self.read_briefly([&](const Scene& scene) {
        const std::optional<Cell> cell = given.in(scene);
        const Gid gid = cell ? scene.gid_of(*cell) : 0;
        if (cell && gid == 0) {
            throw py::value_error("no tileset of the map has that tile");
        }
        return gid;
    });
}

py::object tile_of(SharedScene& self, py::handle gid) {
    const Gid number = to_gid({gid, "gid"});
    const std::optional<Cell> cell =
        self.read_briefly([&](const Scene& scene) { return scene.tile_of(number); });
    return cell ? py::object(to_python(*cell, {})) : py::none();
}

std::optional<std::string> get_terrain(SharedScene& self, std::size_t layer, py::handle x,
                                       py::handle y) {
    const Point at = to_position(x, y);
    return self.read_briefly([&](const Scene& scene) { return scene.get_terrain(layer, at); });
}

std::unique_ptr<SharedScene> make_scene(const NativeMap& map, const py::dict& clips,
                                        py::handle include_hidden_layers, const py::dict& parts) {
    const ClipSet loaded = to_clip_set(clips, &map.map);
    const SceneOptions options{Argument(include_hidden_layers, "include_hidden_layers").flag(),
                               to_parts(parts)};
    const WithoutGil released;
    return std::make_unique<SharedScene>(Scene(map.shared, loaded, options));
}

}  // namespace

void bind_scene(py::module_& module) {
    py::class_<SharedScene> scene(module, "Scene");
    scene
        .def(py::init(&make_scene), "data"_a, py::kw_only(), "clips"_a, "include_hidden_layers"_a,
             "parts"_a)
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
        .def("size",
             [](SharedScene& self) {
                 const Size size = self.read_briefly([](const Scene& own) { return own.size(); });
                 return Pair(size.width, size.height);
             })
        .def("tiles",
             [](SharedScene& self, std::size_t layer, py::handle make_tile) {
                 return to_tiles(self.read([&](const Scene& own) { return own.get_tiles(layer); }),
                                 make_tile);
             })
        .def("links",
             [](SharedScene& self) {
                 return to_python(self.read([](const Scene& own) { return own.links(); }));
             })
        .def("find_layer",
             [](SharedScene& self, py::handle name) {
                 const std::string text = Argument(name, "layer").text();
                 const LayerRange found = self.read_briefly([&](const Scene& own) {
                     return own.find_layer(text).value_or(LayerRange{0, 0});
                 });
                 return std::pair(found.first, found.last);
             })
        .def("cell_rect", cell_rect)
        .def("cell_at", cell_at)
        .def("layer_state", layer_state)
        .def("drawn_layers", drawn_layers)
        .def("tile_at", tile_at)
        .def("get_cells", get_cells)
        .def("gid_of", gid_of)
        .def("tile_of", tile_of)
        .def("get_terrain", get_terrain)
        .def("inspect", inspect)
        .def("ended_clips", ended_clips)
        .def("colliders", colliders);
    bind_edits(scene);
    bind_objects(scene);
}

}  // namespace tilereel::python
