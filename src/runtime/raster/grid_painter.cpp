#include "runtime/raster/grid_painter.hpp"

#include <algorithm>
#include <utility>

#include "runtime/drawlist/room.hpp"
#include "runtime/model/pictures.hpp"

namespace tilereel {
namespace {

/// Calls visit(first row, the number of rows as a type) for two rows at a time, and then for the
/// last. What is looked up for a column then serves both.
template <typename Visit>
void for_pairs_of_rows(Coord height, const Visit& visit) {
    for (Coord y = 0; y + 1 < height; y += 2) {
        visit(y, std::integral_constant<int, 2>());
    }
    if (height % 2 != 0) {
        visit(height - 1, std::integral_constant<int, 1>());
    }
}

void find_columns(const SampledGrid& grid, const ZoomedView& zoomed,
                  GridPainter::Scratch& scratch) {
    const auto width = static_cast<std::size_t>(grid.pixels.width);
    scratch.offsets.resize(zoomed.columns().size());
    scratch.cells.reserve(zoomed.columns().size());
    scratch.cells.resize(width);
    scratch.rows.reserve(zoomed.rows().size());
    scratch.widest = 0;
    for (const CellRun& run : grid.columns) {
        const Coord left = grid.origin.x + run.cell * grid.cell.width;
        scratch.widest = std::max(scratch.widest, run.end - run.first);
        for (Coord x = run.first; x < run.end; ++x) {
            scratch.offsets[x - grid.pixels.x] =
                static_cast<std::int32_t>(zoomed.columns()[x] - left);
            scratch.cells[x - grid.pixels.x] =
                static_cast<std::uint32_t>(&run - grid.columns.data());
        }
    }
    const std::size_t most = (grid.columns.size() + 1) * (scratch.widest + 1);
    scratch.columns.resize(std::max(scratch.columns.size(), most));
    scratch.tops.resize(2 * scratch.columns.size());
    scratch.bottoms.resize(2 * scratch.columns.size());
    scratch.shuffles.plan(scratch.cells, scratch.offsets.data());
}

}  // namespace

void GridPainter::prepare(ListBuilder& lists, PixelFormat format, Color background,
                          bool is_opaque) {
    constexpr std::size_t most_kept_pixels = 16 << 20;
    const bool blue_first = is_blue_first(format);
    bank_ = &lists.bank();
    prepared_ = bank_->prepared_sprites(blue_first);
    is_opaque_ = is_opaque || !has_alpha(format);
    const std::pair wanted(bank_->revision(), blue_first);
    const bool is_stale =
        std::exchange(copied_for_, wanted) != wanted || copied_pixels_ > most_kept_pixels;
    for (WholeSprites& whole : whole_) {
        if (is_stale) {
            whole.pixels.clear();
            whole.copies.clear();
            copied_pixels_ = 0;
        }
        whole.pixels.resize(bank_->size());
        whole.copies.resize(bank_->size());
    }

    const std::span uses = lists.sampler().uses();
    make_room_in(used_, uses.size());
    used_.clear();
    for (SpriteId id = SpriteRef::blank + 1; id < uses.size(); ++id) {
        if (uses[id] != 0 && whole_[0].pixels[id] == nullptr) {
            used_.push_back({0, 0, id});
        }
    }
    bank_->recolor(used_, blue_first);
    const Size cell = lists.scene().layout.cell_size();
    for (const DrawItem& item : used_) {
        make_whole(item.sprite, rect_at({}, cell), whole_[0]);
    }
    for (const SampledGrid& grid : lists.sampler().grids()) {
        if (!grid.is_repeat) {
            background_.assign(cell.width * cell.height + readable_past_sprite,
                               blue_first ? red_and_blue_swapped(background) : background);
            whole_[0].pixels[SampledGrid::background] = background_.data();
        } else if (const DrawItem item{0, 0, grid.laid[0].sprite};
                   whole_[1].pixels[item.sprite] == nullptr) {
            bank_->recolor({&item, 1}, blue_first);
            make_whole(item.sprite, bank_->sprite_bounds(item.sprite), whole_[1]);
        }
    }
}

void GridPainter::make_whole(SpriteId id, const Rect& cell, WholeSprites& whole) {
    const bool blue_first = copied_for_.second;
    const PreparedSprite& prepared = prepared_[id];
    if (prepared.is_kept && prepared.area() == cell) {
        whole.pixels[id] = prepared.pixels;
        return;
    }
    std::vector<Color>& copy = whole.copies[id];
    copy.resize(cell.width * cell.height + readable_past_sprite);
    copied_pixels_ += copy.size();
    whole.pixels[id] = copy.data();
    const Rect part = prepared.is_kept ? intersect(prepared.area(), cell) : cell;
    for (Coord y = part.y; y < part.bottom(); ++y) {
        const std::span row(&copy[(y - cell.y) * cell.width + part.x - cell.x], part.width);
        if (prepared.is_kept) {
            std::copy_n(prepared.pixels + (y - prepared.y) * prepared.width + part.x - prepared.x,
                        row.size(), row.begin());
            continue;
        }
        bank_->sample(id, {part.x, y}, row);
        if (blue_first) {
            std::ranges::transform(row, row.begin(), red_and_blue_swapped);
        }
    }
}

void GridPainter::draw(const SampledGrid& grid, const ZoomedView& zoomed, const Rect& band,
                       const Painter& painter, Scratch& scratch) const {
    find_columns(grid, zoomed, scratch);
    const Color* const* const sprites = whole_[grid.is_repeat ? 1 : 0].pixels.data();
    for (std::size_t index = 0; index < grid.rows.size(); ++index) {
        const CellRun& run = grid.rows[index];
        const Rect area =
            intersect(band, {grid.pixels.x, run.first, grid.pixels.width, run.end - run.first});
        if (area.empty()) {
            continue;
        }
        const Coord top = grid.origin.y + run.cell * grid.cell.height;
        scratch.rows.clear();
        for (const std::int32_t row : zoomed.rows().subspan(area.y, area.height)) {
            scratch.rows.push_back(static_cast<std::int32_t>((row - top) * grid.cell.width));
        }
        const ShuffledRows rows{sprites, prepared_, scratch.rows.data(), painter.pixels_of(area)};
        const bool shuffles = !scratch.shuffles.pieces.empty();
        if (grid.grounds[index] != SampledGrid::Ground::none) {
            const SpriteId* const ground = &grid.ground[index * grid.columns.size()];
            if (shuffles) {
                scratch.shuffles.copy(rows, ground);
            } else {
                copy_ground(ground, rows.target, scratch);
            }
        }
        const bool is_opaque = is_opaque_ || grid.grounds[index] == SampledGrid::Ground::opaque;
        for (const auto [first, end] : grid.courses_of(index)) {
            if (first == end) {
                continue;
            }
            const std::span course(&grid.laid[first], end - first);
            const Blend blend = bank_->style_of(course[0].sprite).blend;
            if (shuffles && is_opaque && blend.mode == BlendMode::normal) {
                scratch.shuffles.lay(rows, course);
            } else {
                lay(grid, course, blend, rows.target, scratch);
            }
        }
    }
}

void GridPainter::copy_ground(const SpriteId* ground, const ImageView& target,
                              const Scratch& scratch) const noexcept {
    const Color* const* const sprites = whole_[0].pixels.data();
    const std::uint32_t* const cells = scratch.cells.data();
    const std::int32_t* const offsets = scratch.offsets.data();
    for_pairs_of_rows(target.size.height, [&](Coord y, auto count) {
        Color* const upper = pixel_at(target, 0, y);
        Color* const lower = pixel_at(target, 0, y + count - 1);
        const std::ptrdiff_t upper_row = scratch.rows[y];
        const std::ptrdiff_t lower_row = scratch.rows[y + count - 1];
        for (Coord x = 0, width = target.size.width; x < width; ++x) {
            const Color* const source = sprites[ground[cells[x]]] + offsets[x];
            upper[x] = source[upper_row];
            if constexpr (count == 2) {
                lower[x] = source[lower_row];
            }
        }
    });
}

void GridPainter::lay(const SampledGrid& grid, std::span<const LaidSprite> course, Blend blend,
                      const ImageView& target, Scratch& scratch) const noexcept {
    const Color* const* const sprites = whole_[grid.is_repeat ? 1 : 0].pixels.data();
    Color* const tops = scratch.tops.data();
    const auto blend_tops_onto = [&](const ImageView& pixels) {
        const PreparedSprite sprite{
            .pixels = tops,
            .width = static_cast<std::int32_t>(pixels.size.width),
            .height = static_cast<std::int32_t>(pixels.size.height),
            .coverage = blend.mode == BlendMode::normal ? Coverage::blended : Coverage::mixed,
            .blend = blend};
        const DrawItem item{};
        rasterize({pixels, sprite.area(), {&item, 1}, &sprite});
    };
    const std::int32_t* const offsets = scratch.offsets.data();
    if (grid.is_repeat) {
        for (Coord y = 0; y < target.size.height; ++y) {
            const Color* const row = sprites[course[0].sprite] + scratch.rows[y];
            std::transform(offsets, offsets + target.size.width, tops,
                           [row](std::int32_t x) { return row[x]; });
            blend_tops_onto(target.crop({0, y, target.size.width, 1}));
        }
        return;
    }

    std::int32_t* const columns = scratch.columns.data();
    Color* const bottoms = scratch.bottoms.data();
    const CellRun* const runs = grid.columns.data();
    const auto left = static_cast<std::int32_t>(grid.pixels.x);
    // A loop of varying length is mispredicted, so each cell takes as many pixels as the widest. A
    // narrower one has its last twice, and both get the same result.
    const auto lay_rows = [=, rows = scratch.rows.data()](Coord y, auto count, auto widest) {
        Color* const upper = pixel_at(target, 0, y);
        Color* const lower = pixel_at(target, 0, y + count - 1);
        const std::ptrdiff_t upper_row = rows[y];
        const std::ptrdiff_t lower_row = rows[y + count - 1];
        const std::ptrdiff_t width = std::ssize(course) * widest;
        std::ptrdiff_t index = 0;
        for (const auto [column, sprite] : course) {
            const std::int32_t first = runs[column].first - left;
            const std::int32_t last = runs[column].end - left - 1;
            const Color* const pixels = sprites[sprite];
            const auto take = [&](std::int32_t x) {
                const Color* const source = pixels + offsets[x];
                columns[index] = x;
                tops[index] = source[upper_row];
                bottoms[index] = upper[x];
                if constexpr (count == 2) {
                    tops[width + index] = source[lower_row];
                    bottoms[width + index] = lower[x];
                }
                ++index;
            };
            for (std::int32_t step = 0; step + 1 < widest; ++step) {
                take(std::min(first + step, last));
            }
            take(last);
        }
        blend_tops_onto({bottoms, {width, count}, packed_stride(width), target.format});
        for (index = 0; index < width; ++index) {
            const std::ptrdiff_t x = columns[index];
            const Color above = bottoms[index];
            const Color below = bottoms[(count - 1) * width + index];
            upper[x] = above;
            if constexpr (count == 2) {
                lower[x] = below;
            }
        }
    };
    for_pairs_of_rows(target.size.height, [&](Coord y, auto count) {
        switch (scratch.widest) {
            case 1: return lay_rows(y, count, std::integral_constant<std::int32_t, 1>());
            case 2: return lay_rows(y, count, std::integral_constant<std::int32_t, 2>());
            default: return lay_rows(y, count, scratch.widest);
        }
    });
}

}  // namespace tilereel
