#include "runtime/render/frame_drawer.hpp"

#include <memory>

#include "runtime/render/stretch.hpp"

namespace tilereel {
namespace {

constexpr Coord band_pixels = 1 << 16;
constexpr Coord line_pixels = 16;  // In a cache line.

Rect share_of_rows(const Rect& area, Coord member, Coord members) {
    const Coord top = area.height * member / members;
    return {area.x, area.y + top, area.width, area.height * (member + 1) / members - top};
}

}  // namespace

template <typename Work>
void FrameDrawer::share(std::span<const Band> bands, const Work& work) {
    team.run([&](int member) {
        const Rect own = share_of_rows({0, 0, 1, std::ssize(bands)}, member, team.size());
        for (const Band& band : bands.subspan(own.y, own.height)) {
            work(member, band);
        }
    });
}

void FrameDrawer::draw(const Frame& frame, const Painter& painter,
                       const std::optional<Color>& background, const Lens* lens) {
    const Rect screen = rect_at({}, painter.target().size);
    const Rect drawn = lens != nullptr ? lens->on_screen(frame.area) : frame.area;
    if (background && drawn != screen) {
        painter.fill(screen, *background);
    }
    if (drawn.empty()) {
        return;
    }
    const std::optional<Color> fill = frame.opaque ? std::nullopt : background;
    if (lens != nullptr && lens->zoom() > 1 && (frame.opaque || background)) {
        draw_enlarged(frame, painter, fill, *lens);
    } else if (lens == nullptr && frame.has_sprites) {
        // Sprites go back over what is drawn, which must then still be in the cache.
        share(split(frame, painter), [&](int /*member*/, const Band& band) {
            if (fill) {
                painter.fill(band.area, *fill);
            }
            for (const std::span<const DrawItem> run : band.runs) {
                painter.draw(band.area, run);
            }
        });
    } else {
        team.run([&](int member) {
            const Rect rows = share_of_rows(frame.area, member, team.size());
            if (fill) {
                painter.fill(lens != nullptr ? lens->on_screen(rows) : rows, *fill);
            }
            if (lens != nullptr) {
                painter.draw_zoomed(*lens, rows, frame.items);
            } else {
                painter.draw(rows, frame.items);
            }
        });
    }
}

std::span<const FrameDrawer::Band> FrameDrawer::split(const Frame& frame, const Painter& painter) {
    const Rect& area = frame.area;
    const Coord fitting = std::max<Coord>(8, band_pixels / area.width);
    const Coord height =
        cell_.height > 4 * fitting ? fitting : ceil_div(fitting, cell_.height) * cell_.height;
    const Coord top = area.y - floor_mod(area.y - frame.grid_origin.y, height);
    const Coord count = ceil_div(area.bottom() - top, height);
    bands_.resize(std::max<std::size_t>(bands_.size(), area.height / height + 2));
    band_of_row_.resize(area.height);
    for (std::uint32_t index = 0; index < count; ++index) {
        Band& band = bands_[index];
        band.area = intersect(area, {area.x, top + index * height, area.width, height});
        band.runs.clear();
        std::fill_n(&band_of_row_[band.area.y - area.y], band.area.height, index);
    }
    for (const DrawItem& item : frame.items) {
        const Rect bounds = painter.bounds_of(item);
        const Coord from = std::max<Coord>(0, bounds.y - area.y);
        const Coord to = std::min(area.height, bounds.bottom() - area.y);
        if (from >= to) {
            continue;
        }
        for (std::size_t index = band_of_row_[from]; index <= band_of_row_[to - 1]; ++index) {
            auto& runs = bands_[index].runs;
            if (!runs.empty() && std::to_address(runs.back().end()) == &item) {
                runs.back() = {runs.back().data(), runs.back().size() + 1};
            } else {
                runs.emplace_back(&item, 1);
            }
        }
    }
    return {bands_.data(), static_cast<std::size_t>(count)};
}

void FrameDrawer::draw_enlarged(const Frame& frame, const Painter& painter,
                                const std::optional<Color>& fill, const Lens& lens) {
    const std::span<const Band> bands = split(frame, painter);
    Coord height = 0;
    for (const Band& band : bands) {
        height = std::max(height, band.area.height);
    }
    // With room to start each tile of 16 pixels on a cache line.
    const Coord width = (ceil_div(frame.area.right(), line_pixels) + 2) * line_pixels;
    scratch_.resize(
        std::max<std::size_t>(scratch_.size(), (width * height + line_pixels) * team.size()));
    const auto address = static_cast<Coord>(reinterpret_cast<std::uintptr_t>(scratch_.data()) / 4);
    const Coord lead = floor_mod(-address - frame.grid_origin.x, line_pixels);

    share(bands, [&](int member, const Band& band) {
        const ImageView pixels{&scratch_[member * width * height + lead],
                               {frame.area.right(), band.area.height},
                               width * 4,
                               painter.target().format};
        const Painter small = painter.into(pixels, band.area.y);
        if (fill) {
            small.fill(band.area, *fill);
        }
        for (const std::span<const DrawItem> run : band.runs) {
            small.draw(band.area, run);
        }
        lens.for_each_row(lens.on_screen(band.area), [&](Coord row, const Rect& large) {
            stretch_row(
                {std::span(pixel_at(pixels, band.area.x, row - band.area.y), band.area.width),
                 &lens.columns()[large.x], painter.target().crop(large), true});
        });
    });
}

}  // namespace tilereel
