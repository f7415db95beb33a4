#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "runtime/anim/timeline.hpp"

namespace tilereel {

/// An animation clock at one moment of the game's.
struct ClockReading {
    double now = 0;        ///< The game's time.
    double position = 0;   ///< Where animations stand.
    double travelled = 0;  ///< The same without seeks; triggered clips follow this.
    double rate = 1;
    Interval steady{};  ///< The game times for which the rate holds and nothing is sought.

    /// The game times around `now` for which a clock that reads `value` stays within `local`.
    [[nodiscard]] Interval game_times(const Interval& local, double value) const noexcept;
};

/// Animation time as a piecewise linear function of game time. At first the two are equal.
class Clock {
public:
    /// The game times from `from` until the next piece, in which the clock runs at one rate.
    struct Piece {
        double from;
        double position;
        double travelled;
        double rate;
        double furthest;  ///< The most that had been travelled by `from`.
    };

    Clock() = default;
    /// `pieces` must come by rising `from`.
    explicit Clock(std::vector<Piece> pieces) : pieces_(std::move(pieces)) {}
    [[nodiscard]] const std::vector<Piece>& pieces() const noexcept { return pieces_; }

    [[nodiscard]] ClockReading read(double now) const noexcept;
    /// Sets the rate, and perhaps the position, from `now` on, which must not precede an earlier
    /// change.
    void change(double now, double rate, std::optional<double> position);
    /// The first game time at which it has run `length` further than at `start`; else `forever`.
    [[nodiscard]] double time_after(double start, double length) const noexcept;
    /// Whether it has never been further along than it is at `time`.
    [[nodiscard]] bool is_furthest_at(double time) const noexcept;
    /// A clock that reads as this one does from `from` to `to`, and holds no more than that takes.
    [[nodiscard]] Clock between(double from, double to) const;
    void forget_before(double time);

private:
    /// The first piece that starts after `time`.
    [[nodiscard]] std::vector<Piece>::const_iterator piece_after(double time) const noexcept;

    std::vector<Piece> pieces_;
};

}  // namespace tilereel
