#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "request.hpp"

// What a game calls in each frame passes no JSON. Its arguments and its results lie in one block of
// doubles, which compute() in js/src/native.js writes and reads. To add such a function:
//
//     void cell_rect(Numbers& numbers) { ... }
//     calls["map.cellRect"] = numeric<cell_rect>;
namespace tilereel::js {

/// The arguments of a call, read in order, and then its results. The results overwrite the
/// arguments, so read them all first. Whatever is not a number in JavaScript arrives as NaN.
class Numbers {
public:
    /// The next argument, unchecked.
    [[nodiscard]] double next() noexcept { return *next_++; }
    [[nodiscard]] bool flag() noexcept { return next() > 0; }
    /// The index of a layer, or a count, that the JavaScript classes have worked out.
    [[nodiscard]] std::size_t index() noexcept { return static_cast<std::size_t>(next()); }
    /// Such an index, or -1 for none.
    [[nodiscard]] std::optional<std::size_t> index_if_any() noexcept;
    // These take NaN for a setting that is left out.
    [[nodiscard]] std::optional<double> real_if_any() noexcept;
    [[nodiscard]] std::optional<bool> flag_if_any() noexcept;
    [[nodiscard]] std::optional<Vec2> vec2_if_any() noexcept;
    /// The object of a Handle, or null for 0. The JavaScript classes see to it that it is a T.
    template <typename T>
    [[nodiscard]] T* held() {
        return static_cast<T*>(held_object());
    }

    // These refuse what a Request refuses, in the same words.
    [[nodiscard]] double real(const char* name);
    [[nodiscard]] Coord whole(const char* name);
    [[nodiscard]] Point point();
    [[nodiscard]] Vec2 vec2();
    [[nodiscard]] Size size();
    [[nodiscard]] Rect rect();
    [[nodiscard]] Bounds bounds();
    [[nodiscard]] Milliseconds time(const char* name) { return Milliseconds(real(name)); }
    /// Reads what withText() of js/src/native.js wrote.
    [[nodiscard]] std::string text(const char* name);

    /// Appends each value: a number, an address, or the members of a point or a rectangle. An
    /// optional value that is unset takes the same room, with NaN in it.
    template <typename... Values>
    void give(const Values&... values) {
        (append(values), ...);
    }
    /// Appends the number under which JavaScript finds these in `labels`. They go there as JSON,
    /// but only the first time. The number is good until the next call.
    void give_label(std::string_view name, std::string_view class_name = {},
                    const Properties& properties = {});

    /// Appends what tileIn() of js/src/tiles.js reads.
    void give_tile(const Cell& cell);
    void give_tile(const std::optional<Cell>& cell);
    /// Appends their number, and then each point.
    void give_points(std::span<const Vec2> points);
    /// Appends what shapeIn() of js/src/shape.js reads.
    void give_shape(const Shape& shape);

    /// Runs a function on the block. If it gives false, JavaScript must ask for "numbers.news".
    [[nodiscard]] static bool run(void (*function)(Numbers&)) noexcept;

private:
    explicit Numbers(const double* arguments) noexcept : next_(arguments) {}
    [[nodiscard]] void* held_object();
    void append(double result);
    void append(std::integral auto result) { append(static_cast<double>(result)); }
    void append(const void* address) { append(reinterpret_cast<std::uintptr_t>(address)); }
    void append(Point point);
    void append(Vec2 point);
    void append(const Rect& area);
    void append(const Bounds& area);
    void append(const std::optional<std::int64_t>& number);
    void append(const std::optional<Point>& point);

    const double* next_;
    std::size_t given_ = 0;
};

/// A request that gives the address of `function`. JavaScript makes it once.
template <void (*function)(Numbers&)>
Value numeric(const Request& /*request*/) {
    return reinterpret_cast<std::uintptr_t>(function);
}

}  // namespace tilereel::js
