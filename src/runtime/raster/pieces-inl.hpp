// Draws the pieces of a ColumnPlan.
// Highway includes this once for each instruction set, so its guard is a toggle.
#if defined(TILEREEL_PIECES_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef TILEREEL_PIECES_INL_HPP
#undef TILEREEL_PIECES_INL_HPP
#else
#define TILEREEL_PIECES_INL_HPP
#endif

#include <hwy/highway.h>

#include <array>
#include <utility>

#include "runtime/raster/column_plan.hpp"
#include "runtime/raster/pixel-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilereel::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

inline std::int32_t shuffled_lanes() { return 1; }  // So that no plan has a way.
inline void copy_ground(const ColumnPlan&, const SampledRows&, const SpriteRef*) {}
inline void lay_course(const ColumnPlan&, const SampledRows&, std::span<const LaidSprite>) {}

#else

using Way = ColumnPlan::Way;
using Four = hn::CappedTag<Pixel, 4>;
template <Way way>
using TagOf = hn::CappedTag<Pixel, way == Way::shuffled ? widest
                                   : way == Way::eights ? 8
                                                        : 4>;
constexpr bool has_eights = hn::MaxLanes(Widest()) > 8;

inline std::int32_t shuffled_lanes() { return static_cast<std::int32_t>(hn::Lanes(Widest())); }

/// The rows of a job. If their `count` is not 0, loops over them are unrolled, and their places
/// stay in registers: a small cell is too little work to pay for more.
template <std::size_t count>
class Rows {
public:
    /// `lift` is where the box has the sprites' first row.
    explicit Rows(const SampledRows& job, std::ptrdiff_t lift = 0) : job_(job), lift_(lift) {
        for_each([&](std::size_t y) {
            if constexpr (count > 0) {
                sources_[y] = job.rows[y];
            }
        });
    }

    /// Calls visit(y) for each row.
    template <class Visit>
    HWY_INLINE void for_each(const Visit& visit) const {
        if constexpr (count > 0) {
            for_these(std::make_index_sequence<count>(), visit);
        } else {
            for (std::size_t y = 0; y < size(); ++y) {
                visit(y);
            }
        }
    }
    [[nodiscard]] HWY_INLINE std::size_t size() const {
        return count > 0 ? count : static_cast<std::size_t>(job_.target.size.height);
    }
    /// Where a sprite has a row.
    [[nodiscard]] HWY_INLINE std::ptrdiff_t source(std::size_t y) const {
        if constexpr (count > 0) {
            return sources_[y];
        } else {
            return job_.rows[y] - lift_;
        }
    }
    [[nodiscard]] HWY_INLINE Pixel* target(Coord x, std::size_t y) const {
        return reinterpret_cast<Pixel*>(pixel_at(job_.target, x, static_cast<Coord>(y)));
    }

private:
    template <std::size_t... y, class Visit>
    static HWY_INLINE void for_these(std::index_sequence<y...> /*rows*/, const Visit& visit) {
        (visit(y), ...);
    }

    SampledRows job_;
    std::ptrdiff_t lift_;
    std::array<std::ptrdiff_t, count> sources_{};
};

/// Calls visit(the number of rows as a type), which is from 1 to `most`, or 0 for any number.
template <std::size_t most, class Visit>
HWY_INLINE void with_row_count(const SampledRows& job, const Visit& visit) {
    if constexpr (most > 1 && has_quick_loops) {
        if (job.target.size.height < Coord{most}) {
            return with_row_count<most - 1>(job, visit);
        }
    }
    visit(std::integral_constant<std::size_t, has_quick_loops ? most : 0>());
}

HWY_INLINE const Pixel* pixels_of(const SampledRows& job, ShelfId sprite) {
    return reinterpret_cast<const Pixel*>(job.pixels + job.extents[sprite].start);
}

/// A processor's own gather is no quicker, and on some it is far slower.
HWY_INLINE hn::Vec<Four> gather(const Pixel& first, const Pixel& second, const Pixel& third,
                                const Pixel& fourth) {
    const auto one = hn::InsertLane(hn::Zero(Four()), 0, first);
    return hn::InsertLane(hn::InsertLane(hn::InsertLane(one, 1, second), 2, third), 3, fourth);
}

template <class D>
HWY_INLINE hn::Mask<D> negative_lanes(D d, const std::int32_t* order) {
    const hn::RebindToSigned<D> whole;
    return hn::RebindMask(d, hn::Lt(hn::LoadU(whole, order), hn::Zero(whole)));
}

HWY_INLINE hn::Mask<Four> foreign_lanes(const ColumnPlan::Piece& piece, Pixel box_width) {
    const auto loads = hn::LoadU(hn::Rebind<std::uint16_t, Four>(), piece.loads.data());
    return hn::Eq(hn::PromoteTo(Four(), loads), hn::Set(Four(), box_width));
}

/// Calls visit(y, the piece's pixels in the target's row y). Its other lanes hold anything.
template <class D, class Rows, class Visit>
HWY_INLINE void for_shuffled_rows(D d, const Pixel* sprite, const ColumnPlan::Piece& piece,
                                  const std::int32_t* order, const Rows& rows, const Visit& visit) {
    const Pixel* const first = sprite + piece.loads[0];
    if (piece.is_straight()) {
        return rows.for_each(
            [&](std::size_t y) { visit(y, hn::LoadU(d, first + rows.source(y))); });
    }
    const hn::RebindToSigned<D> whole;
    const auto lanes = static_cast<std::int32_t>(hn::Lanes(d));
    const auto indexes =
        hn::IndicesFromVec(d, hn::And(hn::LoadU(whole, order), hn::Set(whole, lanes - 1)));
    const auto is_second = negative_lanes(d, order + lanes);
    const Pixel* const second = sprite + piece.loads[1];
    rows.for_each([&](std::size_t y) {
        const std::ptrdiff_t row = rows.source(y);
        visit(y, hn::TableLookupLanes(hn::IfThenElse(is_second, hn::LoadU(d, second + row),
                                                     hn::LoadU(d, first + row)),
                                      indexes));
    });
}

/// A piece writes a whole vector, whose end the next one overwrites.
template <class D>
HWY_INLINE void copy_shuffled(D d, const ColumnPlan& plan, const SampledRows job,
                              const SpriteRef* ground) {
    const Rows<0> rows(job);
    const ColumnPlan::Piece* const pieces = plan.pieces.data();
    const std::int32_t* const orders = plan.orders.data();
    for (std::size_t column = 0, count = plan.column_count; column < count; ++column) {
        const Pixel* const sprite = pixels_of(job, ground[column].id());
        std::size_t index = column;
        do {
            const ColumnPlan::Piece piece = pieces[index];
            const std::int32_t* const order = orders + 2 * index * hn::Lanes(d);
            const bool starts_early = order[0] < 0;  // So as to end with the row.
            for_shuffled_rows(d, sprite, piece, order, rows, [&](std::size_t y, auto shown) {
                Pixel* const target = rows.target(piece.at, y);
                if (HWY_UNLIKELY(starts_early)) {
                    shown = hn::IfThenElse(negative_lanes(d, order), hn::LoadU(d, target), shown);
                }
                hn::StoreU(shown, d, target);
            });
            index = piece.next;
        } while (index != 0);
    }
}

/// Four columns at a time, of whichever cells. The last four may overlap those before them.
template <std::size_t count>
HWY_NOINLINE HWY_FLATTEN void copy_gathered(const ColumnPlan& plan, const SampledRows job,
                                            const SpriteRef* ground) {
    constexpr Coord batch = 256;
    const hn::CappedTag<Pixel, 8> d;
    const Rows<count> rows(job);
    const auto* const pixels = reinterpret_cast<const Pixel*>(job.pixels);
    std::array<Pixel, batch + 8> sources;
    for (Coord next = 0; next < job.target.size.width; next += batch) {
        const Coord first = std::min(next, job.target.size.width - 4);
        const Coord width = std::min(batch, job.target.size.width - first);
        const Pixel* const cells = plan.cells.data() + first;
        const Pixel* const offsets = plan.offsets.data() + first;
        // Each cell has a column, so a vector of them shows no more cells than a vector holds.
        for (Coord x = 0; x < width; x += static_cast<Coord>(hn::Lanes(d))) {
            const auto steps = hn::Sub(hn::LoadU(d, cells + x), hn::Set(d, cells[x]));
            const auto sprites = hn::TableLookupLanes(hn::LoadU(d, &ground[cells[x]].bits),
                                                      hn::IndicesFromVec(d, steps));
            const auto starts = hn::Mul(hn::ShiftRight<1>(sprites), hn::Set(d, job.pitch));
            hn::StoreU(hn::Add(starts, hn::LoadU(d, offsets + x)), d, &sources[x]);
        }
        for (Coord four = 0; four < width; four += 4) {
            const Coord x = std::min(four, width - 4);
            const std::array<std::size_t, 4> from{sources[x], sources[x + 1], sources[x + 2],
                                                  sources[x + 3]};
            rows.for_each([&](std::size_t y) {
                const Pixel* const row = pixels + rows.source(y);
                hn::StoreU(gather(row[from[0]], row[from[1]], row[from[2]], row[from[3]]), Four(),
                           rows.target(first + x, y));
            });
        }
    }
}

inline void copy_ground(const ColumnPlan& plan, const SampledRows& job, const SpriteRef* ground) {
    if (plan.way == Way::shuffled) {
        return copy_shuffled(Widest(), plan, job, ground);
    }
    if (has_eights && plan.way == Way::eights) {
        return copy_shuffled(TagOf<Way::eights>(), plan, job, ground);
    }
    with_row_count<4>(job, [&](auto count) { copy_gathered<count>(plan, job, ground); });
}

template <class D>
HWY_NOINLINE hn::Vec<D> laid_in_any_way(D d, hn::Vec<D> top, hn::Vec<D> bottom, Blend blend,
                                        bool target_alpha) {
    if (target_alpha && !all_opaque(d, bottom)) {
        return over_translucent(d, top, bottom, blend);
    }
    return mix_over_opaque(d, top, bottom, blend);
}

template <class D>
HWY_INLINE hn::Vec<D> laid_over(D d, hn::Vec<D> top, hn::Vec<D> bottom, Coverage coverage,
                                const SampledRows& job) {
    if (coverage < Coverage::blended) {
        return cut_over(d, top, bottom);
    }
    if (coverage == Coverage::blended && (!has_alpha(job.target.format) || all_opaque(d, bottom))) {
        return blend_over(d, top, bottom);
    }
    return laid_in_any_way(d, top, bottom, job.blend, has_alpha(job.target.format));
}

struct CutOver {
    template <class D>
    HWY_INLINE hn::Vec<D> operator()(D d, hn::Vec<D> top, hn::Vec<D> bottom) const {
        return cut_over(d, top, bottom);
    }
};

/// A cut-out avoids a load where it can, which would wait for the store of the piece beside it.
template <class D, class Over>
HWY_INLINE void lay_vector(D d, hn::Vec<D> top, Pixel* target, const Over& over) {
    if constexpr (std::is_same_v<Over, CutOver>) {
        store_cut_out(d, top, target);
    } else {
        hn::StoreU(over(d, top, hn::LoadU(d, target)), d, target);
    }
}

template <Way way, class Rows, class Over>
HWY_INLINE void lay_piece(const Pixel* sprite, const ColumnPlan::Piece& piece, Coord at,
                          const std::int32_t* order, Pixel box_width, const Rows& rows,
                          const Over& over) {
    const TagOf<way> d;
    const auto is_foreign = [&] {
        if constexpr (is_shuffled(way)) {
            return negative_lanes(d, order);
        } else {
            return foreign_lanes(piece, box_width);
        }
    }();
    const auto put = [&](std::size_t y, auto top) {
        lay_vector(d, hn::IfThenZeroElse(is_foreign, top), rows.target(at, y), over);
    };
    const std::array from{sprite + piece.loads[0], sprite + piece.loads[1], sprite + piece.loads[2],
                          sprite + piece.loads[3]};
    if constexpr (is_shuffled(way)) {
        for_shuffled_rows(d, sprite, piece, order, rows, put);
    } else if constexpr (way == Way::fours) {
        rows.for_each([&](std::size_t y) {
            const std::ptrdiff_t row = rows.source(y);
            put(y, gather(from[0][row], from[1][row], from[2][row], from[3][row]));
        });
    } else if (rows.size() > 0) {
        const hn::Half<Four> half;
        const std::ptrdiff_t first = rows.source(0);
        const std::ptrdiff_t last = rows.source(rows.size() - 1);
        Pixel* const upper = rows.target(at, 0);
        Pixel* const lower = rows.target(at, rows.size() - 1);
        const auto top = gather(from[0][first], from[1][first], from[0][last], from[1][last]);
        const auto both = over(d, hn::IfThenZeroElse(is_foreign, top),
                               hn::Combine(d, hn::LoadU(half, lower), hn::LoadU(half, upper)));
        hn::StoreU(hn::LowerHalf(half, both), half, upper);
        hn::StoreU(hn::UpperHalf(half, both), half, lower);
    }
}

/// Lays two plain pieces that follow one another, which spares a pass over the same rows.
template <class D, class Rows, class Over>
HWY_INLINE void lay_two_vectors(D d, const Pixel* first, const Pixel* second, Coord at,
                                const Rows& rows, const Over& over) {
    rows.for_each([&](std::size_t y) {
        const std::ptrdiff_t row = rows.source(y);
        Pixel* const target = rows.target(at, y);
        const auto left = over(d, load_once(d, first + row), hn::LoadU(d, target));
        const auto right = over(d, load_once(d, second + row), hn::LoadU(d, target + hn::Lanes(d)));
        hn::StoreU(left, d, target);
        hn::StoreU(right, d, target + hn::Lanes(d));
    });
}

/// Those of a job's rows that a sprite has.
HWY_INLINE Rows<0> rows_within(const BoxedRows& extent, SampledRows job) {
    Coord& count = job.target.size.height;
    while (count > 0 && job.rows[count - 1] >= extent.bottom * job.box_width) {
        --count;
    }
    for (; count > 0 && job.rows[0] < extent.top * job.box_width; --count) {
        ++job.rows;
        job.target.pixels = pixel_at(job.target, 0, count > 1 ? 1 : 0);
    }
    return Rows<0>(job, std::ptrdiff_t{extent.top} * job.box_width);
}

// Some processors let no load pass a store whose address is still unknown. So a sprite's place is
// loaded before the stores of the one before it.
template <Way way, bool is_usual, std::size_t count = 0>
HWY_NOINLINE HWY_FLATTEN void lay_sprites(const ColumnPlan& plan, const SampledRows job,
                                          std::span<const LaidSprite> course) {
    const Rows<count> rows(job);
    const ColumnPlan::Piece* const pieces = plan.pieces.data();
    const std::int32_t* const orders = plan.orders.data();
    const std::size_t order_size = is_shuffled(way) ? 2 * hn::Lanes(TagOf<way>()) : 0;
    Coord next_at = pieces[course[0].column].at;
    for (const LaidSprite& laid : course) {
        Coord at = std::exchange(next_at, pieces[(&laid)[1].column].at);
        const Pixel* const sprite = pixels_of(job, laid.sprite);
        const BoxedRows& extent = job.extents[laid.sprite];
        const auto lay = [&](const auto& own_rows, const auto& over) {
            for (std::size_t index = laid.column;; at = pieces[index].at) {
                const std::size_t next = way == Way::twos ? 0 : pieces[index].next;
                if (is_shuffled(way) && is_usual && next != 0 && pieces[index].is_plain() &&
                    pieces[next].is_plain()) {
                    lay_two_vectors(TagOf<way>(), sprite + pieces[index].loads[0],
                                    sprite + pieces[next].loads[0], at, own_rows, over);
                    index = pieces[next].next;
                } else {
                    lay_piece<way>(sprite, pieces[index], at, orders + index * order_size,
                                   job.box_width, own_rows, over);
                    index = next;
                }
                if (index == 0) {
                    return;
                }
            }
        };
        if constexpr (!is_usual) {
            lay(rows_within(extent, job),
                [&, coverage = extent.coverage](auto d, auto top, auto bottom) {
                    return laid_over(d, top, bottom, coverage, job);
                });
        } else if (extent.coverage < Coverage::blended) {
            lay(rows, CutOver());
        } else {
            lay(rows, [](auto d, auto top, auto bottom) { return blend_over(d, top, bottom); });
        }
    }
}

template <Way way, std::size_t most_rows>
HWY_INLINE void lay_course_by(const ColumnPlan& plan, const SampledRows& job,
                              std::span<const LaidSprite> course) {
    if (!job.is_usual || !has_quick_loops) {
        return lay_sprites<way, false>(plan, job, course);
    }
    if (way == Way::shuffled && job.target.size.height == 8) {  // As with 16 px tiles at zoom 1/2.
        return lay_sprites<Way::shuffled, true, 8>(plan, job, course);
    }
    with_row_count<most_rows>(
        job, [&](auto count) { lay_sprites<way, true, count>(plan, job, course); });
}

inline void lay_course(const ColumnPlan& plan, const SampledRows& job,
                       std::span<const LaidSprite> course) {
    if constexpr (has_eights) {
        if (plan.way == Way::eights) {
            return lay_course_by<Way::eights, 0>(plan, job, course);
        }
    }
    switch (plan.way) {
        case Way::shuffled: return lay_course_by<Way::shuffled, 0>(plan, job, course);
        case Way::fours: return lay_course_by<Way::fours, 4>(plan, job, course);
        default: return lay_course_by<Way::twos, 2>(plan, job, course);
    }
}

#endif

}  // namespace tilereel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
