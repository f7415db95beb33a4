#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "tilereel/camera.hpp"
#include "tilereel/scene.hpp"

// Drawing a scene into memory. The "whole picture" is explained in scene.hpp. A "foot" is the y on
// which something stands in that picture: what has a larger foot is drawn in front.
namespace tilereel {

/// For a renderer that makes a scene of its own from a map.
struct RendererOptions {
    bool include_hidden_layers = false;  ///< Shows the layers that the file hides, too.
    /// These three are those of ClipMapParts. Here they are off by default, since a game that was
    /// written for tilemap-parser draws those parts itself.
    bool layer_opacity = false;
    bool object_layers = false;
    bool image_layers = false;
    int threads =
        1;  ///< The threads that share each frame. The picture is the same for any number.
};

/// A picture of the game's own, such as a hero, to draw among the map's tiles.
struct PlacedSprite {
    ConstImageView image{};  ///< Its pixels, which are read anew at each call.
    Vec2 position{};         ///< Its top left in the whole picture. It is rounded down.
    /// The layers, from find_layer(), with which it is sorted by foot. On a tie the map's tiles
    /// come first, then sprites in the order given. If unset, it is drawn above every layer.
    std::optional<LayerRange> layers{};
    /// Its foot. If unset, that is the bottom of its image. An infinite foot puts it on top of its
    /// layers, and leaves their own order alone.
    std::optional<double> foot{};
};

/// What to draw.
struct RenderOptions {
    /// The moment to draw. Calls may come in any order. Fractions of a millisecond are dropped.
    Milliseconds time{0};
    /// A Camera, or just the view's top left as {x, y}, in pixels of the whole picture. Tiles land
    /// on whole pixels, rounded down.
    Viewpoint camera{};
    LayerRange layers{};  ///< The layers to draw. Hidden ones are left out.
    /// The colour that replaces what the target holds. If unset, the map is drawn over that.
    std::optional<Color> background{};
    const Playback* playback = nullptr;  ///< Null means no pauses, speeds or triggered clips.
    bool parallax = false;               ///< Moves Tiled layers by their parallax factors.
    /// A part of the target. Cells more than one cell outside it are neither drawn nor counted.
    std::optional<Rect> viewport{};
    /// The game's sprites. A sprite is drawn even if its layers are hidden, but not if they lie
    /// outside `layers`.
    std::span<const PlacedSprite> sprites{};
    /// Pixels of the target for each pixel of the picture. If unset, it is the zoom of `camera`.
    std::optional<double> zoom{};

    /// The camera that these options amount to on a screen of this size.
    [[nodiscard]] Camera camera_for(Size screen) const noexcept {
        return {screen, zoom.value_or(camera.zoom), camera};
    }
};

/// What a frame held. Tiles are counted in the view and one cell around it, covered ones included.
struct RenderStats {
    std::int64_t drawn_tiles = 0;
    std::int64_t skipped_tiles = 0;  ///< Tiles that are painted, but have no picture.
    std::int64_t visible_layers = 0;
};

/// Names a Sprite within one renderer.
using SpriteId = std::uint32_t;

/// A part of a sheet, and how it is laid on the screen. Positions are relative to a DrawItem's.
struct Sprite {
    const Image* sheet = nullptr;
    Rect source{};  ///< The part of the sheet, in pixels.
    /// Where the source's top left, top right, bottom right and bottom left corners land.
    std::array<Vec2, 4> corners{};
    Color tint{};            ///< Multiplies every channel. Its alpha includes the layer's opacity.
    Rect bounds{};           ///< The pixels that the sprite may touch.
    BlendMode blend_mode{};  ///< The blend mode of its layer.
};

/// One sprite at one position, in pixels of the view.
struct DrawItem {
    std::int32_t x = 0;
    std::int32_t y = 0;
    SpriteId sprite = 0;
    friend bool operator==(DrawItem, DrawItem) = default;
};

/// Something that is drawn, and where it comes from: a cell, an object or a PlacedSprite. For the
/// image of an image layer, `cell`, `object` and `placed` are all unset.
struct DetailedItem {
    DrawItem item{};  ///< For a PlacedSprite, `item.sprite` means nothing.
    /// The index of the layer that it is drawn in. A PlacedSprite has the first of its layers, or
    /// `layers().size()` if it is above them all.
    std::size_t layer = 0;
    /// The bottom of its cell, object or image, plus the property `y_sort_origin`.
    double foot = 0;
    std::optional<Point> cell{};
    std::optional<std::int64_t> object{};  ///< MapObject::id.
    std::optional<std::size_t> placed{};   ///< An index into RenderOptions::sprites.
};

/// Draws a Scene, at any time, on the CPU. One renderer serves one thread at a time, and several
/// renderers may draw one scene.
class TileLayerRenderer {
public:
    /// Draws `scene`, with every later change to it, and keeps it alive.
    explicit TileLayerRenderer(const Scene& scene, int threads = 1);
    /// These three make a scene of their own, as the constructors of Scene do.
    explicit TileLayerRenderer(SharedMap map) : TileLayerRenderer(std::move(map), ClipSet{}) {}
    template <std::same_as<ClipSet> Clips>
    explicit TileLayerRenderer(SharedMap map, const Clips& clips,
                               const RendererOptions& options = {})
        : TileLayerRenderer(Scene(std::move(map), clips, for_scene(options)), options.threads) {}
    explicit TileLayerRenderer(const SharedMap& map, const ClipOptions& clips,
                               const RendererOptions& options = {})
        : TileLayerRenderer(Scene(map, clips, for_scene(options)), options.threads) {}
    TileLayerRenderer(TileLayerRenderer&& other) noexcept;
    TileLayerRenderer& operator=(TileLayerRenderer&& other) noexcept;
    ~TileLayerRenderer();

    /// The scene that it draws.
    [[nodiscard]] Scene& scene() noexcept;
    [[nodiscard]] const Scene& scene() const noexcept;
    /// Lets a renderer stand wherever a scene is wanted, as in export_picture() and diff().
    operator const Scene&() const noexcept { return scene(); }

    /// Draws a view that has the size of `target`. It allocates only when a view needs more room
    /// than any before it, or shows a tile or a triggered clip that is new.
    RenderStats render(const ImageView& target, const RenderOptions& options = {});
    /// Draws only what differs from the last update(), into a target that the caller has left
    /// untouched since. Returns the rectangles that it drew, valid until the next call. An unset
    /// background is clear.
    ///
    /// It draws everything at the first call, for another target, when much has changed, and with
    /// sprites. A target at the old address counts as another if its ImageView::identity differs,
    /// or if it is blank. With a zoom, or with pixels that are not four bytes side by side, it
    /// draws everything or nothing.
    std::span<const Rect> update(const ImageView& target, const RenderOptions& options = {});
    /// Makes the next update() draw everything.
    void invalidate() noexcept;
    /// The time until which a view of this size surely stays as it is. Infinite if nothing moves.
    [[nodiscard]] Milliseconds next_change(Size view, const RenderOptions& options = {});

    /// The map's sprites that render() would draw at zoom 1, bottom first, for an engine of your
    /// own. For another zoom, ask for the view that Camera::visible() gives. The list is valid
    /// until the next call that takes RenderOptions.
    [[nodiscard]] std::span<const DrawItem> draw_list(Size view, const RenderOptions& options = {});
    /// Like draw_list(), with each item's origin and foot. It also holds the tiles that others
    /// cover, and the sprites of `options`.
    [[nodiscard]] std::span<const DetailedItem> detailed_draw_list(
        Size view, const RenderOptions& options = {});
    /// The topmost tile, object or sprite that render() would show at a pixel of its target. Clear
    /// pixels and image layers are passed over. Parallax depends on the target's size, which is
    /// that of the camera's screen unless `target` is given.
    [[nodiscard]] std::optional<DetailedItem> pick(Point pixel, const RenderOptions& options = {},
                                                   Size target = {});
    /// A number that grows when what sprite() or sprite_image() gave for some id is out of date.
    /// That takes a game that tints or fades a layer, or turns, resizes or fades an object. Ask
    /// after draw_list().
    [[nodiscard]] std::uint64_t sprites_revision() const;
    /// The sprite that a DrawItem names. An id and its sheet stay valid until sprites_revision()
    /// grows, or the scene is assigned to. Throws std::out_of_range for any other id.
    [[nodiscard]] Sprite sprite(SpriteId id) const;
    /// The pixels within a sprite's bounds, already flipped, scaled and tinted.
    [[nodiscard]] Image sprite_image(SpriteId id) const;

    /// The scene's warnings, and one for each layer or clip that a Playback has named in vain in a
    /// call to this renderer. New ones come last, until the clips are replaced.
    [[nodiscard]] Diagnostics warnings() const;
    /// Adds to warnings() what `playback` names in vain. Drawing with a playback does this itself.
    void check(const Playback& playback) const;

    // The rest are shorthands for the functions of scene(), which scene.hpp describes.
    [[nodiscard]] Size size() const noexcept { return scene().size(); }
    [[nodiscard]] Rect cell_rect(Point cell) const { return scene().cell_rect(cell); }
    [[nodiscard]] Point cell_at(Vec2 point, std::optional<std::size_t> layer = {}) const {
        return scene().cell_at(point, layer);
    }
    [[nodiscard]] const std::vector<LayerInfo>& layers() const noexcept { return scene().layers(); }
    [[nodiscard]] std::optional<LayerRange> find_layer(std::string_view name) const noexcept {
        return scene().find_layer(name);
    }
    [[nodiscard]] std::vector<PlacedCollider> colliders(const Bounds& area,
                                                        const RenderOptions& options = {}) const {
        return scene().colliders(area, {options.time, options.layers, options.playback});
    }
    [[nodiscard]] std::optional<CellInfo> inspect(std::size_t layer, Point cell,
                                                  Milliseconds time = {}) const {
        return scene().inspect(layer, cell, time);
    }
    [[nodiscard]] std::optional<CellInfo> inspect_playing(std::size_t layer, Point cell,
                                                          Milliseconds time,
                                                          const Playback& playback) const {
        check(playback);
        return scene().inspect(layer, cell, time, &playback);
    }
    [[nodiscard]] std::vector<EndedClip> ended_clips(const Playback& playback, Milliseconds from,
                                                     Milliseconds to) const {
        check(playback);
        return scene().ended_clips(playback, from, to);
    }
    void set_cell(std::size_t layer, Point position, const std::optional<Cell>& cell) {
        scene().set_cell(layer, position, cell);
    }
    void set_layer_visible(std::size_t layer, bool visible) {
        scene().set_layer_visible(layer, visible);
    }
    void set_clips(const ClipSet& clips) { scene().set_clips(clips); }
    void reload_clips(const ClipOptions& clips) { scene().reload_clips(clips); }

private:
    [[nodiscard]] static SceneOptions for_scene(const RendererOptions& options) noexcept {
        return {options.include_hidden_layers,
                {options.layer_opacity, options.object_layers, options.image_layers}};
    }

    /// Where a renderer object is, for an SdlBackend that outlives it or sees it moved.
    struct Place {
        TileLayerRenderer* renderer = nullptr;  ///< Null once it is destroyed or moved from.
        std::shared_ptr<Place> moved_to{};
    };
    [[nodiscard]] const std::shared_ptr<Place>& place();

    friend class SdlBackend;
    struct State;
    std::unique_ptr<State> state_;
    std::shared_ptr<Place> place_;  // Null until something follows this renderer.
};

}  // namespace tilereel
