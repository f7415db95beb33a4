#include "mapgen/world/map_names.hpp"

#include <fmt/format.h>

#include "io/files/paths.hpp"
#include "runtime/model/text.hpp"

namespace tilereel::generator {
namespace {

constexpr Coord most_maps = 10'000;
constexpr Coord most_floors = 100;
/// The longest name of a map. It leaves room for an extension and a sheet's number within the usual
/// 255 bytes.
constexpr std::size_t longest_name = 200;

}  // namespace

void check_map_name(const std::string& name, const Location& where) {
    if (!is_portable_name(name)) {
        throw Error(
            "bad-world", where,
            fmt::format("{} cannot name a map, since it is not safe as a file's name", quote(name)),
            "use letters, digits and hyphens");
    }
    if (name.size() > longest_name) {
        throw Error("limit", where,
                    fmt::format("the name of map {} is over the limit of {} bytes", quote(name),
                                longest_name));
    }
}

void check_map_count(Coord count, const Location& where) {
    if (count > most_maps) {
        throw Error("limit", where,
                    fmt::format("the world is over the limit of {} maps", most_maps),
                    "ask for fewer towns, houses or floors");
    }
}

void check_floor_count(Coord count, const Location& where) {
    if (count > most_floors) {
        throw Error("limit", where,
                    fmt::format("{} floors are over the limit of {}", count, most_floors));
    }
}

void MapNames::take(const std::string& name, const Location& where, const char* hint) {
    if (!taken_.insert(ascii_lower(name)).second) {
        throw Error("bad-world", where, "two maps would be named " + quote(name), hint);
    }
}

}  // namespace tilereel::generator
