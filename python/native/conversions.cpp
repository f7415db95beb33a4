#include "conversions.hpp"

#include <pybind11/stl.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <memory>

#include "tilereel/json.hpp"
#include "tilereel/queries.hpp"

namespace tilereel::python {
namespace {

constexpr int deepest = 256;

bool is_mapping(py::handle object) {
    return py::isinstance<py::dict>(object) ||
           (PyMapping_Check(object.ptr()) != 0 && py::hasattr(object, "keys"));
}

Value integer_value(const py::int_& integer) {
    int overflow = 0;
    const std::int64_t number = PyLong_AsLongLongAndOverflow(integer.ptr(), &overflow);
    return overflow == 0 ? Value(number)
                         : Value::from_number_text(std::string(py::str("{:d}").format(integer)))
                               .value_or(Value());
}

/// An integer beyond 64 bits is known exactly only by its text. Null for any other value.
py::object long_integer(const Value& value) {
    const std::string text =
        std::abs(value.number().value_or(0)) >= 0x1p63 ? value.number_text() : "";
    if (text.empty() || text.find_first_not_of("-0123456789") != std::string::npos) {
        return {};
    }
    auto integer = py::reinterpret_steal<py::object>(PyLong_FromString(text.c_str(), nullptr, 10));
    PyErr_Clear();  // Python has a limit of its own on the digits, past which it stays rounded.
    return integer;
}

/// The enumerator that has this word; the first for any other.
template <typename Enum>
Enum from_word(const std::string& word, std::initializer_list<Enum> others) {
    const auto found = std::find_if(others.begin(), others.end(),
                                    [&](Enum each) { return word_for(each) == word; });
    return found == others.end() ? Enum{} : *found;
}

}  // namespace

py::str to_str(std::string_view text) {
    // A path in a message need not be UTF-8.
    return py::reinterpret_steal<py::str>(
        PyUnicode_DecodeUTF8(text.data(), static_cast<py::ssize_t>(text.size()), "replace"));
}

py::object to_python(const Value& value) { return ValueConverter().convert(value); }

py::object ValueConverter::convert(const Value& value) {
    if (py::object integer = long_integer(value)) {
        return integer;
    }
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
            list.append(convert(item));
        }
        return {std::move(list)};
    }
    if (value.is_null()) {
        return py::none();
    }
    py::dict members;
    for (const auto& [key, member] : value.members()) {
        py::object& name = keys_[key];
        if (!name) {
            name = to_str(key);
        }
        members[py::object(name)] = convert(member);
    }
    return {std::move(members)};
}

Value to_value(py::handle object, int depth) {
    if (depth > deepest) {  // A list may hold itself.
        throw Error("limit", {}, "nesting is deeper than the limit of " + std::to_string(deepest));
    }
    if (object.is_none()) {
        return {};
    }
    if (py::isinstance<py::bool_>(object)) {
        return object.cast<bool>();
    }
    const Argument given(object, "each value");
    if (given.is_number()) {
        return PyIndex_Check(object.ptr()) != 0 ? integer_value(given.value())
                                                : Value(given.number());
    }
    if (py::isinstance<py::str>(object)) {
        return given.text();
    }
    if (is_mapping(object)) {
        Value::Object members;
        for (const auto& [key, member] : py::dict(given.value())) {
            members.emplace_back(py::str(key), to_value(member, depth + 1));
        }
        return members;
    }
    Value::Array items;
    for (const py::handle item :
         given.items("None, a bool, a number, a string, a list or a dict")) {
        items.push_back(to_value(item, depth + 1));
    }
    return items;
}

Properties to_properties(const Argument& properties) {
    if (!properties.value().is_none() && !is_mapping(properties.value())) {
        properties.wrong_type("a dict");
    }
    Properties result;
    const Value tree = to_value(properties.value());
    for (const auto& [name, value] : tree.members()) {
        result.push_back({name, value});
    }
    return result;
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

py::dict to_python(const Cell& cell, Point position) {
    const Flips flips = cell.flips;
    return py::dict("ttype"_a = cell.tileset, "variant"_a = cell.tile,
                    "flip_h"_a = flips.horizontal, "flip_v"_a = flips.vertical,
                    "flip_d"_a = flips.diagonal, "rotated_hex120"_a = flips.hex_120,
                    "properties"_a = cell.properties.empty() ? py::object(py::none())
                                                             : to_python(cell.properties),
                    "gid"_a = to_python(cell.noted_gid ? Value(*cell.noted_gid) : Value()),
                    "pos"_a = py::make_tuple(position.x, position.y));
}

Cell to_cell(py::handle tile) {
    const auto flag = [&](const char* name) {
        return static_cast<bool>(py::bool_(tile.attr(name)));
    };
    return {Argument(tile.attr("ttype"), "a Tile's ttype").small_whole(),
            Argument(tile.attr("variant"), "a Tile's variant").whole(),
            {flag("flip_h"), flag("flip_v"), flag("flip_d"), flag("rotated_hex120")},
            to_properties({tile.attr("properties"), "a Tile's properties"})};
}

py::dict to_tiles(const CellGrid& cells, py::handle make_tile) {
    const CollectorPause pause;
    const py::str pos("pos");
    const py::tuple no_arguments;
    std::vector<py::object> models(cells.palette().size());  // The attributes of each kind.
    py::object type;
    py::dict tiles;
    cells.for_each([&](Point at, CellGrid::Id id) {
        if (!models[id]) {
            const py::object model = make_tile(to_python(cells.palette()[id], at));
            models[id] = model.attr("__dict__");
            type = py::type::of(model);
        }
        // A frozen dataclass takes ten times as long to set its fields itself.
        const py::object tile = checked(PyBaseObject_Type.tp_new(
            reinterpret_cast<PyTypeObject*>(type.ptr()), no_arguments.ptr(), nullptr));
        const py::object attributes = checked(PyDict_Copy(models[id].ptr()));
        const py::tuple key = py::make_tuple(at.x, at.y);
        attributes[pos] = key;
        if (PyObject_GenericSetDict(tile.ptr(), attributes.ptr(), nullptr) != 0) {
            throw py::error_already_set();
        }
        tiles[key] = tile;
    });
    return tiles;
}

py::tuple to_python(const Rect& rect) {
    return py::make_tuple(rect.x, rect.y, rect.width, rect.height);
}

py::tuple to_python(Vec2 point) { return py::make_tuple(point.x, point.y); }

py::tuple to_python(Color color) {
    const auto [red, green, blue, alpha] = color;
    return py::make_tuple(red, green, blue, alpha);
}

py::tuple to_python(const MapLinks& links) {
    py::list doors;
    for (const Door& door : links.doors) {
        doors.append(py::make_tuple(to_str(door.to), py::make_tuple(door.cell.x, door.cell.y)));
    }
    py::list arrivals;
    for (const Arrival& each : links.arrivals) {
        arrivals.append(py::make_tuple(to_str(each.from), py::make_tuple(each.cell.x, each.cell.y),
                                       to_str(each.position), each.is_default));
    }
    return py::make_tuple(doors, arrivals);
}

ClipMapParts to_parts(const py::dict& parts) {
    const auto flag = [&](const char* name) { return Argument(parts[name], name).flag(); };
    return {flag("layer_opacity"), flag("object_layers"), flag("image_layers")};
}

py::dict to_python(const ConstImageView& view) {
    const auto [width, height] = view.size;
    const std::size_t row_bytes = width * sizeof(Color);
    const py::bytes bytes(nullptr, row_bytes * height);
    const auto solid =
        has_alpha(view.format) ? 0 : std::bit_cast<std::uint32_t>(Color{0, 0, 0, 255});
    const auto moving =
        is_blue_first(view.format) ? std::bit_cast<std::uint32_t>(Color{255, 0, 255, 0}) : 0;
    char* row = PyBytes_AsString(bytes.ptr());
    for (Coord y = 0; y < height; ++y, row += row_bytes) {
        std::copy_n(static_cast<const char*>(view.pixels) + y * view.stride, row_bytes, row);
        for (std::size_t at = 0; at < row_bytes && view.format != PixelFormat::rgba;
             at += sizeof(Color)) {
            std::uint32_t pixel = 0;
            std::memcpy(&pixel, row + at, sizeof(pixel));
            pixel = (pixel & ~moving) | std::rotl(pixel & moving, 16) | solid;
            std::memcpy(row + at, &pixel, sizeof(pixel));
        }
    }
    return py::dict("size"_a = py::make_tuple(width, height), "rgba"_a = bytes);
}

py::object to_python(const Image* image, const Rect& area) {
    return image != nullptr ? py::object(to_python(image->view().crop(area))) : py::none();
}

Image to_image(py::handle pixels) {
    const auto [width, height] = pixels["size"].cast<std::pair<Coord, Coord>>();
    const py::bytes bytes = pixels["rgba"];
    const std::string_view rgba(bytes);
    std::vector<Color> colors(rgba.size() / sizeof(Color));
    std::copy_n(rgba.begin(), colors.size() * sizeof(Color),
                reinterpret_cast<char*>(colors.data()));
    return Image::from_pixels({width, height}, std::move(colors));
}

py::dict to_python(const TileAnimFile& sidecar) {
    py::list clips;
    for (const TileAnimClip& clip : sidecar.clips) {
        py::list frames;
        for (const TileClipFrame& frame : clip.frames) {
            frames.append(py::dict("sheet"_a = to_str(frame.sheet), "variant"_a = frame.variant,
                                   "duration_ms"_a = frame.duration_ms));
        }
        clips.append(py::dict("name"_a = to_str(clip.name), "frames"_a = frames,
                              "loop"_a = clip.loop, "mode"_a = word_for(clip.mode),
                              "direction"_a = word_for(clip.direction)));
    }
    return py::dict("tileset"_a = to_str(sidecar.tileset), "clips"_a = clips,
                    "warnings"_a = to_python(sidecar.warnings));
}

TileAnimClip to_clip(py::handle clip) {
    if (!py::hasattr(clip, "frames") || !py::hasattr(clip, "mode")) {
        Argument(clip, "a clip").wrong_type("a TileAnimClip");
    }
    TileAnimClip result{
        .name = py::str(clip.attr("name")),
        .loop = static_cast<bool>(py::bool_(clip.attr("loop"))),
        .mode = from_word(py::str(clip.attr("mode")),
                          {ClipMode::random_start_times, ClipMode::random_time_offset}),
        .direction = from_word(py::str(py::getattr(clip, "direction", py::none())),
                               {ClipDirection::reverse, ClipDirection::ping_pong})};
    for (const py::handle frame :
         Argument(clip.attr("frames"), "a clip's frames").items("a list")) {
        if (!py::hasattr(frame, "sheet")) {
            Argument(frame, "each of a clip's frames").wrong_type("a TileClipFrame");
        }
        result.frames.push_back(
            {py::str(frame.attr("sheet")),
             Argument(frame.attr("variant"), "a frame's variant").whole(),
             Argument(frame.attr("duration_ms"), "a frame's duration_ms").number()});
    }
    return result;
}

ClipOptions to_clip_options(const py::dict& options) {
    ClipOptions result{
        .clip_property = Argument(options["clip_property"], "clip_property").text(),
        .load_optional_anim = Argument(options["load_optional_anim"], "load_optional_anim").text(),
        .files = to_file_source(options["files"]),
        .searched = options["searched"].cast<bool>()};
    for (const py::handle path : options["sidecars"]) {
        result.tile_clips.push_back(Argument(path, "each of tile_clips").path());
    }
    return result;
}

ClipSet to_clip_set(const py::dict& options, const Map* map) {
    const ClipOptions named = to_clip_options(options);
    ClipSet set = map != nullptr ? load_clips_for(*map, named) : load_clips(named);
    for (const auto& [name, clip] : options["parsed"].cast<py::dict>()) {
        set.clips.emplace_back(to_clip(clip)).name = py::str(name);
    }
    return set;
}

std::filesystem::path to_path(py::handle path, const char* name) {
    return Argument(path, name).optional(&Argument::path).value_or(std::filesystem::path());
}

std::optional<std::filesystem::path> to_project(py::handle project) {
    if (project.is(py::bool_(false))) {
        return std::filesystem::path();
    }
    return Argument(project, "project").optional(&Argument::path);
}

std::string path_text(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

FileSource to_file_source(const py::object& files) {
    if (files.is_none()) {
        return {};
    }
    const std::shared_ptr<const py::object> held(new py::object(files), [](const py::object* last) {
        const PyGILState_STATE state = PyGILState_Ensure();
        delete last;
        PyGILState_Release(state);
    });
    const auto read = [held](const std::string& path) {
        const py::gil_scoped_acquire acquired;
        return held->attr("read")(to_str(path)).cast<std::optional<std::string>>();
    };
    const auto list = [held](const std::string& folder) {
        const py::gil_scoped_acquire acquired;
        return held->attr("list")(to_str(folder)).cast<std::vector<std::string>>();
    };
    return FileSource(read, list);
}

}  // namespace tilereel::python
