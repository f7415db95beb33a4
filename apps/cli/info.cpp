#include <fmt/format.h>

#include <algorithm>

#include "arguments.hpp"
#include "console.hpp"
#include "tilereel/description.hpp"
#include "tilereel/json.hpp"
#include "tilereel/queries.hpp"
#include "words.hpp"

namespace tilereel::cli {
namespace {

Value size_tree(Size size) { return Value::Array{size.width, size.height}; }

std::string plain(const Value& value) {
    const Value::Array& pair = value.items();
    if (pair.size() == 2) {
        return plain(pair[0]) + "x" + plain(pair[1]);
    }
    return value.get<std::string>() != nullptr ? value.text() : to_json(value, {.indent = 0});
}

std::string in_quotes(const std::string& name) { return "'" + name + "'"; }

std::string tile_in_words(const Map& map, int tileset, TileId tile) {
    const bool exists = tileset >= 0 && tileset < std::ssize(map.tilesets);
    return fmt::format(
        "tile {} of {}", tile,
        exists ? in_quotes(label_of(map.tilesets[tileset])) : fmt::format("tileset {}", tileset));
}

std::int64_t animated_cells(const Scene& scene, std::size_t index) {
    const Layer& layer = *scene.layers()[index].layer;
    std::vector<int> moves(layer.cells.palette().size(), -1);
    std::int64_t animated = 0;
    layer.cells.for_each([&](Point position, CellGrid::Id id) {
        if (moves[id] < 0) {
            const std::optional<CellInfo> info = scene.inspect(index, position);
            moves[id] = info && info->frame_count > 1 ? 1 : 0;
        }
        animated += moves[id] > 0 ? 1 : 0;
    });
    return animated;
}

Value summary(const Map& map, const Scene& scene, const ClipOptions& clips) {
    const Value description = describe_stated(map);
    const Value tilesets = array_of(description["tilesets"].items(), [](const Value& tileset) {
        return object_of({{"name", tileset["name"]},
                          {"tiles", tileset["tileCount"]},
                          {"animations", tileset["stated"]["animatedTiles"]},
                          {"stride", !tileset["stated"]["stride"].is_null()}});
    });
    Value::Array layers;
    for (const Value& layer : description["layers"].items()) {
        layers.push_back(object_of({{"name", layer["name"]},
                                    {"kind", layer["kind"]},
                                    {"visible", layer["stated"]["visible"]},
                                    {"cells", layer["stated"]["cellCount"]},
                                    {"animated_cells", animated_cells(scene, layers.size())},
                                    {"objects", layer["stated"]["objectCount"]}}));
    }
    Value::Array sidecars;
    for (const std::filesystem::path& file : clips.tile_clips) {
        Value::Array names;
        for (const TileAnimClip& clip : load_tile_anim_file(file).clips) {
            names.emplace_back(clip.name);
        }
        sidecars.emplace_back(Value::Object{{"file", as_text(file)}, {"clips", std::move(names)}});
    }
    return Value::Object{{"file", as_text(map.file)},
                         {"kind", description["stated"]["kind"]},
                         {"orientation", description["orientation"]},
                         {"size", size_tree(map.size)},
                         {"tile_size", size_tree(map.tile_size)},
                         {"pixels", size_tree(scene.size())},
                         {"origin_shift", Value::Array{map.origin_shift.x, map.origin_shift.y}},
                         {"tilesets", tilesets},
                         {"layers", std::move(layers)},
                         {"sidecars", std::move(sidecars)}};
}

void print_summary(const Map& map, const Value& tree) {
    say(fmt::format("{}: {}, {}, {} cells of {}, drawn {}", plain(tree["file"]),
                    tree["kind"].text() == "tiled" ? "Tiled map" : "clip map",
                    plain(tree["orientation"]), map.infinite ? "infinite," : plain(tree["size"]),
                    plain(tree["tile_size"]), plain(tree["pixels"])));
    if (map.origin_shift != Point{}) {
        say(fmt::format("cells are shifted by {},{} from their saved positions", map.origin_shift.x,
                        map.origin_shift.y));
    }
    for (const Value& tileset : tree["tilesets"].items()) {
        say(fmt::format(
            "tileset {}: {} tiles{}{}", in_quotes(tileset["name"].text()), plain(tileset["tiles"]),
            tileset["animations"].truthy() ? ", " + plain(tileset["animations"]) + " animated" : "",
            tileset["stride"].truthy() ? ", stride animation" : ""));
    }
    for (const Value& layer : tree["layers"].items()) {
        std::string line =
            fmt::format("{} layer {}", plain(layer["kind"]), in_quotes(layer["name"].text()));
        if (layer["kind"].text() == "tile") {
            line += fmt::format(": {} cells, {} animated", plain(layer["cells"]),
                                plain(layer["animated_cells"]));
        } else if (layer["kind"].text() == "object") {
            line += fmt::format(": {} objects", plain(layer["objects"]));
        }
        say(line + (layer["visible"].truthy() ? "" : " (hidden)"));
    }
    for (const Value& sidecar : tree["sidecars"].items()) {
        say(fmt::format("sidecar {}: {}", in_quotes(sidecar["file"].text()),
                        count_of(std::ssize(sidecar["clips"].items()), "clip")));
    }
}

Value cell_tree(const Map& map, const Scene& scene, Point cell, const Arguments& arguments) {
    Value::Array layers;
    for (std::size_t index = 0; index < scene.layers().size(); ++index) {
        const std::optional<CellInfo> info = scene.inspect(index, cell, arguments.picture.time);
        if (!info) {
            continue;
        }
        const LayerInfo& layer = scene.layers()[index];
        const std::string_view rule = word_for(info->rule);
        layers.emplace_back(Value::Object{
            {"layer", layer.name},
            {"visible", layer.visible},
            {"rule", rule},
            {"clip", info->clip.empty() ? Value() : info->clip},
            {"frame", info->frame},
            {"frame_count", info->frame_count},
            {"painted",
             Value::Object{{"tileset", info->painted.tileset}, {"tile", info->painted.tile}}},
            {"shown", Value::Object{{"tileset", info->tileset}, {"tile", info->tile}}}});
        if (!arguments.json) {
            say(fmt::format(
                "layer {}{}: shows {} by the rule {}{}{}", in_quotes(layer.name),
                layer.visible ? "" : " (hidden)", tile_in_words(map, info->tileset, info->tile),
                rule, info->clip.empty() ? "" : " " + in_quotes(info->clip),
                info->frame_count > 1
                    ? fmt::format(", frame {} of {}; painted with {}", info->frame + 1,
                                  info->frame_count,
                                  tile_in_words(map, info->painted.tileset, info->painted.tile))
                    : ""));
        }
    }
    if (layers.empty() && !arguments.json) {
        say(fmt::format("nothing is painted at {},{}", cell.x, cell.y));
    }
    return Value::Object{
        {"position", Value::Array{cell.x, cell.y}},
        {"time_ms", Value::from_number_text(fmt::format("{}", arguments.picture.time.count()))
                        .value_or(Value())},
        {"layers", std::move(layers)}};
}

}  // namespace

int run_info(const Arguments& arguments) {
    const auto [scene, warnings] = with_progress(arguments.settings, [&](const auto& settings) {
        return jobs::open(arguments.inputs[0], arguments.layers, settings);
    });
    report(warnings);
    const Map& map = scene.map();
    Value tree = summary(map, scene, jobs::clips_for(map.file, arguments.settings));
    if (arguments.cell) {
        tree.set("cell", cell_tree(map, scene, *arguments.cell, arguments));
    } else if (!arguments.json) {
        print_summary(map, tree);
    }
    if (arguments.json) {
        fmt::print("{}", to_json(tree));
    }
    return exit_done;
}

}  // namespace tilereel::cli
