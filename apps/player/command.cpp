#include "arguments.hpp"
#include "console.hpp"
#include "player.hpp"
#include "words.hpp"

namespace tilereel::cli {

int run_play(const Arguments& arguments) {
    const std::filesystem::path& file = arguments.inputs[0];
    const auto load = [&] {
        auto [map, renderer, warnings] = with_progress(
            arguments.settings,
            [&](const auto& settings) { return jobs::open(file, arguments.layers, settings); });
        report(warnings);
        return player::LoadedMap{std::move(renderer), map.sources, map.warnings};
    };
    player::play({load, [&] { return jobs::clips_for(file, arguments.settings).tile_clips; }},
                 as_text(file.filename()));
    return exit_done;
}

}  // namespace tilereel::cli
