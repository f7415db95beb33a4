#include "tilereel/pipeline.hpp"

#include <pybind11/stl.h>

#include "conversions.hpp"
#include "native_map.hpp"
#include "tilereel/outputs.hpp"
#include "tilereel/transform.hpp"
#include "tilereel/world.hpp"

namespace fs = std::filesystem;

// Each step goes from files to files without the GIL, and returns its warnings.
namespace tilereel::python {
namespace {

/// A file, and where it is read.
struct Input {
    explicit Input(const py::dict& located)
        : file(to_path(located["path"])), files(to_file_source(located["files"])) {}

    [[nodiscard]] EditorState state() const { return load_editor_state(file, {.files = files}); }
    [[nodiscard]] GeneratorConfig config() const { return load_generator_config_from(files, file); }

    fs::path file;
    FileSource files;
};

/// Runs step(outputs), which gives its warnings, and commits.
template <typename Step>
py::object saving(std::vector<fs::path> inputs, const Step& step) {
    Diagnostics warnings;
    {
        const py::gil_scoped_release released;
        Outputs outputs(std::move(inputs));
        warnings = step(outputs);
        const Saved saved = outputs.commit();
        warnings.insert(warnings.end(), saved.warnings.begin(), saved.warnings.end());
    }
    return to_python(warnings);
}

/// The same, for a step that gives a map and perhaps its sidecar.
template <typename Step>
py::object saving_map(const fs::path& file, const Step& step) {
    return saving({}, [&](Outputs& outputs) {
        const ClipMapFiles made{step()};
        outputs.add_map(made.map, file, made.sidecar);
        return made.map.warnings;
    });
}

py::object run_composite(const py::dict& state, py::handle folder) {
    return saving({}, [from = Input(state), to = to_path(folder)](Outputs& outputs) {
        Diagnostics warnings;
        outputs.add_composites(composite(from.state(), warnings), to);
        return warnings;
    });
}

py::object run_merge(const py::dict& state, py::handle folder, const std::string& resize) {
    const std::map<std::string, Resize> choices{
        {"bigger", Resize::bigger}, {"smaller", Resize::smaller}, {"never", Resize::never}};
    if (!choices.contains(resize)) {
        throw py::value_error("resize must be 'bigger', 'smaller' or 'never'");
    }
    const Input from(state);
    return saving({from.file}, [&, to = to_path(folder)](Outputs& outputs) {
        const EditorState merged = merge(from.state(), {.resize = choices.at(resize)});
        outputs.add_editor_state(merged, to / editor_state_name);
        return merged.warnings;
    });
}

py::object run_generate(const py::dict& config, py::handle output, std::uint64_t seed,
                        int extrude) {
    const fs::path to = to_path(output);
    return saving({}, [&, from = Input(config)](Outputs& outputs) {
        const World world = generate_world(from.config(), {seed, extrude, path_text(to.stem())});
        outputs.add_world(world, to);
        return world.warnings;
    });
}

py::dict run_build(const py::dict& state, py::handle output, const py::object& config,
                   py::handle settings, std::optional<std::uint64_t> seed,
                   std::optional<int> extrude) {
    const fs::path to = to_path(output);
    const GeneratorConfig overrides =
        config.is_none() ? GeneratorConfig{to_value(settings)} : Input(config).config();
    std::vector<AnimationReport> reports;
    const py::object warnings = saving({}, [&, from = Input(state)](Outputs& outputs) {
        const EditorState loaded = from.state();
        const SavedSettings saved = saved_settings(loaded);
        World world =
            build_world(loaded,
                        {seed.value_or(saved.seed.value_or(0)),
                         extrude.value_or(saved.extrude.value_or(0)), path_text(to.stem())},
                        overrides);
        outputs.add_world(world, to);
        reports = std::move(world.animations);
        return world.warnings;
    });
    py::list animations;
    for (const AnimationReport& report : reports) {
        animations.append(py::dict("sheet"_a = report.sheet, "name"_a = report.name,
                                   "cells"_a = report.cells, "dropped"_a = report.dropped));
    }
    return py::dict("warnings"_a = warnings, "animations"_a = animations);
}

py::object run_optimize(const NativeMap& map, py::handle output, const py::dict& clips, int extrude,
                        int max_size, int scale, bool keep_unpainted_animations, bool verify) {
    return saving_map(to_path(output), [&, options = to_clip_options(clips)] {
        return optimize(map.map, {extrude, max_size, scale, keep_unpainted_animations, verify},
                        options)
            .map;
    });
}

py::object run_convert(const NativeMap& map, py::handle output, const py::dict& clips,
                       bool to_clips, bool for_phaser, py::handle sidecar_dir) {
    const fs::path to = to_path(output);
    if (!sidecar_dir.is_none()) {
        return saving({}, [&, options = to_clip_options(clips),
                           folder = to_path(sidecar_dir)](Outputs& outputs) {
            const ClipMapFiles made = convert_to_clips(map.map, path_text(to.stem()), options);
            outputs.add_map_sharing_sidecars(made.map, to, made.sidecar, folder);
            return made.map.warnings;
        });
    }
    return saving_map(to, [&, options = to_clip_options(clips)] {
        return to_clips ? convert_to_clips(map.map, path_text(to.stem()), options)
                        : ClipMapFiles{convert_to_tiled(map.map, options, {for_phaser})};
    });
}

}  // namespace

void bind_pipeline(py::module_& module) {
    module.def("composite", run_composite, "state"_a, "folder"_a);
    module.def("merge", run_merge, "state"_a, "folder"_a, py::kw_only(), "resize"_a);
    module.def("generate", run_generate, "config"_a, "output"_a, py::kw_only(), "seed"_a,
               "extrude"_a);
    module.def("build", run_build, "state"_a, "output"_a, py::kw_only(), "config"_a, "settings"_a,
               "seed"_a, "extrude"_a);
    module.def("optimize", run_optimize, "data"_a, "output"_a, py::kw_only(), "clips"_a,
               "extrude"_a, "max_size"_a, "scale"_a, "keep_unpainted_animations"_a, "verify"_a);
    module.def("convert", run_convert, "data"_a, "output"_a, py::kw_only(), "clips"_a, "to_clips"_a,
               "for_phaser"_a, "sidecar_dir"_a);
}

}  // namespace tilereel::python
