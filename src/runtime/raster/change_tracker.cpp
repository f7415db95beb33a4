#include "runtime/raster/change_tracker.hpp"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <utility>

#include "runtime/drawlist/room.hpp"

namespace tilereel {
namespace {

/// How many items to pass over in two lists, whose first ones differ, to be in step again. Any
/// answer gives the right picture, since whatever is passed over is drawn again.
std::pair<std::size_t, std::size_t> items_out_of_step(std::span<const DrawItem> a,
                                                      std::span<const DrawItem> b) {
    const auto share_a_place = [&](std::size_t in_a, std::size_t in_b) {
        return in_a < a.size() && in_b < b.size() && a[in_a].x == b[in_b].x &&
               a[in_a].y == b[in_b].y;
    };
    if (a.empty() || b.empty()) {
        return {a.size(), b.size()};
    }
    for (std::size_t ahead = 1; ahead <= 16 && !share_a_place(0, 0); ++ahead) {
        if (share_a_place(ahead, 0)) {
            return {ahead, 0};
        }
        if (share_a_place(0, ahead)) {
            return {0, ahead};
        }
    }
    return {1, 1};
}

/// About how many items have another sprite in the same place, from a sample.
std::size_t estimate_replaced(std::span<const DrawItem> a, std::span<const DrawItem> b) {
    constexpr std::size_t apart = 17;
    std::size_t count = 0;
    for (std::size_t index = apart; index < std::min(a.size(), b.size()); index += apart) {
        const bool same_place = a[index].x == b[index].x && a[index].y == b[index].y;
        count += same_place && a[index].sprite != b[index].sprite ? apart : 0;
    }
    return count;
}

}  // namespace

ChangeTracker::ChangeTracker(Size cell)
    : cell_(cell),
      block_{ceil_div(8, cell.width) * cell.width, ceil_div(8, cell.height) * cell.height} {}

Rect ChangeTracker::pixels_of(const Rect& blocks) const noexcept {
    return intersect(area_,
                     {origin_.x + blocks.x * block_.width, origin_.y + blocks.y * block_.height,
                      blocks.width * block_.width, blocks.height * block_.height});
}

template <typename Visit>
void ChangeTracker::for_each_block(const DrawItem& item, const SpriteBank& bank,
                                   const Visit& visit) const {
    const Rect seen = intersect(moved(bank.sprite_bounds(item.sprite), {item.x, item.y}), area_);
    if (seen.empty()) {
        return;
    }
    // Nothing is negative or wide here, which makes the divisions cheap.
    const auto index = [](Coord pixel, Coord side) -> Coord {
        return static_cast<std::uint32_t>(pixel) / static_cast<std::uint32_t>(side);
    };
    const Rect from_origin = moved(seen, Point{} - origin_);
    const Coord first_column = index(from_origin.x, block_.width);
    for (Coord y = index(from_origin.y, block_.height); y * block_.height < from_origin.bottom();
         ++y) {
        for (Coord x = first_column; x * block_.width < from_origin.right(); ++x) {
            visit(y * count_.width + x, Rect{x, y, 1, 1});
        }
    }
}

void ChangeTracker::remember(const Frame& frame) {
    area_ = frame.area;
    grid_origin_ = frame.grid_origin;
    origin_ = cell_corner(corner(area_), grid_origin_, block_);
    count_ = {ceil_div(area_.right() - origin_.x, block_.width),
              ceil_div(area_.bottom() - origin_.y, block_.height)};
    make_room_in(before_, frame.items.size());
    before_.resize(frame.items.size());
    if (!before_.empty()) {
        std::memcpy(before_.data(), frame.items.data(), frame.items.size_bytes());
    }
}

std::optional<std::span<const Rect>> ChangeTracker::update(const Frame& frame,
                                                           const SpriteBank& bank,
                                                           const Painter& painter,
                                                           Color background) {
    if (frame.area != area_ || frame.grid_origin != grid_origin_ || !find_differing(frame.items) ||
        !mark_blocks(bank)) {
        return std::nullopt;
    }
    collect_changes();
    for (const Rect& area : frame.opaque ? std::span<Rect>() : changed_) {
        painter.fill(area, background);
    }
    if (!changed_.empty()) {
        redraw(frame, bank, painter);
    }
    return changed_;
}

std::size_t ChangeTracker::most_changes() const noexcept {
    // A block by itself costs as much as some 2,500 pixels of a whole frame, and more if it is
    // large.
    const Coord cost = 2500 + 2 * block_.width * block_.height;
    return 64 + area_.width * area_.height / cost;
}

bool ChangeTracker::find_differing(std::span<const DrawItem> now) {
    const std::size_t most = 2 * most_changes();
    make_room_in(differing_, most);
    if (estimate_replaced(before_, now) > most_changes() * 5 / 4) {
        return false;
    }
    differing_.clear();
    for (std::span<const DrawItem> before = before_;;) {
        const auto [old_item, new_item] = std::ranges::mismatch(before, now);
        before = {old_item, before.end()};
        now = {new_item, now.end()};
        if (before.empty() && now.empty()) {
            return true;
        }
        const auto [gone, come] = items_out_of_step(before, now);
        if (differing_.size() + gone + come > most) {
            return false;
        }
        std::copy_n(before.begin(), gone, std::back_inserter(differing_));
        std::copy_n(now.begin(), come, std::back_inserter(differing_));
        before = before.subspan(gone);
        now = now.subspan(come);
    }
}

bool ChangeTracker::mark_blocks(const SpriteBank& bank) {
    is_changed_.assign(count_.width * count_.height, 0);
    const std::size_t most = most_changes();
    changed_.reserve(most);
    std::size_t marked = 0;
    for (auto item = differing_.begin(); item != differing_.end() && marked <= most; ++item) {
        for_each_block(*item, bank, [&](Coord index, const Rect&) {
            marked += 1U - std::exchange(is_changed_[index], 1);
        });
    }
    return marked <= most;
}

/// Items that lie within one block need no clipping, and are drawn many at a time.
void ChangeTracker::redraw(const Frame& frame, const SpriteBank& bank, const Painter& painter) {
    make_room_in(batch_, frame.items.size());
    const auto flush = [&] {
        painter.draw(area_, batch_);
        batch_.clear();
    };
    const auto redraw_item = [&](const DrawItem& item) {
        for_each_block(item, bank, [&](Coord index, const Rect& block) {
            if (is_changed_[index] == 0) {
                return;
            }
            const Rect pixels = pixels_of(block);
            if (unite(pixels, intersect(painter.bounds_of(item), area_)) == pixels) {
                batch_.push_back(item);
            } else {
                flush();
                painter.draw(pixels, {&item, 1});
            }
        });
    };
    column_of_x_.resize(count_.width * block_.width);
    for (Coord column = 0; column < count_.width; ++column) {
        std::fill_n(&column_of_x_[column * block_.width], block_.width, column);
    }
    const DrawItem* const items = frame.items.data();
    std::size_t next = 0;
    for (const ItemRow& row : frame.rows) {
        const Point at = Point{items[row.first].x, row.top} - origin_;
        if (floor_mod(at.x, cell_.width) != 0 || floor_mod(at.y, cell_.height) != 0) {
            continue;
        }
        std::for_each(items + next, items + row.first, redraw_item);
        next = row.last;
        // Each of these lies in one block, so its position is all that needs a look.
        const std::uint8_t* const is_changed = &is_changed_[at.y / block_.height * count_.width];
        std::copy_if(items + row.first, items + row.last, std::back_inserter(batch_),
                     [is_changed, columns = column_of_x_.data(), left = origin_.x](DrawItem item) {
                         return is_changed[columns[item.x - left]] != 0;
                     });
    }
    std::for_each(items + next, items + frame.items.size(), redraw_item);
    flush();
}

void ChangeTracker::collect_changes() {
    changed_.clear();
    for (Coord y = 0; y < count_.height; ++y) {
        const std::uint8_t* const row = is_changed_.data() + y * count_.width;
        const std::uint8_t* const end = row + count_.width;
        for (const std::uint8_t* first = row; (first = std::find(first, end, 1)) != end;) {
            const std::uint8_t* const last = std::find(first, end, 0);
            changed_.push_back(pixels_of({first - row, y, last - first, 1}));
            first = last;
        }
    }
}

}  // namespace tilereel
