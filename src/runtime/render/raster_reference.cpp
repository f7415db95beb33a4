#include "runtime/model/arithmetic.hpp"
#include "runtime/render/pixel.hpp"
#include "runtime/render/raster.hpp"

namespace tilereel {

void rasterize_reference(const RasterJob& job) noexcept {
    const bool alpha = has_alpha(job.target.format);
    for (const DrawItem& item : job.items) {
        const PreparedSprite& prepared = job.prepared_sprites[item.sprite];
        const Rect area{Coord{item.x} + prepared.x, Coord{item.y} + prepared.y, prepared.width,
                        prepared.height};
        for_each_point(intersect(area, job.clip), [&](Point at) {
            Color& pixel = *pixel_at(job.target, at.x, at.y);
            const Color top = prepared.pixels[(at.y - area.y) * area.width + at.x - area.x];
            pixel = prepared.coverage == Coverage::mixed
                        ? mixed_into(top, pixel, alpha, prepared.blend)
                        : blended(top, pixel, alpha);
        });
    }
}

}  // namespace tilereel
