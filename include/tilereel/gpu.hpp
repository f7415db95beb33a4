#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "tilereel/renderer.hpp"

// A map that stays on the GPU. It is cut into chunks, whose quads are uploaded once. Each quad
// names a texel of the "frame table", a small texture that says where on a "page" (a texture of
// tiles) the quad's picture now is. So an animation changes only that table.
// examples/opengl_map.cpp has the shaders.
namespace tilereel {

/// One corner of a quad. A quad's four go clockwise from its top left.
struct GpuVertex {
    std::int16_t x = 0;  ///< The position, in pixels from GpuDraw::offset.
    std::int16_t y = 0;
    std::int16_t u = 0;  ///< The point of the page, in texels from where the table says.
    std::int16_t v = 0;
    /// The texel of the table. With its bytes r, g, b and a, the picture is at x = r + 256 * (b %
    /// 16) and y = g + 256 * (b / 16), on the page a - 1. Draw the quad only if that is
    /// GpuDraw::page, modulo 255.
    std::int16_t column = 0;
    std::int16_t row = 0;
};

/// Something to write to a vertex buffer.
struct GpuBufferChange {
    std::size_t buffer = 0;  ///< A small number that names it.
    /// The vertices for which it has room. If that differs from before, make the buffer anew, or
    /// delete it for 0.
    std::size_t capacity = 0;
    std::size_t first = 0;  ///< The index at which `vertices` go.
    std::span<const GpuVertex> vertices{};
};

/// Something to write to a texture. Each is RGBA with straight alpha, and is sampled at the nearest
/// texel.
struct GpuTextureChange {
    std::size_t texture = 0;  ///< 0 is the frame table, and 1 + n is page n.
    Size
        size{};  ///< If it differs from before, make the texture anew, or delete it if it is empty.
    Rect area{};
    std::span<const Color> pixels{};  ///< The rows of `area`, with no gaps.
};

/// One draw call, or the turn of one of the game's sprites. Most differ from the one before only in
/// their quads, so a GPU that can draw several ranges at once needs very few calls.
struct GpuDraw {
    /// If set, draw that one of RenderOptions::sprites now. The other fields then mean nothing.
    std::optional<std::size_t> sprite{};
    std::size_t buffer = 0;
    std::size_t first_quad = 0;
    std::size_t quad_count = 0;
    Point offset{};  ///< Add it to each position.
    std::size_t page = 0;
    BlendMode blend_mode{};
    Color tint{255, 255, 255, 255};  ///< Multiply each texel by this, alpha included.
};

/// What to do for one view: make the changes, and then the draws, each in order.
struct GpuFrame {
    std::span<const GpuBufferChange> buffers{};
    std::span<const GpuTextureChange> textures{};
    std::span<const GpuDraw> draws{};
    /// A vertex lands on the screen at (its position + GpuDraw::offset) * zoom + shift.
    double zoom = 1;
    Vec2 shift{};
};

struct GpuOptions {
    Coord page_side = 2048;  ///< In pixels, from 16 to 4,096.
    /// A chunk's side in pixels, from 8 to 16,384. If unset, it is about 64 cells.
    std::optional<Coord> chunk_side{};
    /// A chunk is given back, with its room on the pages, once so many calls of frame() have not
    /// shown it.
    std::uint64_t spare_frames = 4096;
    /// The oldest chunks go sooner if those out of view take more memory than this.
    std::size_t spare_bytes = std::size_t{64} << 20U;
};

/// Tells one GPU context what to hold of a scene, and how to draw it. It serves any number of
/// cameras, ranges of layers and playbacks.
class GpuScene {
public:
    /// Throws std::invalid_argument for a side that is out of range.
    explicit GpuScene(const GpuOptions& options = {});
    GpuScene(GpuScene&& other) noexcept;
    GpuScene& operator=(GpuScene&& other) noexcept;
    ~GpuScene();

    /// What TileLayerRenderer::render() would draw on a screen of this size, without the
    /// background. The result is valid until the next call, and its changes must be made even if
    /// it is not drawn. Of a sprite, only the layers and the foot count. `options.viewport` is
    /// ignored. Throws Error if the view holds more than 65,536 chunks of one layer.
    [[nodiscard]] GpuFrame frame(const Scene& scene, Size screen,
                                 const RenderOptions& options = {});

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace tilereel
