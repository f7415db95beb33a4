// What tilereel.pytmx needs of a map besides its description: every cell, tile and sheet.
#include <pybind11/stl.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <future>
#include <map>
#include <utility>
#include <vector>

#include "conversions.hpp"
#include "native_map.hpp"
#include "tilereel/description.hpp"

namespace tilereel::python {
namespace {

py::object palette(const NativeMap& native, std::size_t layer) {
    return to_python(array_of(native.layers.at(layer)->cells.palette(),
                              [](const Cell& cell) { return description_of(cell); }));
}

bool is_empty_text(const Property& property) {
    return property.value.get<std::string>() != nullptr && property.value.text().empty() &&
           (property.type.empty() || property.type == "string");
}

/// Whether pytmx gives a property the very value that the model holds, or None for an empty text.
bool is_plain(const Property& property) {
    const Value& value = property.value;
    return property.type != "class" &&
           (is_empty_text(property) || value.get<bool>() != nullptr ||
            value.get<double>() != nullptr ||
            (value.get<std::string>() != nullptr && !value.text().empty()) ||
            (value.get<std::int64_t>() != nullptr && property.type != "float"));
}

/// Whether a tile has nothing but frames and plain properties, as most of thousands do.
bool is_plain(const Tile& tile) {
    const TileCollision& collision = tile.collision;
    return !tile.sheet && !tile.region && !tile.extra.truthy() && tile.class_name.empty() &&
           tile.probability == 1 && collision.objects.empty() && collision.properties.empty() &&
           collision.class_name.empty() && !collision.extra.truthy() &&
           std::ranges::all_of(tile.properties, [](const auto& each) { return is_plain(each); });
}

py::dict plain_properties(const Tile& tile, ValueConverter& converter) {
    py::dict found;
    for (const Property& property : tile.properties) {
        found[to_str(property.name)] =
            is_empty_text(property) ? py::none() : converter.convert(property.value);
    }
    return found;
}

/// For each tile: its id, its frames, and then either its properties and None, if it is plain, or
/// else no properties and its whole description.
py::list stated_tiles(const NativeMap& native, std::size_t tileset) {
    const CollectorPause pause;
    ValueConverter converter;
    // A file may also spell out a usual value, such as an empty type, which pytmx then lists.
    std::map<StatedKeys, bool> lists_no_keys;
    py::list tiles;
    for (const Tile& tile : native.map.tilesets.at(tileset).tiles) {
        py::list frames;
        for (const TileFrame& frame : tile.animation) {
            frames.append(py::make_tuple(frame.tile, frame.duration_ms));
        }
        const auto [bare, is_new] = lists_no_keys.try_emplace(tile.stated_keys);
        if (is_new) {
            const Value tree = describe_stated(Tile{.stated_keys = tile.stated_keys});
            bare->second = tree["keys"].members().empty();
        }
        const bool plain = bare->second && is_plain(tile);
        tiles.append(py::make_tuple(tile.id, frames,
                                    plain ? plain_properties(tile, converter) : py::dict(),
                                    plain ? py::none() : converter.convert(describe_stated(tile))));
    }
    return tiles;
}

/// `gids` has one for each cell of the layer's palette. Where nothing is painted is 0.
py::list gid_rows(const NativeMap& native, std::size_t layer, const std::array<Coord, 4>& box,
                  const std::vector<py::int_>& gids) {
    const Rect area{box[0], box[1], box[2], box[3]};
    const py::list blank = py::list(py::make_tuple(0)) * py::int_(area.width);
    py::list rows;
    for (Coord y = 0; y < area.height; ++y) {
        rows.append(blank.attr("copy")());
    }
    native.layers.at(layer)->cells.for_each([&](Point at, CellGrid::Id id) {
        if (area.contains(at)) {
            PyList_SetItem(PyList_GetItem(rows.ptr(), static_cast<py::ssize_t>(at.y - area.y)),
                           static_cast<py::ssize_t>(at.x - area.x), gids.at(id).inc_ref().ptr());
        }
    });
    return rows;
}

/// A picture that is decoded on a thread of its own, or else when it is first asked for. One of
/// Python's threads would wait for the GIL.
class Decoding {
public:
    Decoding(py::handle path, bool on_a_thread) {
        // Passed as a copy, since a failed attempt at a thread uses up whatever was moved into it.
        const auto load = [file = to_path(path)] { return load_image(file); };
        image_ = std::async(
            on_a_thread ? std::launch::async | std::launch::deferred : std::launch::deferred, load);
    }

    /// Waits for it, and throws what the decoder did.
    [[nodiscard]] std::pair<Coord, Coord> size() const {
        return {image_.get().size().width, image_.get().size().height};
    }
    /// Its RGBA bytes. size() must have returned.
    [[nodiscard]] py::buffer_info bytes() const {
        const ConstImageView view = image_.get().view();
        return {static_cast<const std::uint8_t*>(view.pixels),
                static_cast<py::ssize_t>(view.stride * view.size.height)};
    }

private:
    std::shared_future<Image> image_;
};

}  // namespace

void bind_pytmx(py::module_& module) {
    py::class_<Decoding>(module, "Decoding", py::buffer_protocol())
        .def(py::init<py::handle, bool>(), "path"_a, py::kw_only(), "on_a_thread"_a)
        .def("size", &Decoding::size, py::call_guard<py::gil_scoped_release>())
        .def_buffer(&Decoding::bytes);
    module.def("palette", palette);
    module.def("stated_tiles", stated_tiles);
    module.def("painted_area", [](const NativeMap& native, std::size_t layer) {
        return to_python(native.layers.at(layer)->cells.bounds());
    });
    module.def("gid_rows", gid_rows);
    module.def("sidecars_near", [](py::handle map) {
        py::list paths;
        for (const std::filesystem::path& file : sidecars_near(to_path(map))) {
            paths.append(py::bytes(path_text(file)));
        }
        return paths;
    });
}

}  // namespace tilereel::python
