#include "runtime/raster/frame_drawer.hpp"

#include "runtime/raster/stretch.hpp"
#include "runtime/raster/transfer.hpp"

namespace tilereel {
namespace {

Rect share_of_rows(const Rect& area, Coord member, Coord members) {
    const Coord top = area.height * member / members;
    return {area.x, area.y + top, area.width, area.height * (member + 1) / members - top};
}

/// The size of a band. Higher ones cut fewer sprites, and write a target that is stored by columns
/// in longer runs. But one that is drawn into a buffer first shares the cache with that.
Coord band_pixels(const ImageView& target, bool is_buffered, Size block) {
    const bool by_columns = std::abs(step_of(target)) > std::abs(target.stride);
    const Coord most_blocks = Stack::most_sources / 2;
    return std::min<Coord>(is_buffered && !by_columns ? 1 << 16 : 1 << 17,
                           most_blocks * block.width * block.height);
}

/// At a zoom below 1, puts each pixel of the screen under the one of the view that it shows.
void spread_under(const ZoomedView& zoomed, const Rect& area, const Painter& screen,
                  const Painter& view) {
    const std::int32_t* const columns = zoomed.columns().data();
    zoomed.for_each_row(zoomed.on_screen(area), [&](Coord row, const Rect shown) {
        const Color* const from = pixel_at(screen.pixels_of(shown), 0, 0);
        Color* const to = pixel_at(view.target(), 0, row - area.y);
        for (Coord x = 0; x < shown.width; ++x) {
            to[columns[shown.x + x]] = from[x];
        }
    });
}

}  // namespace

void FrameDrawer::Scratch::reserve(Size size, Coord aligned, int members) {
    size_ = size;
    lead_ = floor_mod(-aligned, CacheLine::pixels);
    // An odd number of lines, so that a column does not crowd into a few sets of the cache.
    stride_ = (ceil_div(size.width, CacheLine::pixels) + 1) | 1;
    memory_.resize(std::max<std::size_t>(memory_.size(), stride_ * size.height * members));
}

ImageView FrameDrawer::Scratch::of(int member, PixelFormat format) noexcept {
    return {reinterpret_cast<Color*>(memory_.data() + stride_ * size_.height * member) + lead_,
            size_, static_cast<std::ptrdiff_t>(stride_ * sizeof(CacheLine)), plain_format(format)};
}

void FrameDrawer::fill(const Painter& painter, Color color) {
    const ImageView& target = painter.target();
    if (is_plain(target) || target.size.empty()) {
        return painter.fill(rect_at({}, target.size), color);
    }
    plain_copy_.reserve({target.size.width, 1}, 0, 1);
    const ImageView row = plain_copy_.of(0, target.format);
    painter.into(row, 0).fill(rect_at({}, row.size), color);
    scatter_pixels({row.pixels, target.size, 0, row.format}, target);
}

void FrameDrawer::draw(const Frame& frame, const Painter& painter,
                       const std::optional<Color>& background, const ZoomedView* zoomed) {
    const ImageView& target = painter.target();
    const auto on_screen = [&](const Rect& area) {
        return zoomed != nullptr ? zoomed->on_screen(area) : area;
    };
    if (on_screen(frame.area).empty()) {
        return;
    }
    const bool replaces = frame.opaque || background;
    const Plan plan{frame.opaque ? std::nullopt : background, zoomed, frame.grid_origin, replaces,
                    zoomed != nullptr && (replaces || zoomed->zoom() < 1)};
    const bool is_buffered = plan.stretches || !is_plain(target);
    const std::span bands =
        bands_.split(frame, painter, cell_, band_pixels(target, is_buffered, block_));
    Coord view_rows = 0;
    Coord screen_rows = 0;
    for (const Bands::Band& band : bands) {
        view_rows = std::max(view_rows, band.area.height);
        screen_rows = std::max(screen_rows, on_screen(band.area).height);
    }
    for (Compositor& compositor : compositors_) {
        compositor.reserve({frame.area.width, view_rows});
    }
    if (plan.stretches) {
        unzoomed_.reserve({frame.area.right(), view_rows}, frame.grid_origin.x, team.size());
    }
    if (!is_plain(target)) {
        plain_copy_.reserve({target.size.width, screen_rows}, frame.grid_origin.x, team.size());
    }
    team.run([&](int member) {
        const Rect own = share_of_rows({0, 0, 1, std::ssize(bands)}, member, team.size());
        for (const Bands::Band& band : bands.subspan(own.y, own.height)) {
            if (is_plain(target)) {
                draw_band(plan, band, painter, member);
                continue;
            }
            const Rect area = on_screen(band.area);
            const Painter plain = painter.into(plain_copy_.of(member, target.format), area.y);
            if (!plan.replaces) {
                gather_pixels(target.crop(area), plain.pixels_of(area));
            }
            draw_band(plan, band, plain, member);
            scatter_pixels(plain.pixels_of(area), target.crop(area));
        }
    });
}

void FrameDrawer::draw_shrunk(const Frame& frame, ListBuilder& lists, const Painter& painter,
                              const std::optional<Color>& background) {
    const ImageView& target = painter.target();
    const Rect area = lists.zoomed().on_screen(frame.area);
    if (area.empty()) {
        return;
    }
    shrunk_.prepare(frame, lists, plain_format(target.format), background);
    if (!is_plain(target)) {
        plain_copy_.reserve({target.size.width, ceil_div(area.height, team.size())}, 0,
                            team.size());
    }
    team.run([&](int member) {
        const Rect band = share_of_rows(area, member, team.size());
        if (is_plain(target) || band.empty()) {
            return shrunk_.draw(band, painter);
        }
        const Painter plain = painter.into(plain_copy_.of(member, target.format), band.y);
        if (!frame.opaque && !background) {
            gather_pixels(target.crop(band), plain.pixels_of(band));
        }
        shrunk_.draw(band, plain);
        scatter_pixels(plain.pixels_of(band), target.crop(band));
    });
}

void FrameDrawer::draw_items(const Plan& plan, const Bands::Band& band, const Painter& painter,
                             int member) {
    Compositor& compositor = compositors_[member];
    compositor.begin(painter.pixels_of(band.area), band.area, plan.grid_origin);
    if (plan.fill) {
        compositor.fill(*plan.fill);
    }
    bands_.for_each_run(band, [&](auto run) { painter.prefetch(run); });
    bands_.for_each_run(band, [&](auto run) { painter.draw(band.area, run, &compositor); });
    compositor.flush();
}

void FrameDrawer::draw_band(const Plan& plan, const Bands::Band& band, const Painter& painter,
                            int member) {
    const Rect& area = band.area;
    if (plan.zoomed != nullptr && !plan.stretches) {
        return bands_.for_each_run(band, [&](std::span<const DrawItem> run) {
            painter.draw_zoomed(*plan.zoomed, area, run);
        });
    }
    if (plan.zoomed == nullptr) {
        return draw_items(plan, band, painter, member);
    }
    const ZoomedView& zoomed = *plan.zoomed;
    const Painter unzoomed = painter.into(unzoomed_.of(member, painter.target().format), area.y);
    if (!plan.replaces) {
        spread_under(zoomed, area, painter, unzoomed);
    }
    draw_items(plan, band, unzoomed, member);
    zoomed.for_each_row(zoomed.on_screen(area), [&](Coord row, const Rect& shown) {
        const Coord first = zoomed.columns()[shown.x];
        stretch_row(
            {std::span(pixel_at(unzoomed.target(), first, row - area.y), area.right() - first),
             &zoomed.columns()[shown.x], painter.pixels_of(shown), zoomed.zoom()});
    });
}

}  // namespace tilereel
