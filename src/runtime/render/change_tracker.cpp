#include "runtime/render/change_tracker.hpp"

namespace tilereel {

ChangeTracker::ChangeTracker(Size cell)
    : block_{ceil_div(8, cell.width) * cell.width, ceil_div(8, cell.height) * cell.height} {}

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

std::span<const Rect> ChangeTracker::update(const Frame& frame, const SpriteBank& bank,
                                            const Painter& painter, Color background, bool afresh) {
    const Point origin{frame.area.x - floor_mod(frame.area.x - frame.grid_origin.x, block_.width),
                       frame.area.y - floor_mod(frame.area.y - frame.grid_origin.y, block_.height)};
    afresh = afresh || origin != origin_ || frame.area != area_;
    origin_ = origin;
    area_ = frame.area;
    count_ = {ceil_div(area_.right() - origin.x, block_.width),
              ceil_div(area_.bottom() - origin.y, block_.height)};
    std::swap(now_, before_);
    now_.assign(count_.width * count_.height, 1);
    before_.resize(now_.size());
    changed_.clear();
    changed_.reserve(now_.size() / 2 + count_.height);
    for (const DrawItem& item : frame.items) {
        const std::uint64_t hash = mix(mix(mix(1, item.sprite), item.x), item.y);
        for_each_block(item, bank,
                       [&](Coord index, const Rect&) { now_[index] = mix(now_[index], hash); });
    }
    if (afresh && !area_.empty()) {
        changed_.push_back(area_);
    } else if (!afresh) {
        collect_changes();
    }
    for (const Rect& area : frame.opaque ? std::span<Rect>() : changed_) {
        painter.fill(area, background);
    }
    if (afresh) {
        painter.draw(area_, frame.items);
    } else if (!changed_.empty()) {
        redraw(frame, bank, painter);
    }
    return changed_;
}

/// Items that lie within one block need no clipping, and are drawn many at a time.
void ChangeTracker::redraw(const Frame& frame, const SpriteBank& bank, const Painter& painter) {
    batch_.reserve(frame.items.size());
    const auto flush = [&] {
        painter.draw(area_, batch_);
        batch_.clear();
    };
    for (const DrawItem& item : frame.items) {
        const Rect bounds = moved(bank.sprite_bounds(item.sprite), Point{item.x, item.y} - origin_);
        for_each_block(item, bank, [&](Coord index, const Rect& block) {
            const Rect whole{block.x * block_.width, block.y * block_.height, block_.width,
                             block_.height};
            if (now_[index] != before_[index] && unite(whole, bounds) == whole) {
                batch_.push_back(item);
            } else if (now_[index] != before_[index]) {
                flush();
                painter.draw(pixels_of(block), {&item, 1});
            }
        });
    }
    flush();
}

void ChangeTracker::collect_changes() {
    for (Coord y = 0; y < count_.height; ++y) {
        const auto differs = [&](Coord x) {
            return now_[y * count_.width + x] != before_[y * count_.width + x];
        };
        for (Coord x = 0; x < count_.width; ++x) {
            const Coord first = x;
            while (x < count_.width && differs(x)) {
                ++x;
            }
            if (x > first) {
                changed_.push_back(pixels_of({first, y, x - first, 1}));
            }
        }
    }
}

}  // namespace tilereel
