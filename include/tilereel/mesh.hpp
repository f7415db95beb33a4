#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "tilereel/renderer.hpp"

namespace tilereel {

/// One corner of a triangle.
struct MeshVertex {
    float x = 0;  ///< The position in pixels of the screen, from its top left.
    float y = 0;
    float u = 0;  ///< The texture coordinate: from 0 to 1 across a page, from its top left.
    float v = 0;
};

/// One draw call: a run of Mesh::indices that share a texture and a blend mode.
struct MeshBatch {
    std::size_t page = 0;  ///< An index into TileAtlas::pages().
    BlendMode blend_mode{};
    std::size_t first_index = 0;
    std::size_t index_count = 0;
    /// Multiply each texel by this, alpha included. It is white until the game changes the opacity
    /// or the tint of the batch's layer.
    Color tint{255, 255, 255, 255};
    /// Set once the game has changed the opacity, the tint or the offset of a layer: that layer
    /// then has batches of its own.
    std::optional<std::size_t> layer{};
    /// If set, the batch has no triangles: draw that one of RenderOptions::sprites now.
    std::optional<std::size_t> sprite{};
};

/// A view as triangles. Each four vertices are an upright rectangle, clockwise from its top left,
/// and each six indices are the two triangles of the next rectangle.
struct Mesh {
    std::span<const MeshVertex> vertices{};
    std::span<const std::uint32_t> indices{};
    std::span<const MeshBatch> batches{};  ///< The draw calls, in the order in which to make them.
    Milliseconds until{};                  ///< The view stays as it is until at least this time.
};

/// A part of a page that has new pixels, and must be uploaded.
struct AtlasChange {
    std::size_t page = 0;  ///< An index into TileAtlas::pages().
    Rect area{};
};

/// A scene's tiles on a few square images, called pages, which become a GPU's textures. The tiles
/// are already flipped, scaled and tinted. They have straight alpha, and their edge pixels are
/// repeated once around them.
class TileAtlas {
public:
    /// Throws std::invalid_argument unless a page's side is from 16 to 16,384 pixels.
    explicit TileAtlas(Coord page_side = 2048);
    TileAtlas(TileAtlas&& other) noexcept;
    TileAtlas& operator=(TileAtlas&& other) noexcept;
    ~TileAtlas();

    /// The triangles of what TileLayerRenderer::render() would draw on a screen of this size,
    /// without the background. They are valid until the next call.
    ///
    /// First it adds to the pages whatever they lack: all of the map's tiles, and what the view
    /// shows of large images and of very many objects. The pages are begun anew for another
    /// scene, and now and then while a game keeps turning or resizing objects. A sprite's pixels
    /// are not read.
    [[nodiscard]] Mesh mesh(const Scene& scene, Size screen, const RenderOptions& options = {});
    /// The same for a renderer's scene. What the playback names in vain adds to the renderer's
    /// warnings.
    [[nodiscard]] Mesh mesh(const TileLayerRenderer& renderer, Size screen,
                            const RenderOptions& options = {});

    /// The pages so far. Each call of mesh() may add some.
    [[nodiscard]] std::span<const Image> pages() const noexcept;
    /// What was written to the pages since the last call: at most one area for each, in order.
    [[nodiscard]] std::vector<AtlasChange> take_changes();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tilereel
