#include "editing/state_questions.hpp"

#include <algorithm>

#include "editing/page_trees.hpp"
#include "editing/recut.hpp"
#include "mapgen/composite/composite_parts.hpp"
#include "mapgen/forecast.hpp"
#include "mapgen/generate/settings.hpp"
#include "runtime/model/warnings.hpp"

namespace tilereel {
namespace {

/// A state's tilesets, for a use that another reading of them already warns for.
struct QuietTilesets {
    explicit QuietTilesets(const EditorState& state) : source{&state.document, &state.file} {
        all = read_state_tilesets(Node(source), state, quiet);
    }
    QuietTilesets(const QuietTilesets&) = delete;

    Source source;
    Diagnostics unheard;
    WarningList quiet{unheard};
    std::vector<StateTileset> all;
};

MovingTile moving_tile(const StateAnimation& animation) {
    MovingTile moving{animation.base.value_or(0)};
    for (const TileFrame& frame : animation.frames) {
        moving.frames.push_back({0, frame.tile});
        moving.durations.push_back(static_cast<double>(frame.duration_ms));
    }
    return moving;
}

Value state_blocks_tree(const StateTileset& tileset,
                        const std::vector<StateAnimation>& animations) {
    std::vector<MovingTile> moving;
    for (const StateAnimation& animation : animations) {
        if (!animation.frames.empty()) {
            moving.push_back(moving_tile(animation));
        }
    }
    const Tileset cut{.sheet = *tileset.sheet,
                      .tile_size = tileset.tile_size,
                      .margin = tileset.margin,
                      .spacing = tileset.spacing};
    return blocks_tree({cut}, 0, moving);
}

Value animation_tree(const Node& node, const StateAnimation& animation, const StateTileset& tileset,
                     WarningList& quiet) {
    const std::int64_t usual = usual_duration(node, tileset, quiet);
    Value::Array durations;
    Value::Array dropped_frames;
    std::vector<std::int64_t> order;
    for (const Value& frame : node.value()["frames"].items()) {
        if (!tile_fault(frame["tile"], tileset).empty()) {
            dropped_frames.emplace_back(durations.size());
        } else {
            order.push_back(std::ssize(durations));
        }
        durations.emplace_back(frame_duration(node.child(frame), usual, quiet));
    }
    const bool implied = animation.frames.size() > order.size();
    order.insert(order.begin(), implied ? 1 : 0, -1);
    const Value timing = animation.frames.empty()
                             ? Value()
                             : timing_tree({moving_tile(animation).durations, true}, order);
    return Value::Object{{"usual", usual},
                         {"durations", std::move(durations)},
                         {"droppedFrames", std::move(dropped_frames)},
                         {"implied", implied},
                         {"timing", timing},
                         {"dropped", animation.dropped},
                         {"remedy", animation.remedy}};
}

bool has_text_ids(const Node& animation) {
    const auto is_text = [](const Value& id) { return !tile_id(id) && role_id(id); };
    const Value::Array& frames = animation.value()["frames"].items();
    return is_text(animation.value()["baseTile"]) ||
           std::ranges::any_of(frames, [&](const Value& frame) { return is_text(frame["tile"]); });
}

/// {sheet, grid, refit}: the image's path, the grid of the picks, and the image's own if it
/// differs.
Value sheet_tree(const StateTileset& tileset, const NameOfFile& name_of) {
    if (!tileset.sheet->image) {
        return Value::Object{{"sheet", ""}};
    }
    const Size picked = picked_grid(tileset.node.value(), tileset.sheet->image->size());
    Value tree = Value::Object{{"sheet", name_of(tileset.sheet->file)}};
    tree.set("grid", Value::Object{{"name", tileset.filename},
                                   {"width", tileset.sheet->size.width},
                                   {"height", tileset.sheet->size.height},
                                   {"tileWidth", tileset.tile_size.width},
                                   {"tileHeight", tileset.tile_size.height},
                                   {"margin", tileset.margin},
                                   {"spacing", tileset.spacing},
                                   {"columns", picked.width},
                                   {"rows", picked.height}});
    if (const Size now = tileset.grid_of_image(); now != picked) {
        tree.set("refit", Value::Object{{"columns", now.width}, {"rows", now.height}});
    }
    return tree;
}

/// A Reldens state may ask for a map from each of its sheets.
Value usual_maps(const Value& config, const std::string& first_title) {
    Value::Array maps{
        Value::Object{{"mapName", GenerateOptions().name}, {"mapTitle", first_title}}};
    const Value::Array& listed = config["mapsInformation"].items();
    if (config["generatorType"].text().starts_with("multiple") && !listed.empty()) {
        maps.insert(maps.end(), listed.begin() + 1, listed.end());
    }
    return maps;
}

Value usual_tree(const GeneratorConfig& config) {
    const Source source{&config.document, &config.file};
    Diagnostics repeated;
    generator::Settings settings;
    try {
        settings = generator::read_settings(Node(source), repeated);
    } catch (const Error&) {
        return Value::Object{};  // The forecast has said why.
    }
    const generator::Placing& placing = settings.element_defaults;
    return Value::Object{
        {"config", Value::Object{{"mapsInformation", usual_maps(config.document, settings.title)},
                                 {"mainPathSize", settings.entrance_size},
                                 {"pathSize", settings.path_size},
                                 {"variableTilesPercentage", settings.variation_percent},
                                 {"blockMapBorder", settings.border}}},
        {"elements", Value::Object{{"quantity", 1},
                                   {"freeSpaceAround", placing.free_space},
                                   {"allowPathsInFreeSpace", placing.allow_paths},
                                   {"mapCentered", placing.centred}}},
        {"spots", spot_defaults()}};
}

}  // namespace

Value analyze_tilesets(const EditorState& state, const NameOfFile& name_of, Diagnostics& warnings) {
    QuietTilesets tilesets(state);
    Value reply = Value::Object{{"tilesets", Value::Array{}}};
    if (tilesets.all.empty()) {
        return reply;
    }
    const Forecast forecast = forecast_build(state, warnings);
    for (std::size_t index = 0; index < tilesets.all.size(); ++index) {
        const StateTileset& tileset = tilesets.all[index];
        const std::vector<Node> nodes = Fields(tileset.node).items("tileAnimations");
        Value::Array animations;
        for (const StateAnimation& animation : forecast.animations[index]) {
            animations.push_back(
                animation_tree(nodes[animations.size()], animation, tileset, tilesets.quiet));
        }
        Value& tree = reply.find("tilesets")->push_back(sheet_tree(tileset, name_of));
        tree.set("used", Value::Array(forecast.used[index].begin(), forecast.used[index].end()));
        tree.set("usual", default_duration_ms);
        tree.set("applied", usual_duration(tileset.node, tileset, tilesets.quiet));
        tree.set("animations", std::move(animations));
        tree.set("blocks", state_blocks_tree(tileset, forecast.animations[index]));
        tree.set("hasTextIds", std::ranges::any_of(nodes, has_text_ids));
    }
    erase_warnings(warnings, "dropped-animation");
    erase_warnings(warnings, "sheet-size");
    reply.set("usual", usual_tree(forecast.config));
    return reply;
}

}  // namespace tilereel
