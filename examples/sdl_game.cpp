// Walk with the arrows, behind the trees and roofs. Space opens and shuts a door; Escape quits.
// Run it from the top of the repository.

#include <SDL.h>

#include <cstdio>
#include <tilereel/sdl.hpp>

namespace {

constexpr int zoom = 3;

void play(SDL_Window* window, SDL_Renderer* sdl) {
    tilereel::TileLayerRenderer tiles(tilereel::load_map("examples/harbour/harbour.json"),
                                      {.tile_clips = tilereel::find_tileanims("examples/harbour")});
    tilereel::SdlBackend backend(sdl, tiles);
    const std::size_t canopy = tiles.find_layer("canopy").value_or(tilereel::LayerRange{}).first;
    tilereel::Playback playback;
    bool door_is_open = false;
    SDL_FRect walker{200 * zoom, 96 * zoom, 8 * zoom, 12 * zoom};
    tilereel::Milliseconds now{0};
    while (true) {
        const tilereel::Milliseconds before = now;
        now = tilereel::Milliseconds(SDL_GetTicks64());
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
            if (event.type == SDL_QUIT || key == SDLK_ESCAPE) {
                return;
            }
            if (key == SDLK_SPACE) {
                playback.trigger(
                    {"fittings", {10, 5, 1, 1}, door_is_open ? "door-shut" : "door-open", now});
            }
        }
        for (const tilereel::EndedClip& ended : tiles.ended_clips(playback, before, now)) {
            door_is_open = ended.trigger.clip == "door-open";
            SDL_SetWindowTitle(window, door_is_open ? "The door is open" : "The door is shut");
        }
        const Uint8* held = SDL_GetKeyboardState(nullptr);
        const auto step = static_cast<float>((now - before).count() * 0.06 * zoom);
        walker.x += step * static_cast<float>(held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT]);
        walker.y += step * static_cast<float>(held[SDL_SCANCODE_DOWN] - held[SDL_SCANCODE_UP]);

        backend.draw({.time = now, .layers = {.last = canopy}, .playback = &playback}, zoom);
        SDL_SetRenderDrawColor(sdl, 120, 60, 170, 255);
        SDL_RenderFillRectF(sdl, &walker);
        backend.draw({.time = now, .layers = {.first = canopy}, .playback = &playback}, zoom);
        SDL_RenderPresent(sdl);
        SDL_Delay(8);
    }
}

}  // namespace

int main(int /*count*/, char** /*words*/) try {
    SDL_Window* window = nullptr;
    SDL_Renderer* sdl = nullptr;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(384 * zoom, 224 * zoom, 0, &window, &sdl) != 0) {
        throw std::runtime_error(SDL_GetError());
    }
    SDL_SetWindowTitle(window, "The door is shut");
    play(window, sdl);
    SDL_Quit();
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
