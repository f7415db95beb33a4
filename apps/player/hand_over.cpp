#include <unistd.h>

#include "arguments.hpp"

int tilereel::cli::run_play(const Arguments& arguments) {
    const std::filesystem::path player =
        std::filesystem::read_symlink("/proc/self/exe").replace_filename("tilereel-play");
    execv(player.c_str(), arguments.words);
    throw Error("missing-file", {player},
                "the player, which belongs beside the command, cannot be started",
                "use 'tilereel render MAP -o map.gif' to write a picture instead");
}
