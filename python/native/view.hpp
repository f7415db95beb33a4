#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "scene.hpp"
#include "surface_reader.hpp"
#include "target.hpp"

// What the bindings of the renderer share.
namespace tilereel::python {

using Pair = std::pair<Coord, Coord>;
/// The chosen layers, as LayerRanges that lie apart, bottom first. There is at least one.
using Runs = std::vector<std::pair<std::size_t, std::size_t>>;

[[nodiscard]] inline std::optional<Pair> pair_of(const std::optional<Point>& cell) {
    return cell ? std::optional(Pair(cell->x, cell->y)) : std::nullopt;
}

/// RenderOptions, from a _View. It holds the pixels of the sprites.
class View {
public:
    explicit View(const py::dict& view);

    [[nodiscard]] std::optional<Size> viewport_size() const {
        return options_.viewport ? std::optional(options_.viewport->size()) : std::nullopt;
    }
    [[nodiscard]] bool is_one_run() const noexcept { return runs_.size() == 1; }

    /// Calls use(renderer) without the GIL.
    template <typename Use>
    auto with(Renderer& renderer, const Use& use) {
        return renderer.with([&](TileLayerRenderer& tiles) {
            std::unique_lock<std::mutex> lock;
            if (control_ != nullptr) {
                lock = std::unique_lock(control_->mutex);
                options_.playback = &control_->value;
            }
            return use(tiles);
        });
    }

    /// Calls use(options) for each run of layers, bottom first. Call it within with().
    template <typename Use>
    void each_run(const Use& use) {
        for (std::size_t run = 0; run < runs_.size(); ++run) {
            use(options_for(run));
        }
    }

private:
    void read_sprites(const py::dict& view);
    /// Only the first run has the background. A sprite is in the last run that could draw it.
    [[nodiscard]] RenderOptions options_for(std::size_t run);

    RenderOptions options_;
    Runs runs_;
    Control* control_;
    std::optional<SurfaceReader> surfaces_;
    std::deque<Target> images_;
    std::vector<PlacedSprite> sprites_;
    std::vector<PlacedSprite> sprites_of_run_;
};

void bind_playback(py::module_& module);
void bind_camera(py::module_& module);
/// Binds the draw list and picking.
void bind_positions(py::class_<Renderer>& renderer);

}  // namespace tilereel::python
