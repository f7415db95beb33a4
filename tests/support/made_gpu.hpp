#pragma once

#include <array>
#include <map>
#include <vector>

#include "support/made_maps.hpp"
#include "tilereel/gpu.hpp"

// What a GPU would do, in plain loops.
namespace tilereel::test {

/// A top left and a bottom right.
using Corners = std::array<Vec2, 2>;

/// Each pixel whose centre lies in `quad` takes the nearest of these texels of the page.
void draw_quad(Image& screen, const Corners& quad, const Image& page, const Corners& texels,
               Color tint, BlendMode mode);
/// Draws that one of `options.sprites` as render() does.
void draw_sprite(Image& screen, const RenderOptions& options, std::size_t index);

/// The largest difference of red, green or blue.
int difference(Color a, Color b);

/// Turns `add` into another mode, since render() fades a sum after it has clamped it.
Map without_adding(Map map);
TileLayerRenderer renderer_that_a_gpu_can_equal(Random& random);

/// Holds only what a GpuScene has told it to.
struct MadeGpu {
    /// Makes a frame's changes, and gives their size in bytes.
    std::size_t follow(const GpuFrame& frame);
    void draw(Image& screen, const GpuFrame& frame, const RenderOptions& options) const;

    std::map<std::size_t, std::vector<GpuVertex>> buffers;
    std::map<std::size_t, Image> textures;
};

}  // namespace tilereel::test
