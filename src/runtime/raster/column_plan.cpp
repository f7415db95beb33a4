#include "runtime/raster/column_plan.hpp"

#include <algorithm>
#include <functional>

#include "runtime/drawlist/room.hpp"
#include "runtime/model/pixel.hpp"

// Highway compiles this file once for each instruction set, by including it.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/raster/column_plan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "runtime/raster/pieces-inl.hpp"

#if HWY_ONCE
namespace tilereel {

HWY_EXPORT(shuffled_lanes);
HWY_EXPORT(copy_ground);
HWY_EXPORT(lay_course);

namespace {

std::optional<std::uint32_t> halving_of(const SampledGrid& grid,
                                        std::span<const std::int32_t> shown) {
    const auto parity_of = [&](const CellRun& run) {
        return grid.column_in_box(run, shown[run.first]) % 2U;
    };
    const auto skips_other_than_one = [](std::int32_t left, std::int32_t right) {
        return right != left + 2;
    };
    const bool halves = std::ranges::adjacent_find(shown, skips_other_than_one) == shown.end() &&
                        (grid.kind != SampledGrid::Kind::repeat || grid.box.width % 2 == 0) &&
                        std::ranges::adjacent_find(grid.columns, std::not_equal_to(), parity_of) ==
                            grid.columns.end();
    return halves ? std::optional(parity_of(grid.columns[0])) : std::nullopt;
}

}  // namespace

void ColumnPlan::make(const SampledGrid& grid, std::span<const std::int32_t> shown) {
    const std::int32_t widest_lanes = HWY_DYNAMIC_DISPATCH(shuffled_lanes)();
    const auto width = static_cast<std::int32_t>(grid.pixels.width);
    std::int32_t widest = 0;
    for (const CellRun& run : grid.columns) {
        widest = std::max(widest, run.end - run.first);
    }
    // A shuffle gains only if its two loads hold more of the screen's pixels than three.
    const bool shuffles = widest > 4 && width >= widest_lanes &&
                          2 * std::ssize(shown) * widest_lanes > 3 * (shown.back() + Coord{1});
    const bool fits_eight = widest_lanes > 8 && widest <= 8 && grid.box.width <= 16;
    way = widest_lanes < 4 || width < 4 ? Way::none
          : shuffles                    ? (fits_eight ? Way::eights : Way::shuffled)
          : widest > 2                  ? Way::fours
                                        : Way::twos;
    halving = is_shuffled(way) ? halving_of(grid, shown) : std::nullopt;
    if (way == Way::none) {
        return;
    }
    const std::int32_t lanes = way == Way::shuffled ? widest_lanes
                               : way == Way::eights ? 8
                               : way == Way::fours  ? 4
                                                    : 2;
    const std::size_t usual = (grid.columns.size() + 1) * (widest / 3 + 1);
    make_room_in(pieces, usual);
    make_room_in(orders, shuffles ? usual * 2 * lanes : 0);
    orders.clear();
    column_count = grid.columns.size();
    pieces.assign(column_count, {});
    cells.resize(shown.size() + 8);
    offsets.resize(cells.size());
    for (std::uint32_t column = 0; column < grid.columns.size(); ++column) {
        const CellRun& run = grid.columns[column];
        const auto end = static_cast<std::int32_t>(run.end - grid.pixels.x);
        auto first = static_cast<std::int32_t>(run.first - grid.pixels.x);
        for (std::int32_t x = first; x < end; ++x) {
            cells[x] = column;
            offsets[x] = grid.column_in_box(run, shown[grid.pixels.x + x]) / (halving ? 2U : 1U);
        }
        for (std::size_t index = column; first < end;) {
            pieces[index].at = std::min(first, width - lanes);
            const std::int32_t most = std::min(end, pieces[index].at + lanes);
            first = shuffles ? shuffle(index, first, most, lanes)
                             : gather(pieces[index], first, most, grid.box.width);
            if (first < end) {
                index = pieces[index].next = static_cast<std::uint32_t>(pieces.size());
                pieces.emplace_back();
            }
        }
    }
    std::fill_n(&cells[width], 8, cells[width - 1]);
    std::fill_n(&offsets[width], 8, offsets[width - 1]);
}

std::int32_t ColumnPlan::shuffle(std::size_t index, std::int32_t first, std::int32_t end,
                                 std::int32_t lanes) {
    const std::uint32_t from = offsets[first];
    const auto step_to = [&](std::int32_t x) {
        return static_cast<std::int32_t>(offsets[x] - from);
    };
    const auto lane_of = [&](std::int32_t x, std::int32_t second) {
        return step_to(x) - (step_to(x) < lanes ? 0 : second);
    };
    // The second load starts `second` further on. No two pixels may share a lane of the two.
    const auto end_with = [&](std::int32_t second) {
        std::uint32_t taken = 0;
        std::int32_t x = first;
        for (; x < end; ++x) {
            const std::int32_t lane = lane_of(x, second);
            if (lane < 0 || lane >= lanes || (taken >> lane & 1U) != 0) {
                break;
            }
            taken |= 1U << lane;
        }
        return x;
    };
    std::int32_t second = 0;
    std::int32_t reached = end_with(0);
    for (std::int32_t other = lanes; other > 0 && reached < end; --other) {
        if (const std::int32_t later = end_with(other); later > reached) {
            reached = later;
            second = other;
        }
    }
    orders.resize(pieces.size() * 2 * lanes, -1);
    std::int32_t* const order = &orders[index * 2 * lanes];
    for (std::int32_t x = first; x < reached; ++x) {
        order[x - pieces[index].at] = lane_of(x, second);
        order[lanes + lane_of(x, second)] = step_to(x) < lanes ? 0 : -1;
    }
    pieces[index].loads = {static_cast<std::uint16_t>(from),
                           static_cast<std::uint16_t>(from + second)};
    if (halving && first == pieces[index].at && second == 0) {
        pieces[index].make_straight(reached - first == lanes);
    }
    return reached;
}

std::int32_t ColumnPlan::gather(Piece& piece, std::int32_t first, std::int32_t end,
                                Coord box_width) const {
    for (std::int32_t lane = 0; lane < 4; ++lane) {
        const std::int32_t x = piece.at + (way == Way::twos ? lane % 2 : lane);
        piece.loads[lane] =
            static_cast<std::uint16_t>(x >= first && x < end ? offsets[x] : box_width);
    }
    return end;
}

void ColumnPlan::copy(const SampledRows& job, const SpriteRef* ground) const noexcept {
    HWY_DYNAMIC_DISPATCH(copy_ground)(*this, job, ground);
}

void ColumnPlan::lay(const SampledRows& job, std::span<const LaidSprite> course) const noexcept {
    HWY_DYNAMIC_DISPATCH(lay_course)(*this, job, course);
}

}  // namespace tilereel
#endif
