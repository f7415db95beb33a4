#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "tilereel/renderer.hpp"

namespace tilereel {

struct MeshVertex {
    float x = 0;  ///< In pixels of the screen, from its top left.
    float y = 0;
    float u = 0;  ///< From 0 to 1 across a page, from its top left.
    float v = 0;
};

/// One draw call.
struct MeshBatch {
    std::size_t page = 0;
    BlendMode blend_mode{};
    std::size_t first_index = 0;
    std::size_t index_count = 0;
};

/// A view as triangles. Each four vertices are an upright rectangle, clockwise from its top left,
/// and each six indices are the two triangles of the next rectangle.
struct Mesh {
    std::span<const MeshVertex> vertices{};
    std::span<const std::uint32_t> indices{};
    std::span<const MeshBatch> batches{};  ///< To be drawn in this order.
};

struct AtlasChange {
    std::size_t page = 0;
    Rect area{};
};

/// A renderer's tiles on a few square pages, for a GPU. They are already flipped, scaled and
/// tinted, have straight alpha, and have their edge pixels repeated once around them.
class TileAtlas {
public:
    /// Throws std::invalid_argument unless a page's side is from 16 to 16,384 pixels.
    explicit TileAtlas(Coord page_side = 2048);
    TileAtlas(TileAtlas&& other) noexcept;
    TileAtlas& operator=(TileAtlas&& other) noexcept;
    ~TileAtlas();

    /// What render() would draw on a screen of this size, without the background. It is valid until
    /// the next call. First it adds to the pages whatever they lack: all of the map's tiles, and
    /// what the view shows of large images and of very many objects. Nothing is taken off them
    /// until it is given another renderer. Throws std::invalid_argument if `options` has sprites.
    [[nodiscard]] Mesh mesh(TileLayerRenderer& renderer, Size screen,
                            const RenderOptions& options = {});

    [[nodiscard]] std::span<const Image> pages() const noexcept;
    /// What was written to the pages since the last call: at most one area for each, in order.
    [[nodiscard]] std::vector<AtlasChange> take_changes();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tilereel
