#include "mapgen/world/interiors.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "mapgen/generate/elements.hpp"
#include "mapgen/links.hpp"
#include "mapgen/world/map_names.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace tilereel::generator {
namespace {

constexpr std::size_t deepest_interior = 8;

/// The properties of the element's doors.
Value door_properties(const Element& element) {
    Value properties = Value::Object{};
    for (const Element::Part& part : element.parts) {
        for (const Property& property : part.layer->properties) {
            if (is_named(*part.layer, door_fragment)) {
                properties.set(property.name, property.value);
            }
        }
    }
    return properties;
}

bool has_interior(const Element& element) {
    return element.placing.quantity > 0 && element.doorstep &&
           door_properties(element)["compositeFileNames"].truthy();
}

/// Whether an element's name is that of such stairs, as "stairs-up" or "stairs-up-001" is.
bool is_stairs(const std::string& element, const FloorKind& kind) {
    const std::string_view name = kind.stairs;
    return element.starts_with(name) &&
           element.find_first_not_of("-0123456789", name.size()) == std::string::npos;
}

/// The config of interiors: the town's keys, without those about its own name, entrance and tiles,
/// overridden by `associationsProperties`.
Value room_keys_of(const Value& config) {
    const std::set<std::string_view> towns_own{
        "mapName",       "mapTitle",    "mapsInformation", "associationsProperties",
        "entryPosition", "groundSpots", "borderTile",      "entryPositionSize"};
    Value keys = Value::Object{};
    for (const auto& [key, value] : config.members()) {
        if (!towns_own.contains(key)) {
            keys.set(key, value);
        }
    }
    for (const auto& [key, value] : config["associationsProperties"].members()) {
        keys.set(key, value);
    }
    return keys;
}

void require_stairs(const std::vector<const Kit*>& kits, std::size_t way,
                    const Interior& interior) {
    for (const Kit* kit : kits) {
        if (kit->stairs.at(way).empty()) {
            const char* name = floor_kinds.at(way).stairs;
            if (const std::optional<RoomOrigin>& room = kit->room) {
                throw Error(
                    "bad-world", room->where,
                    fmt::format("the floors of {} need stairs, but room {} has no furniture "
                                "named {}-001 with a door",
                                quote(interior.element), quote(room->name), name),
                    "add such an element and make it furnish the room, or ask for no floors");
            }
            throw Error("bad-world", interior.where,
                        fmt::format("the floors of {} need stairs, but {} has no element {} with "
                                    "a change-points layer",
                                    quote(interior.element), quote(kit->name), quote(name)),
                        fmt::format("add one named {}-001, or ask for no floors", name));
        }
    }
}

void check_stairs(const Interior& interior) {
    for (std::size_t way = 0; way < floor_kinds.size(); ++way) {
        const Interior::Floors& floors = interior.floors.at(way);
        if (floors.count > 0) {
            require_stairs(interior.kits, way, interior);
            require_stairs(floors.kits, 1 - way, interior);
        }
        if (floors.count > 1) {
            require_stairs(floors.kits, way, interior);
        }
    }
}

}  // namespace

bool has_interiors(const Map& composite) {
    Diagnostics repeated;
    return std::ranges::any_of(read_elements(composite, {}, repeated), has_interior);
}

Kits::Kits(const GeneratorConfig& config, CompositeLoader load, Diagnostics& warnings)
    : config_(config),
      load_(std::move(load)),
      warnings_(warnings),
      room_keys_(room_keys_of(config.document)) {}

const Kit& Kits::add_town(const Map& composite) {
    Value own = config_.document["associationsProperties"];
    own.erase("dryRun");
    const Source source{&own, &config_.file, "", "associationsProperties"};
    static_cast<void>(read_settings(Node(source), warnings_));
    Kit kit = read_kit(composite, "");
    return kits_.emplace_back(std::move(kit));
}

Kit Kits::read_kit(const Map& composite, const std::string& name) {
    Kit kit{&composite, name};
    Diagnostics repeated;
    for (const Element& element : read_elements(composite, {}, repeated)) {
        const auto stairs = std::ranges::find_if(
            floor_kinds, [&](const FloorKind& kind) { return is_stairs(element.name, kind); });
        if (!name.empty() && element.doorstep && stairs != floor_kinds.end()) {
            kit.stairs.at(stairs - floor_kinds.begin()).push_back(element.name);
        } else if (has_interior(element)) {
            kit.interiors.push_back(read_interior(element, composite));
        } else if (element.doorstep && element.placing.quantity > 0) {
            add_warning(warnings_, "dead-door", {composite.file},
                        fmt::format("element {} has a door but no interior, so that "
                                    "door is only a picture",
                                    quote(element.name)),
                        "give it an interior, or rename its change-points layer");
        }
    }
    return kit;
}

Interior Kits::read_interior(const Element& element, const Map& composite) {
    Interior interior{element.name, element.placing.quantity, {composite.file}};
    const Value door = door_properties(element);
    const Source source{&door, &composite.file};
    Fields fields{Node(source)};
    std::string names;
    std::array<std::string, 2> floor_names;
    try {
        names = fields.text("compositeFileNames");
        interior.name = fields.text("subMapName");
        interior.name = interior.name.empty() ? element.name : interior.name;
        check_map_name("map-" + interior.name, interior.where);
        interior.title = fields.text("elementTitle", element.name);
        for (std::size_t way = 0; way < floor_kinds.size(); ++way) {
            const std::string key = floor_kinds.at(way).key;
            interior.floors.at(way).count = fields.integer(key + "Floors", 0, 0, INT64_MAX);
            check_floor_count(interior.floors.at(way).count, interior.where);
            floor_names.at(way) = fields.text(key + "FloorCompositeFileNames");
        }
        interior.settings = room_settings(door);
    } catch (const Error& error) {  // The error points into `door`, which is in no file.
        const Diagnostic& cause = error.diagnostic();
        throw Error(cause.code, interior.where,
                    fmt::format("the door of {}: {}", quote(element.name), cause.message),
                    cause.hint);
    }
    interior.kits = kits_named(names, interior.where);
    for (std::size_t way = 0; way < floor_kinds.size(); ++way) {
        Interior::Floors& floors = interior.floors.at(way);
        floors.kits = floors.count == 0 || trim(floor_names.at(way)).empty()
                          ? interior.kits
                          : kits_named(floor_names.at(way), interior.where);
    }
    check_stairs(interior);
    return interior;
}

Settings Kits::room_settings(const Value& door) const {
    Value keys = room_keys_;
    for (const auto& [key, value] : door.members()) {
        keys.set(key, value);
    }
    const bool has_own_size = door["mapWidth"].truthy() || door["mapHeight"].truthy();
    if (has_own_size) {
        keys.set("mapSize",
                 Value::Object{{"mapWidth", door["mapWidth"]}, {"mapHeight", door["mapHeight"]}});
    }
    if (!keys["entryPosition"].truthy()) {
        keys.set("entryPosition", "down-middle");  // A room always has an exit.
    }
    keys.set("mainPathSize", 0);
    const Source source{&keys, &config_.file};
    // Unknown keys of the config were reported already, and a door may have any property.
    Diagnostics ignored;
    Settings settings = read_settings(Node(source), ignored);
    if (has_own_size) {
        settings.wiring.size_name = "door's mapWidth and mapHeight";
    }
    return settings;
}

std::vector<const Kit*> Kits::kits_named(const std::string& list, const Location& where) {
    std::vector<const Kit*> kits;
    if (!load_) {
        return kits;
    }
    for (const std::string_view part : split(list, ',')) {
        if (const std::string name(trim(part)); !name.empty()) {
            kits.push_back(by_name_.contains(name) ? by_name_[name] : &add_kit(name, where));
        }
    }
    if (kits.empty()) {
        throw Error("bad-world", where, quote(list) + " names no composite for an interior");
    }
    return kits;
}

const Kit& Kits::add_kit(const std::string& name, const Location& where) {
    if (const auto again = std::ranges::find(reading_, name); again != reading_.end()) {
        throw Error("bad-world", where,
                    fmt::format("interiors would never end: {} leads to {} again",
                                quote(fmt::format("{}", fmt::join(again, reading_.end(), " > "))),
                                quote(name)),
                    "give one of those doors another interior, or none");
    }
    if (reading_.size() == deepest_interior) {
        throw Error("limit", where,
                    fmt::format("interiors lie within each other over the limit of {} deep",
                                deepest_interior));
    }
    LoadedComposite loaded = load_(name + ".json", where);
    const Map& composite = composites_.emplace_back(std::move(loaded.map));
    append(warnings_, composite.warnings);
    reading_.push_back(name);
    Kit kit = read_kit(composite, name);
    kit.room = std::move(loaded.room);
    reading_.pop_back();
    return *(by_name_[name] = &kits_.emplace_back(std::move(kit)));
}

}  // namespace tilereel::generator
