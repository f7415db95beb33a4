#pragma once

#include <array>
#include <deque>
#include <optional>
#include <vector>

#include "scene.hpp"
#include "surface_reader.hpp"
#include "target.hpp"

// What the bindings of the renderer share.
namespace tilereel::python {

using Control = Guarded<Playback>;
using Pair = std::pair<Coord, Coord>;
using Box = std::array<Coord, 4>;
using Channels = std::array<std::uint8_t, 4>;

[[nodiscard]] inline std::optional<Pair> pair_of(const std::optional<Point>& cell) {
    return cell ? std::optional(Pair(cell->x, cell->y)) : std::nullopt;
}
[[nodiscard]] Rect to_rect(const Box& box);
[[nodiscard]] Color to_color(Channels color);

/// RenderOptions, from a _View. It holds the pixels of the sprites.
class View {
public:
    explicit View(const py::dict& view);

    [[nodiscard]] std::optional<Size> viewport_size() const {
        return options_.viewport ? std::optional(options_.viewport->size()) : std::nullopt;
    }

    /// Calls use(renderer, options) without the GIL.
    template <typename Use>
    auto with(Renderer& renderer, const Use& use) {
        return renderer.with([&](TileLayerRenderer& tiles) {
            std::unique_lock<std::mutex> lock;
            if (control_ != nullptr) {
                lock = std::unique_lock(control_->mutex);
                options_.playback = &control_->value;
            }
            options_.sprites = sprites_;
            return use(tiles, options_);
        });
    }

private:
    void read_sprites(const py::dict& view);

    RenderOptions options_;
    Control* control_;
    SurfaceReader surfaces_;
    std::deque<Target> images_;
    std::vector<PlacedSprite> sprites_;
};

void bind_playback(py::module_& module);
void bind_camera(py::module_& module);
/// Binds the draw list and picking.
void bind_positions(py::class_<Renderer>& renderer);

}  // namespace tilereel::python
