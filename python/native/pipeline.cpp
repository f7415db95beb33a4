#include "tilereel/pipeline.hpp"

#include "conversions.hpp"
#include "io/clips/sidecar.hpp"
#include "native_map.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/outputs.hpp"
#include "tilereel/transform.hpp"

namespace fs = std::filesystem;

// Each step goes from files to files without the GIL, and returns its warnings.
namespace tilereel::python {
namespace {

template <typename Step>
py::object warnings_of(const Step& step) {
    Diagnostics warnings;
    {
        const py::gil_scoped_release released;
        warnings = step();
    }
    return to_python(warnings);
}

Diagnostics committed(Outputs& outputs, Diagnostics warnings) {
    const Saved saved = outputs.commit();
    warnings.insert(warnings.end(), saved.warnings.begin(), saved.warnings.end());
    return warnings;
}

Diagnostics saved(const Map& map, const fs::path& file, const TileAnimFile& sidecar = {}) {
    Outputs outputs;
    outputs.add_map(map, file, sidecar);
    return committed(outputs, map.warnings);
}

py::tuple run_build(py::handle state, py::handle output, py::handle config, std::uint64_t seed,
                    int extrude) {
    const bool is_dict = py::isinstance<py::dict>(config);
    GeneratorConfig overrides{is_dict ? to_value(config) : Value(),
                              is_dict ? fs::path() : to_path(config)};
    std::vector<AnimationReport> reports;
    const py::object warnings = warnings_of([&, from = to_path(state), to = to_path(output)] {
        overrides = overrides.file.empty() ? overrides : load_generator_config(overrides.file);
        Built built =
            build(load_editor_state(from), {seed, extrude, to_utf8(to.stem())}, overrides);
        reports = std::move(built.animations);
        return saved(built.map, to);
    });
    py::list list;
    for (const AnimationReport& report : reports) {
        list.append(py::make_tuple(report.sheet, report.name, report.cells, report.dropped));
    }
    return py::make_tuple(warnings, list);
}

}  // namespace

void bind_pipeline(py::module_& module) {
    module.def("composite", [](py::handle state, py::handle folder) {
        return warnings_of([from = to_path(state), to = to_path(folder)] {
            Diagnostics warnings;
            Outputs outputs;
            outputs.add_composites(composite(load_editor_state(from), warnings), to);
            return committed(outputs, warnings);
        });
    });
    module.def("merge", [](py::handle state, py::handle folder, int resize) {
        return warnings_of([=, from = to_path(state), to = to_path(folder)] {
            const EditorState merged =
                merge(load_editor_state(from), {.resize = static_cast<Resize>(resize)});
            Outputs outputs({from});
            outputs.add_editor_state(merged, to / editor_state_name);
            return committed(outputs, merged.warnings);
        });
    });
    module.def(
        "generate", [](py::handle config, py::handle output, std::uint64_t seed, int extrude) {
            return warnings_of([=, from = to_path(config), to = to_path(output)] {
                return saved(
                    generate(load_generator_config(from), {seed, extrude, to_utf8(to.stem())}), to);
            });
        });
    module.def("build", run_build);
    module.def("optimize", [](const NativeMap& map, py::handle output, const py::tuple& clips,
                              int extrude, int max_size, int scale, bool keep) {
        return warnings_of([&, to = to_path(output), options = to_clip_options(clips)] {
            return saved(optimize(map.map, {extrude, max_size, scale, keep}, options).map, to);
        });
    });
    module.def("convert", [](const NativeMap& map, py::handle output, const py::tuple& clips,
                             bool to_clips, bool for_phaser) {
        return warnings_of([&, to = to_path(output), options = to_clip_options(clips)] {
            const ClipMapFiles files =
                to_clips ? convert_to_clips(map.map, to_utf8(to.stem()), options)
                         : ClipMapFiles{convert_to_tiled(map.map, options, {for_phaser})};
            return saved(files.map, to, files.sidecar);
        });
    });
    module.def("import_aseprite", [](py::handle file) {
        const TileAnimFile content = import_aseprite(to_path(file));
        return py::make_tuple(to_python(sidecar_tree(content)), to_python(content.warnings));
    });
}

}  // namespace tilereel::python
