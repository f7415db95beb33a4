#include "editing/block_comparer.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "runtime/model/arithmetic.hpp"
#include "tilereel/queries.hpp"

namespace tilereel {
namespace {

constexpr int full_change = 64;  // Of a channel. More counts for no more.

}  // namespace

Rect box_around(const std::vector<Point>& block) {
    Rect box;
    for (const Point cell : block) {
        box = unite(box, rect_at(cell, {1, 1}));
    }
    return box;
}

bool has_paint(const Tileset& tileset, TileId tile, const Rect& part) {
    const auto [image, source] = picture_of(tileset, tile);
    const Rect area = intersect(moved(part, corner(source)), source);
    for (Coord y = area.y; y < area.bottom(); ++y) {
        const Color* row = image->row(y) + area.x;
        if (std::any_of(row, row + area.width, [](Color color) { return color.a > 0; })) {
            return true;
        }
    }
    return false;
}

BlockComparer::BlockComparer(const Tileset& tileset, const std::vector<Point>& block)
    : tileset_(tileset), grid_(tileset.grid()), box_(box_around(block)) {
    // A few cells tell as much as all of a large block.
    constexpr std::size_t most_cells = 64;
    const std::size_t stride = (block.size() + most_cells - 1) / most_cells;
    for (std::size_t index = 0; index < block.size(); index += stride) {
        cells_.push_back(block[index]);
    }
}

Rect BlockComparer::offsets_within(Coord reach) const noexcept {
    return intersect(grown({0, 0, 1, 1}, reach), {-box_.x, -box_.y, grid_.width - box_.width + 1,
                                                  grid_.height - box_.height + 1});
}

bool BlockComparer::is_clear() { return compare({}, {}).covered == 0; }

bool BlockComparer::is_speck() { return compare({}, {}).are_specks(); }

double BlockComparer::gap(Point a, Point b) {
    if (!fits(a) || !fits(b)) {
        return 1;
    }
    const Tally tally = compare(a, b);
    if (tally.covered == 0) {
        return 0;
    }
    const double changed = 1.0 * tally.change / full_change / tally.covered;
    // A spark may double in size from one frame to the next. It is the same one if it stays put.
    if (tally.are_specks() && 2 * tally.kept >= std::min(tally.in_a, tally.in_b)) {
        return 0.1 * changed;
    }
    // Frames move their pixels but keep their colours, while a recoloured copy does the opposite.
    // So colours count for more.
    const int unmatched = std::accumulate(surplus_.begin(), surplus_.end(), 0,
                                          [](int sum, int more) { return sum + std::abs(more); });
    const double recolored =
        (unmatched + std::abs(tally.in_a - tally.in_b)) / 2.0 / std::max(tally.in_a, tally.in_b);
    return 0.35 * changed + 0.65 * recolored;
}

bool BlockComparer::Tally::are_specks() const noexcept {
    return std::min(in_a, in_b) > 0 && 16 * std::max(in_a, in_b) <= seen;
}

bool BlockComparer::fits(Point offset) const noexcept {
    return intersect(moved(box_, offset), rect_at({}, grid_)) == moved(box_, offset);
}

BlockComparer::Tally BlockComparer::compare(Point a, Point b) {
    Tally tally;
    surplus_.fill(0);
    for (const Point cell : cells_) {
        compare_tiles(cell + a, cell + b, tally);
    }
    return tally;
}

void BlockComparer::compare_tiles(Point cell_a, Point cell_b, Tally& tally) {
    const TilePicture a = picture_of(tileset_, cell_a.y * grid_.width + cell_a.x);
    const TilePicture b = picture_of(tileset_, cell_b.y * grid_.width + cell_b.x);
    const auto bin = [](Color color) {
        return (color.r / 16 * 16 + color.g / 16) * 16 + color.b / 16;
    };
    // Large tiles are sampled. The stride is odd, so that it does not miss half of a dither.
    const Coord stride = std::max(a.source.width, a.source.height) / 48 | 1;
    for (Coord y = 0; y < a.source.height; y += stride) {
        const Color* row_a = a.image->row(a.source.y + y) + a.source.x;
        const Color* row_b = b.image->row(b.source.y + y) + b.source.x;
        for (Coord x = 0; x < a.source.width; x += stride) {
            const Color p = row_a[x].a > 0 ? row_a[x] : Color{};
            const Color q = row_b[x].a > 0 ? row_b[x] : Color{};
            const int has_p = p.a > 0 ? 1 : 0;
            const int has_q = q.a > 0 ? 1 : 0;
            const int change = std::max({std::abs(p.r - q.r), std::abs(p.g - q.g),
                                         std::abs(p.b - q.b), std::abs(p.a - q.a)});
            ++tally.seen;
            tally.in_a += has_p;
            tally.in_b += has_q;
            tally.covered += has_p | has_q;
            tally.kept += change == 0 ? has_p : 0;
            tally.change += std::min(full_change, change);
            surplus_[bin(p)] += has_p;
            surplus_[bin(q)] -= has_q;
        }
    }
}

}  // namespace tilereel
