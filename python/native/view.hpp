#pragma once

#include <array>
#include <deque>
#include <optional>
#include <vector>

#include "conversions.hpp"
#include "surface_reader.hpp"
#include "target.hpp"

// What the bindings of the renderer share.
namespace tilereel::python {

using Renderer = Guarded<TileLayerRenderer>;
using Control = Guarded<Playback>;
using Pair = std::pair<Coord, Coord>;
using Box = std::array<Coord, 4>;
using Channels = std::array<std::uint8_t, 4>;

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
/// What lies where: the draw list, picking and colliders.
void bind_positions(py::class_<Renderer>& renderer);

}  // namespace tilereel::python
