#include "editing/frame_finder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <unordered_set>

#include "editing/block_comparer.hpp"
#include "runtime/model/arithmetic.hpp"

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

/// An offset past the sheet's right edge goes on at the left, one block further down.
Point wrapped(Point offset, const Rect& box, Coord columns) {
    const Coord rows = std::max<Coord>(0, floor_div(box.x + offset.x, columns));
    return offset + Point{-columns, box.height} * rows;
}

/// The block with its neighbours on the side from which paint spills into it. Empty unless there is
/// exactly one such side.
std::vector<Point> with_source_of_spill(const Tileset& tileset, const std::vector<Point>& block) {
    const Rect sheet = rect_at({}, tileset.grid());
    const Size tile = tileset.tile_size;
    const std::unordered_set<Point, PointHash> inside(block.begin(), block.end());
    const auto reaches = [&](Point cell, Point side) {
        const Rect edge{side.x > 0 ? tile.width - 1 : 0, side.y > 0 ? tile.height - 1 : 0,
                        side.x != 0 ? 1 : tile.width, side.y != 0 ? 1 : tile.height};
        return has_paint(tileset, cell.y * sheet.width + cell.x, edge);
    };
    std::vector<Point> cells;
    for (const Point side : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
        std::vector<Point> beside;
        for (const Point cell : block) {
            if (sheet.contains(cell + side) && !inside.contains(cell + side)) {
                beside.push_back(cell + side);
            }
        }
        if (std::ranges::any_of(beside, [&](Point cell) {
                return reaches(cell, side * -1) && reaches(cell - side, side);
            })) {
            if (!cells.empty()) {
                return {};
            }
            cells = block;
            cells.insert(cells.end(), beside.begin(), beside.end());
        }
    }
    return cells;
}

class FrameFinder {
public:
    FrameFinder(const Tileset& tileset, const std::vector<Point>& block)
        : block_(block),
          comparer_(tileset, block),
          size_(comparer_.box().size()),
          columns_(tileset.grid().width) {}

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
            std::vector<Point> offsets = offsets_of(run, block_, columns_);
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
        // Frames that a tool has packed side by side go on past the sheet's edge. A strip that
        // starts at the left edge was given its row, and the next row is another animation.
        const Rect& box = comparer_.box();
        const bool wraps = step == Point{box.width, 0} && box.x + from.x > 0;
        const auto at = [&](Point offset) {
            return wraps ? wrapped(offset, box, columns_) : offset;
        };
        for (; std::ssize(gaps) + 1 < longest_run; from = from + step) {
            const double gap = comparer_.gap(at(from), at(from + step));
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
        if (gaps.empty() ||
            (!is_own && std::ranges::count(offsets_of(run, block_, columns_), Point{}) > 0)) {
            return;
        }
        const double doubt = is_own ? (before > 0 ? 1.5 : 1) : 0.9 + 10 * likeness;
        found_.emplace(doubt * cost_of(run), run);
        if (is_own && before == 0) {
            add_variants(run);
        }
    }

    /// Adds the other readings of a run that starts at the block. Each is preferred where it
    /// applies.
    void add_variants(FrameRun run) {
        constexpr double preferred = 0.8;
        double doubt = 1;
        if (const std::optional<std::int64_t> twin = twin_in(run)) {
            const FrameRun rest{run.step, run.step, run.count - 1, 0, *twin - 1};
            // An exact copy is a frame that shows twice. A retouched one is for painting with.
            if (comparer_.gap({}, offsets_of(run, block_, columns_)[*twin]) < still_gap) {
                found_.emplace(cost_of(run) / preferred, rest);
            } else {
                doubt = preferred * cost_of(run) / cost_of(rest);
                run = rest;
                found_.emplace(doubt * cost_of(run), run);
            }
        }
        // The run goes on in a second row. More rows than that are mostly other animations.
        const double widest = std::ranges::max(gaps_of(run));
        const auto in_rows = [&](std::int64_t rows) {
            return FrameRun{run.start, run.step, rows * run.count, run.count, run.first};
        };
        const auto goes_on = [&](std::int64_t rows) {
            return std::ranges::max(gaps_of(in_rows(rows))) <= 1.6 * widest;
        };
        if (run.step.y == 0 && run.count > 2 && goes_on(2) &&
            comparer_.gap(run.start, run.start + Point{0, size_.height}) >= still_gap) {
            found_.emplace((goes_on(3) ? 1 / preferred : preferred) * doubt * cost_of(run),
                           in_rows(2));
        }
    }

    /// The index of a later frame that is nearly the block's own picture. The middle frame does not
    /// count, since a swing passes through its rest pose there.
    std::optional<std::int64_t> twin_in(const FrameRun& run) {
        if (run.count <= 3) {
            return std::nullopt;
        }
        const std::vector<Point> offsets = offsets_of(run, block_, columns_);
        const std::vector<double> gaps = gaps_of(run);
        const double alike = *std::min_element(gaps.begin(), gaps.end() - 1) / 4;
        for (std::int64_t index = 2; index < run.count; ++index) {
            if (2 * index != run.count && comparer_.gap({}, offsets[index]) < alike) {
                return index;
            }
        }
        return std::nullopt;
    }

    /// Each frame's gap to the next, and the last one's to the first.
    std::vector<double> gaps_of(const FrameRun& run) {
        const std::vector<Point> offsets = offsets_of(run, block_, columns_);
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
    Coord columns_;
    std::multimap<double, FrameRun> found_;  // By cost.
};

}  // namespace

std::vector<Point> offsets_of(const FrameRun& run, const std::vector<Point>& block, Coord columns) {
    const std::int64_t per_row = run.per_row > 0 ? run.per_row : run.count;
    const Rect box = box_around(block);
    const bool wraps = run.per_row == 0 && run.step.y == 0;
    std::vector<Point> offsets;
    for (std::int64_t frame = 0; frame < run.count; ++frame) {
        const std::int64_t index = (run.first + frame) % run.count;
        const Point offset =
            run.start + run.step * (index % per_row) + Point{0, box.height} * (index / per_row);
        offsets.push_back(wraps ? wrapped(offset, box, columns) : offset);
    }
    return offsets;
}

std::string fault_of(const FrameRun& run, const std::vector<Point>& block, Size grid) {
    std::unordered_set<Point, PointHash> taken;
    std::int64_t number = 0;
    for (const Point offset : offsets_of(run, block, grid.width)) {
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
    const std::vector<Point> offsets = offsets_of(run, block, tileset.grid().width);
    std::vector<Point> cells;
    std::ranges::copy_if(block, std::back_inserter(cells), [&](Point cell) {
        return std::ranges::any_of(offsets, [&](Point offset) {
            const TileId tile = (cell.y + offset.y) * tileset.grid().width + cell.x + offset.x;
            return has_paint(tileset, tile, rect_at({}, tileset.tile_size));
        });
    });
    return cells.empty() ? block : cells;
}

std::vector<FrameRun> find_frames(const Tileset& tileset, const std::vector<Point>& block) {
    // A sliver of a drawing, such as the spray above a waterfall, moves as the drawing does.
    if (BlockComparer(tileset, block).is_speck()) {
        const std::vector<Point> drawing = with_source_of_spill(tileset, block);
        if (!drawing.empty()) {
            std::vector<FrameRun> runs = FrameFinder(tileset, drawing).find();
            const Coord columns = tileset.grid().width;
            std::erase_if(runs, [&](const FrameRun& run) {
                return offsets_of(run, block, columns) != offsets_of(run, drawing, columns);
            });
            if (!runs.empty()) {
                return runs;
            }
        }
    }
    return FrameFinder(tileset, block).find();
}

}  // namespace tilereel
