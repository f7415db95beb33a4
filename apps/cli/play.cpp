#include "model/text.hpp"
#include "opening.hpp"

#ifdef TILEREEL_WITH_PLAYER
#include "player.hpp"
#endif

namespace tilereel::cli {

int run_play([[maybe_unused]] const Arguments& arguments) {
#ifdef TILEREEL_WITH_PLAYER
    const std::filesystem::path& file = arguments.inputs[0];
    const auto load = [&] {
        const Map map = open_map(file);
        return player::LoadedMap{open_renderer(map, arguments), map.sources, map.warnings};
    };
    player::play({load, [&] { return clips_for(file, arguments).tile_clips; }},
                 printable(to_utf8(file.filename())));
    return exit_done;
#else
    throw Error("no-display", {}, "this build has no player, since it was made without SDL2",
                "use 'tilereel render MAP -o map.gif' to write a picture instead");
#endif
}

}  // namespace tilereel::cli
