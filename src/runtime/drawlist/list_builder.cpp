#include "runtime/drawlist/list_builder.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "runtime/drawlist/room.hpp"
#include "runtime/model/build.hpp"
#include "runtime/model/limits.hpp"

namespace tilereel {
namespace {

/// The cells that the view touches, and one more on every side.
Rect culling_range(const Rect& view, Size cell, Vec2 fraction) {
    // The view was rounded up from a fractional camera; the range is that of the camera itself.
    const Point start{view.x - (fraction.x > 0 ? 1 : 0), view.y - (fraction.y > 0 ? 1 : 0)};
    return grown(cells_touching({start.x, start.y, view.width + 1, view.height + 1}, cell), 1);
}

}  // namespace

void ListBuilder::begin(Size view, const RenderOptions& options) {
    const double time = options.time.count();
    if (!std::isfinite(time) || !std::isfinite(options.camera.x + options.camera.y)) {
        throw std::invalid_argument("the time and the camera must be finite");
    }
    sprites_.begin(time, PlaybackState::of(options.playback));
    overlay_.begin(time, PlaybackState::of(options.playback));
    item_count_ = 0;
    rows_.clear();
    corner_ = {ceil_coord(options.camera.x), ceil_coord(options.camera.y)};
    choose_layers(view, options);
}

template <typename Add>
void ListBuilder::for_each_run(const Rect& area, const RenderOptions& options, const Add& add) {
    if (options.playback != nullptr) {
        for (const Shown& shown : shown_) {
            overlay_.update(shown.layer,
                            scene_->cells_near(shown.layer, relative_to(area, shown.origin)));
        }
    }
    auto next = shown_.cbegin();
    const auto take_until = [&](std::size_t layer) {
        const auto first = next;
        next = std::find_if(first, shown_.cend(),
                            [&](const Shown& shown) { return shown.layer >= layer; });
        return std::span(first, next);
    };
    const std::size_t count = scene_->layers.size();
    for (const Stage& stage :
         stages_.arrange(options, count, scene_->sorted_layers, area, corner_)) {
        add(take_until(stage.layers.first), nullptr);
        add(take_until(stage.layers.last), &stage);
    }
    add(take_until(count), nullptr);
}

SpriteRef ListBuilder::sprite_on(std::size_t layer, Point cell, BoundId bound) {
    const SpriteRef* const triggered = overlay_.sprite_on(layer, cell);
    return triggered != nullptr ? *triggered : sprites_.sprite_at(bound, cell);
}

template <typename Visit>
void ListBuilder::for_each_shown(const Shown& shown, const Rect& area, RenderStats* stats,
                                 const Visit& visit) {
    const bool counts = stats != nullptr && !(scene_->layout.is_orthogonal() &&
                                              scene_->layers[shown.layer].kind == LayerKind::tile);
    const bool has_triggers = overlay_.is_active(shown.layer);
    finder_.for_each(shown.layer, relative_to(area, shown.origin), [&](const Placement& placement) {
        const SpriteRef sprite = has_triggers
                                     ? sprite_on(shown.layer, placement.cell, placement.bound)
                                     : sprites_.sprite_at(placement.bound, placement.cell);
        const Point at = placement.position + shown.origin;
        if (sprite.shows()) {
            visit(placement,
                  DrawItem{static_cast<std::int32_t>(at.x), static_cast<std::int32_t>(at.y),
                           sprite.id()},
                  sprite.fills_cell());
        }
        if (counts) {
            ++(sprite.id() == SpriteRef::no_picture ? stats->skipped_tiles : stats->drawn_tiles);
        }
    });
}

double ListBuilder::foot_of(const Shown& shown, const Placement& placement) const noexcept {
    return placement.foot(scene_->bound_tiles) + static_cast<double>(shown.origin.y + corner_.y);
}

template <typename Visit>
void ListBuilder::merge_with(const Stage& stage, const Visit& visit) {
    sorter_.sort(standing_);
    auto sprite = stage.sprites.begin();
    for (const Standing& standing : standing_) {
        for (; sprite != stage.sprites.end() && sprite->foot < standing.foot; ++sprite) {
            visit(*sprite);
        }
        visit(standing);
    }
    std::for_each(sprite, stage.sprites.end(), visit);
}

Frame ListBuilder::build(Size view, const RenderOptions& options, RenderStats* stats) {
    only_counts_ = false;
    return build_list(view, options, stats, 1);
}

Frame ListBuilder::build_list(Size view, const RenderOptions& options, RenderStats* stats,
                              double zoom) {
    begin(view, options);
    samples_ = should_sample(zoom);
    has_background_ = options.background.has_value();
    limits::check_pixels(samples_ ? Size{} : view, {});
    if (samples_) {
        sampler_.begin();
    }
    const Size cell = scene_->layout.cell_size();
    const Vec2 fraction{std::ceil(options.camera.x) - options.camera.x,
                        std::ceil(options.camera.y) - options.camera.y};
    const Point origin = shown_.empty() ? Point{} : shown_[0].origin;
    const auto tiles = std::find_if(shown_.begin(), shown_.end(), [&](const Shown& shown) {
        return scene_->layers[shown.layer].kind == LayerKind::tile;
    });
    Frame frame{.area = rect_at({}, view),
                .grid_origin = tiles != shown_.end() ? tiles->origin : origin,
                .is_sampled = samples_};
    const Rect counted = options.viewport.value_or(frame.area);
    if (options.viewport) {
        const Rect cells = culling_range(relative_to(counted, origin), cell, fraction);
        const Rect pixels{cells.x * cell.width, cells.y * cell.height, cells.width * cell.width,
                          cells.height * cell.height};
        frame.area = intersect(frame.area, moved(pixels, origin));
    }

    for_each_run(frame.area, options, [&](std::span<const Shown> run, const Stage* stage) {
        frame.opaque |= stage != nullptr ? add_stage(run, *stage, frame.area, stats)
                                         : add_layers(run, frame.area, stats);
    });
    frame.items = {items_.data(), item_count_};
    frame.rows = rows_;
    frame.unchanged = sprites_.unchanged();
    if (stats != nullptr) {
        stats->visible_layers += std::ssize(shown_);
        for (const Shown& shown : shown_) {
            count_cells(shown, culling_range(relative_to(counted, shown.origin), cell, fraction),
                        *stats);
        }
    }
    return frame;
}

std::span<const DetailedItem> ListBuilder::build_detailed(Size view, const Rect& area,
                                                          const RenderOptions& options) {
    limits::check_pixels(area.size(), {});
    begin(view, options);
    details_.clear();
    const std::size_t count = scene_->layers.size();
    for_each_run(area, options, [&](std::span<const Shown> run, const Stage* stage) {
        standing_.clear();
        unsorted_details_.clear();
        std::vector<DetailedItem>& details = stage != nullptr ? unsorted_details_ : details_;
        for (const Shown& shown : run) {
            for_each_shown(shown, area, nullptr, [&](const Placement& place, DrawItem item, bool) {
                const double foot = foot_of(shown, place);
                standing_.push_back({foot, static_cast<std::uint32_t>(details.size()), item});
                details.push_back({item, shown.layer, foot, place.own_cell(), place.object()});
            });
        }
        if (stage == nullptr) {
            return;
        }
        merge_with(*stage, [&](const Standing& each) {
            if (!is_placed(each.item.sprite)) {
                return details_.push_back(unsorted_details_[each.order]);
            }
            const LayerRange own = options.sprites[each.order].layers.value_or(LayerRange{count});
            details_.push_back({each.item, own.first, each.foot, {}, {}, each.order});
        });
    });
    return details_;
}

void ListBuilder::make_room(std::size_t more) {
    if (item_count_ + more > items_.size()) {
        items_.resize(2 * (item_count_ + more));
    }
}

inline void ListBuilder::append(std::span<const DrawItem> items) {
    if (!items.empty()) {
        make_room(items.size());
        std::memcpy(&items_[item_count_], items.data(), items.size_bytes());
        item_count_ += items.size();
    }
}

void ListBuilder::choose_layers(Size view, const RenderOptions& options) {
    shown_.clear();
    const std::size_t last = std::min(options.layers.last, scene_->layers.size());
    for (std::size_t layer = options.layers.first; layer < last; ++layer) {
        const BoundLayer& bound_layer = scene_->bound_layers[layer];
        const bool is_apart =
            use_ == SpriteUse::measuring && bound_layer.apartness != Apartness::shared;
        const std::uint8_t alpha = scene_->varying_tint(layer).a;
        if (scene_->shows(layer) && (is_apart || alpha > 0)) {
            shown_.push_back({layer,
                              scene_->origin_in_view(layer, view, options.camera, options.parallax),
                              !is_apart && alpha == 255, is_apart});
        }
    }
}

Frame ListBuilder::build_zoomed(Size screen, const RenderOptions& options, RenderStats* stats) {
    return build_view(screen, options, stats, false);
}

void ListBuilder::count(Size screen, const RenderOptions& options, RenderStats& stats) {
    static_cast<void>(build_view(screen, options, &stats, true));
}

Frame ListBuilder::build_view(Size screen, const RenderOptions& options, RenderStats* stats,
                              bool only_counts) {
    only_counts_ = only_counts;
    const Camera camera = options.camera_for(screen);
    if (camera.zoom == 1) {
        return build(screen, options, stats);
    }
    zoomed_.aim(camera);
    RenderOptions unzoomed = options;
    unzoomed.camera = to_vec(corner(zoomed_.view()));
    if (options.viewport) {
        unzoomed.viewport = zoomed_.in_view(*options.viewport);
    }
    return build_list(zoomed_.view().size(), unzoomed, stats, camera.zoom);
}

void ListBuilder::drop_covered(std::size_t count) {
    if (count == 0) {
        return;
    }
    item_count_ -= count;
    std::memmove(items_.data(), items_.data() + count, item_count_ * sizeof(DrawItem));
    std::erase_if(rows_, [&](const ItemRow& row) { return row.first < count; });
    for (ItemRow& row : rows_) {
        row = {row.first - count, row.last - count, row.top};
    }
}

bool ListBuilder::add_layers(std::span<const Shown> run, const Rect& area, RenderStats* stats) {
    const bool has_small_cells = fits_a_box(scene_->layout.cell_size());
    bool opaque = false;
    for (auto first = run.begin(), last = first; first != run.end(); first = last) {
        last = std::find_if(first, run.end(), [&](const Shown& shown) {
            return !scene_->is_plain_grid(shown.layer) || shown.origin != first->origin ||
                   (shown.layer != first->layer && (shown.is_apart || first->is_apart));
        });
        if (last != first && samples_ && has_small_cells) {
            const bool is_lowest = item_count_ == 0 && sampler_.grids().empty();
            if (!only_counts_ &&
                sampler_.add({first, last}, area, is_lowest && has_background_, item_count_)) {
                opaque = true;
                item_count_ = 0;
            }
        } else if (last != first && !samples_) {
            const std::size_t below = item_count_;
            if (add_grids({first, last}, area)) {
                opaque = true;
                drop_covered(below);
            }
        } else if (last = first + 1; samples_ && repeats(*first)) {
            sample_images(*first, area, stats);
        } else if (const BoundLayer& layer = scene_->bound_layers[first->layer];
                   !is_built_small && only_counts_ &&
                   scene_->layers[first->layer].kind == LayerKind::object &&
                   !scene_->placer.rules.places_by_rectangle && !layer.may_lack_pictures) {
            stats->drawn_tiles += layer.off_grid_areas.count(relative_to(area, first->origin));
        } else if (!(samples_ && sample_lines(*first, area, stats)) &&
                   !add_lines(*first, area, stats)) {
            for_each_shown(*first, area, stats, [&](const Placement&, DrawItem item, bool) {
                make_room(1);
                // A copy of the whole would wait for the stores of its parts.
                DrawItem& added = items_[item_count_++];
                added.x = item.x;
                added.y = item.y;
                added.sprite = item.sprite;
            });
        }
    }
    return opaque;
}

bool ListBuilder::add_lines(const Shown& shown, const Rect& area, RenderStats* stats) {
    const BoundLayer& layer = scene_->bound_layers[shown.layer];
    if (is_built_small || !layer.off_grid.empty() || layer.may_lack_pictures ||
        overlay_.is_active(shown.layer)) {
        return false;
    }
    const Rect corners = scene_->corners_near(shown.layer, relative_to(area, shown.origin));
    return finder_.for_each_line(
        layer, corners, [&](const CellLine line, const LineReader& reader) {
            make_room(line.count);
            const TileSprites::Slot* const slots = sprites_.slots();
            const std::uint32_t now = sprites_.frame_number();
            const Point start = line.corner + shown.origin;
            DrawItem* next = items_.data() + item_count_;
            Coord count = 0;
            reader.for_each(line.first, line.step, line.count, [&](Coord index, BoundId bound) {
                SpriteRef sprite = slots[bound].sprite;
                if (slots[bound].valid_until < now) [[unlikely]] {
                    sprite = sprites_.evaluate(bound, line.first + line.step * index);
                }
                if (const Point at = start + line.advance * index; sprite.shows()) [[likely]] {
                    *next++ = {static_cast<std::int32_t>(at.x), static_cast<std::int32_t>(at.y),
                               sprite.id()};
                }
                ++count;
            });
            item_count_ = next - items_.data();
            if (stats != nullptr && !scene_->layout.is_orthogonal()) {
                stats->drawn_tiles += count;
            }
        });
}

bool ListBuilder::add_stage(std::span<const Shown> run, const Stage& stage, const Rect& area,
                            RenderStats* stats) {
    bool opaque = false;
    standing_.clear();
    for (const Shown& shown : run) {
        if (area.width * area.height > Coord{1} << 34 && repeats(shown)) {
            throw Error(
                "limit", {},
                "a view of a repeated image that is sorted by its foot is over the limit of "
                "2^34 pixels",
                "take its layer out of the sorted ones, or leave it out at this zoom");
        }
        const Rect cells =
            cells_touching(relative_to(area, shown.origin), scene_->layout.cell_size());
        Coord filled = 0;
        for_each_shown(shown, area, stats, [&](const Placement& place, DrawItem item, bool fills) {
            standing_.push_back(
                {foot_of(shown, place), static_cast<std::uint32_t>(standing_.size()), item});
            filled += fills && cells.contains(place.cell) ? 1 : 0;
        });
        opaque |= shown.hides && scene_->is_plain_grid(shown.layer) &&
                  filled == cells.width * cells.height;
    }
    if (opaque) {
        drop_covered(item_count_);
        sampler_.drop_grids();
    }
    make_room(standing_.size() + stage.sprites.size());
    merge_with(stage, [&](const Standing& each) { items_[item_count_++] = each.item; });
    return opaque;
}

bool ListBuilder::add_grids(std::span<const Shown> run, const Rect& area) {
    const Point origin = run.front().origin;
    const Size cell = scene_->layout.cell_size();
    const Rect in_view = cells_touching(relative_to(area, origin), cell);
    Rect painted;
    for (const Shown& shown : run) {
        painted = unite(painted, scene_->bound_layers[shown.layer].grid.extent());
    }
    const Rect cells = intersect(in_view, painted);
    if (area.empty() || cells.empty()) {
        return false;
    }
    const Rect keys = cells_touching(cells, {BoundGrid::columns, BoundGrid::rows});
    // Room for the most that a view of this size usually holds, so that later frames do not grow
    // it.
    const Coord usual =
        std::min<Coord>(2, std::ssize(run)) * (cells.width + 1) * (cells.height + 1);
    make_room(std::min<Coord>(usual, 1 << 19));
    strips_.resize(std::max(strips_.size(), run.size()));
    for (std::size_t layer = 0; layer < run.size(); ++layer) {
        strips_[layer].hides = run[layer].hides ? 1U : 0U;
    }
    chunks_.reserve((keys.width + 1) * run.size());
    make_room_in(rows_, rows_.size() + std::min<Coord>(cells.height, 1 << 12));
    const bool has_triggers = std::ranges::any_of(
        run, [&](const Shown& shown) { return overlay_.is_active(shown.layer); });
    std::uint64_t uncovered = 0;
    for (Coord y = cells.y; y < cells.bottom(); ++y) {
        if (y == cells.y || y % BoundGrid::rows == 0) {
            chunks_.clear();
            for (Coord column = keys.x; column < keys.right(); ++column) {
                for (const Shown& shown : run) {
                    const Point key{column, y >> 2};
                    chunks_.push_back({scene_->bound_layers[shown.layer].grid.chunk(key),
                                       overlay_.chunk(shown.layer, key)});
                }
            }
        }
        const std::size_t first_item = item_count_;
        auto chunk = chunks_.begin();
        for (Coord column = keys.x; column < keys.right(); ++column) {
            const std::span strips(strips_.data(), run.size());
            for (Strip& strip : strips) {
                strip.chunks = *chunk++;
            }
            const Coord left = column * BoundGrid::columns;
            const std::uint64_t open = BoundGrid::mask_of(left, cells);
            uncovered |= has_triggers ? add_strip<true>(strips, {left, y}, open, origin)
                                      : add_strip<false>(strips, {left, y}, open, origin);
        }
        if (item_count_ > first_item) {
            rows_.push_back({first_item, item_count_, origin.y + y * cell.height});
        }
    }
    return uncovered == 0 && cells == in_view;
}

template <bool has_triggers>
std::uint64_t ListBuilder::add_strip(std::span<Strip> strips, Point first, std::uint64_t open,
                                     Point origin) {
    const TileSprites::Slot* const slots = sprites_.slots();
    const std::uint32_t now = sprites_.frame_number();
    const Size cell = scene_->layout.cell_size();
    const auto left = static_cast<std::int32_t>(origin.x + first.x * cell.width);
    const auto top = static_cast<std::int32_t>(origin.y + first.y * cell.height);
    const auto width = static_cast<std::int32_t>(cell.width);
    const Coord row = first.y & (BoundGrid::rows - 1);
    for (std::size_t layer = strips.size(); layer-- > 0;) {
        Strip& strip = strips[layer];
        DrawItem* next = strip.items.data();
        const BoundGrid::Chunk* const painted = strip.chunks.painted;
        const TriggerOverlay::Chunk* const triggered = strip.chunks.triggered;
        std::uint64_t mask = painted != nullptr ? painted->painted[row] & open : 0;
        const BoundId* const bound_ids = mask != 0 ? painted->bound_ids[row].data() : nullptr;
        const std::uint64_t covered =
            has_triggers && triggered != nullptr ? triggered->covered[row] : 0;
        const std::uint32_t hides = strip.hides;
        while (mask != 0) {
            const int column = std::countr_zero(mask);
            const std::uint64_t bit = mask & (0 - mask);
            const TileSprites::Slot slot = slots[bound_ids[column]];
            SpriteRef sprite = slot.sprite;
            if ((covered & bit) != 0) [[unlikely]] {
                sprite = triggered->sprites[row][column];
            } else if (slot.valid_until < now) [[unlikely]] {
                sprite = sprites_.evaluate(bound_ids[column], {first.x + column, first.y});
            }
            if (sprite.shows()) [[likely]] {
                *next++ = {left + column * width, top, sprite.id()};
            }
            open ^= bit * (sprite.bits & hides);
            mask &= mask - 1;
        }
        strip.count = next - strip.items.data();
    }
    for (const Strip& strip : strips) {
        append({strip.items.data(), strip.count});
    }
    return open;
}

void ListBuilder::count_cells(const Shown& shown, const Rect& cells, RenderStats& stats) {
    const BoundLayer& bound_layer = scene_->bound_layers[shown.layer];
    if (!scene_->layout.is_orthogonal()) {
        return;
    }
    if (!bound_layer.may_lack_pictures) {
        stats.drawn_tiles += bound_layer.grid.count_in(cells);
        return;
    }
    bound_layer.grid.for_each_cell(cells, [&](Point cell, BoundId bound) {
        const bool lacks = sprite_on(shown.layer, cell, bound).id() == SpriteRef::no_picture;
        ++(lacks ? stats.skipped_tiles : stats.drawn_tiles);
    });
}

}  // namespace tilereel
