// Plays a part of a long game on the ocean workload, and prints the milliseconds that took.
//
// usage: bench-long-game MAP triggers|cells|hours|ended COUNT

#include <chrono>
#include <cstdio>
#include <exception>
#include <optional>
#include <string>
#include <string_view>

#include "tilereel/renderer.hpp"

namespace {

using namespace tilereel;

/// Each on a cell of its own, where it holds.
void add_triggers(Coord count) {
    Playback playback;
    for (Coord index = 0; index < count; ++index) {
        playback.trigger(
            {"ground", {index % 256, index / 256, 1, 1}, "clip64", Milliseconds(index)});
    }
}

void paint_changing_cells(TileLayerRenderer& renderer, Coord count) {
    for (Coord index = 0; index < count; ++index) {
        renderer.set_cell(0, {index % 8, index / 8 % 8}, Cell{0, 64, {}, {{"health", index}}});
    }
}

/// Each second has a frame, a change of speed, two triggers and an edit.
void play_hours(TileLayerRenderer& renderer, Coord hours) {
    constexpr Milliseconds step(1000);
    Image screen({32, 32});
    Playback playback;
    playback.trigger({"ground", {0, 1, 1, 1}, "clip64"});
    for (Coord second = 0; second < hours * 3600; ++second) {
        const Milliseconds now = second * step;
        playback.set_speed(now, static_cast<double>(1 + second % 3));
        playback.trigger({"ground", {second % 64, 0, 1, 1}, "clip64", now});
        playback.trigger({"ground", {second, 2, 2, 2}, "clip68", now, AfterClip::restore});
        renderer.set_cell(0, {1, 1}, Cell{0, 64, {}, {{"health", second}}});
        renderer.render(screen.view(), {.time = now, .playback = &playback});
        static_cast<void>(renderer.ended_clips(playback, now - step, now));
        playback.forget_before(now);
    }
}

/// Returns the time of 1,000 frames, once `count` clips have ended. Some of them hold their last
/// frame, and nothing is forgotten. Each frame triggers one more, and asks which have ended.
Milliseconds play_after_clips(TileLayerRenderer& renderer, Coord count) {
    constexpr Milliseconds step(16);
    Image screen(renderer.size());
    Playback playback;
    auto start = std::chrono::steady_clock::now();
    for (Coord index = -count; index < 1000; ++index) {
        const Milliseconds now = (count + index) * step;
        const Coord mixed = (count + index) * 7919;
        playback.trigger(
            {"ground",
             {mixed % 64, mixed / 64 % 64, 1 + mixed / 4096 % 3, 1 + mixed / 12288 % 3},
             "clip64",
             now,
             mixed % 5 < 2 ? AfterClip::hold : AfterClip::restore});
        if (index >= -1) {
            renderer.render(screen.view(), {.time = now, .playback = &playback});
            static_cast<void>(renderer.ended_clips(playback, now - step, now));
        }
        start = index == -1 ? std::chrono::steady_clock::now() : start;
    }
    return std::chrono::steady_clock::now() - start;
}

}  // namespace

int main(int count, char** words) try {
    if (count != 4) {
        return 2;
    }
    const Map map = load_map(words[1]);
    TileLayerRenderer renderer(map, {find_tileanims(map.file.parent_path())});
    const std::string_view work = words[2];
    const Coord amount = std::stoll(words[3]);
    const auto start = std::chrono::steady_clock::now();
    std::optional<Milliseconds> taken;
    if (work == "ended") {
        taken = play_after_clips(renderer, amount);
    } else if (work == "triggers") {
        add_triggers(amount);
    } else if (work == "cells") {
        paint_changing_cells(renderer, amount);
    } else {
        play_hours(renderer, amount);
    }
    std::printf("%f\n", taken.value_or(std::chrono::steady_clock::now() - start).count());
    return renderer.warnings().empty() ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
