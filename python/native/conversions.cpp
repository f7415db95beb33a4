#include "conversions.hpp"

#include <pybind11/stl/filesystem.h>

#include "runtime/model/limits.hpp"
#include "tilereel/json.hpp"

namespace tilereel::python {
namespace {

/// One that is too large for 64 bits becomes the nearest that fits.
std::int64_t to_integer(py::handle number) {
    int overflow = 0;
    const std::int64_t value = PyLong_AsLongLongAndOverflow(number.ptr(), &overflow);
    if (PyErr_Occurred() != nullptr) {
        throw py::error_already_set();
    }
    return overflow == 0 ? value : (overflow > 0 ? INT64_MAX : INT64_MIN);
}

/// A path in a message need not be UTF-8.
py::str to_str(const std::string& text) {
    return py::reinterpret_steal<py::str>(
        PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

}  // namespace

py::object to_python(const Value& value) {
    if (const auto* flag = value.get<bool>()) {
        return py::bool_(*flag);
    }
    if (const auto* integer = value.get<std::int64_t>()) {
        return py::int_(*integer);
    }
    if (const auto* real = value.get<double>()) {
        return py::float_(*real);
    }
    if (const auto* text = value.get<std::string>()) {
        return to_str(*text);
    }
    if (const auto* items = value.get<Value::Array>()) {
        py::list list;
        for (const Value& item : *items) {
            list.append(to_python(item));
        }
        return {std::move(list)};
    }
    if (value.is_null()) {
        return py::none();
    }
    py::dict members;
    for (const auto& [key, member] : value.members()) {
        members[to_str(key)] = to_python(member);
    }
    return {std::move(members)};
}

Value to_value(py::handle object, int depth) {
    if (depth > limits::nesting) {
        limits::refuse_nesting({});
    }
    if (object.is_none()) {
        return {};
    }
    if (py::isinstance<py::bool_>(object)) {
        return object.cast<bool>();
    }
    if (py::isinstance<py::int_>(object)) {
        return to_integer(object);
    }
    if (py::isinstance<py::float_>(object)) {
        return object.cast<double>();
    }
    if (py::isinstance<py::str>(object)) {
        return object.cast<std::string>();
    }
    if (py::isinstance<py::dict>(object)) {
        Value::Object members;
        for (const auto& [key, member] : object.cast<py::dict>()) {
            members.emplace_back(py::str(key), to_value(member, depth + 1));
        }
        return members;
    }
    Value::Array items;
    for (const py::handle item : object) {
        items.push_back(to_value(item, depth + 1));
    }
    return items;
}

py::dict to_python(const Properties& properties) {
    py::dict result;
    for (const Property& property : properties) {
        result[to_str(property.name)] = to_python(property.value);
    }
    return result;
}

py::object to_python(const Diagnostics& diagnostics) {
    Value tree = diagnostics_tree(diagnostics);
    for (std::size_t index = 0; index < diagnostics.size(); ++index) {
        (*tree.get<Value::Array>())[index].set("text", to_string(diagnostics[index]));
    }
    return to_python(tree);
}

py::tuple to_python(const Cell& cell) {
    const Flips flips = cell.flips;
    return py::make_tuple(
        cell.tileset, cell.tile, flips.horizontal, flips.vertical, flips.diagonal,
        flips.hex_120 || cell.extra["rotated_hex120"].truthy(),
        cell.properties.empty() ? py::object(py::none()) : to_python(cell.properties),
        to_python(cell.extra["gid"]));
}

Cell to_cell(py::handle tile) {
    const auto flag = [&](const char* name) {
        return static_cast<bool>(py::bool_(tile.attr(name)));
    };
    Cell cell{tile.attr("ttype").cast<int>(),
              to_integer(tile.attr("variant")),
              {flag("flip_h"), flag("flip_v"), flag("flip_d"), flag("rotated_hex120")}};
    const Value properties = to_value(tile.attr("properties"));
    for (const auto& [name, value] : properties.members()) {
        cell.properties.push_back({name, value});
    }
    return cell;
}

py::tuple to_python(const Image& image, const Rect& area) {
    std::string bytes;
    for (Coord y = area.y; y < area.bottom(); ++y) {
        bytes.append(reinterpret_cast<const char*>(image.row(y) + area.x),
                     area.width * sizeof(Color));
    }
    return py::make_tuple(area.width, area.height, py::bytes(bytes));
}

TileAnimClip to_clip(py::handle clip) {
    const std::string mode = py::str(clip.attr("mode"));
    const std::string direction = py::str(py::getattr(clip, "direction", py::none()));
    TileAnimClip result{.name = py::str(clip.attr("name")),
                        .loop = static_cast<bool>(py::bool_(clip.attr("loop")))};
    if (mode == "random_start_times" || mode == "random_time_offset") {
        result.mode = mode == "random_start_times" ? ClipMode::random_start_times
                                                   : ClipMode::random_time_offset;
    }
    if (direction == "reverse" || direction == "ping_pong") {
        result.direction =
            direction == "reverse" ? ClipDirection::reverse : ClipDirection::ping_pong;
    }
    for (const py::handle frame : clip.attr("frames")) {
        result.frames.push_back({py::str(frame.attr("sheet")), to_integer(frame.attr("variant")),
                                 py::float_(frame.attr("duration_ms"))});
    }
    return result;
}

ClipOptions to_clip_options(const py::tuple& options) {
    ClipOptions result{.clip_property = py::str(options[2]),
                       .load_optional_anim = py::str(options[3])};
    for (const py::handle path : options[0]) {
        result.tile_clips.push_back(to_path(path));
    }
    for (const auto& [name, clip] : options[1].cast<py::dict>()) {
        result.parsed_clips.emplace_back(to_clip(clip)).name = py::str(name);
    }
    return result;
}

std::filesystem::path to_path(py::handle path) {
    return path.is_none()
               ? std::filesystem::path()
               : py::module_::import("os").attr("fspath")(path).cast<std::filesystem::path>();
}

}  // namespace tilereel::python
