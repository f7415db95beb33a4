#include "support/made_gpu.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/model/pixel.hpp"

namespace tilereel::test {

void draw_quad(Image& screen, const Corners& quad, const Image& page, const Corners& texels,
               Color tint, BlendMode mode) {
    const auto [from, to] = quad;
    const Point first{ceil_coord(from.x - 0.5), ceil_coord(from.y - 0.5)};
    const Point end{ceil_coord(to.x - 0.5), ceil_coord(to.y - 0.5)};
    const Rect area = rect_at(first, {end.x - first.x, end.y - first.y});
    const auto times = [](int a, int b) { return static_cast<std::uint8_t>((a * b + 127) / 255); };
    for_each_point(intersect(area, rect_at({}, screen.size())), [&](Point pixel) {
        const Vec2 centre = to_vec(pixel) + Vec2{0.5, 0.5};
        const double u = std::lerp(texels[0].x, texels[1].x, (centre.x - from.x) / (to.x - from.x));
        const double v = std::lerp(texels[0].y, texels[1].y, (centre.y - from.y) / (to.y - from.y));
        const Color texel = page.row(floor_coord(v))[floor_coord(u)];
        const Color top = premultiplied({times(texel.r, tint.r), times(texel.g, tint.g),
                                         times(texel.b, tint.b), times(texel.a, tint.a)});
        Color& below = screen.row(pixel.y)[pixel.x];
        below = mixed_into(top, below, true, {mode});
    });
}

void draw_sprite(Image& screen, const RenderOptions& options, std::size_t index) {
    const std::array alone{
        PlacedSprite{options.sprites[index].image, options.sprites[index].position}};
    TileLayerRenderer(flat_map())
        .render(screen.view(), {.camera = options.camera, .sprites = alone, .zoom = options.zoom});
}

int difference(Color a, Color b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

Map without_adding(Map map) {
    for_each_layer(map.layers, [](Layer& layer) {
        layer.blend_mode =
            layer.blend_mode == BlendMode::add ? BlendMode::screen : layer.blend_mode;
    });
    return map;
}

TileLayerRenderer renderer_that_a_gpu_can_equal(Random& random) {
    if (random.below(3) == 0) {
        const ClipScene scene = random_clip_scene(random);
        return TileLayerRenderer(scene.map, scene.clips);
    }
    return TileLayerRenderer(without_adding(random.below(2) == 0 ? random_tiled_map(random)
                                                                 : random_awkward_map(random)));
}

std::size_t MadeGpu::follow(const GpuFrame& frame) {
    std::size_t bytes = 0;
    for (const GpuBufferChange& change : frame.buffers) {
        std::vector<GpuVertex>& buffer = buffers[change.buffer];
        if (buffer.size() != change.capacity) {
            buffer.assign(change.capacity, {});
        }
        for (std::size_t index = 0; index < change.vertices.size(); ++index) {
            buffer.at(change.first + index) = change.vertices[index];
        }
        bytes += change.vertices.size_bytes();
        if (buffer.empty()) {
            buffers.erase(change.buffer);
        }
    }
    for (const GpuTextureChange& change : frame.textures) {
        if (change.size.width == 0) {
            textures.erase(change.texture);
            continue;
        }
        Image& image = textures[change.texture];
        if (image.size() != change.size) {
            image = Image(change.size);
        }
        const Color* next = change.pixels.data();
        for_each_point(change.area, [&](Point at) { image.row(at.y)[at.x] = *next++; });
        bytes += change.pixels.size_bytes();
    }
    return bytes;
}

void MadeGpu::draw(Image& screen, const GpuFrame& frame, const RenderOptions& options) const {
    for (const GpuDraw& each : frame.draws) {
        if (each.sprite) {
            draw_sprite(screen, options, *each.sprite);
            continue;
        }
        const std::vector<GpuVertex>& buffer = buffers.at(each.buffer);
        const auto on_screen = [&](const GpuVertex& vertex) {
            const Vec2 at = to_vec(Point{vertex.x, vertex.y} + each.offset);
            return Vec2{at.x * frame.zoom, at.y * frame.zoom} + frame.shift;
        };
        for (std::size_t quad = each.first_quad; quad < each.first_quad + each.quad_count; ++quad) {
            const GpuVertex from = buffer.at(4 * quad);
            const GpuVertex to = buffer.at(4 * quad + 2);
            const auto [r, g, b, a] = textures.at(0).row(from.row)[from.column];
            const Point place{r + 256 * (b % 16), g + 256 * (b / 16)};
            if (a == each.page % 255 + 1) {
                draw_quad(
                    screen, {on_screen(from), on_screen(to)}, textures.at(1 + each.page),
                    {to_vec(place + Point{from.u, from.v}), to_vec(place + Point{to.u, to.v})},
                    each.tint, each.blend_mode);
            }
        }
    }
}

}  // namespace tilereel::test
