#include <pybind11/stl.h>

#include "view.hpp"

namespace tilereel::python {

void bind_playback(py::module_& module) {
    using Name = const std::string&;
    py::class_<Control>(module, "Playback")
        .def(py::init<>())
        .def(
            "pause",
            [](Control& self, double now, Name layer, Name clip) {
                self.with(
                    [&](Playback& playback) { playback.pause(Milliseconds(now), {layer, clip}); });
            },
            "now_ms"_a, py::kw_only(), "layer"_a, "clip"_a)
        .def(
            "resume",
            [](Control& self, double now, Name layer, Name clip) {
                self.with(
                    [&](Playback& playback) { playback.resume(Milliseconds(now), {layer, clip}); });
            },
            "now_ms"_a, py::kw_only(), "layer"_a, "clip"_a)
        .def(
            "set_speed",
            [](Control& self, double now, double speed, Name layer, Name clip) {
                self.with([&](Playback& playback) {
                    playback.set_speed(Milliseconds(now), speed, {layer, clip});
                });
            },
            "now_ms"_a, "speed"_a, py::kw_only(), "layer"_a, "clip"_a)
        .def(
            "seek",
            [](Control& self, double now, double to, Name layer, Name clip) {
                self.with([&](Playback& playback) {
                    playback.seek(Milliseconds(now), Milliseconds(to), {layer, clip});
                });
            },
            "now_ms"_a, "position_ms"_a, py::kw_only(), "layer"_a, "clip"_a)
        .def(
            "position",
            [](Control& self, double now, Name layer, Name clip) {
                return self.with([&](Playback& playback) {
                    return playback.position(Milliseconds(now), {layer, clip}).count();
                });
            },
            "now_ms"_a, py::kw_only(), "layer"_a, "clip"_a)
        .def(
            "trigger",
            [](Control& self, Name layer, const Box& cells, Name clip, double start, bool restore,
               Name next) {
                const Trigger trigger{layer,
                                      to_rect(cells),
                                      clip,
                                      Milliseconds(start),
                                      restore ? AfterClip::restore : AfterClip::hold,
                                      next};
                return self.with([&](Playback& playback) { return playback.trigger(trigger); });
            },
            py::kw_only(), "layer"_a, "cells"_a, "clip"_a, "start_ms"_a, "restore"_a, "next_clip"_a)
        .def("cancel",
             [](Control& self, TriggerId id) {
                 return self.with([&](Playback& playback) { return playback.cancel(id); });
             })
        .def("forget_before", [](Control& self, double time) {
            self.with([&](Playback& playback) { playback.forget_before(Milliseconds(time)); });
        });
}

}  // namespace tilereel::python
