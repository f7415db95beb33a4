#include "mapgen/generate/generate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/tiled/writer.hpp"
#include "mapgen/generate/feet.hpp"
#include "mapgen/generate/layer_stack.hpp"
#include "mapgen/generate/layers.hpp"
#include "mapgen/generate/walking.hpp"
#include "mapgen/links.hpp"
#include "runtime/anim/binder.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"
#include "tools/pack/optimize.hpp"

namespace tilereel::generator {
namespace {

/// Gives each layer an id and a distinct name, since a game finds layers by name.
void number_layers(std::vector<Layer>& layers) {
    std::set<std::string> names;
    std::int64_t id = 0;
    for (Layer& layer : layers) {
        layer.id = ++id;
        while (!names.insert(layer.name).second) {
            layer.name += fmt::format("-{}", id);
        }
    }
}

/// Gives each animated tile the name that the config has for it, unless the tile states one itself.
void name_animations(std::vector<Tileset>& tilesets, const Settings& settings) {
    for (Tileset& tileset : tilesets) {
        for (Tile& tile : tileset.tiles) {
            const auto name = settings.animation_names.find({tileset.name, tile.id});
            if (name != settings.animation_names.end() && !tile.animation.empty() &&
                find_property(tile.properties, baked_clip_property) == nullptr) {
                tile.properties.push_back(
                    {std::string(baked_clip_property), name->second, "string"});
            }
        }
    }
}

void lay_out(Map& map, const Materials& materials, const Settings& settings,
             const std::filesystem::path& config, Random& random) {
    const Plan plan = make_plan(materials, settings, config, random);
    map.size = plan.paths.size();
    map.layers = paint_layers(plan, materials, settings, random, map.warnings);
    merge_layers(map.layers, settings.merge_fragments);
    number_layers(map.layers);
    for (Layer& layer : map.layers) {
        mark_walls(layer);
        list_wide_doors(layer);
    }
}

/// Lays the map out again, with reserved walkways, until a player can reach every door. Most maps
/// need no second layout.
void make_walkable(Map& map, const Materials& materials, Settings settings,
                   const std::filesystem::path& config, Random& random) {
    constexpr Coord cells_to_try = Coord{1} << 21;
    settings.wiring.clearance = Clearance::walkways;
    std::string fault = why_not_walkable(map);
    for (Coord tries = std::clamp<Coord>(cells_to_try / (map.size.width * map.size.height), 1, 12);
         tries > 0 && !fault.empty(); --tries) {
        lay_out(map, materials, settings, config, random);
        fault = why_not_walkable(map);
    }
    if (fault.empty()) {
        return;
    }
    const char* hint = "keep collision tiles off the door, its return point and the way out";
    if (settings.wiring.targets) {
        throw Error("cannot-generate", {config}, fault, hint);
    }
    add_warning(map.warnings, "dead-door", {config}, fault, hint);
}

}  // namespace

Map generate_unpacked(const Recipe& recipe, const std::filesystem::path& config) {
    const Map& composite = *recipe.composite;
    const Settings& settings = recipe.settings;
    Map map{.tile_size = composite.tile_size,
            .tilesets = composite.tilesets,
            .properties = recipe.properties,
            .sources = composite.sources};
    map.sources.push_back(config);
    name_animations(map.tilesets, settings);
    const Materials materials(composite, settings, map.warnings);
    Random random(recipe.seed);
    lay_out(map, materials, settings, config, random);
    if (settings.wiring.has_neighbours) {
        make_walkable(map, materials, settings, config, random);
    }
    if (!settings.title.empty()) {
        map.properties.push_back({"mapTitle", settings.title, "string"});
    }
    map.format_version = tiled_version;
    map.compression_level = settings.compression_level;
    map.background = parse_argb(settings.background);
    if (!map.background) {  // Tiled also knows colours by name.
        map.extra.set("backgroundcolor", settings.background);
    }
    for (Diagnostic& warning : map.warnings) {
        warning.where.file = warning.where.file.empty() ? config : warning.where.file;
    }
    return map;
}

Map pack_generated(Map map, const Settings& settings, int extrude) {
    // Drop the tileset data that would keep tiles from sharing a sheet. A game has no use for it.
    for (Tileset& tileset : map.tilesets) {
        tileset.wang_sets.clear();
        tileset.properties.clear();
        tileset.object_anchor.reset();
        tileset.extra = {};
        tileset.old_terrains.clear();
        tileset.class_name.clear();
        tileset.collision_grid.reset();
        tileset.transformations.reset();
    }
    give_feet(map);
    constexpr int largest_texture = 16'384;
    Map packed = pack_map(map,
                          {.extrude = extrude,
                           .max_size = largest_texture,
                           .scale = settings.factor,
                           .drop_unused_clips = true},
                          {.clip_property = ""}, UnlikeFrames::stretch)
                     .map;
    packed.warnings.insert(packed.warnings.begin(), map.warnings.begin(), map.warnings.end());
    for (std::size_t index = 0; index < packed.tilesets.size(); ++index) {
        packed.tilesets[index].name =
            settings.name + (index > 0 ? fmt::format("-{}", index + 1) : "");
    }
    return packed;
}

}  // namespace tilereel::generator
