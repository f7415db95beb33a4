#include "player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "overlay.hpp"
#include "tilereel/sdl.hpp"

namespace tilereel::player {
namespace {

constexpr std::size_t layer_keys = 9;

[[noreturn]] void refuse_window(const std::string& cause) {
    throw Error("no-display", {}, "there is no display to open a window on: " + cause,
                "use 'tilereel render MAP -o map.gif' to write a picture instead");
}

/// SDL's video, a window and its renderer.
class Window {
public:
    explicit Window(Size wanted) {
        if (SDL_Init(SDL_INIT_VIDEO) != 0) {
            refuse_window(SDL_GetError());
        }
        // With no display SDL falls back on a driver that shows nothing.
        const std::string driver = SDL_GetCurrentVideoDriver();
        if ((driver == "offscreen" || driver == "dummy") &&
            SDL_getenv("SDL_VIDEODRIVER") == nullptr) {
            refuse_window("SDL found none");
        }
        window_.reset(SDL_CreateWindow("tilereel", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                       static_cast<int>(wanted.width),
                                       static_cast<int>(wanted.height), SDL_WINDOW_RESIZABLE));
        sdl_.reset(window_ ? SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC)
                           : nullptr);
        if (!sdl_) {
            refuse_window(SDL_GetError());
        }
    }

    [[nodiscard]] SDL_Renderer* sdl() const noexcept { return sdl_.get(); }
    [[nodiscard]] Vec2 size() const {
        int width = 0;
        int height = 0;
        SDL_GetWindowSize(window_.get(), &width, &height);
        return {static_cast<double>(width), static_cast<double>(height)};
    }
    void set_title(const std::string& title) const {
        if (title != SDL_GetWindowTitle(window_.get())) {
            SDL_SetWindowTitle(window_.get(), title.c_str());
        }
    }

private:
    struct Closer {
        void operator()(SDL_Window* window) const noexcept { SDL_DestroyWindow(window); }
        void operator()(SDL_Renderer* sdl) const noexcept { SDL_DestroyRenderer(sdl); }
        void operator()(Window* /*window*/) const noexcept { SDL_Quit(); }
    };
    std::unique_ptr<Window, Closer> video_{this};
    std::unique_ptr<SDL_Window, Closer> window_;
    std::unique_ptr<SDL_Renderer, Closer> sdl_;
};

class Player {
public:
    Player(MapSource source, std::string title)
        : title_(std::move(title)),
          map_(std::move(source)),
          window_({960, 640}),
          backend_(window_.sdl(), map_.renderer()) {
        fit();
    }

    void run() {
        constexpr Uint64 poll_ms = 200;
        Uint64 last_tick = SDL_GetTicks64();
        Uint64 next_poll = 0;
        while (running_) {
            SDL_Event event;
            for (int got = SDL_WaitEventTimeout(&event, 8); got != 0; got = SDL_PollEvent(&event)) {
                handle(event);
            }
            const Uint64 now = SDL_GetTicks64();
            time_ += paused_ ? 0 : static_cast<double>(now - last_tick) * speed_;
            last_tick = now;
            if (now >= next_poll) {
                next_poll = now + poll_ms;
                reload_if_saved();
            }
            if (stale_ || time_ >= next_change_) {
                draw();
            }
        }
    }

private:
    void reload_if_saved() {
        if (map_.poll()) {
            stale_ = true;
        }
    }

    [[nodiscard]] RenderOptions view() const {
        const Vec2 size = window_.size();
        return {.time = Milliseconds(time_),
                .camera = {centre_.x - size.x / 2 / zoom_, centre_.y - size.y / 2 / zoom_},
                .background = Color{32, 34, 40, 255},
                .parallax = true};
    }

    void fit() {
        const Size pixels = map_.renderer().size();
        const Vec2 map{static_cast<double>(pixels.width), static_cast<double>(pixels.height)};
        const Vec2 window = window_.size();
        const double whole =
            std::min(window.x / std::max(1.0, map.x), window.y / std::max(1.0, map.y));
        zoom_ = std::clamp(whole >= 1 ? std::floor(whole) : whole, 0.25, 16.0);
        centre_ = {map.x / 2, map.y / 2};
    }

    /// Keeps the pixel that is `offset` from the window's middle in place.
    void zoom_by(double factor, Vec2 offset = {}) {
        const double zoom = std::clamp(zoom_ * factor, 0.125, 32.0);
        pan(offset.x, offset.y);
        zoom_ = zoom;
        pan(-offset.x, -offset.y);
    }

    void pan(double x, double y) { centre_ = {centre_.x + x / zoom_, centre_.y + y / zoom_}; }

    void handle(const SDL_Event& event) {
        stale_ |= event.type != SDL_MOUSEMOTION || event.motion.state != 0;
        if (event.type == SDL_QUIT) {
            running_ = false;
        } else if (event.type == SDL_KEYDOWN) {
            press(event.key.keysym.sym);
        } else if (event.type == SDL_MOUSEMOTION && event.motion.state != 0) {
            pan(-event.motion.xrel, -event.motion.yrel);
        } else if (event.type == SDL_MOUSEWHEEL) {
            SDL_Point mouse;
            SDL_GetMouseState(&mouse.x, &mouse.y);
            const Vec2 size = window_.size();
            zoom_by(std::pow(1.25, event.wheel.y), {mouse.x - size.x / 2, mouse.y - size.y / 2});
        } else if (event.type == SDL_RENDER_DEVICE_RESET) {
            backend_.forget_textures();
        }
    }

    void press(SDL_Keycode key) {
        constexpr double stride = 48;
        switch (key) {
            case SDLK_ESCAPE:
            case SDLK_q: running_ = false; break;
            case SDLK_LEFT: pan(-stride, 0); break;
            case SDLK_RIGHT: pan(stride, 0); break;
            case SDLK_UP: pan(0, -stride); break;
            case SDLK_DOWN: pan(0, stride); break;
            case SDLK_PLUS:
            case SDLK_KP_PLUS:
            case SDLK_EQUALS: zoom_by(2); break;
            case SDLK_KP_MINUS:
            case SDLK_MINUS: zoom_by(0.5); break;
            case SDLK_f: fit(); break;
            case SDLK_SPACE: paused_ = !paused_; break;
            case SDLK_PERIOD: step(); break;
            case SDLK_r: time_ = 0; break;
            case SDLK_LEFTBRACKET: speed_ = std::max(speed_ / 2, 0.0625); break;
            case SDLK_RIGHTBRACKET: speed_ = std::min(speed_ * 2, 16.0); break;
            case SDLK_h: shows_keys_ = !shows_keys_; break;
            case SDLK_TAB:
                first_layer_ = first_layer_ + layer_keys < map_.renderer().layers().size()
                                   ? first_layer_ + layer_keys
                                   : 0;
                break;
            default:
                if (key >= SDLK_1 && key <= SDLK_9) {
                    map_.toggle_layer(first_layer_ + (key - SDLK_1));
                }
        }
    }

    [[nodiscard]] double find_next_change() {
        const Vec2 size = window_.size();
        const auto in_view = [&](double length) {
            return static_cast<Coord>(std::ceil(length / zoom_));
        };
        return map_.renderer().next_change({in_view(size.x), in_view(size.y)}, view()).count();
    }

    void step() {
        paused_ = true;
        const double next = find_next_change();
        time_ = std::isinf(next) ? time_ : next;
    }

    [[nodiscard]] std::vector<std::string> key_list() {
        std::vector<std::string> lines{
            "arrows, drag  pan",     "+ -, wheel    zoom",      "F             fit",
            "space         pause",   ".             step",      "[ ]           speed",
            "R             restart", "H             hide keys", "Q             quit"};
        const std::vector<LayerInfo>& layers = map_.renderer().layers();
        for (std::size_t key = 0; key < layer_keys && first_layer_ + key < layers.size(); ++key) {
            const LayerInfo& layer = layers[first_layer_ + key];
            lines.push_back(fmt::format("{} [{}] {}", key + 1, layer.visible ? 'x' : ' ',
                                        layer.name.substr(0, 40)));
        }
        if (layers.size() > layer_keys) {
            lines.emplace_back("tab           more layers");
        }
        return lines;
    }

    void draw() {
        backend_.draw(view(), zoom_);
        if (!map_.fault().empty()) {
            draw_panel(window_.sdl(), {"Showing the last good save.", map_.fault()}, 2);
        } else if (shows_keys_) {
            draw_panel(window_.sdl(), key_list(), 2);
        }
        SDL_RenderPresent(window_.sdl());
        window_.set_title(
            fmt::format("{} - {} - speed {}x - zoom {:.0f}%{} - H for keys", title_,
                        paused_ ? fmt::format("paused at {:.0f} ms", time_) : "playing", speed_,
                        zoom_ * 100, map_.fault().empty() ? "" : " - broken save"));
        next_change_ = find_next_change();
        stale_ = false;
    }

    std::string title_;
    WatchedMap map_;
    Window window_;
    SdlBackend backend_;
    Vec2 centre_;
    double zoom_ = 1;
    double time_ = 0;
    double speed_ = 1;
    double next_change_ = 0;
    std::size_t first_layer_ = 0;
    bool paused_ = false;
    bool shows_keys_ = true;
    bool stale_ = true;
    bool running_ = true;
};

}  // namespace

void play(MapSource source, const std::string& title) { Player(std::move(source), title).run(); }

}  // namespace tilereel::player
