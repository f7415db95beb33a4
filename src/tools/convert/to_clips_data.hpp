#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>

#include "tilereel/map.hpp"

namespace tilereel {

/// Carries a Tiled map's classes, properties and other keys into a clip map, or warns of their
/// loss.
class ClipData {
public:
    /// Warnings go into `result`, and are about `source_file`.
    ClipData(Map& result, std::filesystem::path source_file);

    /// Warns that a clip map cannot hold `what`.
    void lose(const std::string& what) const;
    /// For an owner that a clip map has no place for, such as "the map": warns of each of its
    /// properties, and of each of its tiled_keys() but those in `handled`.
    void lose_all(std::string_view owner, const Properties& properties, const Value& keys,
                  std::initializer_list<std::string_view> handled = {}) const;
    /// `properties`, and one more for each of the owner's tiled_keys() but those in `handled`. The
    /// owner's class becomes the property "class".
    [[nodiscard]] Properties carry(std::string_view owner, Properties properties, const Value& keys,
                                   std::initializer_list<std::string_view> handled = {}) const;
    /// carry() for a tile. It also warns if the tile has collision shapes.
    [[nodiscard]] Properties carry_tile(const Tile& tile,
                                        std::initializer_list<std::string_view> handled) const;

private:
    void lose_custom_types(const Properties& properties) const;

    Map& result_;
    std::filesystem::path source_file_;
};

}  // namespace tilereel
