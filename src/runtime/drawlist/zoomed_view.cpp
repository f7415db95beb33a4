#include "runtime/drawlist/zoomed_view.hpp"

#include "runtime/model/limits.hpp"

namespace tilereel {
namespace {

void tabulate(const ZoomAxis& axis, Coord count, std::vector<std::int32_t>& table) {
    const Coord first = axis.shown_at(0);
    table.resize(count);
    for (Coord index = 0; index < count; ++index) {
        table[index] = static_cast<std::int32_t>(axis.shown_at(index) - first);
    }
}

/// As std::lower_bound, from a guess that is at most a few pixels of the view off.
Coord first_showing(const std::vector<std::int32_t>& table, Coord pixel, double zoom) noexcept {
    Coord index =
        std::clamp<Coord>(to_coord(static_cast<double>(pixel) * zoom), 0, std::ssize(table));
    while (index > 0 && table[index - 1] >= pixel) {
        --index;
    }
    while (index < std::ssize(table) && table[index] < pixel) {
        ++index;
    }
    return index;
}

}  // namespace

void ZoomedView::aim(const Camera& camera) {
    limits::check_pixels(camera.screen, {});
    zoom_ = camera.zoom;
    across_ = {camera.position.x, zoom_};
    down_ = {camera.position.y, zoom_};
    view_ = camera.visible();
    if (std::max(view_.width, view_.height) > 2 * limits::pixels) {
        limits::check_pixels(view_.size(), {});
    }
    tabulate(across_, view_.empty() ? 0 : camera.screen.width, columns_);
    tabulate(down_, view_.empty() ? 0 : camera.screen.height, rows_);
}

Rect ZoomedView::on_screen(const Rect& part) const noexcept {
    const Coord x = first_showing(columns_, part.x, zoom_);
    const Coord y = first_showing(rows_, part.y, zoom_);
    return {x, y, first_showing(columns_, part.right(), zoom_) - x,
            first_showing(rows_, part.bottom(), zoom_) - y};
}

Rect ZoomedView::in_view(const Rect& pixels) const noexcept {
    const Rect part = intersect(pixels, {0, 0, std::ssize(columns_), std::ssize(rows_)});
    if (part.empty()) {
        return {};
    }
    const Point first{columns_[part.x], rows_[part.y]};
    return rect_at(
        first, {columns_[part.right() - 1] + 1 - first.x, rows_[part.bottom() - 1] + 1 - first.y});
}

}  // namespace tilereel
