#pragma once

#include <span>
#include <vector>

#include "runtime/scene/zoom_axis.hpp"
#include "tilereel/camera.hpp"

namespace tilereel {

/// A zoomed camera, as a table of columns and one of rows. The *view* is the part of the picture
/// that the screen shows.
class ZoomedView {
public:
    /// Throws Error if the screen has too many pixels, or a side of the view has over 2^30.
    void aim(const Camera& camera);

    [[nodiscard]] double zoom() const noexcept { return zoom_; }
    [[nodiscard]] const ZoomAxis& across() const noexcept { return across_; }
    [[nodiscard]] const ZoomAxis& down() const noexcept { return down_; }
    /// The view, in pixels of the whole picture.
    [[nodiscard]] const Rect& view() const noexcept { return view_; }
    /// For each column of the screen, the one of the view that it shows.
    [[nodiscard]] std::span<const std::int32_t> columns() const noexcept { return columns_; }
    [[nodiscard]] std::span<const std::int32_t> rows() const noexcept { return rows_; }

    /// The pixels of the screen that show a part of the view.
    [[nodiscard]] Rect on_screen(const Rect& part) const noexcept;
    /// The part of the view that some pixels of the screen show.
    [[nodiscard]] Rect in_view(const Rect& pixels) const noexcept;

    /// Calls visit(row of the view, pixels) for each run of rows in `pixels` that show one row.
    template <typename Visit>
    void for_each_row(const Rect& pixels, const Visit& visit) const {
        for (Coord y = pixels.y, end = y; y < pixels.bottom(); y = end) {
            while (end < pixels.bottom() && rows_[end] == rows_[y]) {
                ++end;
            }
            visit(Coord{rows_[y]}, Rect{pixels.x, y, pixels.width, end - y});
        }
    }

private:
    double zoom_ = 1;
    ZoomAxis across_;
    ZoomAxis down_;
    Rect view_;
    std::vector<std::int32_t> columns_;
    std::vector<std::int32_t> rows_;
};

}  // namespace tilereel
