#include "runtime/anim/clock.hpp"

#include <algorithm>
#include <cmath>

namespace tilereel {

Interval ClockReading::game_times(const Interval& local, double value) const noexcept {
    Interval times = steady;
    if (rate == 1 && value == now) {
        times.narrow(local);
    } else if (rate != 0) {
        // Shortened by far more than the division can be off, so that it is never too long.
        const double slack = 1e-9 * (1 + std::abs(now));
        const double one = now + (local.begin - value) / rate;
        const double other = now + (local.end - value) / rate;
        times.narrow({std::min(now, std::min(one, other) + slack),
                      std::max(std::nextafter(now, forever), std::max(one, other) - slack)});
    }
    return times;
}

ClockReading Clock::read(double now) const noexcept {
    const auto next = std::partition_point(pieces_.begin(), pieces_.end(),
                                           [&](const Piece& piece) { return piece.from <= now; });
    double until = forever;
    if (next != pieces_.end()) {
        until = next->from;
    }
    if (next == pieces_.begin()) {
        // Nothing jumps where the forgotten past meets the first piece that is left.
        const double lead = pieces_.empty() ? 0 : next->travelled - next->from;
        return {now, now, now + lead, 1, {-forever, until}};
    }
    const Piece& piece = next[-1];
    const double run = (now - piece.from) * piece.rate;
    return {now, piece.position + run, piece.travelled + run, piece.rate, {piece.from, until}};
}

void Clock::change(double now, double rate, std::optional<double> position) {
    const ClockReading before = read(now);
    if (before.rate == rate && !position) {
        return;
    }
    if (!pieces_.empty() && pieces_.back().from == now) {
        pieces_.pop_back();
    }
    pieces_.push_back({now, position.value_or(before.position), before.travelled, rate});
}

double Clock::time_after(double start, double length) const noexcept {
    ClockReading reading = read(start);
    const double origin = reading.travelled;
    while (true) {
        const double remaining = length - (reading.travelled - origin);
        if (!(remaining > 0)) {
            return reading.now;
        }
        const double reached = reading.rate > 0 ? reading.now + remaining / reading.rate : forever;
        if (reached <= reading.steady.end) {
            return reached;
        }
        reading = read(reading.steady.end);
    }
}

void Clock::forget_before(double time) {
    const double needed = read(time).steady.begin;
    pieces_.erase(pieces_.begin(),
                  std::partition_point(pieces_.begin(), pieces_.end(),
                                       [&](const Piece& piece) { return piece.from < needed; }));
    if (pieces_.capacity() > 64 + 4 * pieces_.size()) {
        pieces_.shrink_to_fit();
    }
}

}  // namespace tilereel
