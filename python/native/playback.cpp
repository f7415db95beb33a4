#include <pybind11/stl.h>

#include "view.hpp"

namespace tilereel::python {
namespace {

using Scope = std::pair<py::object, py::object>;

PlaybackScope to_scope(const Scope& scope) {
    return {Argument(scope.first, "layer").text(), Argument(scope.second, "clip").text()};
}

Milliseconds to_now(py::handle now_ms) { return Argument(now_ms, "now_ms").time(); }

void bind_clocks(py::class_<Control>& control) {
    control
        .def("pause",
             [](Control& self, py::handle now_ms, const Scope& names) {
                 self.with([now = to_now(now_ms), scope = to_scope(names)](Playback& playback) {
                     playback.pause(now, scope);
                 });
             })
        .def("resume",
             [](Control& self, py::handle now_ms, const Scope& names) {
                 self.with([now = to_now(now_ms), scope = to_scope(names)](Playback& playback) {
                     playback.resume(now, scope);
                 });
             })
        .def("set_speed",
             [](Control& self, py::handle now_ms, py::handle speed, const Scope& names) {
                 const double factor = Argument(speed, "speed").number();
                 self.with([=, now = to_now(now_ms), scope = to_scope(names)](Playback& playback) {
                     playback.set_speed(now, factor, scope);
                 });
             })
        .def("seek",
             [](Control& self, py::handle now_ms, py::handle position_ms, const Scope& names) {
                 const Milliseconds to = Argument(position_ms, "position_ms").time();
                 self.with([=, now = to_now(now_ms), scope = to_scope(names)](Playback& playback) {
                     playback.seek(now, to, scope);
                 });
             })
        .def("position", [](Control& self, py::handle now_ms, const Scope& names) {
            return self.with([now = to_now(now_ms), scope = to_scope(names)](Playback& playback) {
                return playback.position(now, scope).count();
            });
        });
}

TriggerId add_trigger(Control& self, py::handle layer, py::handle cells, py::handle clip,
                      py::handle start_ms, bool restore, py::handle next_clip) {
    const Trigger trigger{Argument(layer, "layer").text(),
                          Argument(cells, "cells").cells(),
                          Argument(clip, "clip").text(),
                          Argument(start_ms, "start_ms").time(),
                          restore ? AfterClip::restore : AfterClip::hold,
                          Argument(next_clip, "next_clip").text()};
    return self.with([&](Playback& playback) { return playback.trigger(trigger); });
}

py::list list_triggers(Control& self) {
    py::list rows;
    for (const auto& [id, each] : self.with([](Playback& own) { return own.triggers(); })) {
        rows.append(
            py::make_tuple(id, each.layer, to_python(each.cells), each.clip, each.start.count(),
                           each.after == AfterClip::restore ? "restore" : "hold", each.next_clip));
    }
    return rows;
}

py::list list_settings(Control& self) {
    py::list rows;
    for (const PlaybackSetting& each : self.with([](Playback& own) { return own.settings(); })) {
        rows.append(py::make_tuple(each.scope.layer, each.scope.clip, each.speed, each.paused));
    }
    return rows;
}

}  // namespace

void bind_playback(py::module_& module) {
    py::class_<Control> control(module, "Playback");
    control.def(py::init<>())
        .def("trigger", add_trigger)
        .def("cancel",
             [](Control& self, py::handle trigger_id) {
                 const auto id = static_cast<TriggerId>(Argument(trigger_id, "trigger_id").whole());
                 return self.with([&](Playback& playback) { return playback.cancel(id); });
             })
        .def("forget_before",
             [](Control& self, py::handle time_ms) {
                 const Milliseconds time = Argument(time_ms, "time_ms").time();
                 self.with([&](Playback& playback) { playback.forget_before(time); });
             })
        .def("triggers", list_triggers)
        .def("settings", list_settings)
        .def("copy",
             [](Control& self) {
                 return self.with([](Playback& own) { return std::make_unique<Control>(own); });
             })
        .def("to_data",
             [](Control& self) {
                 return to_python(self.with([](Playback& own) { return own.to_data(); }));
             })
        .def_static("from_data", [](py::handle data) {
            return std::make_unique<Control>(Playback::from_data(to_value(data)));
        });
    bind_clocks(control);
}

}  // namespace tilereel::python
