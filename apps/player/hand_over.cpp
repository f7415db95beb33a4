#include <unistd.h>

#include <algorithm>

#include "arguments.hpp"

int tilereel::cli::run_play(const Arguments& arguments) {
    const std::filesystem::path player =
        std::filesystem::read_symlink("/proc/self/exe").replace_filename("tilereel-play");
    std::vector<std::string> words = arguments.words;
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    execv(player.c_str(), pointers.data());
    throw Error("missing-file", {player},
                "the player, which belongs beside the command, cannot be started",
                "use 'tilereel render MAP -o map.gif' to write a picture instead");
}
