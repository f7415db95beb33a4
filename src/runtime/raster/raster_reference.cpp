#include "runtime/model/arithmetic.hpp"
#include "runtime/model/pixel.hpp"
#include "runtime/raster/raster.hpp"
#include "runtime/raster/stacks.hpp"

namespace tilereel {

void rasterize_reference(const RasterJob& job) noexcept {
    const bool alpha = has_alpha(job.target.format);
    for (const DrawItem& item : job.items) {
        const PreparedSprite& prepared = job.prepared_sprites[item.sprite];
        const Rect area{Coord{item.x} + prepared.x, Coord{item.y} + prepared.y, prepared.width,
                        prepared.height};
        for_each_point(intersect(area, job.clip), [&](Point at) {
            Color& pixel = *pixel_at(job.target, at.x, at.y - job.first_row);
            const Color top = prepared.pixels[(at.y - area.y) * area.width + at.x - area.x];
            pixel = prepared.coverage == Coverage::mixed
                        ? mixed_into(top, pixel, alpha, prepared.blend)
                        : blended(top, pixel, alpha);
        });
    }
}

void draw_stacks_reference(const StackJob& job) noexcept {
    const Rect blocks{job.left, job.corner.y, std::ssize(job.stacks) * job.block_width,
                      job.target.size.height};
    for_each_point(intersect(blocks, rect_at(job.corner, job.target.size)), [&](Point at) {
        const Stack stack = job.stacks[(at.x - job.left) / job.block_width];
        const auto pixel_of = [&](std::size_t above) {
            return *reinterpret_cast<const Color*>(job.sources[stack.source(above)].at(at));
        };
        Color pixel = pixel_of(stack.depth());
        for (std::size_t above = stack.depth(); above-- > 0;) {
            pixel = blended(pixel_of(above), pixel, has_alpha(job.target.format));
        }
        *pixel_at(job.target, at.x - job.corner.x, at.y - job.corner.y) = pixel;
    });
}

void tint_pixels_reference(std::span<const Color> source, Color tint, Color* pixels) noexcept {
    for (const Color pixel : source) {
        *pixels++ = premultiplied(multiplied(pixel, tint));
    }
}

Coverage prepare_pixels_reference(const ImageView& source, bool blue_first,
                                  Color* pixels) noexcept {
    const bool alpha = has_alpha(source.format);
    for_each_point(rect_at({}, source.size), [&](Point at) {
        Color pixel = *pixel_at(source, at.x, at.y);
        pixel = blue_first != is_blue_first(source.format) ? red_and_blue_swapped(pixel) : pixel;
        *pixels++ = premultiplied({pixel.r, pixel.g, pixel.b, alpha ? pixel.a : std::uint8_t{255}});
    });
    return alpha ? Coverage::blended : Coverage::opaque;
}

}  // namespace tilereel
