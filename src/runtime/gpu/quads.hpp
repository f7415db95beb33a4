#pragma once

#include <array>
#include <span>

#include "runtime/scene/zoom_axis.hpp"
#include "tilereel/mesh.hpp"

namespace tilereel {

/// What the quads of one batch share.
struct Material {
    std::uint32_t page = 0;
    std::uint32_t layer = no_layer;  ///< As MeshBatch::layer.
    BlendMode blend_mode{};
    friend bool operator==(Material, Material) = default;

    static constexpr std::uint32_t no_layer = 0xFFFFFFFFU;
    /// The `layer` that marks the turn of one of the game's sprites, whose index is in `page`.
    static constexpr std::uint32_t sprite_turn = no_layer - 1;

    [[nodiscard]] static Material of_sprite(std::size_t index) noexcept {
        return {static_cast<std::uint32_t>(index), sprite_turn};
    }

    /// The batch of some quads, counted from `first`. It is white.
    [[nodiscard]] MeshBatch batch(std::size_t first, std::size_t count) const noexcept {
        if (layer == sprite_turn) {
            return {.first_index = 6 * first, .sprite = page};
        }
        return {.page = page,
                .blend_mode = blend_mode,
                .first_index = 6 * first,
                .index_count = 6 * count,
                .layer = layer == no_layer ? std::nullopt : std::optional<std::size_t>(layer)};
    }
};

/// The four vertices of a rectangle. It is aligned, like AtlasPiece, so that no vector's load or
/// store crosses a cache line.
struct alignas(64) Quad {
    std::array<MeshVertex, 4> corners{};
};

/// A sprite on a page, or a part of a large one.
struct alignas(64) AtlasPiece {
    /// Four times x, y, u and v. The positions are relative to the corner of `area`.
    std::array<float, 16> corners{};
    Rect area{};  ///< The pixels that it covers, from the item's position.
    Material material{};
};

/// The transform from the view's pixels to the screen's. Neighbours share whole numbers before it,
/// so their edges are the same floats after it.
struct alignas(16) ToScreen {
    std::array<float, 4> scale{};
    std::array<float, 4> shift{};
};

[[nodiscard]] inline ToScreen to_screen_of(const Camera& camera) {
    const double zoom = camera.zoom;
    // A pixel's centre may fall exactly between two texels, and must then take the later one.
    const double nudge = zoom == std::floor(zoom) ? 0 : 1.0 / 128;
    const auto start = [&](double position) {
        const ZoomAxis axis(position, zoom);
        return static_cast<float>(static_cast<double>(axis.shown_at(0)) * zoom -
                                  static_cast<double>(axis.first()) - nudge);
    };
    const auto scale = static_cast<float>(zoom);
    return {{scale, scale, 1, 1}, {start(camera.position.x), start(camera.position.y), 0, 0}};
}

/// Writes a quad for each item, for as long as its piece has an area and this material.
/// Returns the number of those items. `pieces` are by sprite id.
std::size_t write_quads(std::span<const DrawItem> items, const AtlasPiece* pieces,
                        Material material, const ToScreen& to_screen, Quad* quads) noexcept;

}  // namespace tilereel
