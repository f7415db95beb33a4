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

auto Clock::piece_after(double time) const noexcept -> std::vector<Piece>::const_iterator {
    return std::partition_point(pieces_.begin(), pieces_.end(),
                                [&](const Piece& piece) { return piece.from <= time; });
}

ClockReading Clock::read(double now) const noexcept {
    const auto next = piece_after(now);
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
    const double furthest =
        std::max(before.travelled, pieces_.empty() ? -forever : pieces_.back().furthest);
    if (!pieces_.empty() && pieces_.back().from == now) {
        pieces_.pop_back();
    }
    pieces_.push_back({now, position.value_or(before.position), before.travelled, rate, furthest});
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

bool Clock::is_furthest_at(double time) const noexcept {
    const auto next = piece_after(time);
    return next == pieces_.begin() || read(time).travelled >= next[-1].furthest;
}

Clock Clock::between(double from, double to) const {
    const auto first = piece_after(from);
    const auto last = piece_after(to);
    Clock part;
    part.pieces_.assign(first - (first != pieces_.begin() ? 1 : 0),
                        last + (last != pieces_.end() ? 1 : 0));
    return part;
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
