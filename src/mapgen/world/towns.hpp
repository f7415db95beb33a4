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
    /// The first takes the seed as it is, like the one map of a config that lists none. Otherwise
    /// each town's seed follows from its name.
    bool first_is_plain = true;
};

/// Throws Error.
[[nodiscard]] Towns read_towns(const Node& config, const Map& composite, bool has_interiors);

}  // namespace tilereel::generator
