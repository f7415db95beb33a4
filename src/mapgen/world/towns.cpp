#include "mapgen/world/towns.hpp"

#include "mapgen/world/map_names.hpp"

namespace tilereel::generator {
namespace {

/// Whether `mapsInformation` lists sheets and not towns. The editor writes an entry for each sheet,
/// even if it asks for one map.
bool lists_only_sheets(const Value& config, const Map& composite) {
    const std::string& type = config["generatorType"].text();
    return !type.empty() && !type.starts_with("multiple") &&
           config["mapsInformation"].items().size() <= composite.tilesets.size();
}

}  // namespace

Towns read_towns(const Node& config, const Map& composite, bool has_interiors) {
    Fields fields(config);
    Towns towns;
    const Value& room_keys = fields.any("associationsProperties");
    const std::vector<Node> names = fields.items("mapNames");
    const std::vector<Node> entries = fields.items("mapsInformation");
    if (!names.empty()) {
        check_map_count(std::ssize(names), fields.require("mapNames").location());
        for (const Node& name : names) {
            towns.list.push_back({name.text(), "", name});
        }
        towns.first_is_plain = false;
        return towns;
    }
    towns.wants_interiors = !room_keys.members().empty() && !room_keys["dryRun"].truthy();
    if (entries.empty() && fields.find("mapNames")) {
        fields.require("mapNames").fail("'mapNames' names no map", "add a name, or leave it out");
    }
    if (entries.empty() || lists_only_sheets(config.value(), composite)) {
        towns.list.emplace_back();
        return towns;
    }
    check_map_count(std::ssize(entries), fields.require("mapsInformation").location());
    for (const Node& entry : entries) {
        Fields town(entry);
        const std::optional<Node> name =
            entries.size() > 1 ? town.require("mapName") : town.find("mapName");
        towns.list.push_back({town.text("mapName"), town.text("mapTitle"), name});
    }
    towns.first_is_plain = room_keys.members().empty() || !has_interiors;
    return towns;
}

}  // namespace tilereel::generator
