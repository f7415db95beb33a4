#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "runtime/scene/area_index.hpp"
#include "runtime/drawlist/tile_sprites.hpp"
#include "runtime/scene/cell_bindings.hpp"
#include "runtime/scene/layout.hpp"

namespace tilereel {

/// An object or an image: something drawn at a position in pixels, not in a cell.
struct OffGridItem {
    Point position{};
    BoundId bound = 0;
    /// Copies at every multiple of the sprite's size from `position`, within these indexes.
    Rect copies{0, 0, 1, 1};
    Point cell{};     ///< The one whose phase it takes.
    double foot = 0;  ///< Below the position of each copy.
    std::optional<std::int64_t> object{};
};

/// A layer, ready to draw.
struct Plane {
    Point origin{};  ///< Of the map's pixels, in the whole picture.
    Vec2 parallax{1, 1};
    Color tint{};  ///< Without the opacity.
    double opacity = 1;
    BlendMode blend_mode = BlendMode::normal;
    double sort_origin = 0;  ///< For what has none of its own.

    BoundGrid grid{};
    Rect reach{};  ///< Around all its sprites, relative to a cell's corner.
    bool may_lack_pictures = false;
    /// Clip maps with overlapping cells: each one's place in the painting order.
    std::unordered_map<Point, Coord, PointHash> ranks{};

    std::vector<OffGridItem> off_grid{};
    AreaIndex off_grid_areas{};  ///< Each is around all the copies of an item.
    Coord longest_side = 0;      ///< Of any tile or tile object, as it is drawn.

    /// `style` with the layer's tint, opacity and blend mode, and an object's own opacity.
    [[nodiscard]] SpriteStyle colored(SpriteStyle style, double own_opacity = 1) const noexcept;
};

/// Something that a scene draws, for all time.
struct Figure {
    Point position;  ///< In the whole picture.
    Rect bounds;
    std::size_t layer;
    Point cell;
    BoundId bound;
    Phase phase;
    std::uint64_t look = 0;  ///< For a comparison to fill: equal for equal pixels at equal times.
};

/// A map, bound to its animations and laid out.
class Scene {
public:
    Scene(const Map& map, const ClipSet& clips, const RendererOptions& options,
          Purpose purpose = Purpose::drawing);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    void set_clips(const ClipSet& clips);
    void set_cell(std::size_t layer, Point position, const std::optional<Cell>& cell);
    /// Warns of each layer and clip that `playback` names in vain, once.
    void check_names(const PlaybackState& playback);
    [[nodiscard]] Diagnostics warnings() const;
    [[nodiscard]] const Binder& binder() const noexcept { return binder_; }

    /// Whether no tile of a layer reaches outside its cell, so that order within it is free.
    [[nodiscard]] bool is_plain_grid(std::size_t layer) const noexcept;
    /// The corners of the cells whose tiles may touch `view`. Both are in the plane's pixels.
    [[nodiscard]] Rect corners_near(std::size_t layer, const Rect& view) const noexcept;
    /// A range that includes every cell whose tile may touch `view`, given in the plane's pixels.
    [[nodiscard]] Rect cells_near(std::size_t layer, const Rect& view) const noexcept;
    /// Of one copy, in the plane's pixels.
    [[nodiscard]] Rect area_of(const OffGridItem& item) const noexcept {
        return moved(bound_tiles.bank().bounds(bound_tiles.get(item.bound).style), item.position);
    }
    /// What the visible layers have in `area` of the whole picture, bottom first.
    [[nodiscard]] std::vector<Figure> figures_in(const Rect& area) const;

    const std::vector<Tileset> tilesets;
    const TileCatalog catalog;
    const Layout layout;
    const bool infinite;
    const Vec2 parallax_origin;
    const std::filesystem::path file;
    std::vector<std::filesystem::path> sources;  ///< The map's files and the sidecars.
    const FileSource files;  ///< The map's. The runtime keeps it for io, and never reads.
    BoundTiles bound_tiles;
    std::vector<LayerInfo> layers;
    std::vector<Plane> planes;  ///< One for each of `layers`.

private:
    friend class SceneBuilder;
    void note_sidecars(const ClipSet& clips);
    [[nodiscard]] BoundId add_bound(std::size_t layer, const Cell& cell, const SpriteStyle& style,
                                    double opacity = 1);
    [[nodiscard]] BoundId bound_id_for(std::size_t layer, const Cell& cell);

    std::vector<std::shared_ptr<const Image>> layer_images_;
    Diagnostics sidecar_warnings_;
    Binder binder_;
    CellBindings cell_bindings_{bound_tiles};
    std::uint64_t checked_revision_ = 0;  // Of a playback.
};

/// Fills a Scene's layers from a map.
void build_planes(Scene& scene, const Map& map, const RendererOptions& options);

}  // namespace tilereel
