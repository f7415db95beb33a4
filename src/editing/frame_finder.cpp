#include "editing/frame_finder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <unordered_set>

#include "runtime/model/arithmetic.hpp"
#include "tilereel/queries.hpp"

namespace tilereel {
namespace {

// Each of these is a gap, as BlockComparer::gap() measures it.
constexpr double widest_gap = 0.5;        // Between two frames that follow each other.
constexpr double unremarkable_gap = 0.2;  // One this small never ends a run.
constexpr double stand_in_gap = 0.15;     // Between a block and the frame that it stands in for.
constexpr double still_gap = 0.002;       // Below this, nothing is seen to move.

constexpr Coord longest_step = 32;
constexpr std::int64_t longest_run = 64;
constexpr std::size_t most_stand_ins = 6;
constexpr std::size_t most_proposals = 5;

Rect box_around(const std::vector<Point>& block) {
    Rect box;
    for (const Point cell : block) {
        box = unite(box, rect_at(cell, {1, 1}));
    }
    return box;
}

/// Compares what lies under a block when it is moved to different places of a sheet.
class BlockComparer {
public:
    BlockComparer(const Tileset& tileset, const std::vector<Point>& block)
        : tileset_(tileset), grid_(tileset.grid()), box_(box_around(block)) {
        // A few cells tell as much as all of a large block.
        constexpr std::size_t most_cells = 64;
        const std::size_t stride = (block.size() + most_cells - 1) / most_cells;
        for (std::size_t index = 0; index < block.size(); index += stride) {
            cells_.push_back(block[index]);
        }
    }

    [[nodiscard]] const Rect& box() const noexcept { return box_; }
    [[nodiscard]] bool fits(Point offset) const noexcept {
        return intersect(moved(box_, offset), rect_at({}, grid_)) == moved(box_, offset);
    }
    /// The offsets at which the block fits the sheet, within `reach` of where it is.
    [[nodiscard]] Rect offsets_within(Coord reach) const noexcept {
        return intersect(
            grown({0, 0, 1, 1}, reach),
            {-box_.x, -box_.y, grid_.width - box_.width + 1, grid_.height - box_.height + 1});
    }

    [[nodiscard]] bool is_clear() const {
        return std::ranges::none_of(cells_, [&](Point cell) {
            return has_paint(tileset_, cell.y * grid_.width + cell.x,
                             rect_at({}, tileset_.tile_size));
        });
    }

    /// From 0 for the same picture to 1 for nothing in common. Frames move their pixels but keep
    /// their colours, while a recoloured copy does the opposite. So colours count for more.
    [[nodiscard]] double gap(Point a, Point b) {
        if (!fits(a) || !fits(b)) {
            return 1;
        }
        Tally tally;
        surplus_.fill(0);
        for (const Point cell : cells_) {
            compare(picture_at(cell + a), picture_at(cell + b), tally);
        }
        if (tally.covered == 0) {
            return 0;
        }
        const int unmatched =
            std::accumulate(surplus_.begin(), surplus_.end(), 0,
                            [](int sum, int surplus) { return sum + std::abs(surplus); });
        const double recolored = (unmatched + std::abs(tally.in_a - tally.in_b)) / 2.0 /
                                 std::max(tally.in_a, tally.in_b);
        return 0.35 * tally.change / full_change / tally.covered + 0.65 * recolored;
    }

private:
    static constexpr int full_change = 64;  // Of a channel. More counts for no more.
    struct Tally {
        int change = 0;
        int covered = 0;  // Pixels that are not clear in both.
        int in_a = 0;
        int in_b = 0;
    };

    [[nodiscard]] TilePicture picture_at(Point cell) const {
        return picture_of(tileset_, cell.y * grid_.width + cell.x);
    }

    void compare(const TilePicture& a, const TilePicture& b, Tally& tally) {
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
                tally.in_a += has_p;
                tally.in_b += has_q;
                tally.covered += has_p | has_q;
                surplus_[bin(p)] += has_p;
                surplus_[bin(q)] -= has_q;
                tally.change +=
                    std::min(full_change, std::max({std::abs(p.r - q.r), std::abs(p.g - q.g),
                                                    std::abs(p.b - q.b), std::abs(p.a - q.a)}));
            }
        }
    }

    const Tileset& tileset_;
    Size grid_;
    Rect box_;
    std::vector<Point> cells_;
    std::array<int, 4096> surplus_{};  // By colour: how many more pixels one side has of it.
};

class FrameFinder {
public:
    FrameFinder(const Tileset& tileset, const std::vector<Point>& block)
        : block_(block), comparer_(tileset, block), size_(comparer_.box().size()) {}

    std::vector<FrameRun> find() {
        add_runs_through({}, 0);
        for (const auto& [gap, place] : stand_ins()) {
            add_runs_through(place, gap);
        }
        if (comparer_.is_clear()) {  // An empty stand-in lies just before its frames.
            add_runs_through({size_.width, 0}, 0);
            add_runs_through({0, size_.height}, 0);
        }
        std::vector<FrameRun> runs;
        std::vector<std::vector<Point>> listed;
        for (const auto& [cost, run] : found_) {
            std::vector<Point> offsets = offsets_of(run, block_);
            if (runs.size() < most_proposals && std::ranges::count(listed, offsets) == 0) {
                runs.push_back(run);
                listed.push_back(std::move(offsets));
            }
        }
        return runs;
    }

private:
    /// The places that look most like the block. Many sheets keep a copy of one frame for painting
    /// with, apart from the run.
    std::vector<std::pair<double, Point>> stand_ins() {
        std::vector<std::pair<double, Point>> places;
        for_each_point(comparer_.offsets_within(longest_step / 2), [&](Point place) {
            if (std::abs(place.x) >= size_.width || std::abs(place.y) >= size_.height) {
                if (const double gap = comparer_.gap({}, place); gap <= stand_in_gap) {
                    places.emplace_back(gap, place);
                }
            }
        });
        std::ranges::stable_sort(places, {}, [](const auto& place) {
            return std::pair(place.first, std::abs(place.second.x) + std::abs(place.second.y));
        });
        if (!places.empty() && places[0].first < still_gap) {
            std::erase_if(places, [](const auto& place) { return place.first >= still_gap; });
        }
        places.resize(std::min(places.size(), most_stand_ins));
        return places;
    }

    /// Appends the gaps of the frames that follow `from`, until one is out of keeping.
    void follow(Point from, Point step, std::vector<double>& gaps) {
        for (; std::ssize(gaps) + 1 < longest_run; from = from + step) {
            const double gap = comparer_.gap(from, from + step);
            const double usual = gaps.empty() ? 1 : std::ranges::max(gaps);
            const bool is_start_of_same = gap < still_gap && (gaps.empty() || gaps.back() == gap);
            if (gap > std::min(widest_gap, std::max(unremarkable_gap, 2 * usual)) ||
                is_start_of_same) {
                return;
            }
            gaps.push_back(gap);
        }
    }

    void add_runs_through(Point place, double likeness) {
        for (Coord length = 1; length <= longest_step; ++length) {
            if (length >= size_.width) {
                add_run(place, {length, 0}, likeness);
            }
            if (length >= size_.height) {
                add_run(place, {0, length}, likeness);
            }
        }
    }

    void add_run(Point place, Point step, double likeness) {
        std::vector<double> gaps;
        follow(place, step, gaps);
        const std::int64_t after = std::ssize(gaps);
        const bool is_own = place == Point{};
        if (!is_own || after == 0) {  // Whoever selects a frame mostly selects the first.
            follow(place, step * -1, gaps);
        }
        const std::int64_t before = std::ssize(gaps) - after;
        const FrameRun run{place - step * before, step, std::ssize(gaps) + 1, 0, before};
        if (gaps.empty() || (!is_own && std::ranges::count(offsets_of(run, block_), Point{}) > 0)) {
            return;
        }
        const double doubt = is_own ? (before > 0 ? 1.5 : 1) : 0.9 + 10 * likeness;
        found_.emplace(doubt * cost_of(run), run);
        if (is_own && before == 0) {
            add_variants(run);
        }
    }

    /// Two other readings of a run that starts at the block. Each is preferred where it applies.
    void add_variants(const FrameRun& run) {
        constexpr double preferred = 0.8;
        const std::vector<double> gaps = gaps_of(run);
        // The last frame repeats the block, which would stutter. So the block stands in for it.
        if (run.count > 3 && gaps.back() < *std::min_element(gaps.begin(), gaps.end() - 1) / 4) {
            found_.emplace(preferred * cost_of(run), FrameRun{run.step, run.step, run.count - 1});
        }
        // The run goes on in a second row. More rows than that are mostly other animations.
        const auto goes_on = [&](std::int64_t rows) {
            const FrameRun wrapped{{}, run.step, rows * run.count, run.count};
            return std::ranges::max(gaps_of(wrapped)) <= 1.6 * std::ranges::max(gaps);
        };
        if (run.step.y == 0 && run.count > 2 && goes_on(2) &&
            comparer_.gap({}, {0, size_.height}) >= still_gap) {
            found_.emplace((goes_on(3) ? 1 / preferred : preferred) * cost_of(run),
                           FrameRun{{}, run.step, 2 * run.count, run.count});
        }
    }

    /// Each frame's gap to the next, and the last one's to the first.
    std::vector<double> gaps_of(const FrameRun& run) {
        const std::vector<Point> offsets = offsets_of(run, block_);
        std::vector<double> gaps(offsets.size());
        for (std::size_t index = 0; index < offsets.size(); ++index) {
            gaps[index] = comparer_.gap(offsets[index], offsets[(index + 1) % offsets.size()]);
        }
        return gaps;
    }

    /// Low for a smooth loop of several frames that lie side by side.
    double cost_of(const FrameRun& run) {
        const std::vector<double> gaps = gaps_of(run);
        const auto count = static_cast<double>(run.count);
        const double roughness =
            std::sqrt(std::inner_product(gaps.begin(), gaps.end(), gaps.begin(), 0.0) / count);
        const bool goes_down = run.step.y != 0;
        const Coord skipped = goes_down ? run.step.y - size_.height : run.step.x - size_.width;
        const double for_length = (1 + 3 / (count - 1)) * (1 + std::max(0.0, count - 8) / 4);
        const double for_step =
            (1 + std::log1p(static_cast<double>(skipped))) * (goes_down ? 1.6 : 1);
        return (0.1 + roughness) * for_length * for_step;
    }

    const std::vector<Point>& block_;
    BlockComparer comparer_;
    Size size_;
    std::multimap<double, FrameRun> found_;  // By cost.
};

}  // namespace

std::vector<Point> offsets_of(const FrameRun& run, const std::vector<Point>& block) {
    const std::int64_t per_row = run.per_row > 0 ? run.per_row : run.count;
    const Point down{0, box_around(block).height};
    std::vector<Point> offsets;
    for (std::int64_t frame = 0; frame < run.count; ++frame) {
        const std::int64_t index = (run.first + frame) % run.count;
        offsets.push_back(run.start + run.step * (index % per_row) + down * (index / per_row));
    }
    return offsets;
}

std::string fault_of(const FrameRun& run, const std::vector<Point>& block, Size grid) {
    std::unordered_set<Point, PointHash> taken;
    std::int64_t number = 0;
    for (const Point offset : offsets_of(run, block)) {
        ++number;
        for (const Point cell : block) {
            if (!rect_at({}, grid).contains(cell + offset)) {
                return fmt::format("Frame {} would lie off the sheet.", number);
            }
            if (!taken.insert(cell + offset).second) {
                return fmt::format("Frame {} would overlap an earlier one.", number);
            }
        }
    }
    return "";
}

std::vector<Point> painted_cells(const Tileset& tileset, const std::vector<Point>& block,
                                 const FrameRun& run) {
    const std::vector<Point> offsets = offsets_of(run, block);
    std::vector<Point> cells;
    std::ranges::copy_if(block, std::back_inserter(cells), [&](Point cell) {
        return std::ranges::any_of(offsets, [&](Point offset) {
            const TileId tile = (cell.y + offset.y) * tileset.grid().width + cell.x + offset.x;
            return has_paint(tileset, tile, rect_at({}, tileset.tile_size));
        });
    });
    return cells.empty() ? block : cells;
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

std::vector<FrameRun> find_frames(const Tileset& tileset, const std::vector<Point>& block) {
    return FrameFinder(tileset, block).find();
}

}  // namespace tilereel
