#pragma once

#include <map>
#include <optional>

#include "mapgen/generate/elements.hpp"
#include "mapgen/generate/grid.hpp"
#include "mapgen/roles.hpp"

namespace tilereel::generator {

// The corners of a cell that touch a path or a spot, as bits. They choose its ring piece.
inline constexpr unsigned north_east = 1;
inline constexpr unsigned south_east = 2;
inline constexpr unsigned south_west = 4;
inline constexpr unsigned north_west = 8;
inline constexpr unsigned all_corners = 15;

/// A tile for each set of touched corners.
using Pieces = std::array<std::optional<Cell>, 16>;

/// The tiles and elements that the generator builds with, as found in a composite. The composite
/// must outlive it.
class Materials {
public:
    /// Throws Error if there is no ground tile.
    Materials(const Map& composite, const Settings& settings, Diagnostics& warnings);

    [[nodiscard]] const std::vector<Element>& elements() const noexcept { return elements_; }
    [[nodiscard]] const std::vector<Cell>& grounds() const {
        return roles_.at(key_of({TileRole::Kind::ground}));
    }
    /// The last tile that has the role.
    [[nodiscard]] std::optional<Cell> tile_for(const TileRole& role) const;
    [[nodiscard]] std::optional<Cell> by_gid(TileId gid) const;
    /// The edge tiles of a spot, or of the paths if `spot` is empty. They come from the roles, or
    /// from the wang set if the roles lack edges or corners.
    [[nodiscard]] Pieces ring(const std::string& spot = {}) const;
    /// The edge tiles of the wang set `name`. If two tiles claim one place the last wins, or the
    /// first if `first` is set.
    [[nodiscard]] Pieces wang_pieces(const std::string& name, bool first = false) const;
    /// The distinct tiles that are painted on the composite's layers called `layer`.
    [[nodiscard]] std::vector<Cell> tiles_on(std::string_view layer) const;

private:
    const Map* composite_;
    std::map<std::string, std::vector<Cell>> roles_;  // By key_of().
    std::vector<Element> elements_;
};

}  // namespace tilereel::generator
