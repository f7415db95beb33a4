#pragma once

#include <pybind11/pybind11.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilereel/geometry.hpp"
#include "tilereel/image.hpp"
#include "tilereel/shape.hpp"

namespace tilereel::python {

namespace py = pybind11;

/// A value that a game passed, with the name under which the manual knows it.
///
/// Each reader takes what pygame would, and otherwise raises an error that names the argument. A
/// binding takes a game's values as handles and reads them so, since pybind11's own conversions
/// fail with a C++ signature.
class Argument {
public:
    Argument(py::handle value, const char* name)
        : value_(py::reinterpret_borrow<py::object>(value)), name_(name) {}

    [[nodiscard]] const py::object& value() const noexcept { return value_; }
    /// Whether it is one number, and not an array of them.
    [[nodiscard]] bool is_number() const noexcept;

    [[nodiscard]] bool flag() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] Milliseconds time() const { return Milliseconds(number()); }
    /// An integer, or a float without a fraction. A huge one is clamped so that sums still fit.
    [[nodiscard]] std::int64_t whole() const;
    /// The same, clamped to an int.
    [[nodiscard]] int small_whole() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::filesystem::path path() const;
    /// Channels, or whatever else pygame.Color takes.
    [[nodiscard]] Color color() const;
    [[nodiscard]] ShapeKind shape_kind() const;

    /// Two numbers.
    [[nodiscard]] Vec2 point() const;
    /// A point or, as for pygame's blit, a rectangle's top left.
    [[nodiscard]] Vec2 corner() const;
    /// A point, or a rectangle's centre.
    [[nodiscard]] Vec2 center() const;
    /// The pixel that holds a point.
    [[nodiscard]] Point pixel() const;
    /// Two numbers, whose fractions are dropped.
    [[nodiscard]] Size size() const;
    /// Two whole numbers.
    [[nodiscard]] Point cell() const;
    [[nodiscard]] std::vector<Vec2> points() const;

    /// Four numbers, two pairs, or an object with a `rect`.
    [[nodiscard]] Bounds area() const;
    /// An area, whose fractions are dropped.
    [[nodiscard]] Rect pixels() const;
    /// The same, or a size that starts at (0, 0).
    [[nodiscard]] Rect pixels_or_size() const;
    /// An area of whole numbers, or one cell.
    [[nodiscard]] Rect cells() const;

    /// The items of any iterable but text and mappings.
    [[nodiscard]] py::tuple items(std::string_view wanted) const;

    /// Unset for None, and otherwise what `read` gives.
    template <typename Result>
    [[nodiscard]] std::optional<Result> optional(Result (Argument::*read)() const) const {
        return value_.is_none() ? std::nullopt : std::optional((this->*read)());
    }

    /// Each raises "<name> must be <wanted>, but is <value>": as a TypeError, and as a ValueError.
    [[noreturn]] void wrong_type(std::string_view wanted) const;
    [[noreturn]] void wrong_value(std::string_view wanted) const;

private:
    [[nodiscard]] std::string complaint(std::string_view wanted) const;
    [[nodiscard]] Coord without_fraction(double number) const;

    py::object value_;
    const char* name_;
};

/// A cell that is given as `x` and `y`, or as a pair in `x` while `y` is None.
[[nodiscard]] Point to_position(py::handle x, py::handle y);

/// Binds the readers that the module's Python code needs itself.
void bind_arguments(py::module_& module);

}  // namespace tilereel::python
