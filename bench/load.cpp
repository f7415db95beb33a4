// Loads a map once, and prints the milliseconds that took. Built once with Tilereel and once with
// libtiled, so that neither's memory counts against the other.

#include <chrono>
#include <cstdio>

#ifdef WITH_LIBTILED
#include <map.h>
#include <mapreader.h>

#include <QGuiApplication>
#else
#include "tilereel/renderer.hpp"
#endif

int main(int count, char** words) try {
    if (count != 2) {
        return 2;
    }
#ifdef WITH_LIBTILED
    const QGuiApplication application(count, words);
    const auto start = std::chrono::steady_clock::now();
    const auto map = Tiled::MapReader().readMap(QString::fromUtf8(words[1]));
    const bool loaded = map != nullptr;
#else
    const auto start = std::chrono::steady_clock::now();
    const tilereel::Map map = tilereel::load_map(words[1]);
    // A clip map's time includes binding its clips, as that of the Python package does.
    const bool loaded =
        map.kind == tilereel::MapKind::tiled ||
        !tilereel::TileLayerRenderer(map, {tilereel::find_tileanims(map.file.parent_path())})
             .size()
             .empty();
#endif
    std::printf("%f\n",
                std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
                    .count());
    return loaded ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
