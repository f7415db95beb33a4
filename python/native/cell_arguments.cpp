#include "cell_arguments.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <stdexcept>
#include <string>

#include "conversions.hpp"

namespace tilereel::python {
namespace {

constexpr Coord most_cells = Coord{1} << 28;

/// The content of a buffer of integers with one or two dimensions, row by row.
struct IntegerTable {
    std::vector<std::int64_t> values;
    std::vector<py::ssize_t> shape;
};

template <typename Integer>
IntegerTable copy_integers(const py::buffer_info& buffer) {
    IntegerTable table{{}, buffer.shape};
    table.values.reserve(buffer.size);
    const py::ssize_t columns = buffer.ndim == 2 ? buffer.shape[1] : 1;
    for (py::ssize_t row = 0; row < buffer.shape[0]; ++row) {
        const char* first = static_cast<const char*>(buffer.ptr) + row * buffer.strides[0];
        for (py::ssize_t column = 0; column < columns; ++column) {
            Integer value = 0;
            std::memcpy(&value, first + column * buffer.strides.back(), sizeof value);
            table.values.push_back(static_cast<std::int64_t>(value));
        }
    }
    return table;
}

/// Unset for any other value. A buffer of floats or of swapped bytes can still be iterated.
std::optional<IntegerTable> integers_in(const py::object& value) {
    if (PyObject_CheckBuffer(value.ptr()) == 0) {
        return std::nullopt;
    }
    const py::buffer_info buffer = py::reinterpret_borrow<py::buffer>(value).request();
    const std::string& format = buffer.format;
    const bool is_signed = format.find_first_not_of("@=<bhilqn") == std::string::npos;
    const bool is_unsigned = format.find_first_not_of("@=<BHILQN") == std::string::npos;
    if ((buffer.ndim != 1 && buffer.ndim != 2) || !(is_signed || is_unsigned)) {
        return std::nullopt;
    }
    switch (buffer.itemsize) {
        case 1:
            return is_signed ? std::nullopt : std::optional(copy_integers<std::uint8_t>(buffer));
        case 2:
            return (is_signed ? copy_integers<std::int16_t> : copy_integers<std::uint16_t>)(buffer);
        case 4:
            return (is_signed ? copy_integers<std::int32_t> : copy_integers<std::uint32_t>)(buffer);
        case 8:
            return (is_signed ? copy_integers<std::int64_t> : copy_integers<std::uint64_t>)(buffer);
        default: return std::nullopt;
    }
}

bool is_gid(std::int64_t number) {
    return number >= 0 && number <= std::numeric_limits<Gid>::max();
}

std::size_t cell_count(const Rect& block) {
    if (block.width < 0 || block.height < 0) {
        throw py::value_error("a block of cells cannot have a negative width or height");
    }
    if (block.height > 0 && block.width > most_cells / block.height) {
        throw py::value_error("a block can have at most " + std::to_string(most_cells) + " cells");
    }
    return static_cast<std::size_t>(block.width * block.height);
}

[[noreturn]] void refuse_shape(const Rect& block, const py::object& shape) {
    throw py::value_error(py::str("values must be {} gids, or {} rows of {}, but has the shape {}")
                              .format(cell_count(block), block.height, block.width, shape));
}

std::vector<Gid> gids_of_table(const IntegerTable& table, const Rect& block) {
    if (table.shape.size() == 2 && Size{table.shape[1], table.shape[0]} != block.size()) {
        refuse_shape(block, py::make_tuple(table.shape[0], table.shape[1]));
    }
    std::vector<Gid> gids(table.values.size());
    std::ranges::transform(table.values, gids.begin(), [](std::int64_t number) {
        return is_gid(number) ? static_cast<Gid>(number) : to_gid({py::int_(number), "each gid"});
    });
    return gids;
}

std::vector<Gid> gids_of_items(const py::tuple& items, const Rect& block) {
    std::vector<Gid> gids;
    for (const py::handle item : items) {
        if (PySequence_Check(item.ptr()) == 0) {
            gids.push_back(to_gid({item, "each gid"}));
            continue;
        }
        const py::tuple row = Argument(item, "each of values").items("a gid, or a row of gids");
        if (std::cmp_not_equal(row.size(), block.width)) {
            refuse_shape(block, py::make_tuple(items.size(), row.size()));
        }
        for (const py::handle gid : row) {
            gids.push_back(to_gid({gid, "each gid"}));
        }
    }
    return gids;
}

/// Most lists hold tuples of two small ints, which are read here without a float or a new object.
Point to_listed_cell(PyObject* item) {
    if (PyTuple_CheckExact(item) != 0 && PyTuple_GET_SIZE(item) == 2) {
        PyObject* x = PyTuple_GET_ITEM(item, 0);
        PyObject* y = PyTuple_GET_ITEM(item, 1);
        if (PyLong_CheckExact(x) != 0 && PyLong_CheckExact(y) != 0) {
            int x_overflow = 0;
            int y_overflow = 0;
            const Point cell{PyLong_AsLongLongAndOverflow(x, &x_overflow),
                             PyLong_AsLongLongAndOverflow(y, &y_overflow)};
            if (x_overflow == 0 && y_overflow == 0) {
                return cell;
            }
        }
    }
    return Argument(item, "each of cells").cell();
}

/// Whether a Tile's `ttype` or `variant` was given, and is not merely the default.
bool is_stated(const py::object& field) { return !py::hasattr(field, "is_default"); }

}  // namespace

GivenTile::GivenTile(py::handle tile) {
    const Argument given(tile, "tile");
    if (tile.is_none()) {
        return;
    }
    if (given.is_number() && !py::isinstance<py::bool_>(tile)) {
        gid_ = to_gid(given);
        return;
    }
    if (!py::hasattr(tile, "rotated_hex120")) {
        given.wrong_type("a Tile, a gid or None");
    }
    cell_ = to_cell(tile);
    if (const py::object gid = py::getattr(tile, "gid", py::none()); !gid.is_none()) {
        gid_ = to_gid({gid, "a Tile's gid"});
        states_tileset_ = is_stated(tile.attr("ttype"));
        states_tile_ = is_stated(tile.attr("variant"));
    }
}

std::optional<Cell> GivenTile::in(const Scene& scene) const {
    if (!gid_ || !cell_) {
        return gid_ ? scene.tile_of(*gid_) : cell_;
    }
    if (scene.map().kind == MapKind::clip_map) {
        if (!states_tile_) {
            throw std::invalid_argument(
                "on a clip map, a Tile's gid is only a note in the file; give its ttype and "
                "variant, or pass a gid from get_cells by itself");
        }
        return cell_;
    }
    std::optional<Cell> named = scene.tile_of(*gid_);
    if ((states_tileset_ && (!named || named->tileset != cell_->tileset)) ||
        (states_tile_ && (!named || named->tile != cell_->tile))) {
        throw std::invalid_argument("the Tile's gid " + std::to_string(*gid_) + " is " +
                                    (named ? "ttype " + std::to_string(named->tileset) +
                                                 ", variant " + std::to_string(named->tile)
                                           : "no tile") +
                                    ", which contradicts its own; give only one of the two");
    }
    if (named) {
        const Flips own = cell_->flips;
        Flips& flips = named->flips;
        flips = {flips.horizontal || own.horizontal, flips.vertical || own.vertical,
                 flips.diagonal || own.diagonal, flips.hex_120 || own.hex_120};
        named->properties = cell_->properties;
    }
    return named;
}

Gid to_gid(const Argument& gid) {
    const std::int64_t number = gid.whole();
    if (!is_gid(number)) {
        gid.wrong_value("from 0 to 2**32 - 1");
    }
    return static_cast<Gid>(number);
}

std::vector<Gid> to_gids(const Argument& values, const Rect& block) {
    const std::size_t count = cell_count(block);
    std::vector<Gid> gids;
    if (values.is_number()) {
        gids.assign(count, to_gid(values));
    } else if (const std::optional<IntegerTable> table = integers_in(values.value())) {
        gids = gids_of_table(*table, block);
    } else {
        gids = gids_of_items(values.items("a gid, or an array or a list of gids"), block);
    }
    if (gids.size() != count) {
        refuse_shape(block, py::make_tuple(gids.size()));
    }
    return gids;
}

std::vector<Point> to_cells(const Argument& cells) {
    std::vector<Point> found;
    if (const std::optional<IntegerTable> table = integers_in(cells.value());
        table && table->shape.size() == 2) {
        if (table->shape[1] != 2) {
            cells.wrong_value("of the shape (n, 2)");
        }
        found.reserve(table->shape[0]);
        for (std::size_t index = 0; index < table->values.size(); index += 2) {
            found.push_back({table->values[index], table->values[index + 1]});
        }
        return found;
    }
    const py::tuple items = cells.items("a list of (x, y), one cell, or a Rect of cells");
    if (!items.empty() && Argument(items[0], "cells").is_number()) {
        const Rect block = Argument(items, "cells").cells();
        found.reserve(cell_count(block));
        for (Coord y = block.y; y < block.bottom() && block.width > 0; ++y) {
            for (Coord x = block.x; x < block.right(); ++x) {
                found.push_back({x, y});
            }
        }
        return found;
    }
    found.reserve(items.size());
    for (const py::handle item : items) {
        found.push_back(to_listed_cell(item.ptr()));
    }
    return found;
}

}  // namespace tilereel::python
