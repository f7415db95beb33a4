#include "runtime/raster/grid_painter.hpp"

#include <algorithm>
#include <array>

#include "runtime/drawlist/room.hpp"
#include "runtime/model/pictures.hpp"

namespace tilereel {

void GridPainter::prepare(ListBuilder& lists, PixelFormat format, Color background,
                          bool is_opaque) {
    constexpr std::size_t most_kept_pixels = 16 << 20;
    constexpr std::size_t most_boxes = 64;
    const bool blue_first = is_blue_first(format);
    grids_ = lists.sampler().grids();
    zoomed_ = &lists.zoomed();
    bank_ = &lists.bank();
    is_opaque_ = is_opaque || !has_alpha(format);
    const std::pair wanted(bank_->revision(), blue_first);
    const bool is_stale =
        std::exchange(copied_for_, wanted) != wanted || copied_pixels_ > most_kept_pixels;
    if (is_stale || boxed_.size() > most_boxes) {
        boxed_.resize(boxed_.size() > most_boxes ? 0 : boxed_.size());
        for (Boxed& boxed : boxed_) {
            boxed.pixels.clear();
            boxed.copies.clear();
        }
        copied_pixels_ = 0;
    }
    ready_.resize(std::max(ready_.size(), grids_.size()));
    for (const SampledGrid& grid : grids_) {
        Ready& ready = ready_[&grid - grids_.data()];
        ready.plan.make(grid, zoomed_->columns());
        prepare_sprites(grid, ready);
        if (grid.has_background) {
            background_.assign(grid.box.width * grid.box.height + readable_past_sprite,
                               blue_first ? red_and_blue_swapped(background) : background);
            boxed_[ready.boxed].pixels[SampledGrid::background] = background_.data();
            boxed_[ready.boxed].extents[SampledGrid::background] = {
                0, static_cast<std::uint16_t>(grid.box.height), Coverage::opaque};
        }
    }
}

void GridPainter::prepare_sprites(const SampledGrid& grid, Ready& ready) {
    const bool trims = grid.kind == SampledGrid::Kind::lines;
    ready.boxed = std::ranges::find_if(boxed_,
                                       [&](const Boxed& each) {
                                           return each.box == grid.box && each.trims == trims &&
                                                  each.halving == ready.plan.halving;
                                       }) -
                  boxed_.begin();
    if (ready.boxed == boxed_.size()) {
        boxed_.push_back({grid.box, trims, ready.plan.halving});
    }
    Boxed& boxed = boxed_[ready.boxed];
    boxed.pixels.resize(bank_->size());
    boxed.extents.resize(bank_->size());
    boxed.copies.resize(bank_->size());
    make_room_in(missing_, bank_->size());
    missing_.clear();
    for (const SpriteId id : grid.sprites) {
        if (boxed.pixels[id] == nullptr) {
            missing_.push_back({0, 0, id});
        }
    }
    bank_->recolor(missing_, copied_for_.second);
    for (const DrawItem& item : missing_) {
        make_whole(item.sprite, boxed);
    }
    ready.is_whole = std::ranges::all_of(grid.sprites, [&](SpriteId id) {
        return boxed.extents[id].bottom - boxed.extents[id].top == grid.box.height;
    });
}

void GridPainter::make_whole(SpriteId id, Boxed& boxed) {
    const bool blue_first = copied_for_.second;
    const PreparedSprite& prepared = bank_->prepared_sprites(blue_first)[id];
    const Rect part =
        intersect(prepared.is_kept ? prepared.area() : bank_->sprite_bounds(id), boxed.box);
    const Rect held =
        boxed.trims ? Rect{boxed.box.x, part.y, boxed.box.width, part.height} : boxed.box;
    boxed.pixels[id] = prepared.pixels;
    boxed.extents[id] = {static_cast<std::uint16_t>(held.y - boxed.box.y),
                         static_cast<std::uint16_t>(held.bottom() - boxed.box.y),
                         prepared.coverage};
    if (prepared.is_kept && prepared.area() == held && !boxed.halving) {
        return;
    }
    std::vector<Color>& copy = boxed.copies[id];
    copy.resize(boxed.width() * held.height + readable_past_sprite);
    copied_pixels_ += copy.size();
    boxed.pixels[id] = copy.data();
    row_.assign(held.width + 1, {});
    const std::span own(row_.data() + part.x - held.x, part.width);
    for (Coord y = part.y; y < part.bottom(); ++y) {
        if (prepared.is_kept) {
            std::copy_n(prepared.pixels + (y - prepared.y) * prepared.width + part.x - prepared.x,
                        own.size(), own.begin());
        } else {
            bank_->sample(id, {part.x, y}, own);
        }
        if (blue_first && !prepared.is_kept) {
            std::ranges::transform(own, own.begin(), red_and_blue_swapped);
        }
        for (Coord x = 0; x < boxed.width(); ++x) {
            copy[(y - held.y) * boxed.width() + x] =
                row_[boxed.halving ? 2 * x + *boxed.halving : x];
        }
    }
}

void GridPainter::draw(std::size_t index, const Rect& band, const Painter& painter) const noexcept {
    const SampledGrid& grid = grids_[index];
    const Ready& ready = ready_[index];
    const Coord most_rows = ready.plan.most_rows();
    std::array<std::int32_t, 8> rows{};
    SampledRows job{.pixels = boxed_[ready.boxed].pixels.data(),
                    .extents = boxed_[ready.boxed].extents.data(),
                    .rows = rows.data(),
                    .box_width = static_cast<std::int32_t>(boxed_[ready.boxed].width())};
    const auto draw_rows = [&](std::size_t row) {
        const bool has_way = ready.plan.way != ColumnPlan::Way::none;
        if (grid.grounds[row] != SampledGrid::Ground::none) {
            const SpriteId* const ground = &grid.ground[row * grid.columns.size()];
            if (has_way) {
                ready.plan.copy(job, ground);
            }
            for (std::uint32_t column = 0; !has_way && column < grid.columns.size(); ++column) {
                draw_slowly(grid, job, {column, ground[column]});
            }
        }
        const bool is_opaque = is_opaque_ || grid.grounds[row] == SampledGrid::Ground::opaque;
        for (const auto [first, end] : grid.courses_of(row)) {
            if (first == end) {
                continue;
            }
            const std::span course(&grid.laid[first], end - first);
            job.blend = bank_->style_of(course[0].sprite).blend;
            job.is_usual = ready.is_whole && is_opaque && job.blend.mode == BlendMode::normal;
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
        const Color* const top = job.pixels[laid.sprite] + (row - sprite.top) * job.box_width +
                                 grid.column_in_box(run, zoomed_->columns()[grid.pixels.x + at.x]);
        Color& pixel = *pixel_at(job.target, at.x, at.y);
        const bool alpha = has_alpha(job.target.format);
        pixel = laid.sprite == SampledGrid::background ? *top
                : sprite.coverage == Coverage::mixed   ? mixed_into(*top, pixel, alpha, job.blend)
                                                       : blended(*top, pixel, alpha);
    });
}

}  // namespace tilereel
