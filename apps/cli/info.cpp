#include <fmt/format.h>

#include "console.hpp"
#include "io/json/json_writer.hpp"
#include "io/tiled/document.hpp"
#include "opening.hpp"
#include "runtime/anim/rule_names.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"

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

Value layers_tree(const Map& map, const TileLayerRenderer& renderer) {
    constexpr std::array kinds{"tile", "object", "image", "group", "other"};
    const std::vector<LayerInfo>& drawn = renderer.layers();
    Value::Array list;
    for_each_layer(map.layers, [&](const Layer& layer) {
        const auto found = std::find_if(drawn.begin(), drawn.end(), [&](const LayerInfo& info) {
            return info.id == layer.id && info.name == layer.name;
        });
        std::vector<int> moves(layer.cells.palette().size(), -1);
        std::int64_t animated = 0;
        layer.cells.for_each([&](Point position, CellGrid::Id id) {
            if (moves[id] < 0 && found != drawn.end()) {
                moves[id] = renderer.inspect(found - drawn.begin(), position)
                                        .value_or(CellInfo{})
                                        .frame_count > 1
                                ? 1
                                : 0;
            }
            animated += moves[id] > 0 ? 1 : 0;
        });
        list.emplace_back(Value::Object{{"name", layer.name},
                                        {"kind", kinds.at(static_cast<int>(layer.kind))},
                                        {"visible", layer.visible},
                                        {"cells", layer.cells.count()},
                                        {"animated_cells", animated},
                                        {"objects", layer.objects.size()}});
    });
    return list;
}

Value summary(const Map& map, const TileLayerRenderer& renderer, const ClipOptions& clips) {
    Value::Array tilesets;
    for (const Tileset& tileset : map.tilesets) {
        const Size grid = tileset.grid();
        tilesets.emplace_back(Value::Object{
            {"name", label_of(tileset)},
            {"tiles", tileset.sheet ? grid.width * grid.height : std::ssize(tileset.tiles)},
            {"animations", std::count_if(tileset.tiles.begin(), tileset.tiles.end(),
                                         [](const Tile& tile) { return !tile.animation.empty(); })},
            {"stride", tileset.stride.has_value()}});
    }
    Value::Array sidecars;
    for (const std::filesystem::path& file : clips.tile_clips) {
        Value::Array names;
        for (const TileAnimClip& clip : load_tile_anim_file(file).clips) {
            names.emplace_back(clip.name);
        }
        sidecars.emplace_back(Value::Object{{"file", to_utf8(file)}, {"clips", std::move(names)}});
    }
    return Value::Object{{"file", to_utf8(map.file)},
                         {"kind", map.kind == MapKind::tiled ? "tiled" : "clips"},
                         {"orientation", orientation_names.at(static_cast<int>(map.orientation))},
                         {"size", size_tree(map.size)},
                         {"tile_size", size_tree(map.tile_size)},
                         {"pixels", size_tree(renderer.size())},
                         {"origin_shift", Value::Array{map.origin_shift.x, map.origin_shift.y}},
                         {"tilesets", std::move(tilesets)},
                         {"layers", layers_tree(map, renderer)},
                         {"sidecars", std::move(sidecars)}};
}

void print_summary(const Map& map, const Value& tree) {
    say(fmt::format("{}: {}, {}, {} cells of {}, drawn {}", plain(tree["file"]),
                    map.kind == MapKind::tiled ? "Tiled map" : "clip map",
                    plain(tree["orientation"]), map.infinite ? "infinite," : plain(tree["size"]),
                    plain(tree["tile_size"]), plain(tree["pixels"])));
    if (map.origin_shift != Point{}) {
        say(fmt::format("cells are shifted by {},{} from their saved positions", map.origin_shift.x,
                        map.origin_shift.y));
    }
    for (const Value& tileset : tree["tilesets"].items()) {
        say(fmt::format(
            "tileset {}: {} tiles{}{}", quote(tileset["name"].text()), plain(tileset["tiles"]),
            tileset["animations"].truthy() ? ", " + plain(tileset["animations"]) + " animated" : "",
            tileset["stride"].truthy() ? ", stride animation" : ""));
    }
    for (const Value& layer : tree["layers"].items()) {
        std::string line =
            fmt::format("{} layer {}", plain(layer["kind"]), quote(layer["name"].text()));
        if (layer["kind"].text() == "tile") {
            line += fmt::format(": {} cells, {} animated", plain(layer["cells"]),
                                plain(layer["animated_cells"]));
        } else if (layer["kind"].text() == "object") {
            line += fmt::format(": {} objects", plain(layer["objects"]));
        }
        say(line + (layer["visible"].truthy() ? "" : " (hidden)"));
    }
    for (const Value& sidecar : tree["sidecars"].items()) {
        say(fmt::format("sidecar {}: {}", quote(sidecar["file"].text()),
                        counted(std::ssize(sidecar["clips"].items()), "clip")));
    }
}

Value cell_tree(const Map& map, const TileLayerRenderer& renderer, Point cell,
                const Arguments& arguments) {
    const TileCatalog catalog(map.tilesets);
    Value::Array layers;
    for (std::size_t index = 0; index < renderer.layers().size(); ++index) {
        const std::optional<CellInfo> info = renderer.inspect(index, cell, arguments.picture.time);
        if (!info) {
            continue;
        }
        const LayerInfo& layer = renderer.layers()[index];
        const TileRef shown{info->tileset, info->tile};
        const std::string_view rule = rule_names.at(static_cast<int>(info->rule));
        layers.emplace_back(Value::Object{
            {"layer", layer.name},
            {"visible", layer.visible},
            {"rule", rule},
            {"clip", info->clip.empty() ? Value() : info->clip},
            {"frame", info->frame},
            {"frame_count", info->frame_count},
            {"painted",
             Value::Object{{"tileset", info->painted.tileset}, {"tile", info->painted.tile}}},
            {"shown", Value::Object{{"tileset", shown.tileset}, {"tile", shown.tile}}}});
        if (!arguments.json) {
            say(fmt::format(
                "layer {}{}: shows {} by the rule {}{}{}", quote(layer.name),
                layer.visible ? "" : " (hidden)", catalog.describe(shown), rule,
                info->clip.empty() ? "" : " " + quote(info->clip),
                info->frame_count > 1
                    ? fmt::format(", frame {} of {}; painted with {}", info->frame + 1,
                                  info->frame_count, catalog.describe(tile_of(info->painted)))
                    : ""));
        }
    }
    if (layers.empty() && !arguments.json) {
        say(fmt::format("nothing is painted at {},{}", cell.x, cell.y));
    }
    return Value::Object{{"position", Value::Array{cell.x, cell.y}},
                         {"time_ms", plain_number(arguments.picture.time.count())},
                         {"layers", std::move(layers)}};
}

}  // namespace

int run_info(const Arguments& arguments) {
    const Map map = open_map(arguments.inputs[0]);
    const TileLayerRenderer renderer = open_renderer(map, arguments);
    Value tree = summary(map, renderer, clips_for(map.file, arguments));
    if (arguments.cell) {
        tree.set("cell", cell_tree(map, renderer, *arguments.cell, arguments));
    } else if (!arguments.json) {
        print_summary(map, tree);
    }
    if (arguments.json) {
        fmt::print("{}", to_json(tree));
    }
    return exit_done;
}

}  // namespace tilereel::cli
