#include "runtime/raster/shrunk_sprites.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>

#include "runtime/drawlist/room.hpp"
#include "runtime/model/build.hpp"

namespace tilereel {
namespace {

constexpr std::size_t shrunk_block_pixels = 1 << 16;
constexpr std::size_t most_shrunk_blocks = 128;
constexpr std::size_t most_shrunk_sprites = 1 << 18;
/// Rows of whole vectors are drawn in fewer passes.
constexpr Coord padded_to = 8;

/// std::popcount is a call on processors that a portable build must run on.
constexpr auto bits_in_byte = [] {
    std::array<std::uint8_t, 256> counts{};
    for (unsigned byte = 0; byte < counts.size(); ++byte) {
        counts[byte] = static_cast<std::uint8_t>(std::popcount(byte));
    }
    return counts;
}();

}  // namespace

void ShrunkSprites::Shown::set(std::span<const std::int32_t> shown) {
    const std::size_t words = shown.back() / 64 + 4;
    bits_.reserve(words + 1);
    bits_.assign(words, 0);
    for (const std::int32_t pixel : shown) {
        bits_[pixel / 64 + 1] |= std::uint64_t{1} << (pixel % 64);
    }
    before_.reserve(8 * (words + 1));
    before_.resize(8 * words);
    std::int32_t count = 0;
    for (std::size_t byte = 0; byte < before_.size(); ++byte) {
        before_[byte] = count;
        count += bits_in_byte[bits_[byte / 8] >> (byte % 8 * 8) & 0xFFU];
    }
}

inline std::pair<std::int32_t, std::uint64_t> ShrunkSprites::Shown::from(Coord first,
                                                                         int count) const noexcept {
    const auto bit = static_cast<std::uint64_t>(first + 64);
    if (bit / 64 + 1 >= bits_.size()) {
        return {};
    }
    const std::uint64_t word = bits_[bit / 64];
    const std::uint64_t bits = word >> bit % 64 | bits_[bit / 64 + 1] << 1U << (63 - bit % 64);
    return {before_[bit / 8] + bits_in_byte[word >> (bit & 56U) & ((1U << bit % 8) - 1)],
            bits & ~std::uint64_t{0} >> (64 - count)};
}

inline bool ShrunkSprites::has_room() const noexcept {
    return block_ < most_shrunk_blocks && sprites_.size() < most_shrunk_sprites;
}

inline bool ShrunkSprites::add_sighted(const DrawItem& item, const ZoomedView& zoomed) {
    Sighting& sighting = sightings_[item.sprite];
    const Point place = corner(zoomed.view()) + Point{item.x, item.y};
    if (!sighting.is_set && !prepared_[item.sprite].is_kept && has_room()) {
        sighting = sight(item.sprite, place, zoomed);
    }
    if (!sighting.is_set || sighting.place != place) {
        return false;
    }
    if (sighting.shrunk != 0) {
        DrawItem& added = items_.emplace_back();
        added.x = static_cast<std::int32_t>(sighting.corner.x - zoomed.across().first());
        added.y = static_cast<std::int32_t>(sighting.corner.y - zoomed.down().first());
        added.sprite = sighting.shrunk;
    }
    return true;
}

inline void ShrunkSprites::add_parts(const DrawItem& item, const Rect& area) {
    const auto up_to_64 = [](Coord count) { return static_cast<int>(std::min<Coord>(64, count)); };
    for (Coord top = 0; top < area.height; top += 64) {
        const auto [y, rows] = rows_.from(item.y + area.y + top, up_to_64(area.height - top));
        for (Coord left = 0; rows != 0 && left < area.width; left += 64) {
            const auto [x, columns] =
                columns_.from(item.x + area.x + left, up_to_64(area.width - left));
            const auto start = static_cast<std::uint64_t>(top * area.width + left);
            const FlatIndex<3>::Key key{start << 32U | item.sprite, columns, rows};
            const auto shrink = [&] {
                return add(item.sprite, corner(area) + Point{left, top}, key[1], key[2]);
            };
            if (columns != 0) {
                const SpriteId shrunk = known_.find(key, shrink);
                DrawItem& added = items_.emplace_back();
                added.x = x;
                added.y = y;
                added.sprite = shrunk;
            }
        }
    }
}

void ShrunkSprites::prepare(std::span<const DrawItem> items, const ZoomedView& zoomed,
                            SpriteBank& bank, bool blue_first) {
    sources_ = items;
    make_room_in(items_, items.size());
    make_room_in(firsts_, items.size() + 1);
    items_.clear();
    firsts_.assign(1, 0);
    if (items.empty()) {
        return;
    }
    const std::pair wanted(bank.revision(), blue_first);
    if (std::exchange(made_for_, wanted) != wanted || sprites_.empty() || !has_room()) {
        known_.clear();
        sightings_.clear();
        sprites_.assign(1, {});
        block_ = used_ = 0;
    }
    // A zoom that glides, or that takes turns with another, would renew every sighting each time.
    const double zoom = zoomed.zoom();
    const bool rests =
        !is_built_small && std::exchange(last_zoom_, zoom) == zoom && !bank.all_prepared();
    if (rests) {
        sightings_.resize(std::exchange(sighted_zoom_, zoom) == zoom ? sightings_.size() : 0);
        sightings_.resize(bank.size());
    }
    columns_.set(zoomed.columns());
    rows_.set(zoomed.rows());
    bank_ = &bank;
    prepared_ = bank.prepared_sprites(blue_first);
    for (const DrawItem& item : items) {
        const SpriteId id = is_placed(item.sprite) ? 0 : item.sprite;
        if (rests && id != 0) {
            constexpr std::ptrdiff_t ahead = 12;
            const SpriteId later = (&item)[std::min(ahead, &items.back() - &item)].sprite;
            hwy::Prefetch(&sightings_[is_placed(later) ? 0 : later]);
            if (add_sighted(item, zoomed)) {
                firsts_.push_back(static_cast<std::uint32_t>(items_.size()));
                continue;
            }
        }
        const bool is_kept = prepared_[id].is_kept;
        const Rect area = is_kept   ? prepared_[id].area()
                          : id != 0 ? bank.sprite_bounds(id)
                                    : Rect{};
        if ((is_kept || (id != 0 && area.width * area.height <= most_pixels)) && has_room()) {
            add_parts(item, area);
        } else {
            items_.push_back({static_cast<std::int32_t>(&item - items.data()), 0, whole});
        }
        firsts_.push_back(static_cast<std::uint32_t>(items_.size()));
    }
}

void ShrunkSprites::sample(SpriteId id, std::span<const Coord> xs, Coord y,
                           Color* pixels) const noexcept {
    const PreparedSprite& sprite = prepared_[id];
    if (sprite.pixels == nullptr) {
        bank_->sample(id, xs, y, pixels);
        std::transform(pixels, pixels + (made_for_.second ? xs.size() : 0), pixels,
                       red_and_blue_swapped);
        return;
    }
    const Rect own = sprite.area();
    std::ranges::transform(xs, pixels, [&](Coord x) {
        return own.contains({x, y}) ? sprite.pixels[(y - own.y) * own.width + x - own.x] : Color{};
    });
}

std::span<Color> ShrunkSprites::take(Size size) {
    const auto count = static_cast<std::size_t>(size.width * size.height);
    if (used_ + count > shrunk_block_pixels) {
        ++block_;
        used_ = 0;
    }
    if (block_ == blocks_.size()) {
        blocks_.emplace_back(shrunk_block_pixels);
    }
    return {&blocks_[block_][std::exchange(used_, used_ + count)], count};
}

SpriteId ShrunkSprites::keep(SpriteId id, const Rect& area, std::span<const Color> pixels) {
    const PreparedSprite& sprite = prepared_[id];
    PreparedSprite shrunk{.pixels = pixels.data(),
                          .x = static_cast<std::int32_t>(area.x),
                          .y = static_cast<std::int32_t>(area.y),
                          .width = static_cast<std::int32_t>(area.width),
                          .height = static_cast<std::int32_t>(area.height),
                          .coverage = sprite.coverage,
                          .blend = sprite.is_kept ? sprite.blend : bank_->style_of(id).blend};
    if (!sprite.is_kept && sprite.coverage != Coverage::mixed) {
        const auto is_partial = [](Color pixel) { return pixel.a != 0 && pixel.a != 255; };
        shrunk.coverage =
            std::ranges::any_of(pixels, is_partial) ? Coverage::blended : Coverage::cut_out;
    }
    sprites_.push_back(shrunk);
    return static_cast<SpriteId>(sprites_.size() - 1);
}

SpriteId ShrunkSprites::add(SpriteId id, Point first, std::uint64_t columns, std::uint64_t rows) {
    std::array<Coord, 64> xs;
    Size size{0, std::popcount(rows)};
    for (; columns != 0; columns &= columns - 1) {
        xs[size.width++] = first.x + std::countr_zero(columns);
    }
    const std::span pixels = take(size);
    for (Color* next = pixels.data(); rows != 0; rows &= rows - 1, next += size.width) {
        sample(id, std::span(xs).first(size.width), first.y + std::countr_zero(rows), next);
    }
    return keep(id, rect_at({}, size), pixels);
}

auto ShrunkSprites::sight(SpriteId id, Point place, const ZoomedView& zoomed) -> Sighting {
    const Rect area = moved(bank_->sprite_bounds(id), place);
    if ((area.width + padded_to) * area.height > Coord{shrunk_block_pixels}) {
        return {};
    }
    const Point start{zoomed.across().edge_of(area.x), zoomed.down().edge_of(area.y)};
    const Rect pixels = rect_at(start, {zoomed.across().edge_of(area.right()) - start.x,
                                        zoomed.down().edge_of(area.bottom()) - start.y});
    xs_.clear();
    for (Coord x = pixels.x; x < pixels.right(); ++x) {
        xs_.push_back(zoomed.across().shown_at(x) - place.x);
    }
    untrimmed_.resize(pixels.width * pixels.height);
    Rect box;
    for (Coord y = 0; y < pixels.height && pixels.width > 0; ++y) {
        const std::span row(&untrimmed_[y * pixels.width], pixels.width);
        sample(id, xs_, zoomed.down().shown_at(pixels.y + y) - place.y, row.data());
        const auto [from, to] = visible_extent(row);
        box = unite(box, {from, y, to - from, 1});
    }
    const Point enlarged = start + Point{zoomed.across().first(), zoomed.down().first()};
    if (box.empty()) {
        return {place, enlarged, 0, true};
    }
    const Coord width = std::exchange(box.width, ceil_div(box.width, padded_to) * padded_to);
    const std::span trimmed = take(box.size());
    std::ranges::fill(trimmed, Color{});
    for (Coord y = 0; y < box.height; ++y) {
        std::copy_n(&untrimmed_[(box.y + y) * pixels.width + box.x], width,
                    &trimmed[y * box.width]);
    }
    return {place, enlarged, keep(id, box, trimmed), true};
}

void ShrunkSprites::draw(std::size_t first, std::size_t last, const ZoomedView& zoomed,
                         const Rect& band, const Painter& painter) const noexcept {
    const Rect in_view = zoomed.in_view(band);
    const DrawItem* const end = items_.data() + firsts_[last];
    for (const DrawItem* next = items_.data() + firsts_[first]; next != end;) {
        if (next->sprite == whole) {
            painter.draw_zoomed(zoomed, in_view, sources_.subspan(next++->x, 1));
            continue;
        }
        const DrawItem* const start = next;
        next = std::find_if(start, end, [](const DrawItem& item) { return item.sprite == whole; });
        painter.draw_prepared(band, {start, next}, sprites_.data());
    }
}

}  // namespace tilereel
