#include "mapgen/world/make_world.hpp"

#include <fmt/format.h>

#include <set>
#include <unordered_map>

#include "mapgen/generate/composite_source.hpp"
#include "mapgen/generate/materials.hpp"
#include "mapgen/world/fitting_size.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/pictures.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace tilereel {
namespace generator {
namespace {

/// Makes equal sheets share their pixels, so that each is held and encoded once. Rooms of one kind
/// mostly paint the same tiles.
class SheetPool {
public:
    void share(Sheet& sheet, const std::filesystem::path& config) {
        const Image& image = *sheet.image;
        const Coord area = image.size().width * image.size().height;
        const std::size_t hash = std::hash<std::string_view>{}(pixel_bytes(image));
        const std::shared_ptr<const Image>& known =
            by_hash_.try_emplace(hash, sheet.image).first->second;
        if (known != sheet.image && *known == image) {
            sheet.image = known;
        } else if (pixels_ += area; pixels_ > limits::pixels) {
            throw Error("limit", {config}, "the world's sheets are over the limit of 2^29 pixels",
                        "lower factor, or ask for fewer maps");
        }
    }

private:
    std::unordered_map<std::size_t, std::shared_ptr<const Image>> by_hash_;
    Coord pixels_ = 0;
};

/// Appends the warnings that are not `known` yet, since maps of one composite repeat each other's.
void add_new_warnings(Diagnostics& list, std::set<std::string>& known, const Diagnostics& more) {
    for (const Diagnostic& warning : more) {
        if (known.insert(to_string(warning)).second) {
            add_warning(list, warning);
        }
    }
}

Map generate_or_explain(const WorldPlan& plan, const Recipe& recipe) {
    try {
        return generate_unpacked(recipe, plan.config_file());
    } catch (const Error& error) {
        const Diagnostic& cause = error.diagnostic();
        const std::string hint = cause.code == "cannot-generate" ? size_hint(plan, recipe) : "";
        throw Error(cause.code, recipe.settings.wiring.where.value_or(cause.where),
                    plan.recipes().size() > 1
                        ? fmt::format("in {}, {}", quote(recipe.settings.name), cause.message)
                        : cause.message,
                    hint.empty() ? cause.hint : hint);
    }
}

CompositeLoader loader_beside(const GeneratorConfig& config) {
    return [&config](const std::string& file, const Location& where) {
        return LoadedComposite{load_composite_named(file, where, config)};
    };
}

}  // namespace

World make_world(const WorldPlan& plan, int extrude, const Diagnostics& earlier,
                 const std::function<void(const Map&)>& inspect) {
    World world{.warnings = earlier};
    append(world.warnings, plan.warnings());
    std::set<std::string> known;
    SheetPool sheets;
    for (const Recipe& recipe : plan.recipes()) {
        Map unpacked = generate_or_explain(plan, recipe);
        if (inspect) {
            inspect(unpacked);
        }
        Map map = pack_generated(std::move(unpacked), recipe.settings, extrude);
        add_new_warnings(world.warnings, known, std::exchange(map.warnings, {}));
        for_each_sheet(map, [&](Sheet& sheet) {
            if (sheet.image) {
                sheets.share(sheet, plan.config_file());
            }
        });
        world.maps.push_back({recipe.settings.name, std::move(map)});
    }
    return world;
}

Map first_map_of(World world) {
    Map map = std::move(world.maps.at(0).map);
    map.warnings = std::move(world.warnings);
    return map;
}

void check_config(const GeneratorConfig& config, Diagnostics& warnings) {
    const Map composite = load_composite(config);
    append(warnings, composite.warnings);
    // No map can have this name, so it clashes with none.
    const WorldPlan plan(composite, config, {.name = "?"}, loader_beside(config));
    append(warnings, plan.warnings());
    std::set<const Map*> composites;
    for (const Recipe& recipe : plan.recipes()) {
        if (composites.insert(recipe.composite).second) {
            const Materials materials(*recipe.composite, recipe.settings, warnings);
        }
    }
}

}  // namespace generator

Map generate(const Map& composite, const GeneratorConfig& config, const GenerateOptions& options) {
    const generator::WorldPlan plan(composite, config, options, nullptr);
    return generator::first_map_of(generator::make_world(plan, options.extrude.value_or(0), {}));
}

Map generate(const GeneratorConfig& config, const GenerateOptions& options) {
    const Map composite = generator::load_composite(config);
    Map map = generate(composite, config, options);
    map.warnings.insert(map.warnings.begin(), composite.warnings.begin(), composite.warnings.end());
    return map;
}

World generate_world(const GeneratorConfig& config, const GenerateOptions& options) {
    const Map composite = generator::load_composite(config);
    const generator::WorldPlan plan(composite, config, options, generator::loader_beside(config));
    return generator::make_world(plan, options.extrude.value_or(0), composite.warnings);
}

}  // namespace tilereel
