#include "runtime/raster/grid_painter.hpp"

#include <algorithm>
#include <array>

#include "runtime/drawlist/room.hpp"
#include "runtime/model/pictures.hpp"

namespace tilereel {

std::size_t GridPainter::Boxed::grow(std::size_t count) {
    memory.resize((used + count + SampledRows::readable_past) / CacheLine::pixels + 1);
    return std::exchange(used, used + count);
}

void GridPainter::prepare(ListBuilder& lists, PixelFormat format, Color background,
                          bool is_opaque) {
    const bool blue_first = is_blue_first(format);
    grids_ = lists.sampler().grids();
    zoomed_ = &lists.zoomed();
    bank_ = &lists.bank();
    is_opaque_ = is_opaque || !has_alpha(format);
    const std::pair wanted(lists.sampler().shelves_revision(), blue_first);
    if (std::exchange(copied_for_, wanted) != wanted) {
        std::erase_if(boxed_, [](const Boxed& boxed) { return boxed.extents.empty(); });
        for (Boxed& boxed : boxed_) {
            boxed.extents.clear();
        }
    }
    ready_.resize(std::max(ready_.size(), grids_.size()));
    for (const SampledGrid& grid : grids_) {
        Ready& ready = ready_[&grid - grids_.data()];
        ready.plan.make(grid, zoomed_->columns());
        const auto fits = [&](const Boxed& boxed) {
            return boxed.shelf == grid.shelf && boxed.halving == ready.plan.halving;
        };
        ready.boxed = std::ranges::find_if(boxed_, fits) - boxed_.begin();
        if (ready.boxed == boxed_.size()) {
            boxed_.push_back({grid.shelf, ready.plan.halving});
        }
        Boxed& boxed = boxed_[ready.boxed];
        follow(lists.sampler().shelves()[grid.shelf], boxed);
        if (grid.has_background) {
            std::fill_n(boxed.pixels(), boxed.pitch,
                        blue_first ? red_and_blue_swapped(background) : background);
        }
    }
}

void GridPainter::follow(const Shelf& shelf, Boxed& boxed) {
    if (boxed.extents.empty()) {
        constexpr Coord line = CacheLine::pixels;
        constexpr std::size_t most_reserved = 1 << 22;
        boxed.width = boxed.halving ? ceil_div(shelf.box.width, 2) : shelf.box.width;
        // An odd number of lines, or one row of many tiles would crowd into a few sets of the
        // cache.
        boxed.pitch =
            static_cast<std::uint32_t>((ceil_div(boxed.width * shelf.box.height, line) | 1) * line);
        boxed.is_whole = true;
        boxed.extents.reserve(bank_->size());
        boxed.extents.assign(
            Shelf::first, {0, 0, static_cast<std::uint16_t>(shelf.box.height), Coverage::opaque});
        boxed.memory.reserve(std::min<std::uint64_t>(
                                 most_reserved, std::uint64_t{boxed.pitch} * (bank_->size() + 3)) /
                             line);
        boxed.used = 0;
        boxed.grow(shelf.is_plain ? Shelf::first * boxed.pitch : 0);
    }
    make_room_in(missing_, bank_->size());
    missing_.clear();
    for (const SpriteId id : std::span(shelf.sprites).subspan(boxed.extents.size())) {
        missing_.push_back({0, 0, id});
    }
    bank_->recolor(missing_, copied_for_.second);
    for (const DrawItem& item : missing_) {
        add(item.sprite, shelf, boxed);
    }
}

void GridPainter::add(SpriteId id, const Shelf& shelf, Boxed& boxed) {
    const bool blue_first = copied_for_.second;
    const PreparedSprite& prepared = bank_->prepared_sprites(blue_first)[id];
    const Rect& box = shelf.box;
    const Rect part = intersect(prepared.is_kept ? prepared.area() : bank_->sprite_bounds(id), box);
    const Rect held = shelf.is_plain ? box : Rect{box.x, part.y, box.width, part.height};
    const std::size_t start = boxed.grow(held == box ? boxed.pitch : boxed.width * held.height);
    boxed.extents.push_back({start, static_cast<std::uint16_t>(held.y - box.y),
                             static_cast<std::uint16_t>(held.bottom() - box.y), prepared.coverage,
                             bank_->style_of(id).blend});
    boxed.is_whole &= held == box;
    row_.assign(held.width + 1, {});
    const std::span own(row_.data() + part.x - held.x, part.width);
    for (Coord y = held.y; y < held.bottom(); ++y) {
        if (y < part.y || y >= part.bottom()) {
            std::ranges::fill(own, Color{});
        } else if (prepared.is_kept) {
            std::copy_n(prepared.pixels + (y - prepared.y) * prepared.width + part.x - prepared.x,
                        own.size(), own.begin());
        } else {
            bank_->sample(id, {part.x, y}, own);
            std::ranges::transform(own, own.begin(), [&](Color pixel) {
                return blue_first ? red_and_blue_swapped(pixel) : pixel;
            });
        }
        Color* const copy = boxed.pixels() + start + (y - held.y) * boxed.width;
        if (!boxed.halving) {
            std::copy_n(row_.data(), boxed.width, copy);
        }
        for (Coord x = 0; boxed.halving && x < boxed.width; ++x) {
            copy[x] = row_[2 * x + *boxed.halving];
        }
    }
}

void GridPainter::draw(std::size_t index, const Rect& band, const Painter& painter) const noexcept {
    const SampledGrid& grid = grids_[index];
    const Ready& ready = ready_[index];
    const Coord most_rows = ready.plan.most_rows();
    std::array<std::int32_t, 8> rows{};
    const Boxed& boxed = boxed_[ready.boxed];
    SampledRows job{.pixels = reinterpret_cast<const Color*>(boxed.memory.data()),
                    .extents = boxed.extents.data(),
                    .rows = rows.data(),
                    .box_width = static_cast<std::int32_t>(boxed.width),
                    .pitch = boxed.pitch};
    const auto draw_rows = [&](std::size_t row) {
        const bool has_way = ready.plan.way != ColumnPlan::Way::none;
        if (grid.grounds[row] != SampledGrid::Ground::none) {
            const SpriteRef* const ground = &grid.ground[row * grid.columns.size()];
            if (has_way) {
                ready.plan.copy(job, ground);
            }
            for (std::uint32_t column = 0; !has_way && column < grid.columns.size(); ++column) {
                draw_slowly(grid, job, {column, ground[column].id()});
            }
        }
        const bool is_opaque = is_opaque_ || grid.grounds[row] == SampledGrid::Ground::opaque;
        for (const auto [first, end] : grid.courses_of(row)) {
            if (first == end) {
                continue;
            }
            const std::span course(&grid.laid[first], end - first);
            job.blend = job.extents[course[0].sprite].blend;
            job.is_usual = boxed.is_whole && is_opaque && job.blend.mode == BlendMode::normal;
            if (has_way) {
                ready.plan.lay(job, course);
                continue;
            }
            for (const LaidSprite laid : course) {
                draw_slowly(grid, job, laid);
            }
        }
    };
    for (std::size_t row = 0; row < grid.rows.size(); ++row) {
        const CellRun& run = grid.rows[row];
        const Coord end = std::min<Coord>(run.end, band.bottom());
        for (Coord y = std::max<Coord>(run.first, band.y), count = 0; y < end; y += count) {
            count = end - y <= most_rows ? end - y : (end - y) / ceil_div(end - y, most_rows);
            for (Coord each = 0; each < count; ++each) {
                rows[each] = static_cast<std::int32_t>(
                    grid.row_in_box(run, zoomed_->rows()[y + each]) * job.box_width);
            }
            job.target = painter.pixels_of({grid.pixels.x, y, grid.pixels.width, count});
            draw_rows(row);
        }
    }
}

void GridPainter::draw_slowly(const SampledGrid& grid, const SampledRows& job,
                              LaidSprite laid) const noexcept {
    const BoxedRows& sprite = job.extents[laid.sprite];
    const CellRun& run = grid.columns[laid.column];
    const Rect area{run.first - grid.pixels.x, 0, run.end - run.first, job.target.size.height};
    for_each_point(area, [&](Point at) {
        const Coord row = job.rows[at.y] / job.box_width;
        if (row < sprite.top || row >= sprite.bottom) {
            return;
        }
        const Color* const top = job.pixels + sprite.start + (row - sprite.top) * job.box_width +
                                 grid.column_in_box(run, zoomed_->columns()[grid.pixels.x + at.x]);
        Color& pixel = *pixel_at(job.target, at.x, at.y);
        const bool alpha = has_alpha(job.target.format);
        pixel = laid.sprite == SampledGrid::background ? *top
                : sprite.coverage == Coverage::mixed   ? mixed_into(*top, pixel, alpha, job.blend)
                                                       : blended(*top, pixel, alpha);
    });
}

}  // namespace tilereel
