// Times frames of one map beside two baselines, and prints the milliseconds as JSON.
//
// usage: bench-frames MAP WIDTH HEIGHT [avx2 | LARGER_MAP]
// With a larger map of the same kind, the other ways to draw are timed too.

#include <fmt/format.h>
#include <hwy/targets.h>

#include <cstring>
#include <functional>

#include "io/json/json_writer.hpp"
#include "runtime/raster/thread_team.hpp"
#include "sdl_loop.hpp"
#include "tilereel/mesh.hpp"

namespace tilereel::bench {
namespace {

constexpr int rounds = 28;
constexpr int frames_per_round = 25;
constexpr double frame_ms = 1000.0 / 60;

using Cases = std::vector<std::pair<std::string, std::function<void(int frame)>>>;

/// The cases take turns, a round at a time, so that a busy spell of the machine hits them all.
Value measure(const Cases& cases, Size size) {
    std::vector<std::vector<double>> samples(cases.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; index < cases.size(); ++index) {
            for (int frame = -4; frame < frames_per_round; ++frame) {
                const auto start = std::chrono::steady_clock::now();
                cases[index].second(round * frames_per_round + frame + 4);
                if (frame >= 0) {
                    samples[index].push_back(
                        Milliseconds(std::chrono::steady_clock::now() - start).count());
                }
            }
        }
    }
    Value results = Value::Object{{"size", fmt::format("{}x{}", size.width, size.height)}};
    for (std::size_t index = 0; index < cases.size(); ++index) {
        std::vector<double>& times = samples[index];
        std::sort(times.begin(), times.end());
        results.set(cases[index].first, Value::Object{{"median", times[times.size() / 2]},
                                                      {"p99", times[times.size() * 99 / 100]}});
    }
    return results;
}

/// To and fro within [0, room].
Coord bounce(Coord distance, Coord room) {
    return room <= 0 ? 0 : room - std::abs(distance % (2 * room) - room);
}

ImageView view_of(const Surface& screen) {
    return {screen->pixels, {screen->w, screen->h}, screen->pitch, PixelFormat::bgrx};
}

/// Blending may round differently, but no more.
void check_alike(const Surface& a, const Surface& b) {
    const auto* first = static_cast<const std::uint8_t*>(a->pixels);
    const auto* second = static_cast<const std::uint8_t*>(b->pixels);
    for (int byte = 0; byte < a->pitch * a->h; ++byte) {
        if (byte % 4 != 3 && std::abs(first[byte] - second[byte]) > 8) {
            throw std::runtime_error("the baseline draws another picture");
        }
    }
}

/// 1,000 triggered cells of the lowest layer, all in view of a camera near the origin.
Playback many_triggers(const TileLayerRenderer& renderer, const std::string& clip) {
    Playback playback;
    for (int count = 0; count < 1000; ++count) {
        playback.trigger({renderer.layers()[0].name,
                          {20 + count % 40 * 2, 12 + count / 40 * 2, 1, 1},
                          clip,
                          Milliseconds(count % 50 - 50),
                          AfterClip::hold,
                          clip});
    }
    return playback;
}

/// 1,000 figures of 16 x 24 pixels in 8 poses, with soft edges, that walk about a view.
class Crowd {
public:
    explicit Crowd(LayerRange layers) {
        for_each_point(rect_at({}, sheet_.size()), [&](Point at) {
            const double away =
                std::hypot((static_cast<double>(at.x % 16) - 7.5) / 8, (to_vec(at).y - 11.5) / 12);
            sheet_.row(at.y)[at.x] = {
                200, static_cast<std::uint8_t>(at.x), 40,
                static_cast<std::uint8_t>(std::clamp(4 - 4 * away, 0.0, 1.0) * 255)};
        });
        sprites_.assign(1000, {.layers = layers});
    }

    RenderOptions in(RenderOptions options, Size view, int frame) {
        for (Coord index = 0; index < std::ssize(sprites_); ++index) {
            const auto start = static_cast<Coord>(mix(7, index) >> 40U);
            sprites_[index].image = sheet_.view().crop({(index + frame) % 8 * 16, 0, 16, 24});
            sprites_[index].position =
                options.camera + to_vec(Point{(start + frame) % view.width,
                                              (start / 2048 + frame * (index % 3)) % view.height});
        }
        options.sprites = sprites_;
        return options;
    }

private:
    Image sheet_{{128, 24}};
    std::vector<PlacedSprite> sprites_;
};

Value run(const std::filesystem::path& file, Size wanted, const std::filesystem::path& larger) {
    Map map = load_map(file);
    std::erase_if(map.layers, [](const Layer& layer) { return layer.kind == LayerKind::object; });
    const ClipOptions clips{.tile_clips = find_tileanims(file.parent_path())};
    TileLayerRenderer renderer(map, clips);
    TileLayerRenderer threaded(map, clips, {.threads = 2});
    ThreadTeam team(2);
    TileLayerRenderer edited(map, clips);
    const Size size{std::min(wanted.width, renderer.size().width),
                    std::min(wanted.height, renderer.size().height)};
    const Size room{renderer.size().width - size.width, renderer.size().height - size.height};
    const auto at = [&](Coord frame, Coord reach = INT32_MAX) {
        return RenderOptions{Milliseconds(static_cast<double>(frame) * frame_ms),
                             to_vec(Point{bounce(3 * frame, std::min(reach, room.width)),
                                          bounce(2 * frame, std::min(reach, room.height))})};
    };
    const Surface screen = make_screen(size);
    const Surface other = make_screen(size);
    const ImageView target = view_of(screen);
    SdlLoop loop(renderer);
    const auto sdl_frame = [&](int frame) {
        const RenderOptions options = at(frame);
        loop.draw(other.get(), {to_coord(options.camera.x), to_coord(options.camera.y)},
                  options.time.count());
    };
    renderer.render(target, at(17));
    sdl_frame(17);
    check_alike(screen, other);

    const std::size_t bytes = static_cast<std::size_t>(screen->pitch) * screen->h;
    Cases cases{{"tilereel", [&](int frame) { renderer.render(target, at(frame)); }},
                {"memcpy", [&](int) { std::memcpy(screen->pixels, other->pixels, bytes); }},
                {"sdl2", sdl_frame}};
    if (larger.empty()) {
        return measure(cases, size);
    }

    TileLayerRenderer large(load_map(larger), {.tile_clips = find_tileanims(larger.parent_path())});
    const Playback playback =
        many_triggers(edited, load_tile_anim_file(clips.tile_clips.at(0)).clips.at(0).name);
    const auto edit_and_draw = [&](int frame) {
        for (int count = 0; count < 100; ++count) {
            edited.set_cell(0, {(count * 7 + frame) % 120, count % 67},
                            Cell{0, (frame + count) % 64});
        }
        RenderOptions options = at(frame, 160);
        options.playback = &playback;
        edited.render(target, options);
    };
    Crowd crowd({2, 3});
    TileAtlas atlas;
    const auto zoomed = [&](double zoom) {
        return [&, zoom](int frame) {
            RenderOptions options = at(frame);
            options.zoom = zoom;
            renderer.render(target, options);
        };
    };
    const Cases more{
        {"sprites", [&](int frame) { renderer.render(target, crowd.in(at(frame), size, frame)); }},
        {"zoom 2", zoomed(2)},
        {"zoom 3", zoomed(3)},
        {"zoom 8", zoomed(8)},
        {"zoom 1.05", zoomed(1.05)},
        {"zoom 1.5", zoomed(1.5)},
        {"zoom 2.5", zoomed(2.5)},
        {"larger map", [&](int frame) { large.render(target, at(frame)); }},
        {"triggers and edits", edit_and_draw},
        {"lowest layer",
         [&](int frame) {
             RenderOptions options = at(frame);
             options.layers = {0, 1};
             renderer.render(target, options);
         }},
        {"two threads", [&](int frame) { threaded.render(target, at(frame)); }},
        {"two memcpys",
         [&](int) {
             team.run([&](int half) {
                 std::memcpy(static_cast<char*>(screen->pixels) + half * (bytes / 2),
                             static_cast<char*>(other->pixels) + half * (bytes / 2), bytes / 2);
             });
         }},
        {"draw list", [&](int frame) { static_cast<void>(renderer.draw_list(size, at(frame))); }},
        {"mesh", [&](int frame) { static_cast<void>(atlas.mesh(renderer, size, at(frame))); }},
        {"still camera, changing",
         [&](int frame) { renderer.update(target, {.time = Milliseconds(frame * 200.0)}); }},
        {"still camera, unchanged", [&](int) { renderer.update(target, {}); }}};
    cases.insert(cases.end(), more.begin(), more.end());
    return measure(cases, size);
}

}  // namespace
}  // namespace tilereel::bench

int main(int count, char** words) try {
    using namespace tilereel;
    if (count < 4) {
        throw std::runtime_error("usage: bench-frames MAP WIDTH HEIGHT [avx2 | LARGER_MAP]");
    }
    const std::string last = count > 4 ? words[4] : "";
    if (last == "avx2") {
        hwy::DisableTargets(HWY_AVX2 - 1);  // Better targets have lower bits.
    }
    Value results = bench::run(words[1], {std::stoi(words[2]), std::stoi(words[3])},
                               last == "avx2" ? "" : last);
    const std::int64_t targets = hwy::SupportedTargets() & HWY_TARGETS;
    results.set("target", hwy::TargetName(targets & -targets));
    fmt::print("{}", to_json(results));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
