#include "arguments.hpp"

#include <pybind11/stl/filesystem.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace tilereel::python {
namespace {

constexpr Coord largest_whole = Coord{1} << 53;
constexpr double furthest_pixel = 0x1p33;  // Sums of these cannot overflow.
constexpr std::string_view a_point = "a pair of numbers, such as (x, y) or a Vector2";
constexpr std::string_view a_rectangle = "a rectangle, such as (x, y, w, h) or a Rect";

/// Clears Python's error if it is of this kind, and throws any other.
void pass_over(PyObject* kind) {
    if (PyErr_ExceptionMatches(kind) == 0) {
        throw py::error_already_set();
    }
    PyErr_Clear();
}

std::optional<double> number_in(py::handle value) {
    PyObject* object = value.ptr();
    // PyFloat_AsDouble would make a float of each int.
    const double number =
        PyLong_CheckExact(object) != 0 ? PyLong_AsDouble(object) : PyFloat_AsDouble(object);
    if (number != -1 || PyErr_Occurred() == nullptr) {
        return number;
    }
    if (PyErr_ExceptionMatches(PyExc_OverflowError) != 0) {
        PyErr_Clear();
        constexpr double largest = std::numeric_limits<double>::max();
        return value > py::int_(0) ? largest : -largest;
    }
    pass_over(PyExc_TypeError);
    return std::nullopt;
}

std::optional<py::tuple> items_in(py::handle value) {
    PyObject* object = value.ptr();
    if (PyTuple_Check(object) != 0) {
        return py::reinterpret_borrow<py::tuple>(value);
    }
    if (py::isinstance<py::str>(value) || py::isinstance<py::dict>(value) ||
        (PySequence_Check(object) == 0 && Py_TYPE(object)->tp_iter == nullptr)) {
        return std::nullopt;
    }
    return py::tuple(py::reinterpret_borrow<py::object>(value));
}

/// Up to four numbers. The count is 0 for anything else.
struct Numbers {
    std::array<double, 4> at{};
    std::size_t count = 0;
};

Numbers numbers_in(py::handle value) {
    const std::optional<py::tuple> items = items_in(value);
    if (!items || items->size() > 4 || py::isinstance<py::anyset>(value)) {
        return {};
    }
    Numbers numbers;
    for (const py::handle item : *items) {
        const std::optional<double> number = number_in(item);
        if (!number) {
            return {};
        }
        numbers.at[numbers.count++] = *number;
    }
    return numbers;
}

/// Like numbers_in(), but it also reads pygame's other forms of a rectangle.
Numbers sides_in(py::handle value) {
    const std::optional<py::tuple> items = items_in(value);
    if (!items) {
        return numbers_in(py::getattr(value, "rect", py::none()));
    }
    if (items->size() == 2 && PySequence_Check((*items)[0].ptr()) != 0) {
        const Numbers corner = numbers_in((*items)[0]);
        const Numbers size = numbers_in((*items)[1]);
        return {{corner.at[0], corner.at[1], size.at[0], size.at[1]},
                corner.count == 2 && size.count == 2 ? 4U : 0U};
    }
    return py::isinstance<py::anyset>(value) ? Numbers{} : numbers_in(*items);
}

bool is_whole(double number) { return std::isfinite(number) && number == std::floor(number); }

Coord clamped_whole(double number) {
    constexpr auto limit = static_cast<double>(largest_whole);
    return static_cast<Coord>(std::clamp(number, -limit, limit));
}

}  // namespace

bool Argument::is_number() const noexcept {
    return PyNumber_Check(value_.ptr()) != 0 && PySequence_Check(value_.ptr()) == 0;
}

bool Argument::flag() const {
    if (py::isinstance<py::str>(value_)) {  // "false" would be true.
        wrong_type("True or False");
    }
    return static_cast<bool>(py::bool_(value_));
}

double Argument::number() const {
    const std::optional<double> number = number_in(value_);
    if (!number) {
        wrong_type("a number");
    }
    return *number;
}

std::int64_t Argument::whole() const {
    if (PyLong_CheckExact(value_.ptr()) != 0) {
        int overflow = 0;
        const Coord exact = PyLong_AsLongLongAndOverflow(value_.ptr(), &overflow);
        return overflow != 0 ? overflow * largest_whole
                             : std::clamp(exact, -largest_whole, largest_whole);
    }
    const std::optional<double> number = number_in(value_);
    if (!number) {
        wrong_type("a whole number");
    }
    if (!is_whole(*number)) {
        wrong_value("a whole number");
    }
    return clamped_whole(*number);
}

int Argument::small_whole() const {
    return static_cast<int>(std::clamp<std::int64_t>(whole(), std::numeric_limits<int>::min(),
                                                     std::numeric_limits<int>::max()));
}

std::string Argument::text() const {
    if (!py::isinstance<py::str>(value_)) {
        wrong_type("a string");
    }
    return py::str(value_);
}

std::filesystem::path Argument::path() const {
    try {
        return value_.cast<std::filesystem::path>();
    } catch (const py::cast_error&) {
        wrong_type("a path");
    }
}

Color Argument::color() const {
    constexpr std::string_view wanted =
        "a colour: (r, g, b) or (r, g, b, a) from 0 to 255, a pygame.Color, or a name";
    const bool is_named = py::isinstance<py::str>(value_) || py::isinstance<py::int_>(value_);
    const Numbers channels =
        is_named ? numbers_in(py::module_::import("tilereel._surfaces").attr("color_of")(value_))
                 : numbers_in(value_);
    if (channels.count == 0 && !is_named) {
        wrong_type(wanted);
    }
    const auto channel = [&](std::size_t index) {
        const double level = index < channels.count ? channels.at[index] : 255;
        if (channels.count < 3 || !(level >= 0 && level < 256)) {
            wrong_value(wanted);
        }
        return static_cast<std::uint8_t>(level);
    };
    return {channel(0), channel(1), channel(2), channel(3)};
}

ShapeKind Argument::shape_kind() const {
    const std::string word = text();
    std::string words;
    for (int index = 0; index <= static_cast<int>(ShapeKind::tile); ++index) {
        const auto kind = static_cast<ShapeKind>(index);
        if (word_for(kind) == word) {
            return kind;
        }
        words.append(words.empty() ? "one of " : ", ").append(word_for(kind));
    }
    wrong_value(words);
}

Vec2 Argument::point() const {
    const Numbers numbers = numbers_in(value_);
    if (numbers.count != 2) {
        wrong_type(a_point);
    }
    return {numbers.at[0], numbers.at[1]};
}

Vec2 Argument::corner() const {
    const Numbers sides = sides_in(value_);
    if (sides.count != 2 && sides.count != 4) {
        wrong_type(a_point);
    }
    return {sides.at[0], sides.at[1]};
}

Vec2 Argument::center() const {
    const Numbers sides = sides_in(value_);
    if (sides.count != 2 && sides.count != 4) {
        wrong_type(a_point);
    }
    return {sides.at[0] + sides.at[2] / 2, sides.at[1] + sides.at[3] / 2};
}

Point Argument::pixel() const {
    const Vec2 at = point();
    return {without_fraction(std::floor(at.x)), without_fraction(std::floor(at.y))};
}

Size Argument::size() const {
    const Vec2 sides = point();
    return {without_fraction(sides.x), without_fraction(sides.y)};
}

Point Argument::cell() const {
    const Vec2 at = point();
    if (!is_whole(at.x) || !is_whole(at.y)) {
        wrong_value("a whole column and row (cell_at gives the cell under a point)");
    }
    return {clamped_whole(at.x), clamped_whole(at.y)};
}

std::vector<Vec2> Argument::points() const {
    std::vector<Vec2> found;
    for (const py::handle item : items("a list of points")) {
        found.push_back(Argument(item, "each point").point());
    }
    return found;
}

Bounds Argument::area() const {
    const auto [at, count] = sides_in(value_);
    if (count != 4) {
        wrong_type(a_rectangle);
    }
    return {at[0], at[1], at[2], at[3]};
}

Rect Argument::pixels() const {
    const Bounds box = area();
    return {without_fraction(box.x), without_fraction(box.y), without_fraction(box.width),
            without_fraction(box.height)};
}

Rect Argument::pixels_or_size() const {
    const Numbers sides = sides_in(value_);
    return sides.count == 2
               ? Rect{0, 0, without_fraction(sides.at[0]), without_fraction(sides.at[1])}
               : pixels();
}

Rect Argument::cells() const {
    constexpr std::string_view wanted = "a cell (x, y) or a block (x, y, w, h), in whole cells";
    const auto [at, count] = sides_in(value_);
    if (count == 0) {
        wrong_type(wanted);
    }
    if (count % 2 != 0 || !std::ranges::all_of(at, is_whole)) {
        wrong_value(wanted);
    }
    return {without_fraction(at[0]), without_fraction(at[1]),
            count == 2 ? 1 : without_fraction(at[2]), count == 2 ? 1 : without_fraction(at[3])};
}

py::tuple Argument::items(std::string_view wanted) const {
    std::optional<py::tuple> found = items_in(value_);
    if (!found) {
        wrong_type(wanted);
    }
    return std::move(*found);
}

void Argument::wrong_type(std::string_view wanted) const {
    throw py::type_error(complaint(wanted));
}

void Argument::wrong_value(std::string_view wanted) const {
    throw py::value_error(complaint(wanted));
}

std::string Argument::complaint(std::string_view wanted) const {
    const py::object shown = py::module_::import("reprlib").attr("repr")(value_);
    return py::str("{} must be {}, but is {}").format(name_, wanted, shown);
}

Coord Argument::without_fraction(double number) const {
    if (!std::isfinite(number)) {
        wrong_value("finite");
    }
    return static_cast<Coord>(std::clamp(number, -furthest_pixel, furthest_pixel));
}

Point to_position(py::handle x, py::handle y) {
    if (y.is_none()) {
        return Argument(x, "a cell that is given without y").cell();
    }
    if (PyLong_CheckExact(x.ptr()) != 0 && PyLong_CheckExact(y.ptr()) != 0) {
        return {Argument(x, "x").whole(), Argument(y, "y").whole()};
    }
    return Argument(py::make_tuple(Argument(x, "x").number(), Argument(y, "y").number()), "(x, y)")
        .cell();
}

void bind_arguments(py::module_& module) {
    module.def("whole",
               [](py::handle value, const char* name) { return Argument(value, name).whole(); });
    module.def("cell", [](py::handle value, const char* name) {
        const Point cell = Argument(value, name).cell();
        return py::make_tuple(cell.x, cell.y);
    });
    module.def("corner", [](py::handle value, const char* name) {
        const Vec2 corner = Argument(value, name).corner();
        return py::make_tuple(corner.x, corner.y);
    });
    module.def("pixels", [](py::handle value, const char* name) {
        const Rect area = Argument(value, name).pixels();
        return py::make_tuple(area.x, area.y, area.width, area.height);
    });
    module.def("color", [](py::handle value, const char* name) {
        const auto [red, green, blue, alpha] = Argument(value, name).color();
        return py::make_tuple(red, green, blue, alpha);
    });
}

}  // namespace tilereel::python
