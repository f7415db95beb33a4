#pragma once

#include <map>
#include <optional>

#include "mapgen/generate/grid.hpp"
#include "mapgen/generate/settings.hpp"

namespace tilereel::generator {

// The corners of a cell that touch a path or a spot, as bits. They choose its ring piece.
inline constexpr unsigned north_east = 1;
inline constexpr unsigned south_east = 2;
inline constexpr unsigned south_west = 4;
inline constexpr unsigned north_west = 8;
inline constexpr unsigned all_corners = 15;

/// A tile for each set of touched corners.
using Pieces = std::array<std::optional<Cell>, 16>;

struct Element {
    struct Part {
        const Layer* layer;
        std::size_t order;                          ///< Among all the composite's element layers.
        std::vector<std::pair<Point, Cell>> cells;  ///< Relative to the element's box.
        bool anchors = false;
        bool blocks = false;
    };
    std::string name;
    Size size;
    Placing placing;
    std::vector<Part> parts;
};

/// The tiles and elements that the generator builds with, as found in a composite. The composite
/// must outlive it.
class Materials {
public:
    /// Throws Error if there is no ground tile.
    Materials(const Map& composite, const Settings& settings, Diagnostics& warnings);

    [[nodiscard]] const std::vector<Element>& elements() const noexcept { return elements_; }
    [[nodiscard]] const std::vector<Cell>& grounds() const { return roles_.at("groundTile"); }
    /// The last tile with this `key` property.
    [[nodiscard]] std::optional<Cell> role(const std::string& key) const;
    [[nodiscard]] std::optional<Cell> by_gid(TileId gid) const;
    /// From the keys that start with `prefix`, or from the wang set if they lack ring or corners.
    [[nodiscard]] Pieces ring(const std::string& prefix, const std::string& wang_set) const;
    /// Where two tiles claim one place, the last has it; with `first`, the first.
    [[nodiscard]] Pieces wang_pieces(const std::string& name, bool first = false) const;
    /// The distinct tiles of the layers of that name.
    [[nodiscard]] std::vector<Cell> tiles_on(const std::string& layer) const;

private:
    void add_part(const Layer& layer, const Settings& settings, Diagnostics& warnings);

    const Map* composite_;
    std::map<std::string, std::vector<Cell>> roles_;
    std::vector<Element> elements_;
    std::map<std::string, std::size_t> element_indexes_;
    std::size_t part_count_ = 0;
};

}  // namespace tilereel::generator
