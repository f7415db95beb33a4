#include "arguments.hpp"

namespace tilereel::cli {

int run_play(const Arguments& /*arguments*/) {
    throw Error("no-display", {}, "the npm package has no player",
                "use the native command, or 'tilereel render MAP -o map.gif' to write a picture");
}

int run_edit(const Arguments& /*arguments*/) {
    throw Error("no-display", {}, "the npm package has no editor", "use the native command");
}

}  // namespace tilereel::cli
