// Plays a part of a long game on the ocean workload, and prints the milliseconds that took.
//
// usage: bench-long-game MAP triggers|cells|hours COUNT

#include <chrono>
#include <cstdio>
#include <exception>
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
    if (work == "triggers") {
        add_triggers(amount);
    } else if (work == "cells") {
        paint_changing_cells(renderer, amount);
    } else {
        play_hours(renderer, amount);
    }
    std::printf("%f\n", Milliseconds(std::chrono::steady_clock::now() - start).count());
    return renderer.warnings().empty() ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
