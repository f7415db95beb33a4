#include <fmt/format.h>

#include "io/json/json_writer.hpp"
#include "mapgen/composite/composite_parts.hpp"
#include "mapgen/generate/generate.hpp"
#include "mapgen/roles.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

bool has_role(const Map& map, TileRole::Kind kind) {
    const std::string key = key_of({kind});
    return std::any_of(map.tilesets.begin(), map.tilesets.end(), [&](const Tileset& tileset) {
        return std::any_of(tileset.tiles.begin(), tileset.tiles.end(), [&](const Tile& tile) {
            return std::any_of(
                tile.properties.begin(), tile.properties.end(), [&](const Property& property) {
                    return property.name == role_property && property.value.text() == key;
                });
        });
    });
}

/// Objects are combined key by key, at any depth.
void override_with(Value& base, const Value& overrides) {
    for (const auto& [key, value] : overrides.members()) {
        Value* old = base.find(key);
        if (old != nullptr && !old->members().empty() && !value.members().empty()) {
            override_with(*old, value);
        } else {
            base.set(key, value);
        }
    }
}

GeneratorConfig config_for(const Composite& composite, const EditorState& state,
                           const GeneratorConfig& overrides) {
    Value document =
        Value::Object{{"mainPathSize", has_role(composite.map, TileRole::Kind::path) ? 3 : 0},
                      {"blockMapBorder", true},
                      {"freeSpaceTilesQuantity", 3},
                      {"variableTilesPercentage", 10},
                      {"collisionLayersForPaths", Value::Array{"collisions", "change-points"}}};
    append_members(document, composite.config.document);
    override_with(document, overrides.document);
    return {std::move(document), overrides.file.empty() ? state.file : overrides.file};
}

}  // namespace

Built build(const EditorState& state, const GenerateOptions& options,
            const GeneratorConfig& overrides) {
    Diagnostics warnings;
    const SettledState settled(state, SharedLists::variations, warnings);
    CompositeRun run = run_composite(settled, warnings);
    run.refuse_faults();
    const auto with_ground = std::find_if(
        run.composites.begin(), run.composites.end(),
        [](const Composite& each) { return has_role(each.map, TileRole::Kind::ground); });
    const std::size_t chosen =
        with_ground == run.composites.end() ? 0 : with_ground - run.composites.begin();
    Composite& composite = run.composites[chosen];
    composite.map.file = state.file;
    if (run.composites.size() > 1) {
        warnings.push_back({Severity::warning,
                            "tile-sizes",
                            {state.file},
                            "only the tilesets with the ground's tile size are used",
                            "merge them first"});
    }
    const GeneratorConfig config = config_for(composite, state, overrides);
    Map map = generator::generate_unpacked(composite.map, config, options);

    std::map<TileRef, std::int64_t> painted;
    for_each_used_cell(
        map, [&](const Cell& cell, std::int64_t count) { painted[tile_of(cell)] += count; });
    Built built;
    for (std::size_t index = 0; index < run.places.size(); ++index) {
        const auto [group, tileset] = run.places[index];
        for (const StateAnimation& animation : settled.animations(index)) {
            AnimationReport report{state.sheets[index].path, animation.name};
            if (!animation.dropped.empty()) {
                report.dropped = animation.dropped + "; " + animation.remedy;
            } else if (group != chosen) {
                report.dropped =
                    "its tiles are not the size of the ground's; merge the tilesets first";
            } else if (report.cells = painted[{tileset, animation.base.value_or(-1)}];
                       report.cells == 0) {
                report.dropped = fmt::format(
                    "this map has no cell of its base tile, {}; raise the quantity or "
                    "the share of variations that would paint it",
                    animation.base.value_or(-1));
            }
            built.animations.push_back(std::move(report));
        }
    }
    built.map = generator::pack_generated(std::move(map), config, options);
    built.map.warnings.insert(built.map.warnings.begin(), warnings.begin(), warnings.end());
    return built;
}

}  // namespace tilereel
