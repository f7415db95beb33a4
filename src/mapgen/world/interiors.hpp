#pragma once

#include <array>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mapgen/generate/elements.hpp"

// What a composite's doors say about the maps behind them.
namespace tilereel::generator {

/// The room of an editor state that a composite was made from.
struct RoomOrigin {
    std::string name;
    Location where;
};

struct LoadedComposite {
    Map map;
    std::optional<RoomOrigin> room{};
};

/// Loads a composite, given its file name with ".json" and the place where that name is written.
/// Throws Error if it cannot.
using CompositeLoader =
    std::function<LoadedComposite(const std::string& file, const Location& where)>;

/// Describes one direction of floors: those above an interior, or those below it.
struct FloorKind {
    const char* key;  ///< The map's `floorKey`, and the start of the door's properties.
    const char* title;
    const char* stairs;  ///< The element that leads this way.
};

inline constexpr std::array<FloorKind, 2> floor_kinds{
    {{"upper", "Upper", "stairs-up"}, {"down", "Down", "stairs-down"}}};

struct Kit;

/// The maps behind the door of one element.
struct Interior {
    struct Floors {
        Coord count = 0;
        std::vector<const Kit*> kits{};
    };
    std::string element;
    Coord copies = 0;
    Location where{};
    std::string name{};  ///< The part of its maps' names that it gives.
    std::string title{};
    Settings settings{};
    std::vector<const Kit*> kits{};  ///< Each copy picks one at random.
    std::array<Floors, 2> floors{};  ///< Indexed as floor_kinds is.
};

/// A kit is a composite together with the interiors that its doors lead to.
struct Kit {
    const Map* composite;
    std::string name;  ///< The name by which doors refer to it. Empty for the town's.
    std::vector<Interior> interiors{};
    /// The names of the elements that are stairs, indexed as floor_kinds is. Only the first of each
    /// list is placed.
    std::array<std::vector<std::string>, 2> stairs{};
    std::optional<RoomOrigin> room{};
};

/// Loads the kit of a town, and those of all the interiors behind its doors. Each function throws
/// Error for a missing or bad composite.
class Kits {
public:
    /// With no `load`, the composites of interiors are not read, and every list of kits is empty.
    Kits(const GeneratorConfig& config, CompositeLoader load, Diagnostics& warnings);

    const Kit& add_town(const Map& composite);

private:
    const Kit& add_kit(const std::string& name, const Location& where);
    [[nodiscard]] Kit read_kit(const Map& composite, const std::string& name);
    [[nodiscard]] Interior read_interior(const Element& element, const Map& composite);
    [[nodiscard]] Settings room_settings(const Value& door) const;
    [[nodiscard]] std::vector<const Kit*> kits_named(const std::string& list,
                                                     const Location& where);

    const GeneratorConfig& config_;
    CompositeLoader load_;
    Diagnostics& warnings_;
    Value room_keys_;
    std::deque<Map> composites_;
    std::deque<Kit> kits_;
    std::map<std::string, const Kit*> by_name_;
    std::vector<std::string> reading_;  // The names of the kits that are not complete yet.
};

/// Whether any element of the composite that is placed describes an interior.
[[nodiscard]] bool has_interiors(const Map& composite);

}  // namespace tilereel::generator
