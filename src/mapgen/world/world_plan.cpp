#include "mapgen/world/world_plan.hpp"

#include <fmt/format.h>

#include "io/files/paths.hpp"
#include "mapgen/generate/plan.hpp"
#include "runtime/model/limits.hpp"

namespace tilereel::generator {
namespace {

std::uint64_t seed_for(std::uint64_t parent, std::string_view name) {
    std::uint64_t seed = Random(parent).next();
    for (const char letter : name) {
        seed = Random(seed ^ static_cast<unsigned char>(letter)).next();
    }
    return seed;
}

const Kit& pick(const std::vector<const Kit*>& kits, std::uint64_t seed) {
    return *kits.at(Random(seed_for(seed, "composite")).below(std::ssize(kits)));
}

/// For each of floor_kinds, the map that such stairs lead to; empty where there are none.
using StairTargets = std::array<std::string, 2>;

Settings wired_indoors(Settings settings, const Kit& kit, const std::string& parent,
                       const StairTargets& stairs) {
    settings.wiring = {true,   true,
                       parent, Clearance::fronts,
                       {},     kit.room ? "room size" : settings.wiring.size_name};
    if (kit.room) {
        settings.wiring.where = kit.room->where;
    }
    auto& targets = settings.wiring.targets.emplace();
    for (std::size_t way = 0; way < stairs.size(); ++way) {
        for (const std::string& element : kit.stairs.at(way)) {
            targets[element] = {};
        }
        if (!stairs.at(way).empty()) {
            targets[kit.stairs.at(way).at(0)] = {stairs.at(way)};
        }
    }
    return settings;
}

}  // namespace

WorldPlan::WorldPlan(const Map& town, const GeneratorConfig& config, const GenerateOptions& options,
                     const CompositeLoader& load, FirstSeed first_seed)
    : config_(config),
      is_whole_(load != nullptr),
      first_seed_(first_seed),
      kits_(config, load, warnings_) {
    const Value empty = Value::Object{};
    const Source source{config.document.is_null() ? &empty : &config.document, &config.file};
    add_towns(Node(source), town, options);
    check_cells();
}

void WorldPlan::add_towns(const Node& root, const Map& composite, const GenerateOptions& options) {
    Settings settings = read_settings(root, warnings_);
    const bool has_doors = has_interiors(composite);
    const Towns towns = read_towns(root, composite, has_doors);
    const bool linked = has_doors && towns.wants_interiors;
    const bool several = linked || towns.list.size() > 1;
    if (has_doors && !linked && !root.value()["associationsProperties"]["dryRun"].truthy()) {
        warnings_.push_back({Severity::warning,
                             "dead-door",
                             {config_.file},
                             "the composite's doors have interiors, but none is made",
                             "give associationsProperties a key, and do not use mapNames"});
    }
    if (several && !is_whole_) {
        warnings_.push_back({Severity::warning,
                             "unsupported",
                             {config_.file},
                             "this is a world of several maps, but only the first is made",
                             "call generate_world() or build_world()"});
    }
    const Kit plain{&composite, ""};
    const Kit& kit = linked ? kits_.add_town(composite) : plain;
    settings.wiring.has_neighbours = several || !towns.first_is_plain;
    if (linked) {
        settings.wiring.clearance = Clearance::fronts;
        settings.wiring.targets.emplace();
    }

    MapNames listed;
    for (const Town& town : towns.list) {
        Place place{town.name, town.name, town.title};
        if (several && town.entry) {
            try {
                check_map_name(town.name, {});
                listed.take(town.name, {}, "give each its own name");
            } catch (const Error& error) {
                // Locating an entry of a long list is slow, so it is done only for an error.
                const Diagnostic& cause = error.diagnostic();
                throw Error(cause.code, town.entry->location(), cause.message, cause.hint);
            }
        }
        const bool is_first = &town == towns.list.data();
        place.seed = is_first && (towns.first_is_plain || first_seed_ == FirstSeed::as_given)
                         ? options.seed.value_or(0)
                         : seed_for(options.seed.value_or(0), town.name);
        place.title = is_first || root.value()["mapNames"].truthy() ? settings.title : town.title;
        if (is_first) {
            place.name = several || settings.name.empty() ? options.name : settings.name;
            if (!town.entry) {
                place.prefix = settings.name.empty() ? safe_file_name(options.name) : settings.name;
            }
        }
        if (is_first || is_whole_) {
            add_map(place, kit, settings, {});
        }
    }
}

void WorldPlan::add_map(const Place& place, const Kit& kit, Settings settings,
                        Properties properties) {
    check_map_count(std::ssize(recipes_) + 1, {config_.file});
    if (!recipes_.empty()) {
        check_map_name(place.name, {config_.file});
    }
    names_.take(place.name, {config_.file},
                "the first map is named after the output, and an interior after its subMapName or "
                "element; change one of them");
    settings.name = place.name;
    settings.title = place.title;
    std::vector<std::pair<Place, const Interior*>> behind_doors;
    for (const Interior& interior : kit.interiors) {
        check_map_count(std::ssize(behind_doors) + interior.copies, interior.where);
        for (Coord copy = 0; copy < interior.copies && settings.wiring.targets; ++copy) {
            const std::string own = fmt::format("{}-n{}", interior.name, copy);
            const std::string name = place.prefix + "-" + own;
            const std::string title =
                fmt::format("{} - {}-{}", place.title.empty() ? place.prefix : place.title,
                            interior.title, copy);
            behind_doors.emplace_back(Place{name, name, title, seed_for(place.seed, own)},
                                      &interior);
            (*settings.wiring.targets)[interior.element].push_back(name);
        }
    }
    recipes_.push_back({kit.composite, std::move(settings), place.seed, std::move(properties)});
    for (const auto& [inside, interior] : behind_doors) {
        if (is_whole_) {
            add_interior(inside, *interior, place.name);
        }
    }
}

void WorldPlan::add_interior(const Place& place, const Interior& interior,
                             const std::string& parent) {
    const auto floor_suffix = [](std::size_t way, Coord number) {
        return fmt::format("-{}Floor-n{}", floor_kinds.at(way).key, number);
    };
    const auto floor_name = [&](std::size_t way, Coord number) {
        if (number > interior.floors.at(way).count) {
            return std::string();
        }
        return number == 0 ? place.name : place.name + floor_suffix(way, number);
    };
    const Kit& entered = pick(interior.kits, place.seed);
    Settings settings =
        wired_indoors(interior.settings, entered, parent, {floor_name(0, 1), floor_name(1, 1)});
    settings.entry.leads_to = parent;
    add_map(place, entered, std::move(settings), {});

    for (std::size_t way = 0; way < floor_kinds.size(); ++way) {
        const FloorKind& kind = floor_kinds.at(way);
        for (Coord number = 1; number <= interior.floors.at(way).count; ++number) {
            const Place floor{floor_name(way, number), floor_name(way, number),
                              fmt::format("{} - {} Floor {}", place.title, kind.title, number),
                              seed_for(place.seed, floor_suffix(way, number))};
            StairTargets stairs;
            stairs.at(way) = floor_name(way, number + 1);
            stairs.at(1 - way) = floor_name(way, number - 1);
            const Kit& kit = pick(interior.floors.at(way).kits, floor.seed);
            Settings own = wired_indoors(interior.settings, kit, stairs.at(1 - way), stairs);
            own.entry = {};
            add_map(floor, kit, std::move(own),
                    {{"currentFloor", number, "int"}, {"floorKey", kind.key, "string"}});
        }
    }
}

void WorldPlan::check_cells() const {
    double cells = 0;
    Diagnostics repeated;
    for (const Recipe& recipe : recipes_) {
        const Materials materials(*recipe.composite, recipe.settings, repeated);
        const Vec2 size = to_vec(starting_size(materials, recipe.settings));
        cells += size.x * size.y * static_cast<double>(expected_layers(materials, recipe.settings));
        if (recipes_.size() > 1 && cells > static_cast<double>(limits::cells)) {
            throw Error("limit", {config_.file},
                        "the world is over the limit of 2^28 cells in all layers of all maps",
                        "ask for fewer or smaller maps");
        }
    }
}

}  // namespace tilereel::generator
