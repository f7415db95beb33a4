#include "runtime/drawlist/sprite_bank.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/build.hpp"
#include "runtime/model/pixel.hpp"

namespace tilereel {
namespace {

/// A larger sprite is prepared by the patch, as far as views show it.
constexpr Coord most_kept_pixels = 1 << 16;

/// A side that divides `pitch`: the `best`, or else the longest from `least` to half as long again.
/// Failing that it is the pitch, or the best if that is out of range. Few tiles then lie on blocks.
Coord side_dividing(Coord pitch, Coord least, Coord best) {
    for (Coord side = best * 3 / 2; side >= least && pitch % best != 0; --side) {
        if (pitch % side == 0) {
            return side;
        }
    }
    return pitch % best == 0 || pitch < least || pitch > 256 ? best : pitch;
}

/// Diamonds and hexagons take flat blocks, of which more are clear or opaque.
Size block_for(const Layout& layout) {
    Size pitch = layout.cell_size();
    for_each_point({0, 0, 3, 3}, [&](Point cell) {
        const Point step = layout.corner_of(cell) - layout.corner_of({});
        pitch = {std::gcd(pitch.width, step.x), std::gcd(pitch.height, step.y)};
    });
    return {side_dividing(pitch.width, 8, 16),
            side_dividing(pitch.height, 4, layout.is_orthogonal() ? 16 : 8)};
}

}  // namespace

std::size_t SpriteBank::Hash::operator()(const Key& key) const noexcept {
    return mix(mix(std::hash<const Image*>{}(key.image), key.style),
               (key.source.y << 32U) + key.source.x + (key.source.width << 16U));
}

CacheLine* SpriteBank::Arena::take(std::size_t lines) {
    constexpr std::size_t block_lines = 4096;
    lines |= 1U;  // Or one row of many tiles would crowd into a few sets of the cache.
    if (blocks_.empty() || used_ + lines > blocks_.back().size()) {
        blocks_.emplace_back(lines > block_lines / 8 ? lines : block_lines);
        used_ = 0;
    }
    used_ += lines;
    return blocks_.back().data() + used_ - lines;
}

SpriteBank::SpriteBank(const Layout& layout, const StyleTable& styles, SpriteUse use)
    : cell_(layout.cell_size()),
      block_(block_for(layout)),
      styles_(&styles),
      use_(use),
      sprites_(SpriteRef::blank + 1),
      sweeps_(styles.sweeps()) {
    prepared_[0].resize(sprites_.size());
}

SpriteRef SpriteBank::find(const TilePicture& picture, StyleId style) {
    if (!picture) {
        return {SpriteRef::no_picture << 1U};
    }
    const Key key{picture.image, picture.source, style, styles_->use(style).is_passing};
    if (const auto found = known_.find(key); found != known_.end()) {
        return found->second;
    }
    const PreparedSprite prepared = prepare_if_kept(key);
    SpriteRef sprite{SpriteRef::blank << 1U};
    if (prepared.coverage != Coverage::none) {
        const bool fills =
            prepared.coverage == Coverage::opaque &&
            Rect{prepared.x, prepared.y, prepared.width, prepared.height} == rect_at({}, cell_);
        sprite.bits = add(key, prepared) << 1U | (fills ? 1U : 0U);
    }
    return known_[key] = sprite;
}

SpriteId SpriteBank::add(const Key& key, const PreparedSprite& prepared) {
    if (dropped_.empty() || prepared.is_kept) {
        prepared_[0].push_back(prepared);
        sprites_.push_back(key);
        return static_cast<SpriteId>(sprites_.size() - 1);
    }
    const SpriteId id = dropped_.back();
    dropped_.pop_back();
    sprites_[id] = key;
    for (std::vector<PreparedSprite>& in_order : prepared_) {
        if (id < in_order.size()) {
            in_order[id] = prepared;
        }
    }
    return id;
}

void SpriteBank::follow_styles() {
    if (std::exchange(sweeps_, styles_->sweeps()) == styles_->sweeps()) {
        return;
    }
    std::erase_if(known_, [&](const auto& known) {
        if (known.first.is_passing && known.second.shows()) {
            dropped_.push_back(known.second.id());
            sprites_[known.second.id()] = {};
        }
        return known.first.is_passing;
    });
}

void SpriteBank::recolor(std::span<const DrawItem> items, bool blue_first) {
    if (styles_->colors_revision() == 0) {
        return;
    }
    static_cast<void>(prepared_sprites(blue_first));
    varying_[blue_first ? 1 : 0].resize(size());
    std::vector<std::uint32_t>& colored_at = colored_at_[blue_first ? 1 : 0];
    colored_at.resize(size());
    last_recolored_.first = 0;
    const auto now = static_cast<std::uint32_t>(styles_->colors_revision() % 0xFFFFFFFFU + 1);
    const std::size_t count = size();  // The ids of the game's own sprites lie beyond it.
    std::uint32_t* const revisions = colored_at.data();
    for (const DrawItem& item : items) {
        if (item.sprite < count && revisions[item.sprite] != now) [[unlikely]] {
            revisions[item.sprite] = now;
            recolor(item.sprite, blue_first);
        }
    }
}

void SpriteBank::recolor(SpriteId id, bool blue_first) {
    PreparedSprite& prepared = prepared_[blue_first ? 1 : 0][id];
    if (!prepared.is_kept || !use_of(id).varies) {
        return;
    }
    Varying& varying = varying_[blue_first ? 1 : 0][id];
    const std::size_t count = std::size_t{1} * prepared.width * prepared.height;
    if (prepared.is_untinted) {
        prepared.is_untinted = false;
        const std::size_t blocks = prepared.shape.count();
        CacheLine* const lines =
            arena_.take((count * sizeof(Color) + blocks) / sizeof(CacheLine) + 1);
        auto* const tinted = reinterpret_cast<Color*>(lines);
        auto* const faded = reinterpret_cast<Coverage*>(tinted + count);
        std::transform(prepared.blocks, prepared.blocks + blocks, faded, [](Coverage own) {
            return own == Coverage::none ? own : Coverage::blended;
        });
        varying = {prepared, tinted, blocks > 0 ? faded : nullptr};
        prepared.pixels = tinted;
    }
    if (std::exchange(last_recolored_.first, sprites_[id].style) != sprites_[id].style) {
        last_recolored_.second = style_of(id);
    }
    const SpriteStyle& style = last_recolored_.second;
    prepared.blend = style.blend;
    if (std::exchange(varying.tint, style.tint) != style.tint) {
        const PreparedSprite& plain = varying.untinted;
        prepared.coverage =
            tint_pixels(plain.pixels, count, plain.coverage,
                        blue_first ? red_and_blue_swapped(style.tint) : style.tint, varying.tinted);
        prepared.blocks = style.tint.a == 255 ? plain.blocks : varying.faded_blocks;
        prepared.veil = !is_built_small && plain.coverage < Coverage::blended
                            ? veil_of(style.tint.a)
                            : std::int16_t{0};
    }
}

SpritePreparer::Request SpriteBank::request_for(const Key& key, bool blue_first) const {
    const Rect& bounds = styles_->bounds(key.style);
    return {.picture = {key.image, key.source},
            .style = (*styles_)[key.style],
            .area = bounds,
            .blue_first = blue_first,
            .is_tile = bounds == rect_at({}, cell_),
            .block = use_ == SpriteUse::drawing ? block_ : Size{},
            .grid_origin = in_whole_cells(bounds, {}, block_) == bounds ? std::optional(Point{})
                                                                        : std::nullopt,
            .is_untinted = styles_->use(key.style).varies};
}

PreparedSprite SpriteBank::prepare(const Key& key, bool blue_first) {
    PreparedSprite prepared =
        preparer_.prepare(request_for(key, blue_first), [&](std::size_t lines) {
            if (use_ == SpriteUse::drawing) {
                return arena_.take(lines);
            }
            scratch_.resize(std::max(scratch_.size(), lines));
            return scratch_.data();
        });
    prepared.is_kept = true;
    return prepared;
}

PreparedSprite SpriteBank::unprepared(const Key& key) const noexcept {
    const Blend own = (*styles_)[key.style].blend;
    return {.coverage = own.mode != BlendMode::normal ? Coverage::mixed : Coverage::blended,
            .blend = own};
}

void SpriteBank::lend(SpriteId id, bool blue_first, const PreparedSprite* pixels) noexcept {
    prepared_[blue_first ? 1 : 0][id] = pixels != nullptr ? *pixels : unprepared(sprites_[id]);
}

PreparedSprite SpriteBank::prepare_if_kept(const Key& key) {
    const SpriteStyle& style = (*styles_)[key.style];
    const Rect& bounds = styles_->bounds(key.style);
    if (bounds.empty()) {
        return {};
    }
    const Coord count = bounds.width * bounds.height;
    const bool is_like_a_tile = !style.is_turned() && count <= 4 * cell_.width * cell_.height;
    const bool waits_for_a_place =
        style.is_turned() && use_ == SpriteUse::drawing && !styles_->use(key.style).varies;
    std::int64_t& room = is_like_a_tile ? room_for_tiles_ : room_for_others_;
    const Coord pixel_bytes = styles_->use(key.style).varies ? 8 : 4;
    if (!key.is_passing && !waits_for_a_place && count <= room / pixel_bytes &&
        (is_like_a_tile || count <= most_kept_pixels)) {
        room -= count * pixel_bytes;
        return prepare(key, false);
    }
    largest_unprepared_ = std::max(largest_unprepared_, count);
    return unprepared(key);
}

const PreparedSprite* SpriteBank::prepared_sprites(bool blue_first) {
    auto& [red_first, swapped] = prepared_;
    for (std::size_t id = swapped.size(); blue_first && id < red_first.size(); ++id) {
        swapped.push_back(red_first[id].is_kept ? prepare(sprites_[id], true)
                                                : unprepared(sprites_[id]));
    }
    return (blue_first ? swapped : red_first).data();
}

Sprite SpriteBank::describe(SpriteId id) const {
    if (id >= sprites_.size() || sprites_[id].image == nullptr) {
        throw std::out_of_range("the sprite id did not come from this renderer's draw list");
    }
    const Key& key = sprites_[id];
    const Rect& bounds = styles_->bounds(key.style);
    const SpriteStyle style = style_of(id).fitted_to(key.source.size());
    const Vec2 origin = style.origin;
    return {
        key.image,
        key.source,
        {origin, origin + style.across, origin + style.across + style.down, origin + style.down},
        style.tint,
        bounds,
        style.blend.mode};
}

Image SpriteBank::image(SpriteId id) const {
    const Rect bounds = describe(id).bounds;
    Image made(bounds.size());
    for (Coord y = 0; y < bounds.height; ++y) {
        const std::span row(made.row(y), bounds.width);
        sample(id, {bounds.x, bounds.y + y}, row);
        std::transform(row.begin(), row.end(), row.begin(), straight);
    }
    return made;
}

void SpriteBank::sample(SpriteId id, std::span<const Coord> columns, Coord y,
                        Color* pixels) const noexcept {
    const Key& key = sprites_[id];
    sample_columns({key.image, key.source}, style_of(id), columns, y, pixels);
}

void SpriteBank::sample(SpriteId id, Point start, std::span<Color> row) const noexcept {
    const Key& key = sprites_[id];
    sample_row({key.image, key.source}, style_of(id), start, row);
}

}  // namespace tilereel
