#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "tilereel/tileset.hpp"

namespace tilereel {

/// The path by which clip frames know each tileset. An image collection goes by its name, and so
/// does a sheet that was made in memory and has no path yet.
[[nodiscard]] std::vector<std::string> sheet_paths(const std::vector<Tileset>& tilesets);

/// Finds the tileset that a clip frame's `sheet` means, by comparing text alone.
class SheetLookup {
public:
    /// One path for each tileset; an empty one matches nothing.
    explicit SheetLookup(const std::vector<std::string>& paths);

    /// By equal path, else by a unique file name, else by a unique stem.
    [[nodiscard]] std::optional<int> find(std::string_view sheet) const;

private:
    std::unordered_map<std::string, int> by_path_;
    std::unordered_map<std::string, int> by_name_;  // -1 where several share it.
    std::unordered_map<std::string, int> by_stem_;
};

}  // namespace tilereel
