// Playback, Camera and Shape, which need no map.

#include "replies.hpp"
#include "request.hpp"
#include "tilereel/camera.hpp"
#include "tilereel/playback.hpp"

namespace tilereel::js {
namespace {

Playback& playback_of(const Request& request) { return request["self"].held<Playback>(); }

Milliseconds now_of(const Request& request) { return request["now"].as<Milliseconds>(); }

PlaybackScope scope_of(const Request& request) {
    PlaybackScope scope;
    request["scope"]["layer"].read_if_given(scope.layer);
    request["scope"]["clip"].read_if_given(scope.clip);
    return scope;
}

Value trigger(const Request& request) {
    Trigger trigger{request["layer"].as<std::string>(), request["cells"].as<Rect>(),
                    request["clip"].as<std::string>(), request["start"].as<Milliseconds>(),
                    request["after"].one_of<AfterClip>(
                        {{"hold", AfterClip::hold}, {"restore", AfterClip::restore}})};
    request["nextClip"].read_if_given(trigger.next_clip);
    return playback_of(request).trigger(trigger);
}

Value text_or_null(const std::string& text) { return text.empty() ? Value() : Value(text); }

Value list_triggers(const Request& request) {
    return list(playback_of(request).triggers(), [](const ListedTrigger& each) {
        const Trigger& made = each.trigger;
        return object({{"id", each.id},
                       {"layer", made.layer},
                       {"cells", tree(made.cells)},
                       {"clip", made.clip},
                       {"start", made.start.count()},
                       {"after", made.after == AfterClip::hold ? "hold" : "restore"},
                       {"nextClip", text_or_null(made.next_clip)}});
    });
}

Value list_settings(const Request& request) {
    return list(playback_of(request).settings(), [](const PlaybackSetting& each) {
        return object({{"layer", text_or_null(each.scope.layer)},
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
    calls["playback.trigger"] = trigger;
    calls["playback.pause"] = [](const Request& request) {
        playback_of(request).pause(now_of(request), scope_of(request));
        return Value();
    };
    calls["playback.resume"] = [](const Request& request) {
        playback_of(request).resume(now_of(request), scope_of(request));
        return Value();
    };
    calls["playback.setSpeed"] = [](const Request& request) {
        playback_of(request).set_speed(now_of(request), request["speed"].as<double>(),
                                       scope_of(request));
        return Value();
    };
    calls["playback.seek"] = [](const Request& request) {
        playback_of(request).seek(now_of(request), request["position"].as<Milliseconds>(),
                                  scope_of(request));
        return Value();
    };
    calls["playback.position"] = [](const Request& request) -> Value {
        return playback_of(request).position(now_of(request), scope_of(request)).count();
    };
    calls["playback.cancel"] = [](const Request& request) -> Value {
        return playback_of(request).cancel(request["id"].as<std::int64_t>());
    };
    calls["playback.forgetBefore"] = [](const Request& request) {
        playback_of(request).forget_before(request["time"].as<Milliseconds>());
        return Value();
    };
}

Camera camera_of(const Request& request) {
    const Request camera = request["camera"];
    return {camera["size"].as<Size>(), camera["zoom"].as<double>(), camera["position"].as<Vec2>()};
}

/// Gives the position after that move.
template <typename To, auto move>
Value move_camera(const Request& request) {
    Camera camera = camera_of(request);
    (camera.*move)(request.as<To>());
    return tree(camera.position);
}

template <typename From, auto convert>
Value ask_camera(const Request& request) {
    return tree((camera_of(request).*convert)(request.as<From>()));
}

void add_camera_calls(Calls& calls) {
    calls["camera.centerOn"] = move_camera<Vec2, &Camera::center_on>;
    calls["camera.keepInside"] = move_camera<Rect, &Camera::keep_inside>;
    calls["camera.scroll"] = move_camera<Point, &Camera::scroll>;
    calls["camera.toWorld"] = ask_camera<Vec2, &Camera::to_world>;
    calls["camera.toScreen"] = ask_camera<Vec2, &Camera::to_screen>;
    calls["camera.pixelAt"] = ask_camera<Point, &Camera::pixel_at>;
    calls["camera.center"] = [](const Request& request) {
        return tree(camera_of(request).center());
    };
    calls["camera.visible"] = [](const Request& request) {
        return tree(camera_of(request).visible());
    };
}

Shape shape_of(const Request& request) {
    const Request shape = request["shape"];
    return {shape["kind"].as<ShapeKind>(), shape["outline"].as<std::vector<Vec2>>()};
}

void add_shape_calls(Calls& calls) {
    calls["shape.bounds"] = [](const Request& request) { return tree(shape_of(request).bounds()); };
    calls["shape.touches"] = [](const Request& request) -> Value {
        return shape_of(request).touches(request.as<Bounds>());
    };
    calls["shape.contains"] = [](const Request& request) -> Value {
        return shape_of(request).contains(request.as<Vec2>());
    };
    calls["shape.transformed"] = [](const Request& request) {
        return tree(shape_of(request).transformed({request["origin"].as<Vec2>(),
                                                   request["across"].as<Vec2>(),
                                                   request["down"].as<Vec2>()}));
    };
}

}  // namespace

void add_value_calls(Calls& calls) {
    add_playback_calls(calls);
    add_camera_calls(calls);
    add_shape_calls(calls);
}

}  // namespace tilereel::js
