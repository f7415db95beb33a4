#include <pybind11/stl.h>

#include "conversions.hpp"
#include "io/clips/sidecar.hpp"
#include "runtime/model/text.hpp"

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
    } catch (const py::cast_error& error) {
        PyErr_SetString(PyExc_TypeError, error.what());
    }
}

py::tuple sidecar_result(const TileAnimFile& content) {
    return py::make_tuple(to_python(sidecar_tree(content)), to_python(content.warnings));
}

void bind_clips(py::module_& module) {
    module.def("load_sidecar",
               [](py::handle path) { return sidecar_result(load_tile_anim_file(to_path(path))); });
    module.def("read_sidecar",
               [](py::handle tree) { return sidecar_result(read_sidecar(to_value(tree), {})); });
    module.def("find_sidecars", [](py::handle folder) {
        py::list names;
        for (const std::filesystem::path& file : find_tileanims(to_path(folder))) {
            names.append(py::bytes(to_utf8(file.filename())));
        }
        return names;
    });
    module.def("frame_index", [](py::handle object, double time, std::int64_t phase) {
        const TileAnimClip clip = to_clip(object);
        const TileClipFrame* frame = clip_frame_at(clip, Milliseconds(time), phase);
        return frame == nullptr ? std::nullopt : std::optional(frame - clip.frames.data());
    });
    module.def("total_duration", [](py::handle clip) { return to_clip(clip).total_duration_ms(); });
    module.def("resolve_clip_sheet", resolve_clip_sheet);
}

}  // namespace
}  // namespace tilereel::python

PYBIND11_MODULE(_native, module) {
    using namespace tilereel::python;
    py::register_local_exception_translator(translate);
    module.attr("version") = TILEREEL_VERSION;
    bind_clips(module);
    bind_maps(module);
    bind_renderer(module);
    bind_pipeline(module);
}
