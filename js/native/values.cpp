// Playback, Camera and Shape, which need no map.

#include "numbers.hpp"
#include "request.hpp"
#include "tilereel/camera.hpp"
#include "tilereel/playback.hpp"

namespace tilereel::js {
namespace {

Playback& playback_of(const Request& request) { return request["self"].held<Playback>(); }

PlaybackScope scope_in(Numbers& numbers) { return {numbers.text("layer"), numbers.text("clip")}; }

template <auto change>
void pause_or_resume(Numbers& numbers) {
    Playback& playback = *numbers.held<Playback>();
    const Milliseconds now = numbers.time("now");
    (playback.*change)(now, scope_in(numbers));
}

void set_speed(Numbers& numbers) {
    Playback& playback = *numbers.held<Playback>();
    const Milliseconds now = numbers.time("now");
    const double speed = numbers.real("speed");
    playback.set_speed(now, speed, scope_in(numbers));
}

void seek(Numbers& numbers) {
    Playback& playback = *numbers.held<Playback>();
    const Milliseconds now = numbers.time("now");
    const Milliseconds position = numbers.time("position");
    playback.seek(now, position, scope_in(numbers));
}

void position_of(Numbers& numbers) {
    const Playback& playback = *numbers.held<Playback>();
    const Milliseconds now = numbers.time("now");
    numbers.give(playback.position(now, scope_in(numbers)).count());
}

AfterClip after_in(Numbers& numbers) {
    const Value word = numbers.text("after");
    return Request(word, "after")
        .one_of<AfterClip>({{"hold", AfterClip::hold}, {"restore", AfterClip::restore}});
}

void trigger(Numbers& numbers) {
    Playback& playback = *numbers.held<Playback>();
    numbers.give(playback.trigger({.layer = numbers.text("layer"),
                                   .cells = numbers.rect(),
                                   .clip = numbers.text("clip"),
                                   .start = numbers.time("start"),
                                   .after = after_in(numbers),
                                   .next_clip = numbers.text("nextClip")}));
}

void cancel(Numbers& numbers) {
    Playback& playback = *numbers.held<Playback>();
    numbers.give(playback.cancel(numbers.whole("id")));
}

void forget_before(Numbers& numbers) {
    Playback& playback = *numbers.held<Playback>();
    playback.forget_before(numbers.time("time"));
}

Value text_or_null(const std::string& text) { return text.empty() ? Value() : Value(text); }

Value list_triggers(const Request& request) {
    return array_of(playback_of(request).triggers(), [](const ListedTrigger& each) {
        const Trigger& made = each.trigger;
        return object_of({{"id", each.id},
                          {"layer", made.layer},
                          {"cells", description_of(made.cells)},
                          {"clip", made.clip},
                          {"start", made.start.count()},
                          {"after", made.after == AfterClip::hold ? "hold" : "restore"},
                          {"nextClip", text_or_null(made.next_clip)}});
    });
}

Value list_settings(const Request& request) {
    return array_of(playback_of(request).settings(), [](const PlaybackSetting& each) {
        return object_of({{"layer", text_or_null(each.scope.layer)},
                          {"clip", text_or_null(each.scope.clip)},
                          {"speed", each.speed},
                          {"paused", each.paused}});
    });
}

void add_playback_calls(Calls& calls) {
    calls["playback.copy"] = [](const Request& request) {
        return hold(std::make_shared<Playback>(playback_of(request)));
    };
    calls["playback.fromData"] = [](const Request& request) {
        return hold(std::make_shared<Playback>(Playback::from_data(request["data"].value())));
    };
    calls["playback.toData"] = [](const Request& request) {
        return playback_of(request).to_data();
    };
    calls["playback.triggers"] = list_triggers;
    calls["playback.settings"] = list_settings;
    calls["playback.new"] = [](const Request&) { return hold(std::make_shared<Playback>()); };
    calls.insert({{"playback.pause", numeric<pause_or_resume<&Playback::pause>>},
                  {"playback.resume", numeric<pause_or_resume<&Playback::resume>>},
                  {"playback.setSpeed", numeric<set_speed>},
                  {"playback.seek", numeric<seek>},
                  {"playback.position", numeric<position_of>},
                  {"playback.trigger", numeric<trigger>},
                  {"playback.cancel", numeric<cancel>},
                  {"playback.forgetBefore", numeric<forget_before>}});
}

Camera camera_in(Numbers& numbers) {
    return {numbers.size(), numbers.real("zoom"), numbers.vec2()};
}

/// Gives the position after that move.
template <auto read, auto move>
void move_camera(Numbers& numbers) {
    Camera camera = camera_in(numbers);
    (camera.*move)((numbers.*read)());
    numbers.give(camera.position);
}

template <auto ask, auto... read>
void ask_camera(Numbers& numbers) {
    const Camera camera = camera_in(numbers);
    numbers.give((camera.*ask)((numbers.*read)()...));
}

/// It lasts until the next call.
const Shape& shape_in(Numbers& numbers) {
    static Shape shape;
    shape.kind = static_cast<ShapeKind>(numbers.index());
    shape.outline.clear();
    for (std::size_t left = numbers.index(); left > 0; --left) {
        shape.outline.push_back(numbers.vec2());
    }
    return shape;
}

Value number_of_kind(const Request& request) {
    return static_cast<int>(request["kind"].as<ShapeKind>());
}

template <auto ask, auto... read>
void ask_shape(Numbers& numbers) {
    const Shape& shape = shape_in(numbers);
    numbers.give((shape.*ask)((numbers.*read)()...));
}

void transform_shape(Numbers& numbers) {
    const Shape& shape = shape_in(numbers);
    numbers.give_points(
        shape.transformed({numbers.vec2(), numbers.vec2(), numbers.vec2()}).outline);
}

}  // namespace

void add_value_calls(Calls& calls) {
    add_playback_calls(calls);
    calls.insert({{"camera.centerOn", numeric<move_camera<&Numbers::vec2, &Camera::center_on>>},
                  {"camera.keepInside", numeric<move_camera<&Numbers::rect, &Camera::keep_inside>>},
                  {"camera.scroll", numeric<move_camera<&Numbers::point, &Camera::scroll>>},
                  {"camera.toWorld", numeric<ask_camera<&Camera::to_world, &Numbers::vec2>>},
                  {"camera.toScreen", numeric<ask_camera<&Camera::to_screen, &Numbers::vec2>>},
                  {"camera.pixelAt", numeric<ask_camera<&Camera::pixel_at, &Numbers::point>>},
                  {"camera.center", numeric<ask_camera<&Camera::center>>},
                  {"camera.visible", numeric<ask_camera<&Camera::visible>>},
                  {"shape.kind", number_of_kind},
                  {"shape.bounds", numeric<ask_shape<&Shape::bounds>>},
                  {"shape.touches", numeric<ask_shape<&Shape::touches, &Numbers::bounds>>},
                  {"shape.contains", numeric<ask_shape<&Shape::contains, &Numbers::vec2>>},
                  {"shape.transformed", numeric<transform_shape>}});
}

}  // namespace tilereel::js
