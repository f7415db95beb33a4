#include "arguments.hpp"
#include "console.hpp"
#include "player.hpp"
#include "words.hpp"

namespace tilereel::cli {

int run_play(const Arguments& arguments) {
    const std::filesystem::path& file = arguments.inputs[0];
    const auto load = [&] {
        const auto [scene, warnings] = with_progress(arguments.settings, [&](const auto& settings) {
            return jobs::open(file, arguments.layers, settings);
        });
        report(warnings);
        return player::LoadedMap{TileLayerRenderer(scene), scene.map().sources,
                                 scene.map().warnings};
    };
    player::play({load, [&] { return jobs::clips_for(file, arguments.settings).tile_clips; }},
                 as_text(file.filename()));
    return exit_done;
}

}  // namespace tilereel::cli
