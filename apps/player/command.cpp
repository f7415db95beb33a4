#include "arguments.hpp"
#include "console.hpp"
#include "player.hpp"
#include "words.hpp"

namespace tilereel::cli {

int run_play(const Arguments& arguments) {
    const std::filesystem::path& input = arguments.inputs[0];
    const auto source_of = [&](const std::filesystem::path& file) {
        const auto load = [&arguments, file] {
            const auto [scene, warnings] = with_progress(
                arguments.settings,
                [&](const auto& settings) { return jobs::open(file, arguments.layers, settings); });
            report(warnings);
            return player::LoadedMap{TileLayerRenderer(scene), scene.map().sources,
                                     scene.map().warnings};
        };
        return player::MapSource{load, [&arguments, file] {
                                     return jobs::clips_for(file, arguments.settings).tile_clips;
                                 }};
    };
    player::play(player::WatchedWorld(input, source_of), as_text(input.filename()));
    return exit_done;
}

}  // namespace tilereel::cli
