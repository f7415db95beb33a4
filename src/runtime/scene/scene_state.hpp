#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "runtime/scene/area_index.hpp"
#include "runtime/scene/bound_tiles.hpp"
#include "runtime/scene/layout.hpp"
#include "tilereel/scene.hpp"

namespace tilereel {

class TileColliders;

/// An object or an image: something drawn at a position in pixels, not in a cell.
struct OffGridItem {
    Point position{};
    BoundId bound = 0;
    /// It is repeated at every multiple of its size from `position`, within these indexes.
    Rect copies{0, 0, 1, 1};
    Point cell{};     ///< The cell whose phase its animation takes.
    double foot = 0;  ///< How far below the position of each copy it stands.
    std::optional<std::int64_t> object{};
};

/// The content of a layer, laid out. Positions are in the layer's pixels, from `origin`.
struct BoundLayer {
    Point origin{};  ///< Where the layer's (0, 0) lies in the whole picture.
    BlendMode blend_mode = BlendMode::normal;
    double sort_origin = 0;  ///< The `y_sort_origin` of whatever has none of its own.

    BoundGrid grid{};
    Rect reach{};  ///< The rectangle around all of its cells' sprites, from a cell's corner.
    bool may_lack_pictures = false;
    /// In a clip map whose cells overlap, each cell's place in the painting order.
    std::unordered_map<Point, Coord, PointHash> ranks{};

    std::vector<OffGridItem> off_grid{};
    AreaIndex off_grid_areas{};  ///< For each item, the rectangle around all of its copies.
    Coord longest_side = 0;      ///< The longest side of any tile or tile object, as it is drawn.
};

/// A cell, an object or an image at its place in the whole picture, for all time.
struct SceneItem {
    Point position;
    Rect bounds;
    std::size_t layer;
    Point cell;
    BoundId bound;
    Phase phase;
    std::uint64_t look = 0;  ///< For a comparison to fill: equal for equal pixels at equal times.
};

/// What lies behind a Scene: a map that is bound to its animations and laid out.
class SceneState {
    /// The parts that never change, and that copies share.
    struct Loaded;
    std::shared_ptr<Loaded> loaded_;

public:
    SceneState(std::shared_ptr<const Map> loaded_map, const ClipSet& clips,
               const SceneOptions& options);

    /// For the library's own clients of a scene. An assignment to the scene gives it another state.
    [[nodiscard]] static const std::shared_ptr<SceneState>& of(const Scene& scene) noexcept;

    void set_clips(const ClipSet& clips);
    void set_cell(std::size_t layer, Point position, const std::optional<Cell>& cell);
    [[nodiscard]] Diagnostics warnings() const;
    [[nodiscard]] const Binder& binder() const noexcept { return binder_; }
    // These two are made when they are first asked for.
    [[nodiscard]] const MapIndex& index() const;
    [[nodiscard]] const TileColliders& tile_colliders() const;

    /// The index of the first drawn layer with this name, or else the number of layers.
    [[nodiscard]] std::size_t drawn_layer(std::string_view name) const noexcept;
    [[nodiscard]] bool shows(std::size_t layer) const noexcept {
        return layers[layer].is_drawn && layers[layer].visible;
    }
    /// Whether no tile of a layer reaches outside its cell, so that order within it is free.
    [[nodiscard]] bool is_plain_grid(std::size_t layer) const noexcept;
    /// The corners of the cells whose tiles may touch `view`. Both are in the layer's pixels.
    [[nodiscard]] Rect corners_near(std::size_t layer, const Rect& view) const noexcept;
    /// A range that includes every cell whose tile may touch `view`, given in the layer's pixels.
    [[nodiscard]] Rect cells_near(std::size_t layer, const Rect& view) const noexcept;
    /// The pixels that a bound tile may cover, from its position.
    [[nodiscard]] const Rect& bounds_of(BoundId id) const noexcept {
        return styles.bounds(bound_tiles[id].style);
    }
    /// The pixels of the layer that an item's first copy may cover.
    [[nodiscard]] Rect area_of(const OffGridItem& item) const noexcept {
        return moved(bounds_of(item.bound), item.position);
    }
    /// What the visible layers have in `area` of the whole picture, bottom first.
    [[nodiscard]] std::vector<SceneItem> items_in(const Rect& area) const;

    const Map& map;
    const TileCatalog& catalog;
    const Layout& layout;
    std::vector<std::filesystem::path> sources;  ///< The map's files and the sidecars.
    StyleTable styles;
    BoundTiles bound_tiles;
    std::vector<LayerInfo> layers;
    std::vector<BoundLayer> bound_layers;  ///< One for each of `layers`.
    std::uint64_t revision = 0;            ///< Grows with each change.
    std::uint64_t clips_revision = 0;      ///< Grows each time that the clips are replaced.

private:
    friend class SceneBuilder;
    void note_sidecars(const ClipSet& clips);
    /// `style` with a layer's tint, opacity and blend mode, and an object's own opacity.
    [[nodiscard]] StyleId colored(std::size_t layer, SpriteStyle style, double own_opacity = 1);
    [[nodiscard]] BoundTile bind(std::size_t layer, const Cell& cell, StyleId style);
    [[nodiscard]] BoundId bound_id_for(std::size_t layer, const Cell& cell);

    bool has_layer_opacity_ = true;
    std::vector<std::shared_ptr<const Image>> image_blocks_;
    Diagnostics sidecar_warnings_;
    Binder binder_;
};

struct Scene::Slot {
    std::shared_ptr<SceneState> state;
};

/// Fills a new scene's layers from its map.
void bind_layers(SceneState& scene, const SceneOptions& options);

}  // namespace tilereel
