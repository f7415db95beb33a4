#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "tools/convert/phaser.hpp"

namespace tilereel {

inline constexpr Color no_tint{255, 255, 255, 255};

/// The rectangle around the pixels of `area` that are not clear.
[[nodiscard]] Rect painted_part(const Image& image, const Rect& area);

/// What a cell's tile covers in any of its frames.
struct Silhouette {
    Rect area{};  ///< Where `image` lies. Every rectangle here is from the cell's corner.
    Image image{};
    Rect painted{};
    bool animated = false;
};

/// Makes new tiles out of what cells draw, with placement, size and tint in their pixels.
class TileCutter {
public:
    struct Cut {
        Rect window{};
        Color tint = no_tint;
        Point tile_offset{};     ///< The tile offset of the new tile.
        bool with_data = false;  ///< Whether to keep the properties, class, shapes and terrains.
    };

    /// The cutter adds its new tiles to `map`.
    TileCutter(Map& map, const PhaserGrid& grid, PixelBudget& budget);
    TileCutter(const TileCutter&) = delete;
    TileCutter& operator=(const TileCutter&) = delete;

    [[nodiscard]] const Layout& layout() const noexcept { return grid_.after; }
    [[nodiscard]] Rect bounds(const Cell& cell) const { return style_of(cell).bounds(); }
    [[nodiscard]] const PixelBudget& budget() const noexcept { return budget_; }
    /// How many different pictures the cell shows in time; at least 1.
    [[nodiscard]] double picture_count(const Cell& cell) const;
    [[nodiscard]] Silhouette silhouette(const Cell& cell) const;
    /// Whether Phaser flips a tile of this size as Tiled does. If not, a cut is flipped already.
    [[nodiscard]] bool keeps(Flips flips, Size size) const;
    /// Makes a cell that shows only the cut's window of `cell`. Unset if it would have neither
    /// pixels nor data.
    [[nodiscard]] std::optional<Cell> cut(const Cell& cell, const Cut& cut);
    /// Drops the wang sets that only the new tiles still need.
    void finish();

private:
    struct Made {
        TileId id = 0;
        bool clear = true;
    };

    [[nodiscard]] SpriteStyle style_of(const Cell& cell) const;
    [[nodiscard]] std::vector<TileFrame> frames_of(const Cell& cell) const;
    [[nodiscard]] std::set<TileId> tiles_shown(const Cell& cell) const;
    [[nodiscard]] Flips kept_flips(const Cell& cell, const Cut& cut) const;
    [[nodiscard]] Image draw(const Cell& cell, TileId frame, const Cut& cut) const;
    int collection_for(int source, const Cut& cut);
    Made make(const Cell& cell, TileId shown, bool with_animation, const Cut& cut);
    void add_data(Tile& tile, TileRef source, const Cell& cell, const Cut& cut);

    Map& map_;
    const PhaserGrid& grid_;
    PixelBudget& budget_;
    const std::vector<Tileset> sources_;
    TileCatalog catalog_{sources_};
    std::map<std::array<Coord, 3>, int> collections_;
    std::map<std::array<Coord, 12>, Made> made_;
    std::set<int> wang_sets_copied_;
};

/// For orthogonal maps: cuts each tile of `layer` along the grid. The piece in the tile's own cell
/// stays in `layer`. The other pieces go into layers below and above it, unless they lie outside
/// `picture`.
[[nodiscard]] std::vector<Layer> slice_layer(Layer layer, const Map& map, const Rect& picture,
                                             TileCutter& cutter);
/// For other grids: pads each tile until Phaser and Tiled put it in the same place. If padding is
/// not enough, `layer` is hidden, and a group after it shows the picture.
[[nodiscard]] std::vector<Layer> pad_layer(Layer layer, Map& map, const PhaserGrid& grid,
                                           TileCutter& cutter);

/// An empty tile layer for a part of the picture of `layer`.
[[nodiscard]] Layer companion_of(const Layer& layer, std::string_view role);
/// Hides a layer by its opacity, since Phaser ignores a layer's visibility.
void hide_from_phaser(Layer& layer);

}  // namespace tilereel
