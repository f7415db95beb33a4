#include "open_map.hpp"
#include "replies.hpp"
#include "tilereel/json.hpp"
#include "tilereel/queries.hpp"

namespace tilereel::js {
namespace {

TileLayerRenderer& renderer_of(const Request& request) {
    return request["self"].held<OpenMap>().renderer;
}

Value warnings(const Request& request) {
    Diagnostics all = scene_in(request).map().warnings;
    for (Diagnostic& warning : renderer_of(request).warnings()) {
        all.push_back(std::move(warning));
    }
    return diagnostics_tree(all);
}

Value find_layer(const Request& request) {
    const auto found = renderer_of(request).find_layer(request["name"].as<std::string>());
    return found ? Value(Value::Array{found->first, found->last}) : Value();
}

Value inspect(const Request& request) {
    const TileLayerRenderer& renderer = renderer_of(request);
    const RenderOptions view = render_options(request["view"]);
    const int layer = request["layer"].as<int>();
    const auto cell = request.as<Point>();
    const std::optional<CellInfo> info =
        view.playback != nullptr ? renderer.inspect_playing(layer, cell, view.time, *view.playback)
                                 : renderer.inspect(layer, cell, view.time);
    if (!info) {
        return {};
    }
    return object({{"painted", tree(info->painted)},
                   {"rule", word_for(info->rule)},
                   {"clip", info->clip},
                   {"frame", info->frame},
                   {"frameCount", info->frame_count},
                   {"tileset", info->tileset},
                   {"tile", info->tile}});
}

Value pick(const Request& request) {
    const std::optional<DetailedItem> hit =
        renderer_of(request).pick(request.as<Point>(), render_options(request["view"]));
    if (!hit) {
        return {};
    }
    return object({{"layer", hit->layer},
                   {"foot", hit->foot},
                   {"cell", tree(hit->cell)},
                   {"objectId", tree(hit->object)}});
}

Value colliders(const Request& request) {
    const std::vector<PlacedCollider> found =
        renderer_of(request).colliders(request.as<Bounds>(), render_options(request["view"]));
    return list(found, [](const PlacedCollider& each) {
        return object({{"collider", tree(each.collider)},
                       {"layer", each.layer},
                       {"cell", tree(each.cell)},
                       {"objectId", tree(each.object)},
                       {"tileset", each.tileset < 0 ? Value() : Value(each.tileset)},
                       {"tile", each.tileset < 0 ? Value() : Value(each.tile)}});
    });
}

Value ended_clips(const Request& request) {
    const std::vector<EndedClip> ended = renderer_of(request).ended_clips(
        request["playback"].held<Playback>(), request["from"].as<Milliseconds>(),
        request["to"].as<Milliseconds>());
    return list(ended, [](const EndedClip& each) {
        return object({{"id", each.id},
                       {"layer", each.trigger.layer},
                       {"cells", tree(each.trigger.cells)},
                       {"clip", each.trigger.clip},
                       {"time", each.time.count()}});
    });
}

}  // namespace

RenderOptions render_options(const Request& view) {
    RenderOptions options{.parallax = view["parallax"].as<bool>()};
    view["time"].read_if_given(options.time);
    Camera camera;
    view["camera"]["position"].read_if_given(camera.position);
    view["camera"]["zoom"].read_if_given(camera.zoom);
    view["camera"]["size"].read_if_given(camera.screen);
    options.camera = camera;
    view["background"].read_if_given(options.background);
    options.layers.first = view["first"].as<std::optional<int>>().value_or(0);
    if (view["end"]) {
        options.layers.last = view["end"].as<int>();
    }
    if (view["playback"]) {
        options.playback = &view["playback"].held<Playback>();
    }
    return options;
}

void add_renderer_calls(Calls& calls) {
    calls["map.warnings"] = warnings;
    calls["map.findLayer"] = find_layer;
    calls["map.inspect"] = inspect;
    calls["map.pick"] = pick;
    calls["map.colliders"] = colliders;
    calls["map.endedClips"] = ended_clips;
    calls["map.cellRect"] = [](const Request& request) {
        return tree(renderer_of(request).cell_rect(request.as<Point>()));
    };
    calls["map.cellAt"] = [](const Request& request) {
        return tree(renderer_of(request).cell_at(request.as<Vec2>(),
                                                 request["layer"].as<std::optional<int>>()));
    };
    calls["map.nextChange"] = [](const Request& request) -> Value {
        return renderer_of(request)
            .next_change(request.as<Size>(), render_options(request["view"]))
            .count();
    };
}

}  // namespace tilereel::js
