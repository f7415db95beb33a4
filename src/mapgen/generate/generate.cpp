#include "mapgen/generate/generate.hpp"

#include <fmt/format.h>

#include <set>

#include "io/tiled/writer.hpp"
#include "mapgen/generate/composite_source.hpp"
#include "mapgen/generate/layer_stack.hpp"
#include "mapgen/generate/layers.hpp"
#include "tools/pack/optimize.hpp"

namespace tilereel {
namespace generator {
namespace {

Settings named_settings(const GeneratorConfig& config, const GenerateOptions& options,
                        Diagnostics& warnings) {
    const Value empty = Value::Object{};
    const Source source{config.document.is_null() ? &empty : &config.document, &config.file};
    Settings settings = read_settings(Node(source), warnings);
    settings.name = settings.name.empty() ? options.name : settings.name;
    return settings;
}

/// The game finds layers by name.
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

}  // namespace

Map generate_unpacked(const Map& composite, const GeneratorConfig& config,
                      const GenerateOptions& options) {
    Map map{.tile_size = composite.tile_size,
            .tilesets = composite.tilesets,
            .sources = composite.sources};
    map.sources.push_back(config.file);
    const Settings settings = named_settings(config, options, map.warnings);
    const Materials materials(composite, settings, map.warnings);
    Random random(options.seed);
    const Plan plan = make_plan(materials, settings, config.file, random);
    map.size = plan.paths.size();
    map.layers = paint_layers(plan, materials, settings, random, map.warnings);
    merge_layers(map.layers, settings.merge_fragments);
    number_layers(map.layers);
    if (!settings.title.empty()) {
        map.properties.push_back({"mapTitle", settings.title, "string"});
    }
    map.extra = Value::Object{{"version", tiled_version},
                              {"backgroundcolor", settings.background},
                              {"compressionlevel", settings.compression_level}};
    for (Diagnostic& warning : map.warnings) {
        warning.where.file = warning.where.file.empty() ? config.file : warning.where.file;
    }
    return map;
}

Map pack_generated(Map map, const GeneratorConfig& config, const GenerateOptions& options) {
    Diagnostics repeated;
    const Settings settings = named_settings(config, options, repeated);
    // Whatever would keep tiles from sharing a sheet is of no use to the game.
    for (Tileset& tileset : map.tilesets) {
        tileset.wang_sets.clear();
        tileset.properties.clear();
        tileset.object_anchor.reset();
        tileset.extra = {};
    }
    constexpr int largest_texture = 16'384;
    Map packed =
        pack_map(
            map,
            {.extrude = options.extrude, .max_size = largest_texture, .scale = settings.factor},
            {.clip_property = ""}, UnlikeFrames::stretch)
            .map;
    packed.warnings.insert(packed.warnings.begin(), map.warnings.begin(), map.warnings.end());
    for (std::size_t index = 0; index < packed.tilesets.size(); ++index) {
        packed.tilesets[index].name =
            settings.name + (index > 0 ? fmt::format("-{}", index + 1) : "");
    }
    return packed;
}

void check_config(const GeneratorConfig& config, Diagnostics& warnings) {
    const Settings settings = named_settings(config, {}, warnings);
    const Map composite = load_composite(config);
    warnings.insert(warnings.end(), composite.warnings.begin(), composite.warnings.end());
    const Materials materials(composite, settings, warnings);
}

}  // namespace generator

Map generate(const Map& composite, const GeneratorConfig& config, const GenerateOptions& options) {
    return generator::pack_generated(generator::generate_unpacked(composite, config, options),
                                     config, options);
}

Map generate(const GeneratorConfig& config, const GenerateOptions& options) {
    const Map composite = generator::load_composite(config);
    Map map = generate(composite, config, options);
    map.warnings.insert(map.warnings.begin(), composite.warnings.begin(), composite.warnings.end());
    return map;
}

}  // namespace tilereel
