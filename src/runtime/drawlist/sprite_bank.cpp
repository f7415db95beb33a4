#include "runtime/drawlist/sprite_bank.hpp"

#include <algorithm>
#include <functional>
#include <stdexcept>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/pixel.hpp"

namespace tilereel {
namespace {

/// A larger sprite is prepared by the patch, as far as views show it.
constexpr Coord most_kept_pixels = 1 << 16;

}  // namespace

std::size_t SpriteBank::Hash::operator()(const Key& key) const noexcept {
    return mix(mix(std::hash<const Image*>{}(key.image), key.style),
               (key.source.y << 32U) + key.source.x + (key.source.width << 16U));
}

CacheLine* SpriteBank::Arena::take(std::size_t lines) {
    constexpr std::size_t block_lines = 4096;
    if (blocks_.empty() || used_ + lines > blocks_.back().size()) {
        blocks_.emplace_back(lines > block_lines / 8 ? lines : block_lines);
        used_ = 0;
    }
    used_ += lines;
    return blocks_.back().data() + used_ - lines;
}

SpriteBank::SpriteBank(const Layout& layout, const StyleTable& styles, SpriteUse use)
    : cell_(layout.cell_size()),
      cells_overlap_(!layout.is_orthogonal()),
      styles_(&styles),
      use_(use),
      sprites_(SpriteRef::blank + 1) {
    prepared_[0].resize(sprites_.size());
}

SpriteRef SpriteBank::find(const TilePicture& picture, StyleId style) {
    if (!picture) {
        return {SpriteRef::no_picture << 1U};
    }
    const Key key{picture.image, picture.source, style};
    if (const auto found = known_.find(key); found != known_.end()) {
        return found->second;
    }
    const PreparedSprite prepared = prepare_if_kept(key);
    SpriteRef sprite{SpriteRef::blank << 1U};
    if (prepared.coverage != Coverage::none) {
        const bool fills =
            prepared.coverage == Coverage::opaque &&
            Rect{prepared.x, prepared.y, prepared.width, prepared.height} == rect_at({}, cell_);
        sprite.bits = static_cast<std::uint32_t>(sprites_.size() << 1U) | (fills ? 1U : 0U);
        prepared_[0].push_back(prepared);
        sprites_.push_back(key);
    }
    return known_[key] = sprite;
}

SpritePreparer::Request SpriteBank::request_for(const Key& key, bool blue_first) const {
    const SpriteStyle& style = (*styles_)[key.style];
    const Rect& bounds = styles_->bounds(key.style);
    return {{key.image, key.source},      style,         bounds, blue_first,
            bounds == rect_at({}, cell_), cells_overlap_};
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
    const bool is_like_a_tile =
        style.across.x * style.across.y == 0 && count <= 4 * cell_.width * cell_.height;
    std::int64_t& room = is_like_a_tile ? room_for_tiles_ : room_for_others_;
    if (count <= room / 4 && (is_like_a_tile || count <= most_kept_pixels)) {
        room -= count * 4;
        return prepare(key, false);
    }
    all_prepared_ = false;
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
    if (id <= SpriteRef::blank || id >= sprites_.size()) {
        throw std::out_of_range("the sprite id did not come from this renderer's draw list");
    }
    const Key& key = sprites_[id];
    const SpriteStyle& laid_out = (*styles_)[key.style];
    const Rect& bounds = styles_->bounds(key.style);
    const SpriteStyle style = laid_out.fitted_to(key.source.size());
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

void SpriteBank::sample(SpriteId id, Point start, std::span<Color> row) const noexcept {
    const Key& key = sprites_[id];
    sample_row({key.image, key.source}, (*styles_)[key.style], start, row);
}

}  // namespace tilereel
