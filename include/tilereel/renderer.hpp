#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilereel/camera.hpp"
#include "tilereel/clip.hpp"
#include "tilereel/map.hpp"
#include "tilereel/objects.hpp"
#include "tilereel/playback.hpp"

namespace tilereel {

struct RendererOptions {
    bool include_hidden_layers = false;
    /// Tiled maps always have these three; a clip map's users expect none of them.
    bool layer_opacity = false;
    bool object_layers = false;
    bool image_layers = false;
    /// More than 1 shares each frame among that many threads. The picture is the same.
    int threads = 1;
};

/// A layer that can be drawn. Groups are flattened.
struct LayerInfo {
    std::string name{};
    std::vector<std::string> groups{};  ///< The names of those around it, outermost first.
    std::int64_t id = 0;                ///< Layer::id.
    LayerKind kind = LayerKind::tile;
    bool visible = true;
};

/// The layers [first, last) of TileLayerRenderer::layers().
struct LayerRange {
    std::size_t first = 0;
    std::size_t last = std::numeric_limits<std::size_t>::max();
    friend bool operator==(LayerRange, LayerRange) = default;
};

/// A picture of the game's own, such as a hero, drawn among the map's tiles.
struct PlacedSprite {
    ImageView image{};  ///< Read at each call, and never written.
    Vec2 position{};    ///< Its top left in the whole picture. It is rounded down.
    /// These layers, from find_layer(), are drawn together with it by rising foot. On a tie the
    /// map's items come first, then sprites in the order given. Unset is above every layer.
    std::optional<LayerRange> layers{};
    /// The y on which it stands; unset is the bottom of its image. An infinite one puts it on top
    /// of its layers, and leaves their own order alone.
    std::optional<double> foot{};
};

struct RenderOptions {
    Milliseconds time{0};  ///< Calls may come in any order. Fractions of a millisecond are dropped.
    /// The view's top left, in pixels of the whole picture. Tiles land on whole pixels, rounded
    /// down.
    Vec2 camera{};
    LayerRange layers{};
    /// Replaces what the target holds. Unset draws over it.
    std::optional<Color> background{};
    const Playback* playback = nullptr;
    bool parallax = false;  ///< Moves Tiled layers by their parallax factors.
    /// Cells more than one cell outside this part of the target are neither drawn nor counted.
    std::optional<Rect> viewport{};
    /// One is drawn even if its layers are hidden, but not if they lie outside `layers`.
    std::span<const PlacedSprite> sprites{};
    double zoom = 1;  ///< Pixels of the target for each of the picture. See Camera.
};

/// Tiles are counted in the view and one cell around it, covered ones included.
struct RenderStats {
    std::int64_t drawn_tiles = 0;
    std::int64_t skipped_tiles = 0;  ///< Painted, but with no picture.
    std::int64_t visible_layers = 0;
};

using SpriteId = std::uint32_t;

/// A part of a sheet, as it is drawn. Positions are relative to a DrawItem's.
struct Sprite {
    const Image* sheet = nullptr;
    Rect source{};
    /// Where the source's top left, top right, bottom right and bottom left corners land.
    std::array<Vec2, 4> corners{};
    Color tint{};            ///< Multiplies every channel; its alpha includes the layer's opacity.
    Rect bounds{};           ///< The pixels that it may touch.
    BlendMode blend_mode{};  ///< That of its layer.
};

struct DrawItem {
    std::int32_t x = 0;  ///< In pixels of the view.
    std::int32_t y = 0;
    SpriteId sprite = 0;
    friend bool operator==(DrawItem, DrawItem) = default;
};

/// Something that is drawn, and where it comes from. An image layer has none of the last three.
struct DetailedItem {
    DrawItem item{};        ///< For a PlacedSprite, its `sprite` means nothing.
    std::size_t layer = 0;  ///< For a PlacedSprite, the first of its layers, or else their number.
    /// In the whole picture: the bottom of a tile's cell, or of an object or an image, plus
    /// `y_sort_origin`.
    double foot = 0;
    std::optional<Point> cell{};
    std::optional<std::int64_t> object{};  ///< MapObject::id.
    std::optional<std::size_t> placed{};   ///< Index into RenderOptions::sprites.
};

/// A collider of a tile that is painted on a cell, or shown by an object.
struct PlacedCollider {
    Collider collider{};  ///< Its shape is in the whole picture.
    std::size_t layer = 0;
    std::optional<Point> cell{};
    std::optional<std::int64_t> object{};  ///< MapObject::id.
    int tileset = 0;                       ///< Of the tile that has it.
    TileId tile = 0;
};

/// What one cell of one layer shows, and why.
struct CellInfo {
    Cell painted{};
    AnimationRule rule = AnimationRule::still;
    std::string clip{};  ///< The one that plays, if any.
    std::int64_t frame = 0;
    std::int64_t frame_count = 1;
    int tileset = 0;  ///< Of the tile on show.
    TileId tile = 0;
};

/// Draws a map at any time. It copies what it needs, so the map may be changed or destroyed.
/// One renderer serves one thread at a time.
class TileLayerRenderer {
public:
    /// Each throws Error if the map's scale leaves a cell no pixels. Clips never throw.
    explicit TileLayerRenderer(const Map& map);
    /// A template, so that a bare `{...}` always means the ClipOptions below.
    template <std::same_as<ClipSet> Clips>
    explicit TileLayerRenderer(const Map& map, const Clips& clips,
                               const RendererOptions& options = {})
        : TileLayerRenderer(clips, map, options) {}
    /// Reads sidecars. Only this and reload_clips() need more than tilereel::runtime.
    explicit TileLayerRenderer(const Map& map, const ClipOptions& clips,
                               const RendererOptions& options = {});
    TileLayerRenderer(TileLayerRenderer&& other) noexcept;
    TileLayerRenderer& operator=(TileLayerRenderer&& other) noexcept;
    ~TileLayerRenderer();

    /// About the sidecars, how cells use them, and layers or clips that a Playback named in vain.
    /// New ones come last, until the clips are replaced. Those of loading are in Map::warnings.
    [[nodiscard]] Diagnostics warnings() const;
    /// Of the whole picture, in pixels.
    [[nodiscard]] Size size() const noexcept;
    /// The rectangle around a cell in the whole picture, before any layer's offset.
    [[nodiscard]] Rect cell_rect(Point cell) const;
    /// The cell whose square, diamond or hexagon holds a point of the whole picture, painted or
    /// not. With a layer, that layer's offset counts.
    [[nodiscard]] Point cell_at(Vec2 point, std::optional<std::size_t> layer = {}) const;

    /// In drawing order. Functions that take a layer take an index into this, and throw
    /// std::out_of_range for any other.
    [[nodiscard]] const std::vector<LayerInfo>& layers() const noexcept;
    /// The first layer of that name, or else all those of the first such group.
    [[nodiscard]] std::optional<LayerRange> find_layer(std::string_view name) const;
    void set_layer_visible(std::size_t layer, bool visible);

    /// Its buffers are kept, so it allocates only when a view needs more room than any before it,
    /// or shows a tile that is not prepared yet.
    RenderStats render(const ImageView& target, const RenderOptions& options = {});
    /// For a target that the caller leaves untouched between calls: draws only what differs from
    /// the last update(), and returns those rectangles, valid until the next. An unset background
    /// is clear. The first call, and one with another target, draws everything. A target at the old
    /// one's address is another if its ImageView::identity differs, or if it is blank. It
    /// also draws everything if much has changed, and always with sprites. With a zoom, or pixels
    /// that are not four bytes side by side, it draws everything or nothing.
    std::span<const Rect> update(const ImageView& target, const RenderOptions& options = {});
    /// Makes the next update() draw everything.
    void invalidate() noexcept;
    /// The view stays as it is until at least this time, which is infinite if nothing moves.
    [[nodiscard]] Milliseconds next_change(Size view, const RenderOptions& options = {});

    /// What render() would draw of the map at zoom 1, bottom first, for an engine of your own. For
    /// another zoom, ask for Camera::visible(). It is valid until the next call that takes
    /// RenderOptions.
    [[nodiscard]] std::span<const DrawItem> draw_list(Size view, const RenderOptions& options = {});
    /// The same with each item's origin and foot, and with the tiles that others cover. Sprites of
    /// `options` are in it, in their places.
    [[nodiscard]] std::span<const DetailedItem> detailed_draw_list(
        Size view, const RenderOptions& options = {});
    /// The topmost tile, object or sprite that render() would show at a pixel of its target.
    /// Clear pixels and image layers let it through. The target's size matters only for parallax.
    [[nodiscard]] std::optional<DetailedItem> pick(Point pixel, const RenderOptions& options = {},
                                                   Size target = {});
    /// Those that touch an area of the whole picture, flipped, scaled and turned with their tiles,
    /// bottom first. Hidden layers count, and hidden objects do not. An animated tile has those of
    /// the frame on show, unless it loops and only the painted tile has any. Of `options`, only
    /// `time`, `layers` and `playback` matter.
    [[nodiscard]] std::vector<PlacedCollider> colliders(const Bounds& area,
                                                        const RenderOptions& options = {});
    /// An id, and the sheet behind it, stay valid for the renderer's life.
    [[nodiscard]] Sprite sprite(SpriteId id) const;
    /// The pixels of a sprite's bounds, already flipped, scaled and tinted.
    [[nodiscard]] Image sprite_image(SpriteId id) const;

    /// Unset where nothing is painted.
    [[nodiscard]] std::optional<CellInfo> inspect(std::size_t layer, Point cell,
                                                  Milliseconds time = {}) const;
    /// The same, with pauses, speeds and triggered clips.
    [[nodiscard]] std::optional<CellInfo> inspect_playing(std::size_t layer, Point cell,
                                                          Milliseconds time,
                                                          const Playback& playback) const;
    /// Paints a cell of a tile layer, or clears it. The cost does not depend on the map's size.
    void set_cell(std::size_t layer, Point position, const std::optional<Cell>& cell);
    /// Replaces the clips and their warnings. The cost follows the distinct tiles, not the cells.
    void set_clips(const ClipSet& clips);
    /// The same, from sidecars.
    void reload_clips(const ClipOptions& clips);
    /// The triggered clips that ended after `from` and no later than `to`, in order. One whose
    /// layer or clip does not exist ends as it starts, and adds to warnings().
    [[nodiscard]] std::vector<EndedClip> ended_clips(const Playback& playback, Milliseconds from,
                                                     Milliseconds to) const;

private:
    TileLayerRenderer(const ClipSet& clips, const Map& map, const RendererOptions& options);

    /// A renderer object, as something that outlives it sees it.
    struct Place {
        TileLayerRenderer* renderer = nullptr;  ///< Null once it is destroyed or moved from.
        std::shared_ptr<Place> moved_to{};
    };
    [[nodiscard]] const std::shared_ptr<Place>& place();

    friend class SdlBackend;
    friend struct RendererState;
    std::unique_ptr<struct RendererState> state_;
    std::shared_ptr<Place> place_;  // Null until something follows this renderer.
};

}  // namespace tilereel
