#include "arguments.hpp"

int tilereel::cli::run_play(const Arguments& /*arguments*/) {
    throw Error("no-display", {}, "this build has no player, since it was made without SDL2",
                "use 'tilereel render MAP -o map.gif' to write a picture instead");
}
