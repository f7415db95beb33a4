#pragma once

#include <vector>

#include "mapgen/generate/generate.hpp"
#include "mapgen/world/interiors.hpp"
#include "mapgen/world/map_names.hpp"
#include "mapgen/world/towns.hpp"

namespace tilereel::generator {

/// How the first town's seed is chosen. With `as_given`, that town keeps its layout when it is
/// listed or renamed. With `by_config`, where the config allows, it keeps its layout when another
/// town is put before it.
enum class FirstSeed : std::uint8_t { by_config, as_given };

/// A recipe for each map of a world. Names, seeds and links are all settled here, before any map is
/// made, so a bad world is refused at once and no map depends on another.
class WorldPlan {
public:
    /// `town` and `config` must outlive the plan. Without `load`, the plan holds only the first
    /// map, and warns if there are more. Throws Error for a world that cannot be made.
    WorldPlan(const Map& town, const GeneratorConfig& config, const GenerateOptions& options,
              const CompositeLoader& load, FirstSeed first_seed = FirstSeed::by_config);
    WorldPlan(const WorldPlan&) = delete;
    WorldPlan& operator=(const WorldPlan&) = delete;

    [[nodiscard]] const std::vector<Recipe>& recipes() const noexcept { return recipes_; }
    [[nodiscard]] const Diagnostics& warnings() const noexcept { return warnings_; }
    [[nodiscard]] const std::filesystem::path& config_file() const noexcept { return config_.file; }

private:
    /// A map's name, title and seed. `prefix` starts the names of its interiors, and differs from
    /// `name` only for the first map.
    struct Place {
        std::string name;
        std::string prefix;
        std::string title;
        std::uint64_t seed = 0;
    };

    void add_towns(const Node& root, const Map& composite, const GenerateOptions& options);
    void add_map(const Place& place, const Kit& kit, Settings settings, Properties properties);
    void add_interior(const Place& place, const Interior& interior, const std::string& parent);
    void check_cells() const;

    const GeneratorConfig& config_;
    bool is_whole_;
    FirstSeed first_seed_;
    Diagnostics warnings_;
    Kits kits_;
    MapNames names_;
    std::vector<Recipe> recipes_;
};

}  // namespace tilereel::generator
