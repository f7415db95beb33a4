#include <pybind11/stl.h>

#include "conversions.hpp"
#include "gil.hpp"
#include "tilereel/json.hpp"
#include "tilereel/transform.hpp"

namespace tilereel::python {
namespace {

void translate(std::exception_ptr
                   thrown) {  // NOLINT(performance-unnecessary-value-param): pybind11's signature.
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const Error& error) {
        const py::object raised = py::module_::import("tilereel.diagnostics")
                                      .attr("_error")(to_python(Diagnostics{error.diagnostic()}));
        PyErr_SetObject(py::type::handle_of(raised).ptr(), raised.ptr());
    }
}

void bind_clips(py::module_& module) {
    module.def(
        "load_sidecar",
        [](py::handle path, const py::object& files) {
            return to_python(load_tile_anim_file(to_path(path), to_file_source(files)));
        },
        "path"_a, "files"_a);
    module.def("read_sidecar", [](py::handle tree) {
        return to_python(parse_tile_anim_file(to_json(to_value(tree))));
    });
    module.def(
        "import_aseprite",
        [](py::handle path, const py::object& files) {
            return to_python(import_aseprite(to_path(path), to_file_source(files)));
        },
        "path"_a, "files"_a);
    module.def(
        "find_sidecars",
        [](py::handle folder, const py::object& files) {
            py::list names;
            for (const std::filesystem::path& file :
                 find_tileanims(to_path(folder), to_file_source(files))) {
                names.append(py::bytes(path_text(file.filename())));
            }
            return names;
        },
        "path"_a, "files"_a);
    module.def("saved_clip", [](py::handle object) {
        const Value tree = sidecar_tree({.clips = {to_clip(object)}});
        return to_python(tree["clips"].members().at(0).second);
    });
    module.def("frame_index", [](py::handle object, py::handle time, py::handle phase) {
        const TileAnimClip clip = to_clip(object);
        const TileClipFrame* frame =
            clip_frame_at(clip, Argument(time, "time_ms").time(), Argument(phase, "phase").whole());
        return frame == nullptr ? std::nullopt : std::optional(frame - clip.frames.data());
    });
    module.def("total_duration", [](py::handle clip) { return to_clip(clip).total_duration_ms(); });
    module.def("resolve_clip_sheet", [](const py::list& paths, py::handle sheet) {
        std::vector<std::string> names;
        for (const py::handle path : paths) {
            names.push_back(py::isinstance<py::str>(path)
                                ? Argument(path, "paths").text()
                                : path_text(to_path(path, "each of paths")));
        }
        return resolve_clip_sheet(names, Argument(sheet, "sheet_ref").text());
    });
}

}  // namespace
}  // namespace tilereel::python

PYBIND11_MODULE(_native, module) {
    using namespace tilereel::python;
    py::register_local_exception_translator(translate);
    module.attr("version") = TILEREEL_VERSION;
    watch_forks();
    bind_arguments(module);
    bind_clips(module);
    bind_maps(module);
    bind_game_data(module);
    bind_renderer(module);
    bind_jobs(module);
    bind_pytmx(module);
    bind_tiled_world(module);
    bind_map_assembly(module);
    bind_pyscroll_sprites(module);
}
