// What a ListBuilder leaves to its GridSampler.
#include <algorithm>
#include <bit>

#include "runtime/drawlist/list_builder.hpp"

namespace tilereel {

bool ListBuilder::should_sample(double zoom) const {
    constexpr double always_below = 0.55;
    const auto is_pattern = [&](const OffGridItem& item) {
        return item.repeats() && fits_a_box(scene_->area_of(item).size());
    };
    const auto is_all_grid = [&](const Shown& shown) {
        return scene_->layers[shown.layer].kind == LayerKind::tile
                   ? scene_->is_plain_grid(shown.layer) || has_lines(shown, 1)
                   : std::ranges::all_of(scene_->bound_layers[shown.layer].off_grid, is_pattern);
    };
    return use_ == SpriteUse::drawing && zoom < 1 &&
           (zoom < always_below || std::ranges::all_of(shown_, is_all_grid));
}

bool ListBuilder::repeats(const Shown& shown) const {
    return scene_->layers[shown.layer].kind == LayerKind::image &&
           std::ranges::any_of(scene_->bound_layers[shown.layer].off_grid, &OffGridItem::repeats);
}

void ListBuilder::sample_images(const Shown& shown, const Rect& area, RenderStats* stats) {
    // To prepare a large image as a whole pays only if the view holds many copies.
    constexpr Coord most_pixels = 1 << 22;
    constexpr Coord many_copies = 16;
    for (const OffGridItem& item : scene_->bound_layers[shown.layer].off_grid) {
        const Rect copies = finder_.copies_in(item, relative_to(area, shown.origin));
        if (copies.empty()) {
            continue;
        }
        const Coord count = copies.width * copies.height;
        const SpriteRef sprite = sprites_.sprite_at(item.bound, item.cell);
        if (stats != nullptr) {
            (sprite.id() == SpriteRef::no_picture ? stats->skipped_tiles : stats->drawn_tiles) +=
                count;
        }
        if (!sprite.shows()) {
            continue;
        }
        const Rect one = moved(scene_->area_of(item), shown.origin);
        if (item.repeats() &&
            (count >= many_copies ? fits_a_box(one.size(), most_pixels) : fits_a_box(one.size()))) {
            const Rect all{one.x + copies.x * one.width, one.y + copies.y * one.height,
                           copies.width * one.width, copies.height * one.height};
            sampler_.add_repeat(sprite.id(), corner(one), intersect(all, area), item_count_);
            continue;
        }
        for_each_point(copies, [&](Point copy) {
            const Point at = item.position + shown.origin;
            make_room(1);
            items_[item_count_++] = {static_cast<std::int32_t>(at.x + copy.x * one.width),
                                     static_cast<std::int32_t>(at.y + copy.y * one.height),
                                     sprite.id()};
        });
    }
}

bool ListBuilder::has_lines(const Shown& shown, Coord most_cells) const {
    const BoundLayer& layer = scene_->bound_layers[shown.layer];
    return scene_->layers[shown.layer].kind == LayerKind::tile &&
           scene_->layout.has_level_lines() && layer.ranks.empty() && layer.off_grid.empty() &&
           fits_a_box(layer.reach.size()) &&
           layer.reach.width <= most_cells * scene_->layout.cell_size().width;
}

bool ListBuilder::sample_lines(const Shown& shown, const Rect& area, RenderStats* stats) {
    // Each tile is drawn as wide as the widest, and each cell is looked at, painted or not.
    constexpr Coord widest_in_cells = 4;
    constexpr Coord most_cells_for_a_tile = 64;
    if (!has_lines(shown, widest_in_cells)) {
        return false;
    }
    const Layout& layout = scene_->layout;
    const BoundLayer& layer = scene_->bound_layers[shown.layer];
    const Rect corners = scene_->corners_near(shown.layer, relative_to(area, shown.origin));
    const Rect cells = finder_.cells_of(layer, corners);
    if (layer.grid.count_in(cells) * most_cells_for_a_tile <= cells.width * cells.height) {
        return false;
    }
    if (!only_counts_) {
        sampler_.add_lines(shown, cells, corners, area, item_count_);
    }
    if (stats == nullptr || layout.is_orthogonal()) {
        return true;
    }
    // The tiles are counted as if they had been listed. Every other corner of a row is in line.
    for_each_point({cells.x, cells.y, 2, cells.height}, [&](Point first) {
        const Point at = layout.corner_of(first);
        const CellLine line = CellLine{first,
                                       {2, 0},
                                       ceil_div(cells.right() - first.x, 2),
                                       at,
                                       layout.corner_of(first + Point{2, 0}) - at}
                                  .within(corners);
        const std::uint64_t every_other = std::uint64_t{0x5555555555555555} << (first.x & 1);
        const auto count = [&](Point start, std::uint64_t mask, const auto& bound_ids) {
            stats->drawn_tiles += std::popcount(mask &= every_other);
            for (; mask != 0 && layer.may_lack_pictures; mask &= mask - 1) {
                const int column = std::countr_zero(mask);
                if (sprite_on(shown.layer, start + Point{column, 0}, bound_ids[column]).id() ==
                    SpriteRef::no_picture) {
                    --stats->drawn_tiles;
                    ++stats->skipped_tiles;
                }
            }
        };
        layer.grid.for_each_row(rect_at(line.first, {2 * line.count, 1}), count);
    });
    return true;
}

}  // namespace tilereel
