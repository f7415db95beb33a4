#include "player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "overlay.hpp"
#include "tilereel/renderer.hpp"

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
    [[nodiscard]] Size size() const {
        int width = 0;
        int height = 0;
        SDL_GetWindowSize(window_.get(), &width, &height);
        return {std::max(width, 1), std::max(height, 1)};
    }
    /// Calls draw(pixels of the window's size), and lays them over the window.
    template <typename Draw>
    void paint(const Draw& draw) {
        const Size wanted = size();
        if (!texture_ || texture_size_ != wanted) {
            texture_.reset(
                SDL_CreateTexture(sdl(), SDL_PIXELFORMAT_BGRA32, SDL_TEXTUREACCESS_STREAMING,
                                  static_cast<int>(wanted.width), static_cast<int>(wanted.height)));
            texture_size_ = wanted;
        }
        void* pixels = nullptr;
        int pitch = 0;
        if (!texture_ || SDL_LockTexture(texture_.get(), nullptr, &pixels, &pitch) != 0) {
            refuse_window(SDL_GetError());
        }
        draw(ImageView{pixels, wanted, pitch, PixelFormat::bgrx});
        SDL_UnlockTexture(texture_.get());
        SDL_RenderCopy(sdl(), texture_.get(), nullptr, nullptr);
    }
    void forget_texture() noexcept { texture_.reset(); }
    void set_title(const std::string& title) const {
        if (title != SDL_GetWindowTitle(window_.get())) {
            SDL_SetWindowTitle(window_.get(), title.c_str());
        }
    }

private:
    struct Closer {
        void operator()(SDL_Window* window) const noexcept { SDL_DestroyWindow(window); }
        void operator()(SDL_Renderer* sdl) const noexcept { SDL_DestroyRenderer(sdl); }
        void operator()(SDL_Texture* texture) const noexcept { SDL_DestroyTexture(texture); }
        void operator()(Window* /*window*/) const noexcept { SDL_Quit(); }
    };
    std::unique_ptr<Window, Closer> video_{this};
    std::unique_ptr<SDL_Window, Closer> window_;
    std::unique_ptr<SDL_Renderer, Closer> sdl_;
    std::unique_ptr<SDL_Texture, Closer> texture_;
    Size texture_size_;
};

class Player {
public:
    Player(WatchedWorld maps, std::string title)
        : title_(std::move(title)),
          maps_(std::move(maps)),
          window_({960, 640}),
          camera_{window_.size()} {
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
        if (maps_.poll()) {
            stale_ = true;
        }
    }

    /// The view of the map whose whole picture starts at `corner`.
    [[nodiscard]] RenderOptions view(Point corner) const {
        Camera camera = camera_;
        camera.position.x -= static_cast<double>(corner.x);
        camera.position.y -= static_cast<double>(corner.y);
        return {.time = Milliseconds(time_), .camera = camera, .parallax = true};
    }

    /// On a large window, the least zoom is where the view stays within the limit of a picture.
    void set_zoom(double zoom) {
        if (maps_.is_world()) {
            // At a multiple of 1/8, maps on a grid of 8 pixels meet without a seam.
            const double eighths = zoom > camera_.zoom ? std::ceil(zoom * 8) : std::floor(zoom * 8);
            zoom = eighths / 8;
        }
        const auto pixels = static_cast<double>(camera_.screen.width * camera_.screen.height);
        camera_.zoom = std::clamp(zoom, std::max(0.125, std::sqrt(pixels / 0x1p28)), 32.0);
    }

    void fit() {
        const Rect pixels = maps_.bounds();
        const Vec2 map{static_cast<double>(pixels.width), static_cast<double>(pixels.height)};
        const double whole =
            std::min(static_cast<double>(camera_.screen.width) / std::max(1.0, map.x),
                     static_cast<double>(camera_.screen.height) / std::max(1.0, map.y));
        set_zoom(std::clamp(whole >= 1 ? std::floor(whole) : whole, 0.25, 16.0));
        camera_.center_on(
            {static_cast<double>(pixels.x) + map.x / 2, static_cast<double>(pixels.y) + map.y / 2});
    }

    /// Keeps what is at `fixed` on the screen in place.
    void zoom_by(double factor, Point fixed) {
        const Vec2 at =
            camera_.to_world({static_cast<double>(fixed.x), static_cast<double>(fixed.y)});
        set_zoom(camera_.zoom * factor);
        camera_.position = at;
        camera_.scroll({-fixed.x, -fixed.y});
    }

    [[nodiscard]] Point middle() const {
        return {camera_.screen.width / 2, camera_.screen.height / 2};
    }

    void follow_window() {
        const Vec2 center = camera_.center();
        camera_.screen = window_.size();
        set_zoom(camera_.zoom);
        camera_.center_on(center);
    }

    void handle(const SDL_Event& event) {
        stale_ |= event.type != SDL_MOUSEMOTION || event.motion.state != 0;
        if (event.type == SDL_QUIT) {
            running_ = false;
        } else if (event.type == SDL_KEYDOWN) {
            press(event.key.keysym.sym);
        } else if (event.type == SDL_MOUSEMOTION && event.motion.state != 0) {
            camera_.scroll({-event.motion.xrel, -event.motion.yrel});
        } else if (event.type == SDL_MOUSEWHEEL) {
            SDL_Point mouse;
            SDL_GetMouseState(&mouse.x, &mouse.y);
            zoom_by(std::pow(1.25, event.wheel.y), {mouse.x, mouse.y});
        } else if (event.type == SDL_RENDER_DEVICE_RESET) {
            window_.forget_texture();
        }
    }

    void press(SDL_Keycode key) {
        constexpr Coord stride = 48;
        switch (key) {
            case SDLK_ESCAPE:
            case SDLK_q: running_ = false; break;
            case SDLK_LEFT: camera_.scroll({-stride, 0}); break;
            case SDLK_RIGHT: camera_.scroll({stride, 0}); break;
            case SDLK_UP: camera_.scroll({0, -stride}); break;
            case SDLK_DOWN: camera_.scroll({0, stride}); break;
            case SDLK_PLUS:
            case SDLK_KP_PLUS:
            case SDLK_EQUALS: zoom_by(2, middle()); break;
            case SDLK_KP_MINUS:
            case SDLK_MINUS: zoom_by(0.5, middle()); break;
            case SDLK_f: fit(); break;
            case SDLK_SPACE: paused_ = !paused_; break;
            case SDLK_PERIOD: step(); break;
            case SDLK_r: time_ = 0; break;
            case SDLK_LEFTBRACKET: speed_ = std::max(speed_ / 2, 0.0625); break;
            case SDLK_RIGHTBRACKET: speed_ = std::min(speed_ * 2, 16.0); break;
            case SDLK_h: shows_keys_ = !shows_keys_; break;
            case SDLK_TAB:
                first_layer_ = first_layer_ + layer_keys < maps_.drawn_layers().size()
                                   ? first_layer_ + layer_keys
                                   : 0;
                break;
            default:
                if (key >= SDLK_1 && key <= SDLK_9) {
                    maps_.toggle_layer(first_layer_ + (key - SDLK_1));
                }
        }
    }

    [[nodiscard]] double find_next_change() {
        double next = std::numeric_limits<double>::infinity();
        maps_.for_each_shown([&](TileLayerRenderer& renderer, Point corner) {
            next = std::min(next, renderer.next_change(camera_.screen, view(corner)).count());
        });
        return next;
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
        const std::vector<const LayerInfo*> layers = maps_.drawn_layers();
        for (std::size_t key = 0; key < layer_keys && first_layer_ + key < layers.size(); ++key) {
            const LayerInfo& layer = *layers[first_layer_ + key];
            lines.push_back(fmt::format("{} [{}] {}", key + 1, layer.visible ? 'x' : ' ',
                                        layer.name.substr(0, 40)));
        }
        if (layers.size() > layer_keys) {
            lines.emplace_back("tab           more layers");
        }
        return lines;
    }

    void draw() {
        if (camera_.screen != window_.size()) {
            follow_window();
        }
        maps_.follow(camera_.visible());
        std::optional<Color> background = Color{32, 34, 40, 255};
        SDL_SetRenderDrawColor(window_.sdl(), background->r, background->g, background->b, 255);
        SDL_RenderClear(window_.sdl());
        if (maps_.shows_any()) {
            window_.paint([&](const ImageView& pixels) {
                maps_.for_each_shown([&](TileLayerRenderer& renderer, Point corner) {
                    RenderOptions options = view(corner);
                    options.background = std::exchange(background, std::nullopt);
                    renderer.render(pixels, options);
                });
            });
        }
        if (!maps_.fault().empty()) {
            draw_panel(window_.sdl(), {"Showing the last good save.", maps_.fault()}, 2);
        } else if (shows_keys_) {
            draw_panel(window_.sdl(), key_list(), 2);
        }
        SDL_RenderPresent(window_.sdl());
        window_.set_title(
            fmt::format("{} - {} - speed {}x - zoom {:.0f}%{} - H for keys", title_,
                        paused_ ? fmt::format("paused at {:.0f} ms", time_) : "playing", speed_,
                        camera_.zoom * 100, maps_.fault().empty() ? "" : " - broken save"));
        next_change_ = find_next_change();
        stale_ = false;
    }

    std::string title_;
    WatchedWorld maps_;
    Window window_;
    Camera camera_;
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

void play(WatchedWorld maps, const std::string& title) { Player(std::move(maps), title).run(); }

}  // namespace tilereel::player
