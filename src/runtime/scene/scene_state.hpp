#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/scene/bound_layer.hpp"
#include "runtime/scene/bound_tiles.hpp"
#include "runtime/scene/object_table.hpp"
#include "tilereel/scene.hpp"

namespace tilereel {

class Terrains;
class TileColliders;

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

/// The cells on which edits have lately ended triggers, so that a renderer need look only at those.
struct LatestEnded {
    std::array<Point, 64> cells{};  ///< A ring, whose next entry is at `count`.
    std::uint64_t count = 0;
};

/// Where the latest edits were made, so that a GpuScene need look only there.
struct LatestEdits {
    struct Edit {
        std::size_t layer = 0;
        Rect cells{};   ///< Around the cells that were painted.
        Rect pixels{};  ///< Of the layer, where an object has come or gone.
    };
    std::array<Edit, 128> edits{};  ///< A ring, whose next entry is at `count`.
    std::uint64_t count = 0;
};

/// A gid that was lately painted on a layer, so that painting it again needs no search.
struct RecentGid {
    Gid gid = 0;
    BoundId bound = 0;
    std::size_t layer = 0;
    std::uint64_t revision = 0;  ///< That of `bound` in BoundTiles, while it still means this gid.
};

/// What lies behind a Scene: a map that is bound to its animations and laid out. The functions that
/// edit it are in cell_edits.hpp, object_edits.hpp, layer_edits.hpp and terrain_edits.hpp.
class SceneState {
    /// The parts that never change, and that copies share.
    struct Loaded;
    std::shared_ptr<Loaded> loaded_;

public:
    SceneState(std::shared_ptr<const Map> loaded_map, const ClipSet& clips,
               const SceneOptions& scene_options);

    /// For the library's own clients of a scene. An assignment to the scene gives it another state.
    [[nodiscard]] static const std::shared_ptr<SceneState>& of(const Scene& scene) noexcept;

    void set_clips(const ClipSet& clips);
    [[nodiscard]] const ClipSet& clips() const noexcept { return *clips_; }
    [[nodiscard]] Diagnostics warnings() const;
    /// Adds a warning, unless one has had its message since the clips were last replaced.
    void warn_once(Diagnostic warning);
    [[nodiscard]] const Binder& binder() const noexcept { return binder_; }
    [[nodiscard]] Binder& binder() noexcept { return binder_; }
    // These are made when they are first asked for.
    [[nodiscard]] const MapIndex& index() const;
    [[nodiscard]] const ObjectTable& objects() const;
    [[nodiscard]] ObjectTable& objects();
    [[nodiscard]] const TileColliders& tile_colliders() const;
    [[nodiscard]] const Terrains& terrains() const;

    /// The index of the first drawn layer with this name, or else the number of layers.
    [[nodiscard]] std::size_t drawn_layer(std::string_view name) const noexcept;
    /// Throws std::out_of_range if there is no such layer, and std::invalid_argument if it is of
    /// another kind.
    void require_layer(std::size_t layer, LayerKind kind) const;
    [[nodiscard]] bool shows(std::size_t layer) const noexcept {
        return layers[layer].is_drawn && layers[layer].visible;
    }
    /// What is still to multiply the sprites of a layer by. White unless its colour varies.
    [[nodiscard]] Color varying_tint(std::size_t layer) const noexcept;
    /// Where a layer's (0, 0) lies in a view at zoom 1, whose top left is `camera`.
    [[nodiscard]] Point origin_in_view(std::size_t layer, Size view, Vec2 camera,
                                       bool parallax) const noexcept;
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
    /// What is painted on a cell, or null.
    [[nodiscard]] const Cell* cell_at(std::size_t layer, Point cell) const noexcept;
    /// What the visible layers have in `area` of the whole picture, bottom first.
    [[nodiscard]] std::vector<SceneItem> items_in(const Rect& area) const;

    /// `style` with a layer's tint, opacity and blend mode, and an object's own opacity.
    [[nodiscard]] StyleId colored(std::size_t layer, SpriteStyle style, double own_opacity = 1,
                                  bool is_passing = false);
    [[nodiscard]] BoundTile bind(std::size_t layer, const Cell& cell, StyleId style);
    /// The bound tile of a cell that is to be painted.
    [[nodiscard]] BoundId bound_id_for(std::size_t layer, const Cell& cell);
    /// Takes in a change to a layer's offset, colour or visibility.
    void follow_placement(std::size_t layer) noexcept;
    /// Notes an edit of a layer's cells or objects.
    void note_edit(const LatestEdits::Edit& edit) noexcept {
        latest_edits.edits[latest_edits.count++ % latest_edits.edits.size()] = edit;
        bound_layers[edit.layer].last_edit = latest_edits.count;
    }

    const Map& map;
    const TileCatalog& catalog;
    const Layout& layout;
    const ObjectPlacer& placer;
    const std::vector<TileId>& first_gids;  ///< By tileset, and then the gid after the last.
    const SceneOptions options;
    std::vector<std::filesystem::path> sources;  ///< The map's files and the sidecars.
    StyleTable styles;
    BoundTiles bound_tiles;
    std::vector<LayerInfo> layers;
    std::vector<BoundLayer> bound_layers;   ///< One for each of `layers`.
    std::vector<LayerRange> sorted_layers;  ///< The outermost `y_sort` layers and groups, in order.
    const std::int64_t first_added_id;      ///< No loaded object has an id from this one on.
    std::int64_t next_object_id = first_added_id;
    LatestEnded latest_ended;
    LatestEdits latest_edits;
    std::array<RecentGid, 256> recent_gids{};
    std::uint64_t revision = 0;        ///< Grows with each change.
    std::uint64_t clips_revision = 0;  ///< Grows each time that the clips are replaced.

private:
    friend class SceneBuilder;
    /// An ObjectTable, and the MapIndex through which a game reads it.
    struct Indexed {
        Indexed(const std::shared_ptr<Loaded>& loaded, const std::vector<LayerInfo>& layers);
        Indexed(const Indexed& other) : table(std::make_shared<ObjectTable>(*other.table)) {}
        Indexed& operator=(const Indexed&) = delete;
        ~Indexed() = default;

        std::shared_ptr<ObjectTable> table;
        MapIndex index = ObjectTable::index_of(table);
    };

    void take_clips(const ClipSet& clips);

    std::vector<std::shared_ptr<const Sheet>> image_blocks_;
    std::shared_ptr<const ClipSet> clips_;
    Binder binder_;
    Diagnostics own_warnings_;
    std::vector<std::size_t> warning_places_;  // For each, how many the binder had by then.
    Lazy<Indexed> indexed_;
};

struct Scene::Slot {
    std::shared_ptr<SceneState> state;
};

/// Fills a new scene's layers from its map.
void bind_layers(SceneState& scene);

}  // namespace tilereel
