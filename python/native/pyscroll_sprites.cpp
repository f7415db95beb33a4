// Cuts the sprites of tilereel.pyscroll where tiles must not cover them.
#include <pybind11/stl.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "conversions.hpp"

namespace tilereel::python {
namespace {

/// The cells that pixels touch.
Rect cells_under(const Rect& pixels, Size cell) {
    const auto index = [](Coord pixel, Coord side) {
        return (pixel < 0 ? pixel - side + 1 : pixel) / side;
    };
    const Point first{index(pixels.x, cell.width), index(pixels.y, cell.height)};
    return pixels.empty()
               ? Rect{}
               : Rect{first.x, first.y, index(pixels.right() - 1, cell.width) - first.x + 1,
                      index(pixels.bottom() - 1, cell.height) - first.y + 1};
}

/// Which cells of a rectangle some sprite treads on.
class TroddenCells {
public:
    explicit TroddenCells(const Rect& cells) : cells_(cells), marks_(cells.width * cells.height) {}

    void add(const Rect& cells) {
        const Rect own = intersect(cells, cells_);
        for (Coord y = own.y; y < own.bottom(); ++y) {
            std::fill_n(marks_.begin() + index_of({own.x, y}), own.width, true);
        }
    }
    /// A cell outside the rectangle counts as trodden, so that nothing is cut there.
    [[nodiscard]] bool has(Point cell) const {
        return !cells_.contains(cell) || marks_[index_of(cell)];
    }

private:
    [[nodiscard]] Coord index_of(Point cell) const {
        return (cell.y - cells_.y) * cells_.width + cell.x - cells_.x;
    }

    Rect cells_;
    std::vector<bool> marks_;
};

/// Each of `sprites` is the rectangle of a picture, and then the one on which it treads. For each,
/// this gives None if all its cells in `view` are trodden on. Otherwise it gives its parts in
/// `view`, as (left, top, width, height, whether trodden on) within the picture.
py::list cut_sprites(const std::vector<std::array<Coord, 8>>& sprites, py::handle view,
                     py::handle tile_size) {
    const Size cell = Argument(tile_size, "tile_size").size();
    if (cell.empty()) {
        throw py::value_error("tile_size must be at least 1 x 1");
    }
    const Rect seen = cells_under(Argument(view, "view").pixels(), cell);
    TroddenCells trodden(seen);
    for (const auto& sides : sprites) {
        trodden.add(cells_under({sides[4], sides[5], sides[6], sides[7]}, cell));
    }
    py::list all;
    std::vector<std::pair<Rect, bool>> parts;
    for (const auto& sides : sprites) {
        const Rect box{sides[0], sides[1], sides[2], sides[3]};
        const Rect cells = intersect(cells_under(box, cell), seen);
        parts.clear();
        for (Coord y = cells.y; y < cells.bottom(); ++y) {
            for (Coord x = cells.x, end = x; x < cells.right(); x = end) {
                const bool is_trodden = trodden.has({x, y});
                while (end < cells.right() && trodden.has({end, y}) == is_trodden) {
                    ++end;
                }
                const Rect part = intersect(
                    box, {x * cell.width, y * cell.height, (end - x) * cell.width, cell.height});
                if (!parts.empty() && parts.back().second == is_trodden &&
                    parts.back().first.x == part.x && parts.back().first.width == part.width) {
                    parts.back().first.height += part.height;
                } else {
                    parts.emplace_back(part, is_trodden);
                }
            }
        }
        if (std::ranges::all_of(parts, &std::pair<Rect, bool>::second)) {
            all.append(py::none());
            continue;
        }
        py::list listed;
        for (const auto& [part, is_trodden] : parts) {
            listed.append(py::make_tuple(part.x - box.x, part.y - box.y, part.width, part.height,
                                         is_trodden));
        }
        all.append(listed);
    }
    return all;
}

}  // namespace

void bind_pyscroll_sprites(py::module_& module) { module.def("cut_sprites", cut_sprites); }

}  // namespace tilereel::python
