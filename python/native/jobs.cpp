#include "tilereel/jobs.hpp"

#include <pybind11/stl.h>

#include <list>
#include <map>
#include <set>

#include "conversions.hpp"
#include "native_map.hpp"
#include "view.hpp"

namespace fs = std::filesystem;

// Each function translates its arguments, runs a job without the GIL, and gives its report.
namespace tilereel::python {
namespace {

template <typename Meaning>
Meaning one_of(const Argument& given, const std::map<std::string, Meaning>& choices) {
    const std::string word = given.text();
    if (!choices.contains(word)) {
        std::string words;
        for (const auto& [known, meaning] : choices) {
            words += (words.empty() ? "'" : " or '") + known + "'";
        }
        given.wrong_value(words);
    }
    return choices.at(word);
}

std::optional<std::uint64_t> to_seed(py::handle seed) {
    if (seed.is_none()) {
        return std::nullopt;
    }
    const Argument given(seed, "seed");
    const py::int_ exact = given.is_number() && PyIndex_Check(seed.ptr()) != 0
                               ? py::int_(given.value())
                               : py::int_(given.whole());
    if (exact < py::int_(0) || exact > py::int_(UINT64_MAX)) {
        given.wrong_value("from 0 to 2**64 - 1");
    }
    return exact.cast<std::uint64_t>();
}

jobs::Generation to_generation(py::handle seed, py::handle extrude, py::handle for_godot) {
    return {.seed = to_seed(seed),
            .extrude = Argument(extrude, "extrude").optional(&Argument::small_whole),
            .for_godot = Argument(for_godot, "for_godot").flag()};
}

jobs::Input to_input(py::handle located) {
    return {Argument(located["path"], "the input").path(), to_file_source(located["files"])};
}

jobs::MapInput to_map_input(py::handle source) {
    return py::isinstance<NativeMap>(source)
               ? jobs::MapInput(std::cref(source.cast<NativeMap&>().map))
               : to_input(source);
}

jobs::Settings to_settings(const py::dict& settings) {
    jobs::Settings result{.force = Argument(settings["force"], "force").flag()};
    if (settings.contains("project")) {
        result.project = to_project(settings["project"]);
    }
    if (!settings["clips"].is_none()) {
        result.clips = to_clip_options(settings["clips"]);
        if (py::len(settings["clips"]["parsed"]) > 0) {
            result.loaded_clips = to_clip_set(settings["clips"]);
        }
        result.nearby_sidecars = result.clips.searched;
        if (result.nearby_sidecars) {
            result.clips.files.reset();  // Each map's lie where it does.
        }
    }
    return result;
}

jobs::Layers to_layers(const py::dict& parts, const py::list& hidden) {
    jobs::Layers layers{to_parts(parts)};
    for (const py::handle name : hidden) {
        layers.hidden.push_back(Argument(name, "each of hide_layers").text());
    }
    return layers;
}

py::list to_paths(const std::vector<fs::path>& files) {
    py::list list;
    for (const fs::path& file : files) {
        list.append(py::bytes(path_text(file)));
    }
    return list;
}

py::dict report_of(const Saved& saved) {
    return py::dict("files"_a = to_paths(saved.files), "removed"_a = to_paths(saved.removed),
                    "warnings"_a = to_python(saved.warnings));
}

/// The inputs of a job that draws, and what they need while it runs.
class PictureInputs {
public:
    /// From a scene, from a map and whether each of its layers is visible, or from a place.
    jobs::PictureInput add(py::handle source) {
        if (py::isinstance<SharedScene>(source)) {
            auto& scene = source.cast<SharedScene&>();
            mutexes_.insert(&scene.mutex);
            return std::cref(scene.value);
        }
        if (!py::isinstance<py::tuple>(source)) {
            return to_input(source);
        }
        const auto [native, visible] = source.cast<std::pair<NativeMap&, std::vector<bool>>>();
        Map& map = maps_.emplace_back(native.map);
        std::size_t next = 0;
        set_visible(map.layers, visible, next);
        return std::cref(map);
    }

    template <typename Job>
    auto run(const Job& job) {
        return without_gil([&] {
            std::list<std::shared_lock<std::shared_mutex>> locks;
            for (std::shared_mutex* mutex : mutexes_) {
                locks.emplace_back(*mutex);
            }
            return job();
        });
    }

private:
    static void set_visible(std::vector<Layer>& layers, const std::vector<bool>& visible,
                            std::size_t& next) {
        for (Layer& layer : layers) {
            if (layer.kind == LayerKind::group) {
                set_visible(layer.layers, visible, next);
            } else {
                layer.visible = visible.at(next++);
            }
        }
    }

    std::list<Map> maps_;
    std::set<std::shared_mutex*> mutexes_;  // In one order for all threads.
};

py::dict run_render(py::handle source, py::handle output, py::handle time, py::handle camera,
                    py::handle size, py::handle background, py::handle scale, py::handle duration,
                    const py::dict& parts, const py::list& hidden, const py::dict& settings) {
    const Vec2 corner = Argument(camera, "camera_xy").corner();
    const ExportOptions options{
        .time = Argument(time, "time_ms").time(),
        .camera = {corner.x, corner.y},
        .size = Argument(size, "size").optional(&Argument::size),
        .background = Argument(background, "background")
                          .optional(&Argument::color)
                          .value_or(Color{0, 0, 0, 0}),
        .scale = Argument(scale, "scale").small_whole(),
        .duration = Argument(duration, "duration_ms").optional(&Argument::time)};
    PictureInputs inputs;
    return report_of(
        inputs.run([&, map = inputs.add(source), to = Argument(output, "output").path(),
                    layers = to_layers(parts, hidden), common = to_settings(settings)] {
            return jobs::render(map, to, options, layers, common);
        }));
}

py::dict run_diff(py::handle a, py::handle b, py::handle output, const py::dict& parts,
                  const py::list& hidden, const py::dict& settings) {
    PictureInputs inputs;
    const jobs::Compared result =
        inputs.run([first = inputs.add(a), second = inputs.add(b), to = to_path(output, "output"),
                    layers = to_layers(parts, hidden), common = to_settings(settings)] {
            return jobs::diff(first, second, to, layers, common);
        });
    py::dict report = report_of(result);
    if (const std::optional<Difference>& found = result.difference) {
        const std::optional<Point>& cell = found->cell;
        report["difference"] =
            py::dict("time_ms"_a = found->time.count(),
                     "pixel"_a = Pair(found->pixel.x, found->pixel.y), "layer"_a = found->layer,
                     "cell"_a = cell ? std::optional(Pair(cell->x, cell->y)) : std::nullopt);
    }
    return report;
}

py::object run_check(const py::list& paths, const py::object& files, const py::dict& parts,
                     const py::dict& settings) {
    std::vector<fs::path> inputs;
    for (const py::handle path : paths) {
        inputs.push_back(Argument(path, "each of paths").path());
    }
    return to_python(without_gil([&, checked = to_parts(parts), common = to_settings(settings),
                                  source = to_file_source(files)] {
        return jobs::check(inputs, checked, common, source).diagnostics;
    }));
}

/// Saves a scene, or converts any other source.
py::dict run_convert(py::handle source, py::handle output, py::handle to, py::handle for_phaser,
                     py::handle for_godot, py::handle sidecar_dir, const py::dict& parts,
                     const py::dict& settings) {
    jobs::Conversion conversion{{},
                                Argument(for_phaser, "for_phaser").flag(),
                                to_path(sidecar_dir, "sidecar_dir"),
                                to_parts(parts),
                                Argument(for_godot, "for_godot").flag()};
    if (!to.is_none()) {
        conversion.to =
            one_of<MapKind>({to, "to"}, {{"tiled", MapKind::tiled}, {"clips", MapKind::clip_map}});
    }
    const fs::path file = Argument(output, "output").path();
    const jobs::Settings common = to_settings(settings);
    if (py::isinstance<SharedScene>(source)) {
        return report_of(source.cast<SharedScene&>().read(
            [&](const Scene& scene) { return jobs::save(scene, file, conversion, common); }));
    }
    return report_of(without_gil(
        [&, map = to_map_input(source)] { return jobs::convert(map, file, conversion, common); }));
}

py::dict run_optimize(py::handle source, py::handle output, const py::dict& given,
                      const py::dict& parts, const py::dict& settings) {
    const auto option = [&](const char* name) { return Argument(given[name], name); };
    const OptimizeOptions options{option("extrude").small_whole(),
                                  option("max_size").small_whole(),
                                  option("scale").small_whole(),
                                  option("keep_unpainted_animations").flag(),
                                  option("verify").flag(),
                                  option("drop_unused_clips").flag(),
                                  to_parts(parts)};
    return report_of(without_gil(
        [&, map = to_map_input(source), file = Argument(output, "output").path(),
         common = to_settings(settings)] { return jobs::optimize(map, file, options, common); }));
}

py::dict run_composite(py::handle state, py::handle folder, const py::dict& settings) {
    return report_of(without_gil(
        [from = to_input(state), to = Argument(folder, "folder").path(),
         common = to_settings(settings)] { return jobs::composite(from, to, common); }));
}

py::dict run_merge(py::handle state, py::handle folder, py::handle resize,
                   const py::dict& settings) {
    const MergeOptions options{
        .resize = one_of<Resize>(
            {resize, "resize"},
            {{"bigger", Resize::bigger}, {"smaller", Resize::smaller}, {"never", Resize::never}})};
    return report_of(without_gil(
        [&, from = to_input(state), to = Argument(folder, "folder").path(),
         common = to_settings(settings)] { return jobs::merge(from, to, options, common); }));
}

py::dict run_generate(py::handle config, py::handle output, py::handle seed, py::handle extrude,
                      py::handle for_godot, const py::dict& settings) {
    const jobs::Generation generation = to_generation(seed, extrude, for_godot);
    return report_of(without_gil(
        [&, from = to_input(config), to = Argument(output, "output").path(),
         common = to_settings(settings)] { return jobs::generate(from, to, generation, common); }));
}

py::dict run_build(py::handle state, py::handle output, py::handle config_file,
                   py::handle config_keys, py::handle seed, py::handle extrude,
                   py::handle for_godot, const py::dict& settings) {
    const jobs::Generation generation = to_generation(seed, extrude, for_godot);
    const jobs::ConfigInput config =
        config_file.is_none() ? jobs::ConfigInput(to_value(config_keys)) : to_input(config_file);
    const jobs::Generated world =
        without_gil([&, from = to_input(state), to = Argument(output, "output").path(),
                     common = to_settings(settings)] {
            return jobs::build(from, to, generation, config, common);
        });
    py::list animations;
    for (const AnimationReport& each : world.animations) {
        animations.append(py::dict("sheet"_a = each.sheet, "name"_a = each.name,
                                   "cells"_a = each.cells, "dropped"_a = each.dropped));
    }
    py::dict report = report_of(world);
    report["animations"] = animations;
    return report;
}

}  // namespace

void bind_jobs(py::module_& module) {
    module.def("render", run_render, "source"_a, "output"_a, py::kw_only(), "time_ms"_a, "camera"_a,
               "size"_a, "background"_a, "scale"_a, "duration_ms"_a, "parts"_a, "hidden"_a,
               "settings"_a);
    module.def("diff", run_diff, "a"_a, "b"_a, "output"_a, py::kw_only(), "parts"_a, "hidden"_a,
               "settings"_a);
    module.def("check", run_check, "paths"_a, "files"_a, py::kw_only(), "parts"_a, "settings"_a);
    module.def("convert", run_convert, "source"_a, "output"_a, py::kw_only(), "to"_a,
               "for_phaser"_a, "for_godot"_a, "sidecar_dir"_a, "parts"_a, "settings"_a);
    module.def("optimize", run_optimize, "source"_a, "output"_a, py::kw_only(), "options"_a,
               "parts"_a, "settings"_a);
    module.def("composite", run_composite, "state"_a, "folder"_a, py::kw_only(), "settings"_a);
    module.def("merge", run_merge, "state"_a, "folder"_a, py::kw_only(), "resize"_a, "settings"_a);
    module.def("generate", run_generate, "config"_a, "output"_a, py::kw_only(), "seed"_a,
               "extrude"_a, "for_godot"_a, "settings"_a);
    module.def("build", run_build, "state"_a, "output"_a, py::kw_only(), "config_file"_a,
               "config_keys"_a, "seed"_a, "extrude"_a, "for_godot"_a, "settings"_a);
}

}  // namespace tilereel::python
