#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tilereel/clip.hpp"
#include "tilereel/edits.hpp"
#include "tilereel/links.hpp"
#include "tilereel/map.hpp"
#include "tilereel/objects.hpp"
#include "tilereel/playback.hpp"
#include "tilereel/queries.hpp"

// A map in play. Positions are in pixels of the "whole picture": the image of the entire map that
// `tilereel render` writes, whose top left is (0, 0).
namespace tilereel {

/// The parts of a clip map, besides its tile layers, that count as its picture. A part that is off
/// stays in the map's data. A Tiled map always has all of its parts.
struct ClipMapParts {
    bool layer_opacity = true;  ///< If false, every layer is drawn opaque.
    bool object_layers = true;  ///< If false, the object layers are not drawn.
    bool image_layers = true;   ///< If false, the image layers are not drawn.
};

struct SceneOptions {
    bool include_hidden_layers = false;  ///< Shows the layers that the file hides, too.
    ClipMapParts parts{};
};

/// The map from which a scene is made. A Map is copied or moved in, and a pointer is shared, so the
/// map behind a pointer must not change afterwards.
struct SharedMap {
    SharedMap(Map own) : map(std::make_shared<const Map>(std::move(own))) {}
    SharedMap(std::shared_ptr<const Map> shared) : map(std::move(shared)) {}

    std::shared_ptr<const Map> map;
};

/// A layer of a scene. What it has as a LayerPlacement follows Scene::set_layer().
struct LayerInfo : LayerPlacement {
    std::size_t index = 0;  ///< Its position in Scene::layers().
    std::string name{};
    LayerKind kind = LayerKind::tile;
    /// False for a group, for a layer of an unknown kind, and for a clip map's part that is off.
    bool is_drawn = true;
    LayerSettings own{};    ///< Its own settings, without its groups'.
    bool collides = false;  ///< Whether it or one of its groups collides.
};

/// The layers whose index is at least `first` and less than `last`. The default is all of them.
struct LayerRange {
    std::size_t first = 0;
    std::size_t last = std::numeric_limits<std::size_t>::max();
    friend bool operator==(LayerRange, LayerRange) = default;
};

/// The moment and the layers that a question is about.
struct QueryOptions {
    Milliseconds time{0};
    LayerRange layers{};
    const Playback* playback = nullptr;  ///< Null means no pauses, speeds or triggered clips.
};

/// What Scene::find_objects() looks for. A field that is unset matches every object.
struct ObjectFilter {
    std::optional<std::string> name{};
    std::optional<std::string> class_name{};  ///< The object's own class, or else its tile's.
};

/// A tile's collider at one place where the tile appears: on a cell, or as an object. On a layer
/// that collides, it may also be the shape of the cell or the object itself.
struct PlacedCollider {
    Collider collider{};                   ///< Its shape is in pixels of the whole picture.
    std::size_t layer = 0;                 ///< The index of the cell's or the object's layer.
    std::optional<Point> cell{};           ///< Unset for an object.
    std::optional<std::int64_t> object{};  ///< MapObject::id. Unset for a cell.
    int tileset = 0;                       ///< With `tile`, its tile. Both are -1 for none.
    TileId tile = 0;
};

/// What one cell of one layer shows at one moment, and why.
struct CellInfo {
    Cell painted{};                             ///< The cell's content, before any animation.
    AnimationRule rule = AnimationRule::still;  ///< The kind of animation that it plays.
    std::string clip{};                         ///< The name of its clip or animation, or empty.
    std::int64_t frame = 0;                     ///< The frame on show, from 0, in playing order.
    std::int64_t frame_count = 1;
    int tileset = 0;  ///< With `tile`, the tile on show.
    TileId tile = 0;
};

/// A map whose cells are bound to their animations, and which a game may change. It answers
/// questions, and a TileLayerRenderer or a TileAtlas draws it. It looks at no pixels, so a server
/// can use a map whose images were not read.
///
/// Any number of threads may call its const functions and draw it, while none changes it. A
/// function that takes a layer's index throws std::out_of_range if there is no such layer.
class Scene {
public:
    /// Makes a scene without clips. Each constructor throws Error if the map's `render_scale`
    /// leaves a cell no pixels. Faults in clips only give warnings().
    explicit Scene(SharedMap map);
    /// Makes a scene with clips that are in memory. It is a template so that a bare `{...}` always
    /// means the ClipOptions below.
    template <std::same_as<ClipSet> Clips>
    Scene(SharedMap map, const Clips& clips, const SceneOptions& options = {})
        : Scene(clips, std::move(map), options) {}
    /// Makes a scene with the clips of sidecars. This and reload_clips() need tilereel::io.
    Scene(const SharedMap& map, const ClipOptions& clips, const SceneOptions& options = {});

    /// A copy is independent of the original, and shares only the loaded map with it.
    Scene(const Scene& other);
    /// The renderers of `other` go on to draw the new scene. `other` can then only be assigned to.
    Scene(Scene&& other) noexcept;
    /// After an assignment, the renderers of this scene draw the new content.
    Scene& operator=(const Scene& other);
    Scene& operator=(Scene&& other) noexcept;
    ~Scene();
    /// An independent copy, for a restart or a second room.
    [[nodiscard]] Scene copy() const { return *this; }

    /// The map as it was loaded, without the scene's edits. In a Tiled map, an object whose id is
    /// missing or repeated has got a new one.
    [[nodiscard]] const Map& map() const noexcept;
    /// The map as it now is. A Tiled map with cells beyond its edge comes out as an infinite one.
    [[nodiscard]] Map to_map() const;
    /// The clips that the scene plays.
    [[nodiscard]] const ClipSet& clips() const noexcept;
    /// The files behind the scene: the map, all that it refers to, and the sidecars.
    [[nodiscard]] const std::vector<std::filesystem::path>& sources() const noexcept;
    /// Faults in the sidecars and in how cells use their clips, and shapes that a terrain lacks.
    /// New ones come last, until the clips are replaced. Those of loading are in Map::warnings.
    [[nodiscard]] Diagnostics warnings() const;
    /// A warning for each layer and clip that `playback` names and that the scene cannot play.
    [[nodiscard]] Diagnostics check(const Playback& playback) const;

    /// The size of the whole picture, in pixels. No edit changes it, or moves its top left.
    [[nodiscard]] Size size() const noexcept;
    /// The rectangle around a cell, in the whole picture, before any layer's offset.
    [[nodiscard]] Rect cell_rect(Point cell) const;
    /// The cell whose square, diamond or hexagon holds a point of the whole picture, whether or not
    /// it is painted. If a layer is given, that layer's offset counts.
    [[nodiscard]] Point cell_at(Vec2 point, std::optional<std::size_t> layer = {}) const;

    /// Every layer, groups included, by index: bottom first, as place_layers() lists them.
    [[nodiscard]] const std::vector<LayerInfo>& layers() const noexcept;
    /// The first layer or group with this name, or null.
    [[nodiscard]] const LayerInfo* get_layer(std::string_view name) const noexcept;
    /// The first drawn layer with this name, or else the layers of the first group with this name.
    /// Failing both, the layers from the first to the last that have the name as their property
    /// `sort_group`, as those of a generated map have "standing". Unset if there are none.
    [[nodiscard]] std::optional<LayerRange> find_layer(std::string_view name) const noexcept;

    /// What is painted on a cell now. Unset where nothing is.
    [[nodiscard]] std::optional<Cell> get_tile_at(std::size_t layer, Point cell) const;
    /// All that is painted on a layer now.
    [[nodiscard]] CellGrid get_tiles(std::size_t layer) const;
    /// The gids of a block of cells, row by row. Throws std::invalid_argument over 2^28 cells.
    [[nodiscard]] std::vector<Gid> get_cells(std::size_t layer, const Rect& cells) const;
    /// The gid of a tile, or 0 if no tileset of the map has it.
    [[nodiscard]] Gid gid_of(const Cell& cell) const noexcept;
    /// The tile of a gid, or nothing for 0. Throws std::invalid_argument if no tileset has it.
    [[nodiscard]] std::optional<Cell> tile_of(Gid gid) const;
    /// The names of the map's terrains, as terrains_of() gives them.
    [[nodiscard]] const std::vector<std::string>& terrains() const;
    /// The terrain that was painted on a cell, or else the one that its tile shows.
    [[nodiscard]] std::optional<std::string> get_terrain(std::size_t layer, Point cell) const;
    /// What a cell shows at `time`, under `playback` if that is not null. Unset where nothing is
    /// painted.
    [[nodiscard]] std::optional<CellInfo> inspect(std::size_t layer, Point cell,
                                                  Milliseconds time = {},
                                                  const Playback* playback = nullptr) const;
    /// The colliders that touch an area of the whole picture, bottom layer first. They are flipped,
    /// scaled and turned with their tiles. Hidden layers count, and hidden objects do not. An
    /// animated tile has the colliders of the frame on show, unless it loops and only the painted
    /// tile has any.
    [[nodiscard]] std::vector<PlacedCollider> colliders(const Bounds& area,
                                                        const QueryOptions& options = {}) const;
    /// The triggered clips that ended after `from` and no later than `to`, in the order of their
    /// ends. A trigger whose layer or clip does not exist ends as it starts. One whose cells have
    /// all been painted over since is left out.
    [[nodiscard]] std::vector<EndedClip> ended_clips(const Playback& playback, Milliseconds from,
                                                     Milliseconds to) const;

    /// Every object, in file order, hidden ones included. Added ones come last in their layer. A
    /// pointer to an object is valid until that object is changed or removed, or until apply().
    [[nodiscard]] const std::vector<const MapObject*>& objects() const;
    /// The first object with this id, or with this name. Null if there is none.
    [[nodiscard]] const MapObject* get_object(ObjectKey key) const;
    [[nodiscard]] const MapObject* get_object(std::string_view name) const;
    /// The objects that match, in file order.
    [[nodiscard]] std::vector<const MapObject*> find_objects(const ObjectFilter& filter) const;
    /// The doors and the arrival points of a generated map.
    [[nodiscard]] MapLinks links() const { return links_of(map()); }
    /// Gives the position, shape, class and properties of those objects. It follows the edits.
    [[nodiscard]] const MapIndex& index() const;

    // The cost of an edit does not depend on the map's size. One that throws has changed nothing.
    // Each throws std::invalid_argument for the wrong kind of layer, or a number that is not
    // finite.

    /// Paints a cell, or clears it if `cell` is unset. It also ends the clips that were triggered
    /// on that cell before, in any Playback.
    void set_cell(std::size_t layer, Point position, const std::optional<Cell>& cell);
    /// The same as set_cell() with tile_of(gid), but quicker.
    void set_gid(std::size_t layer, Point position, Gid gid);
    /// Paints a block from one gid for each cell, row by row. A cell that has that gid already is
    /// left alone. Throws std::invalid_argument for a gid that no tileset has.
    void set_cells(std::size_t layer, const Rect& cells, std::span<const Gid> gids);
    /// Paints cells with a terrain, or erases them if that is unset, and gives them and their
    /// neighbours the tiles that fit. Throws std::invalid_argument for an unknown or ambiguous
    /// name.
    void set_terrain(std::size_t layer, std::span<const Point> cells,
                     std::optional<std::string_view> terrain);

    /// Adds an object to an object layer, and returns its id, which no other object has had.
    std::int64_t add_object(std::size_t layer, const ObjectChange& fields);
    /// These two throw std::out_of_range if there is no such object, and std::invalid_argument if
    /// several layers have one.
    void set_object(ObjectKey key, const ObjectChange& change);
    void remove_object(ObjectKey key);

    /// Changes a layer or a group. Opacity, tint and offset may change in every frame.
    void set_layer(std::size_t layer, const LayerChange& change);
    /// Shows or hides a layer, or a group with all the layers in it, whatever its groups say.
    void set_layer_visible(std::size_t layer, bool visible);

    /// What differs from the loaded map, as JSON data: a saved game, or a message to another
    /// player. This, apply() and reload() need tilereel::io.
    [[nodiscard]] Value changes() const;
    /// Makes the edits that changes() gave. If they do not fit this map, it throws Error with the
    /// place and the cause, and changes nothing.
    void apply(const Value& changes, EarlierEdits earlier = EarlierEdits::undo);
    /// Saves to_map() with its clips, as jobs::save() does. It needs tilereel::tilereel.
    Saved save(const std::filesystem::path& file) const;
    /// Reads the sheets and the sidecars again, from `files` or else from where they came, and
    /// keeps the edits. If one of them has become unreadable, it throws Error and changes nothing.
    /// To its renderers, this is an assignment to the scene.
    void reload(const std::optional<FileSource>& files = {});

    /// Replaces the clips, and the warnings about them. The cost follows the number of distinct
    /// tiles, not of cells.
    void set_clips(const ClipSet& clips);
    /// Does the same with the clips of sidecars.
    void reload_clips(const ClipOptions& clips);

private:
    /// What a scene's renderers share with it, so that they see an assignment.
    struct Slot;

    Scene(const ClipSet& clips, SharedMap map, const SceneOptions& options);
    explicit Scene(std::shared_ptr<Slot> slot) noexcept;

    friend class SceneState;
    friend class TileLayerRenderer;
    std::shared_ptr<Slot> slot_;
};

}  // namespace tilereel
