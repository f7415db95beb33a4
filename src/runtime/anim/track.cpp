#include "runtime/anim/track.hpp"

#include "runtime/model/arithmetic.hpp"

namespace tilereel {
namespace {

/// The earliest time that is at least `whole` after being cut towards zero.
double first_reaching(double whole) noexcept {
    return whole > 0 || std::isinf(whole) ? whole : std::nextafter(whole - 1, forever);
}

}  // namespace

TileRef Track::tile(std::int64_t frame) const noexcept {
    if (!sequence) {
        return base;
    }
    if (!sequence->frames.empty()) {
        return shown_on(base, sequence->frames[frame]);
    }
    // Unsigned, since a variant near the ends of 64 bits may wrap; it is out of range either way.
    const auto id =
        static_cast<std::uint64_t>(base.tile) +
        static_cast<std::uint64_t>(frame) * static_cast<std::uint64_t>(sequence->stride);
    return id < static_cast<std::uint64_t>(sequence->tile_count)
               ? TileRef{base.tileset, static_cast<TileId>(id)}
               : base;
}

TilePicture Track::picture(TileRef shown, const TileCatalog& catalog) const noexcept {
    if (!sequence || sequence->frame_size.empty()) {
        return catalog.picture(shown);
    }
    const std::optional<Sheet>& sheet = catalog.tileset(shown.tileset)->sheet;
    const Size size = sequence->frame_size;
    if (!sheet) {
        return {};
    }
    const Coord columns = sheet->image->size().width / size.width;
    return {sheet->image.get(),
            rect_at({shown.tile % columns * size.width, shown.tile / columns * size.height}, size)};
}

Phase Track::phase_at(Point cell) const noexcept {
    if (!varies_by_cell()) {
        return {.offset = offset.value_or(0)};
    }
    const std::int64_t hash = phase_hash(cell, base.tileset);
    if (sequence->mode == ClipMode::random_start_times) {
        return {.first_frame = floor_mod(hash, size())};
    }
    const Coord length = std::max<Coord>(1, to_coord(sequence->timeline.total()));
    return {.offset = static_cast<double>(floor_mod(hash, length))};
}

FrameSpan Track::at(double time, Phase phase) const noexcept {
    if (!sequence) {
        return {};
    }
    const double whole = std::trunc(time);
    const auto [index, during] = sequence->timeline.at(whole + phase.offset, phase.first_frame);
    return {index,
            before_truncation({during.begin - phase.offset, during.end - phase.offset}, whole)};
}

Interval before_truncation(const Interval& exact, double whole) noexcept {
    // Sums of fractional durations are rounded, so a bound that is next to a whole time is unsure.
    constexpr double slack = 1e-6;
    const double sure_begin = std::ceil(exact.begin + slack);
    const double sure_end = std::ceil(exact.end - slack);
    return {first_reaching(sure_begin <= whole ? sure_begin : whole),
            first_reaching(sure_end > whole ? sure_end : whole + 1)};
}

}  // namespace tilereel
