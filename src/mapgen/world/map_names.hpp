#pragma once

#include <set>
#include <string>

#include "tilereel/diagnostics.hpp"
#include "tilereel/geometry.hpp"

namespace tilereel::generator {

/// Throws Error unless `name` can be, or be part of, a file's name on every system.
void check_map_name(const std::string& name, const Location& where);
/// Throws Error if a world of this many maps is over the limit.
void check_map_count(Coord count, const Location& where);
/// Throws Error if this many floors above, or below, one interior are over the limit.
void check_floor_count(Coord count, const Location& where);

/// The names of a world's maps. No two differ only in letter case, which some disks ignore.
class MapNames {
public:
    /// Reserves a name. Throws Error if it is taken already.
    void take(const std::string& name, const Location& where, const char* hint);

private:
    std::set<std::string> taken_;
};

}  // namespace tilereel::generator
