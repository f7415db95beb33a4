#include <fmt/format.h>

#include <algorithm>

#include "io/json/json_writer.hpp"
#include "mapgen/composite/composite_parts.hpp"
#include "mapgen/forecast.hpp"
#include "mapgen/roles.hpp"
#include "mapgen/tile_uses.hpp"
#include "mapgen/world/make_world.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace tilereel {
namespace {

bool has_role(const Map& map, TileRole::Kind kind) {
    const std::string key = key_of({kind});
    bool has = false;
    for_each_tile(map.tilesets, [&](const Tile& tile) {
        for (const Property& property : tile.properties) {
            has |= property.name == role_property && property.value.text() == key;
        }
    });
    return has;
}

/// Sets each member of `overrides` in `base`. Objects are merged key by key, at any depth.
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
    for (const Value& keys : {saved_settings(state).config, overrides.document}) {
        if (keys["mapsInformation"].truthy()) {
            // The user's list of maps replaces the list of sheets, to which that type applies.
            document.erase("generatorType");
        }
        override_with(document, keys);
    }
    return {std::move(document), overrides.file.empty() ? state.file : overrides.file};
}

/// Counts the cells that show each animated tile, once however many layers have it there.
void count_animated_cells(const Map& map, std::map<TileRef, std::int64_t>& counts) {
    const TileCatalog catalog(map.tilesets);
    std::map<TileRef, std::vector<bool>> shown;
    for (const Layer& layer : map.layers) {
        std::vector<std::vector<bool>*> marks;
        for (const Cell& cell : layer.cells.palette()) {
            const Tile* entry = catalog.entry(tile_of(cell));
            const bool plays = entry != nullptr && !entry->animation.empty();
            marks.push_back(plays ? &shown[tile_of(cell)] : nullptr);
        }
        layer.cells.for_each([&](Point at, CellGrid::Id id) {
            if (marks[id] != nullptr && rect_at({}, map.size).contains(at)) {
                marks[id]->resize(map.size.width * map.size.height);
                (*marks[id])[at.y * map.size.width + at.x] = true;
            }
        });
    }
    for (const auto& [tile, cells] : shown) {
        counts[tile] += std::count(cells.begin(), cells.end(), true);
    }
}

/// An editor state as the generator takes it: a composite, its rooms and a config.
class Preparation {
public:
    Preparation(const EditorState& state, const GeneratorConfig& overrides, Diagnostics& warnings)
        : settled_(state, SharedLists::variations, warnings),
          run_(run_composite(settled_, warnings)) {
        const auto with_ground = std::ranges::find_if(run_.composites, [](const Composite& each) {
            return has_role(each.map, TileRole::Kind::ground);
        });
        chosen_ = with_ground == run_.composites.end() ? 0 : with_ground - run_.composites.begin();
        has_ground_ = with_ground != run_.composites.end();
        run_.composites[chosen_].map.file = state.file;
        config_ = config_for(run_.composites[chosen_], state, overrides);
        WarningList listed(warnings);
        for (std::size_t index = 0; index < run_.places.size(); ++index) {
            const StateTileset& tileset = settled_.tilesets()[index];
            if (run_.places[index].first != chosen_ && !tileset.is_empty()) {
                listed.add(
                    tileset.node, "tile-sizes",
                    quote(tileset.filename) +
                        " is left out: only the tilesets with the ground's tile size are used",
                    "merge them first");
            }
        }
    }

    /// Generates the world, or only its first map if `is_whole` is false.
    [[nodiscard]] World make(GenerateOptions options, bool is_whole,
                             const Diagnostics& warnings) const {
        run_.refuse_faults();
        const SavedSettings saved = saved_settings(settled_.state());
        options.seed = options.seed ? options.seed : saved.seed;
        const int extrude = options.extrude.value_or(saved.extrude.value_or(0));
        const generator::WorldPlan plan = plan_for(options, is_whole);
        std::map<TileRef, std::int64_t> cells;
        World world = generator::make_world(
            plan, extrude, warnings, [&](const Map& map) { count_animated_cells(map, cells); });
        for (std::size_t index = 0; index < run_.places.size(); ++index) {
            for (StateAnimation animation : settled_.animations(index)) {
                const std::int64_t count =
                    animation.dropped.empty() && run_.places[index].first == chosen_
                        ? cells[{run_.places[index].second, animation.base.value_or(-1)}]
                        : 0;
                if (count == 0) {
                    explain(animation, index, plan.recipes()[0].settings, true);
                }
                world.animations.push_back(
                    {settled_.state().sheets[index].path, animation.name, count,
                     count > 0 ? "" : animation.dropped + "; " + animation.remedy});
            }
        }
        return world;
    }

    [[nodiscard]] Forecast forecast(Diagnostics& warnings) const {
        Diagnostics faults = run_.faults;
        std::optional<generator::Settings> settings;
        try {
            const Source source{&config_.document, &config_.file};
            Diagnostics repeated;
            settings = generator::read_settings(Node(source), repeated);
            append(warnings, plan_for({.name = "?"}, true).warnings());
        } catch (const Error& error) {
            faults.push_back(error.diagnostic());
        }
        for (Diagnostic& fault : faults) {
            fault.severity = Severity::warning;
            add_warning(warnings, std::move(fault));
        }
        Forecast result{{}, {}, config_};
        for (std::size_t index = 0; index < run_.places.size(); ++index) {
            result.used.push_back(settled_.tilesets()[index].used_tiles());
            for (StateAnimation& animation :
                 result.animations.emplace_back(settled_.animations(index))) {
                if (settings) {
                    explain(animation, index, *settings, false);
                }
            }
        }
        return result;
    }

private:
    [[nodiscard]] generator::WorldPlan plan_for(const GenerateOptions& options,
                                                bool is_whole) const {
        if (!has_ground_) {
            throw Error("cannot-generate", {settled_.state().file, "/tilesets/0/tileOptions"},
                        "there is no ground tile", "pick a groundTile");
        }
        return {run_.composites[chosen_].map, config_, options, is_whole ? room_loader() : nullptr,
                generator::FirstSeed::as_given};
    }

    [[nodiscard]] generator::CompositeLoader room_loader() const {
        return [this](const std::string& file, const Location& where) {
            for (const Map& room : run_.composites[chosen_].rooms) {
                if (to_utf8(room.file) == file) {
                    const StateRoom& origin = *run_.rooms.at(file);
                    generator::LoadedComposite loaded{room,
                                                      {{origin.name, origin.node.location()}}};
                    loaded.map.file = settled_.state().file;
                    return loaded;
                }
            }
            throw Error("bad-world", where, "the state has no room for " + quote(file));
        };
    }

    /// Fills in why no cell plays an animation. With `is_known`, a finished build has shown that
    /// none does. Without it, a reason is given only if no seed could place the base tile.
    void explain(StateAnimation& animation, std::size_t tileset,
                 const generator::Settings& settings, bool is_known) const {
        if (!animation.dropped.empty()) {
            return;
        }
        if (run_.places[tileset].first != chosen_) {
            animation.dropped = "its tiles are not the size of the ground's";
            animation.remedy = "merge the tilesets first";
            return;
        }
        const TileId base = animation.base.value_or(-1);
        const std::vector<TileUse> uses =
            uses_of(base, settled_.tilesets()[tileset], settled_.tilesets(), settings);
        if (!is_known && std::ranges::any_of(uses, &TileUse::may_paint)) {
            return;
        }
        animation.dropped = fmt::format("no cell shows its base tile, {}", base);
        for (const TileUse& use : uses) {
            const bool is_first = &use == uses.data();
            animation.dropped += (is_first ? ": " : "; ") + use.why_not;
            animation.remedy += (is_first ? "" : ", or ") + use.remedy;
        }
    }

    SettledState settled_;
    CompositeRun run_;
    std::size_t chosen_ = 0;  // The composite that has the ground.
    bool has_ground_ = false;
    GeneratorConfig config_;
};

}  // namespace

Forecast forecast_build(const EditorState& state, Diagnostics& warnings) {
    return Preparation(state, {}, warnings).forecast(warnings);
}

World build_world(const EditorState& state, const GenerateOptions& options,
                  const GeneratorConfig& overrides) {
    Diagnostics warnings;
    return Preparation(state, overrides, warnings).make(options, true, warnings);
}

Built build(const EditorState& state, const GenerateOptions& options,
            const GeneratorConfig& overrides) {
    Diagnostics warnings;
    World world = Preparation(state, overrides, warnings).make(options, false, warnings);
    std::vector<AnimationReport> animations = std::move(world.animations);
    return {generator::first_map_of(std::move(world)), std::move(animations)};
}

}  // namespace tilereel
