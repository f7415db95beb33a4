#include "runtime/raster/shrunk_sprites.hpp"

#include <algorithm>
#include <bit>

#include "runtime/drawlist/room.hpp"

namespace tilereel {
namespace {

constexpr std::size_t shrunk_block_pixels = 1 << 16;
constexpr std::size_t most_shrunk_blocks = 128;
constexpr std::size_t most_shrunk_sprites = 1 << 18;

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
    if (std::exchange(made_for_, wanted) != wanted || sprites_.empty() ||
        block_ >= most_shrunk_blocks || sprites_.size() >= most_shrunk_sprites) {
        known_.clear();
        sprites_.assign(1, {});
        block_ = used_ = 0;
    }
    columns_.set(zoomed.columns());
    rows_.set(zoomed.rows());
    bank_ = &bank;
    prepared_ = bank.prepared_sprites(blue_first);
    for (const DrawItem& item : items) {
        const SpriteId id = is_placed(item.sprite) ? 0 : item.sprite;
        const bool is_kept = prepared_[id].is_kept;
        const Rect area = is_kept   ? prepared_[id].area()
                          : id != 0 ? bank.sprite_bounds(id)
                                    : Rect{};
        if ((is_kept || (id != 0 && area.width * area.height <= most_pixels)) &&
            block_ < most_shrunk_blocks && sprites_.size() < most_shrunk_sprites) {
            add_parts(item, area);
        } else {
            items_.push_back({static_cast<std::int32_t>(&item - items.data()), 0, whole});
        }
        firsts_.push_back(static_cast<std::uint32_t>(items_.size()));
    }
}

SpriteId ShrunkSprites::add(SpriteId id, Point first, std::uint64_t columns, std::uint64_t rows) {
    const PreparedSprite& sprite = prepared_[id];
    std::array<Coord, 64> xs;
    std::size_t width = 0;
    for (; columns != 0; columns &= columns - 1) {
        xs[width++] = first.x + std::countr_zero(columns);
    }
    PreparedSprite shrunk{.width = static_cast<std::int32_t>(width),
                          .height = std::popcount(rows),
                          .coverage = sprite.coverage,
                          .blend = sprite.is_kept ? sprite.blend : bank_->style_of(id).blend};
    const auto count = static_cast<std::size_t>(shrunk.width) * shrunk.height;
    if (used_ + count > shrunk_block_pixels) {
        ++block_;
        used_ = 0;
    }
    if (block_ == blocks_.size()) {
        blocks_.emplace_back(shrunk_block_pixels);
    }
    const std::span pixels(&blocks_[block_][std::exchange(used_, used_ + count)], count);
    const Rect own = sprite.area();
    for (Color* next = pixels.data(); rows != 0; rows &= rows - 1, next += width) {
        const Coord y = first.y + std::countr_zero(rows);
        if (sprite.pixels == nullptr) {
            bank_->sample(id, std::span(xs).first(width), y, next);
            continue;
        }
        std::transform(xs.begin(), xs.begin() + width, next, [&](Coord x) {
            return own.contains({x, y}) ? sprite.pixels[(y - own.y) * own.width + x - own.x]
                                        : Color{};
        });
    }
    if (sprite.pixels == nullptr && made_for_.second) {
        std::ranges::transform(pixels, pixels.begin(), red_and_blue_swapped);
    }
    if (!sprite.is_kept && sprite.coverage != Coverage::mixed) {
        const auto is_partial = [](Color pixel) { return pixel.a != 0 && pixel.a != 255; };
        shrunk.coverage =
            std::ranges::any_of(pixels, is_partial) ? Coverage::blended : Coverage::cut_out;
    }
    shrunk.pixels = pixels.data();
    sprites_.push_back(shrunk);
    return static_cast<SpriteId>(sprites_.size() - 1);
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
