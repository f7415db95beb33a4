#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/godot/level.hpp"
#include "tools/godot/literals.hpp"

namespace tilereel::godot {

/// The custom data layers of a TileSet: one for each name of a property. Godot drops the values of
/// a layer without a type, so one whose values differ gets floats, or else strings.
class CustomData {
public:
    /// What one alternative of a tile has.
    struct TileValues {
        std::string prefix;                        ///< Starts the keys of its fields.
        std::map<std::size_t, Property> values{};  ///< By layer.
    };

    /// Takes in a tile's properties. Of two with one name, the last counts.
    [[nodiscard]] TileValues add(Level& level, const std::string& prefix,
                                 const Properties& properties);

    // Call these after every add().
    [[nodiscard]] std::string fields() const;
    [[nodiscard]] std::string fields_of(const TileValues& tile) const;

private:
    std::vector<std::pair<std::string, VariantType>> layers_;
    std::map<std::string, std::size_t> indexes_;
};

}  // namespace tilereel::godot
