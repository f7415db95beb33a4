#pragma once

#include <string>
#include <vector>

#include "io/json/fields.hpp"
#include "tilereel/map.hpp"

namespace tilereel::generator {

/// A map that the config itself asks for.
struct Town {
    std::string name{};   ///< Empty if it is not listed.
    std::string title{};  ///< Empty for that of the config.
    std::optional<Node> entry{};
};

struct Towns {
    std::vector<Town> list;  ///< At least one.
    bool wants_interiors = false;
    /// If true, the first town uses the seed unchanged, as the only map of a config without a list
    /// does. Otherwise each town's seed is derived from its name.
    bool first_is_plain = true;
};

/// Reads the config's list of towns. Throws Error if it is malformed.
[[nodiscard]] Towns read_towns(const Node& config, const Map& composite, bool has_interiors);

}  // namespace tilereel::generator
