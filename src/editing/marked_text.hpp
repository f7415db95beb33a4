#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "check/marks.hpp"

// Writes marks into the text of a map or a tileset, and leaves every other byte as it was.
namespace tilereel {

struct MarkedText {
    std::string text;
    Marks replaced;  ///< What each target held. One that the file does not have is left out.
};

/// Throws Error if the text cannot be parsed.
[[nodiscard]] MarkedText with_marks(const std::string& text, const Marks& marks,
                                    const std::filesystem::path& file);

/// The same for text that is known to be well-formed XML, and one mark to a tile.
[[nodiscard]] MarkedText xml_with_marks(const std::string& text, const Marks& marks);
/// False for an animation whose tiles were counted by other columns than its tileset now states.
[[nodiscard]] bool fits_columns(const MarkTarget& target, Coord stated);
/// The index of a target's layer or tileset, among owners whose twins are counted.
[[nodiscard]] std::optional<std::size_t> find_owner(const std::vector<MarkTarget>& owners,
                                                    const MarkTarget& target);

}  // namespace tilereel
