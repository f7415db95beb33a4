#include "mapgen/world/dead_doors.hpp"

#include <fmt/format.h>

#include <array>

#include "mapgen/links.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

constexpr std::array<const char*, 4> map_extensions{".json", ".tmj", ".tmx", ".xml"};

/// The map called `name` in the folder of `file`, preferably with the same extension. Null if there
/// is none.
const Neighbours* map_beside(const fs::path& file, const std::string& name,
                             const NeighboursLookup& find) {
    if (name.find_first_of("/\\:") != std::string::npos) {
        return nullptr;  // A name is never a path.
    }
    const auto with = [&](const std::string& extension) {
        return find(file.parent_path() / path_from_utf8(name + extension));
    };
    const Neighbours* map = with(to_utf8(file.extension()));
    for (const char* extension : map_extensions) {
        map = map != nullptr ? map : with(extension);
    }
    return map;
}

}  // namespace

Neighbours neighbours_of(const Map& map) {
    const MapLinks links = links_of(map);
    Neighbours neighbours;
    for (const Door& door : links.doors) {
        neighbours.leads_to.insert(door.to);
    }
    for (const Arrival& arrival : links.arrivals) {
        neighbours.entered_from.insert(arrival.from);
        neighbours.has_default |= arrival.is_default;
    }
    return neighbours;
}

void report_dead_doors(const fs::path& file, const NeighboursLookup& find, Diagnostics& found) {
    const Neighbours* own = find(file);
    if (own == nullptr) {
        return;
    }
    const std::string name = to_utf8(file.stem());
    for (const std::string& target : own->leads_to) {
        const auto report = [&](std::string_view fault, std::string hint) {
            add_warning(found, "dead-door", {file},
                        fmt::format("a door leads to {}, {}", quote(target), fault),
                        std::move(hint));
        };
        const Neighbours* map = map_beside(file, target, find);
        if (map == nullptr) {
            report("but no map of that name can be read beside this one",
                   "add that map, or generate the world again");
        } else if (!map->has_default && !map->entered_from.contains(name)) {
            report("which has no arrival point for it",
                   "give that map the property " + quote("return-point-for-" + name));
        }
    }
}

}  // namespace tilereel
