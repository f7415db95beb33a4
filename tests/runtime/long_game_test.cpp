#include "support/allocations.hpp"
#include "support/made_maps.hpp"

namespace tilereel::test {
namespace {

/// Every cell shows tile 9, but for the first, which plays "tick".
TileLayerRenderer field_of(Size size) {
    Map map = flat_map(size);
    for_each_point(rect_at({}, size), [&](Point at) {
        map.layers[0].cells.set(at, at == Point{} ? cell_playing("tick") : Cell{0, 9});
    });
    return TileLayerRenderer(map, ClipSet{.clips = {clip_of("tick", {{0, 100}, {1, 100}, {2, 100}}),
                                                    clip_of("open", {{5, 50}, {6, 50}})}});
}

/// The tile that a cell of field_of() shows under triggers of "open", found the slow way.
int tile_under(const std::map<TriggerId, Trigger>& triggers, Point cell, Milliseconds time) {
    std::vector<Trigger> started;
    for (const auto& [id, trigger] : triggers) {
        if (trigger.cells.contains(cell) && trigger.start <= time) {
            started.push_back(trigger);
        }
    }
    std::ranges::stable_sort(started, {}, &Trigger::start);
    while (!started.empty()) {
        const Trigger last = started.back();
        if (time < last.start + 100ms || last.after == AfterClip::hold) {
            return time < last.start + 50ms ? 5 : 6;
        }
        std::erase_if(started, [&](const Trigger& each) { return each.cells == last.cells; });
    }
    return 9;
}

TEST(LongGame, TriggersOfAnySizePlaceAndOrderAreFound) {
    TileLayerRenderer renderer = field_of({70, 70});
    for_seeds(12, [&](Random& random) {
        Playback playback;
        std::map<TriggerId, Trigger> triggers;
        Rect cells;
        for (int count = 0; count < 150; ++count) {
            const Coord most = Coord{1} << random.below(7);
            if (random.below(3) > 0) {
                cells = rect_at(random.inside({-20, -20, 100, 100}),
                                {1 + random.below(most), 1 + random.below(most)});
            }
            const Trigger trigger{"ground", cells, "open", random.below(40) * 10ms,
                                  static_cast<AfterClip>(random.below(2))};
            triggers[playback.trigger(trigger)] = trigger;
            if (const auto id = static_cast<TriggerId>(random.below(400)); id > 0) {
                ASSERT_EQ(playback.cancel(id), triggers.erase(id) == 1);
            }
        }
        const Playback copy = std::exchange(playback, {});
        for (int look = 0; look < 10; ++look) {
            const Point camera = random.inside({1, 1, 60, 60});
            const Milliseconds time = random.below(50) * 10ms;
            Image view({8, 8});
            renderer.render(view.view(),
                            {.time = time, .camera = to_vec(camera), .playback = &copy});
            for_each_point({0, 0, 8, 8}, [&](Point at) {
                ASSERT_EQ(view.row(at.y)[at.x].r, tile_under(triggers, camera + at, time));
            });
        }
    });
}

/// Any one change that a game may make to a playback or a scene.
void change_at_random(Random& random, Playback& playback, Scene& scene, Milliseconds now) {
    const auto any_clip = [&] {
        return std::array{"tick", "open", "open", "typo"}.at(random.below(4));
    };
    const Coord most = Coord{1} << random.below(8);
    const Rect cells =
        rect_at(random.inside({56, 0, 14, 9}), {1 + random.below(most), 1 + random.below(most)});
    const Milliseconds when = now + (random.below(200) - 100) * 1ms;
    switch (random.below(12)) {
        case 0: playback.cancel(random.below(60)); break;
        case 1: playback.set_speed(when, static_cast<double>(random.below(7) - 1) / 2); break;
        case 2:
            playback.set_speed(when, static_cast<double>(random.below(3)), {.clip = any_clip()});
            break;
        case 3: playback.forget_before(now); break;
        case 4: scene.set_cell(0, corner(cells), Cell{0, 3, {.horizontal = true}}); break;
        case 5: scene.set_cell(0, corner(cells), std::nullopt); break;
        default:
            playback.trigger({"ground", cells, any_clip(), when,
                              static_cast<AfterClip>(random.below(2)),
                              random.below(5) == 0 ? any_clip() : ""});
    }
}

TEST(LongGame, ARendererRemembersNothingThatHasGoneStale) {
    for_seeds(10, [](Random& random) {
        TileLayerRenderer renderer = field_of({72, 10});
        std::array<Playback, 2> playbacks;
        Milliseconds now = 0ms;
        for (int frame = 0; frame < 250; ++frame) {
            now += (random.below(10) == 0 ? -random.below(200) : random.below(45)) * 1ms;
            Playback& playback = playbacks.at(random.below(30) == 0 ? 1 : 0);
            for (Coord count = frame == 200 ? 600 : random.below(3); count > 0; --count) {
                change_at_random(random, playback, renderer.scene(), now);
            }
            const Point camera = random.inside({54, -1, 10, 4});
            RenderOptions options{now, to_vec(camera), {}, Color{99, 0, 0, 255}, &playback};
            Image view({10, 7});
            renderer.render(view.view(), options);
            const Milliseconds until = renderer.next_change(view.size(), options);
            const Milliseconds later =
                std::max(now, std::min<Milliseconds>(until - 0.01ms, now + 1s));
            for_each_point(rect_at({}, view.size()), [&](Point at) {
                for (const Milliseconds time : {now, later}) {
                    const auto info = renderer.scene().inspect(0, camera + at, time, &playback);
                    ASSERT_EQ(view.row(at.y)[at.x].r, info ? info->tile : 99) << frame;
                }
            });
        }
    });
}

TEST(LongGame, ClipsEndOnceEachWhileTheClockRunsBackAndForth) {
    const TileLayerRenderer renderer = field_of({4, 1});
    for_seeds(20, [&](Random& random) {
        Playback playback;
        for (Coord step = 0; step < 60; ++step) {
            playback.set_speed(step * 30ms, static_cast<double>(random.below(6) - 2));
            playback.trigger({"ground", {step, 0, 1, 1}, "open", step * 30ms});
        }
        playback.set_speed(2s, 100);
        std::vector<TriggerId> ended;
        for (Milliseconds now = 0ms; now < 3s; now += 16ms) {
            for (const EndedClip& clip : renderer.ended_clips(playback, now - 16ms, now)) {
                ended.push_back(clip.id);
            }
        }
        std::ranges::sort(ended);
        ASSERT_EQ(ended.size(), 60U);
        ASSERT_EQ(std::ranges::adjacent_find(ended), ended.end());
    });
}

TEST(LongGame, ForgettingChangesNoLaterPictureAndLosesNoEndedClip) {
    std::size_t ended = 0;
    for_all_seeds(20, [&](Random& random) {
        const ClipScene scene = random_clip_scene(random);
        TileLayerRenderer renderer(scene.map, scene.clips);
        std::array<Playback, 2> playbacks;  // The second one forgets.
        const auto ended_in = [&](const Playback& playback, Milliseconds from, Milliseconds to) {
            std::vector<std::pair<TriggerId, double>> found;
            for (const EndedClip& clip : renderer.ended_clips(playback, from, to)) {
                found.emplace_back(clip.id, clip.time.count());
            }
            return found;
        };
        const auto any_clip = [&] { return "clip " + std::to_string(random.below(5)); };
        const bool forgets_first = random.below(2) == 0;
        for (Milliseconds now = 0ms; now < 2s; now += 40ms) {
            const std::array<PlaybackScope, 3> scopes{{{}, {"layer 0"}, {.clip = any_clip()}}};
            const PlaybackScope& scope = scopes.at(random.below(3));
            const double speed = static_cast<double>(random.below(9) - 1) / 3;
            const Trigger trigger{"layer 0",
                                  rect_at(random.inside({0, 0, 3, 2}), {1 + random.below(2), 1}),
                                  any_clip(),
                                  now + random.below(60) * 1ms,
                                  static_cast<AfterClip>(random.below(2)),
                                  random.below(3) == 0 ? any_clip() : ""};
            for (Playback& playback : playbacks) {
                playback.set_speed(now, speed, scope);
                playback.trigger(trigger);
            }
            playbacks[1].forget_before(forgets_first ? now : now - 40ms);
            const auto expected = ended_in(playbacks[0], now - 40ms, now);
            ASSERT_EQ(ended_in(playbacks[1], now - 40ms, now), expected);
            ended += expected.size();
            playbacks[1].forget_before(now);
            const Milliseconds time = now + random.below(3) * 70ms;
            ASSERT_TRUE(picture(renderer, {.time = time, .playback = playbacks.data()}) ==
                        picture(renderer, {.time = time, .playback = &playbacks[1]}));
        }
    });
    EXPECT_GT(ended, 200U);
}

TEST(LongGame, AWeekOfPlayTakesNoMoreMemoryThanADay) {
    TileLayerRenderer renderer = field_of({16, 4});
    Image screen(renderer.size());
    Playback playback;
    playback.trigger({"ground", {1, 0, 1, 1}, "open"});
    playback.trigger({"ground", {2, 0, 1, 1}, "open", 0ms, AfterClip::hold, "tick"});
    playback.pause(0ms, {.clip = "stuck"});
    playback.trigger({"ground", {3, 0, 1, 1}, "stuck"});
    const ClipSet clips{.clips = {clip_of("tick", {{0, 100}, {1, 100}}),
                                  clip_of("open", {{5, 50}, {6, 50}}),
                                  clip_of("stuck", {{7, 50}, {8, 50}})}};
    renderer.set_clips(clips);
    constexpr Coord minutes_a_day = 1440;
    std::size_t after_a_day = 0;
    std::size_t ended = 0;
    for (Coord minute = 1; minute <= 7 * minutes_a_day; ++minute) {
        const Milliseconds now = minute * 1min;
        const std::string unique = std::to_string(minute);
        playback.set_speed(now, 1 + static_cast<double>(minute % 5));
        playback.pause(now + 1s, {.layer = "ground"});
        playback.resume(now + 2s, {.layer = "ground"});
        playback.seek(now + 3s, 0ms, {.clip = "tick"});
        playback.trigger({"ground", {minute % 16, 1, 1, 1}, "open", now});
        playback.trigger({"ground", {minute, 2, 2, 1}, "open", now, AfterClip::restore});
        playback.trigger({"ground", {minute, 3, 1, 1}, "typo " + unique, now, AfterClip::restore});
        renderer.set_cell(0, {minute % 16, 2}, Cell{0, 9, {}, {{"health", minute}}});
        renderer.set_cell(0, {minute % 16, 3}, cell_playing("typo " + unique));
        renderer.set_cell(0, {minute * 64, 4}, Cell{0, 9});  // A world that scrolls by.
        renderer.set_cell(0, {minute * 64 - 64, 4}, std::nullopt);
        if (minute % 720 == 360) {
            renderer.set_clips(clips);
        }
        renderer.update(screen.view(), {.time = now, .playback = &playback});
        ended += renderer.ended_clips(playback, now - 1min, now).size();
        playback.forget_before(now);
        after_a_day = minute == minutes_a_day ? live_bytes() : after_a_day;
    }
    EXPECT_LE(live_bytes(), after_a_day + 8192);  // Under a byte for each minute.
    // Two came first, and two still play. In the first minutes, 29 are painted over.
    EXPECT_EQ(ended, std::size_t{minutes_a_day} * 7 * 3 - 29);
    EXPECT_EQ(screen.row(0)[1].r, 6);
    EXPECT_EQ(screen.row(0)[3].r, 7);
}

TEST(LongGame, ACellStaysRightWhileOthersAreFreedAroundIt) {
    TileLayerRenderer renderer = field_of({8, 1});
    Random random(1);
    std::vector<std::optional<Cell>> painted(8);
    for (int edit = 0; edit < 6000; ++edit) {
        const Coord x = edit < 8 ? edit : random.below(1 + random.below(8));
        const Coord kind = random.below(600);
        painted[x] = Cell{0, kind % sheet_tiles, {}, {{"kind", kind}}};
        if (kind % 3 == 0) {
            painted[x] = kind % 2 == 0 ? std::optional(cell_playing("tick", kind)) : std::nullopt;
        }
        renderer.set_cell(0, {x, 0}, painted[x]);
        const std::vector<int> drawn = edit % 20 == 19 ? reds(renderer, 250ms) : std::vector<int>{};
        for (Coord at = 0; at < std::ssize(drawn); ++at) {
            const Cell cell = painted[at].value_or(Cell{});
            ASSERT_EQ(renderer.inspect(0, {at, 0}, 0ms).value_or(CellInfo{}).painted, cell);
            const bool ticks = find_property(cell.properties, "anim_clip") != nullptr;
            ASSERT_EQ(drawn[at], ticks ? 2 : (painted[at] ? cell.tile : -1));
        }
    }
}

}  // namespace
}  // namespace tilereel::test
