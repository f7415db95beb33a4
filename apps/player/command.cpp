#include "opening.hpp"
#include "player.hpp"
#include "words.hpp"

namespace tilereel::cli {

int run_play(const Arguments& arguments) {
    const std::filesystem::path& file = arguments.inputs[0];
    const auto load = [&] {
        const Map map = open_map(file);
        return player::LoadedMap{open_renderer(map, arguments), map.sources, map.warnings};
    };
    player::play({load, [&] { return clips_for(file, arguments).tile_clips; }},
                 as_text(file.filename()));
    return exit_done;
}

}  // namespace tilereel::cli
