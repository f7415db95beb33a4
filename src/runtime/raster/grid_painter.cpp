#include "runtime/raster/grid_painter.hpp"

#include <algorithm>
#include <utility>

#include "runtime/model/pictures.hpp"

namespace tilereel {

void StackPainter::prepare(const GridSampler& sampler, SpriteBank& bank, PixelFormat format,
                           Color background) {
    const bool blue_first = is_blue_first(format);
    background = blue_first ? red_and_blue_swapped(background) : background;
    const std::tuple wanted(sampler.generation(), format, background);
    if (std::exchange(composed_for_, wanted) != wanted) {
        starts_.assign(1, not_composed);
        used_pixels_ = 0;
    }
    stacks_ = sampler.stacks();
    new_tops_.clear();
    for (const SpriteStack& stack : stacks_.subspan(starts_.size())) {
        new_tops_.push_back({0, 0, stack.top});
    }
    bank.recolor(new_tops_, blue_first);
    bank_ = &bank;
    prepared_ = bank.prepared_sprites(blue_first);
    for (const SpriteStack& stack : stacks_.subspan(starts_.size())) {
        compose(stack);
    }
}

void StackPainter::compose(const SpriteStack& stack) {
    constexpr std::int64_t most_pixels = 16 << 20;
    const bool is_background = starts_.size() == SpriteStack::background;
    const Coord count = cell_.width * cell_.height;
    const std::uint32_t below = starts_[stack.below];
    if (static_cast<Coord>(used_pixels_) + count > most_pixels ||
        (!is_background && (below == not_composed || !prepared_[stack.top].is_kept))) {
        return starts_.push_back(not_composed);
    }
    starts_.push_back(static_cast<std::uint32_t>(used_pixels_));
    used_pixels_ += count;
    if (const std::size_t lines =
            (used_pixels_ + sampled_padding) * sizeof(Color) / sizeof(CacheLine) + 1;
        memory_.size() < lines) {
        memory_.resize(lines);
        pixels_ = reinterpret_cast<Color*>(memory_.data());
    }
    const auto& [generation, format, background] = composed_for_;
    Color* const own = &pixels_[starts_.back()];
    if (is_background) {
        std::fill_n(own, count, background);
        return;
    }
    std::copy_n(&pixels_[below], count, own);
    const DrawItem item{0, 0, stack.top};
    rasterize({{own, cell_, packed_stride(cell_.width), format},
               rect_at({}, cell_),
               {&item, 1},
               prepared_});
}

Color StackPainter::pixel_of(StackId id, Point at, Color target) const noexcept {
    const auto& [generation, format, background] = composed_for_;
    if (starts_[id] != not_composed) {
        return pixels_[starts_[id] + at.y * cell_.width + at.x];
    }
    if (id <= SpriteStack::background) {
        return id == SpriteStack::nothing ? target : background;
    }
    const auto [below, sprite] = stacks_[id];
    const PreparedSprite& prepared = prepared_[sprite];
    Color top;
    Blend blend = prepared.blend;
    if (!prepared.is_kept) {
        bank_->sample(sprite, at, {&top, 1});
        top = is_blue_first(format) ? red_and_blue_swapped(top) : top;
        blend = bank_->style_of(sprite).blend;
    } else if (prepared.area().contains(at)) {
        top = prepared.pixels[(at.y - prepared.y) * prepared.width + at.x - prepared.x];
    }
    if (top.a == 255 && blend.mode == BlendMode::normal) {
        return top;
    }
    target = below == SpriteStack::nothing ? target : pixel_of(below, at, target);
    if (top == Color{}) {
        return target;
    }
    return blend.mode == BlendMode::normal ? blended(top, target, has_alpha(format))
                                           : mixed_into(top, target, has_alpha(format), blend);
}

void StackPainter::draw(const SampledGrid& grid, const ZoomedView& zoomed, const Rect& band,
                        const Painter& painter, Scratch& scratch) const {
    const auto width = static_cast<std::size_t>(grid.pixels.width);
    scratch.starts.resize(width);
    scratch.offsets.resize(width + sampled_padding);
    scratch.cells.resize(width);
    scratch.rows.reserve(grid.pixels.height);
    scratch.pieces.reserve(width);
    for (const CellRun& run : grid.columns) {
        const Coord left = grid.origin.x + run.cell * cell_.width;
        for (Coord x = run.first; x < run.end; ++x) {
            scratch.offsets[x - grid.pixels.x] =
                static_cast<std::int32_t>(zoomed.columns()[x] - left);
            scratch.cells[x - grid.pixels.x] =
                static_cast<std::uint32_t>(&run - grid.columns.data());
        }
    }
    cut_into_pieces(scratch.cells, scratch.offsets.data(), scratch.pieces);
    for (const CellRun& run : grid.rows) {
        const Rect area =
            intersect(band, {grid.pixels.x, run.first, grid.pixels.width, run.end - run.first});
        if (area.empty()) {
            continue;
        }
        const Coord top = grid.origin.y + run.cell * cell_.height;
        scratch.rows.clear();
        for (const std::int32_t row : zoomed.rows().subspan(area.y, area.height)) {
            scratch.rows.push_back(static_cast<std::int32_t>(row - top));
        }
        const StackId* const stacks = &grid.stacks[(&run - grid.rows.data()) * grid.columns.size()];
        std::uint32_t any = 0;
        std::transform(stacks, stacks + grid.columns.size(), scratch.starts.data(),
                       [&any, starts = starts_.data()](StackId id) {
                           any |= starts[id];
                           return starts[id];
                       });
        if ((any & not_composed) != 0) {
            draw_cell_by_cell(grid, stacks, painter.pixels_of(area), scratch);
        } else {
            copy_sampled({pixels_, cell_.width, scratch.starts.data(), scratch.cells.data(),
                          scratch.offsets.data(), scratch.rows.data(), scratch.pieces,
                          painter.pixels_of(area)});
        }
    }
}

void StackPainter::draw_cell_by_cell(const SampledGrid& grid, const StackId* stacks,
                                     const ImageView& target,
                                     const Scratch& scratch) const noexcept {
    for (const CellRun& run : grid.columns) {
        const StackId id = *stacks++;
        for (Coord y = 0; id != SpriteStack::nothing && y < target.size.height; ++y) {
            Color* const row = pixel_at(target, 0, y);
            const Color* const composed =
                starts_[id] != not_composed ? &pixels_[starts_[id] + scratch.rows[y] * cell_.width]
                                            : nullptr;
            for (Coord x = run.first - grid.pixels.x; x < run.end - grid.pixels.x; ++x) {
                row[x] = composed != nullptr
                             ? composed[scratch.offsets[x]]
                             : pixel_of(id, {scratch.offsets[x], scratch.rows[y]}, row[x]);
            }
        }
    }
}

}  // namespace tilereel
