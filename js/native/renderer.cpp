#include "open_map.hpp"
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

TileLayerRenderer& renderer_of(Numbers& numbers) { return numbers.held<OpenMap>()->renderer; }

void cell_rect(Numbers& numbers) {
    const Scene& scene = scene_in(numbers);
    numbers.give(scene.cell_rect(numbers.point()));
}

void cell_at(Numbers& numbers) {
    const Scene& scene = scene_in(numbers);
    const Vec2 point = numbers.vec2();
    numbers.give(scene.cell_at(point, numbers.index_if_any()));
}

void inspect(Numbers& numbers) {
    const TileLayerRenderer& renderer = renderer_of(numbers);
    const RenderOptions view = render_options(numbers);
    const std::size_t layer = numbers.index();
    const Point cell = numbers.point();
    const std::optional<CellInfo> info =
        view.playback != nullptr ? renderer.inspect_playing(layer, cell, view.time, *view.playback)
                                 : renderer.inspect(layer, cell, view.time);
    if (!info) {
        return numbers.give_tile(std::nullopt);
    }
    numbers.give_tile(info->painted);
    numbers.give_label(info->clip, word_for(info->rule));
    numbers.give(info->frame, info->frame_count, info->tileset, info->tile);
}

void pick(Numbers& numbers) {
    TileLayerRenderer& renderer = renderer_of(numbers);
    const RenderOptions view = render_options(numbers);
    const std::optional<DetailedItem> hit = renderer.pick(numbers.point(), view);
    numbers.give(hit.has_value());
    if (hit) {
        numbers.give(hit->layer, hit->foot, hit->cell, hit->object);
    }
}

void colliders(Numbers& numbers) {
    const TileLayerRenderer& renderer = renderer_of(numbers);
    const RenderOptions view = render_options(numbers);
    const std::vector<PlacedCollider> found = renderer.colliders(numbers.bounds(), view);
    numbers.give(found.size());
    for (const PlacedCollider& each : found) {
        const Collider& collider = each.collider;
        numbers.give(collider.id);
        numbers.give_label(collider.name, collider.class_name, collider.properties);
        numbers.give(each.cell, each.object, each.tileset, each.tile, each.layer);
        numbers.give_shape(collider.shape);
    }
}

void next_change(Numbers& numbers) {
    TileLayerRenderer& renderer = renderer_of(numbers);
    const RenderOptions view = render_options(numbers);
    numbers.give(renderer.next_change(numbers.size(), view).count());
}

void ended_clips(Numbers& numbers) {
    const TileLayerRenderer& renderer = renderer_of(numbers);
    const Playback& playback = *numbers.held<Playback>();
    const Milliseconds from = numbers.time("from");
    const Milliseconds to = numbers.time("to");
    const std::vector<EndedClip> ended = renderer.ended_clips(playback, from, to);
    numbers.give(ended.size());
    for (const EndedClip& each : ended) {
        numbers.give(each.id, each.trigger.cells, each.time.count());
        numbers.give_label(each.trigger.layer, each.trigger.clip);
    }
}

}  // namespace

RenderOptions render_options(Numbers& numbers) {
    RenderOptions options{.time = Milliseconds(numbers.next())};
    options.camera = Camera{numbers.size(), numbers.next(), numbers.vec2()};
    options.layers = {numbers.index(), numbers.index()};
    options.playback = numbers.held<Playback>();
    options.parallax = numbers.flag();
    return options;
}

void add_renderer_calls(Calls& calls) {
    calls.insert({{"map.warnings", warnings},
                  {"map.findLayer", find_layer},
                  {"map.cellRect", numeric<cell_rect>},
                  {"map.cellAt", numeric<cell_at>},
                  {"map.inspect", numeric<inspect>},
                  {"map.pick", numeric<pick>},
                  {"map.colliders", numeric<colliders>},
                  {"map.nextChange", numeric<next_change>},
                  {"map.endedClips", numeric<ended_clips>}});
}

}  // namespace tilereel::js
