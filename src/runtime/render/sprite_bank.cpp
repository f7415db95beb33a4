#include "runtime/render/sprite_bank.hpp"

#include <functional>
#include <stdexcept>

#include "runtime/model/arithmetic.hpp"
#include "runtime/render/pixel.hpp"

namespace tilereel {
namespace {

/// Stamps are trimmed in steps of the widest vector, since a narrower one costs as much.
constexpr Coord vector_pixels = 16;
/// Keeps an item's position within 32 bits.
constexpr Coord farthest_pixel = Coord{1} << 29;

/// The part of `pixels` that is worth drawing.
Rect visible_part(const std::vector<Color>& pixels, Size size) {
    Rect box;
    for_each_point(rect_at({}, size), [&](Point at) {
        if (pixels[at.y * size.width + at.x].a != 0 && !box.contains(at)) {
            box = unite(box, rect_at(at, {1, 1}));
        }
    });
    // Stamps of one size make loops of one length, which saves more than trimming a small one.
    if (!box.empty() && size.width * size.height <= vector_pixels * vector_pixels) {
        return rect_at({}, size);
    }
    box.width = std::min(size.width, ceil_div(box.width, vector_pixels) * vector_pixels);
    box.x = std::min(box.x, size.width - box.width);
    return box;
}

Coverage coverage_of(std::span<const Color> pixels) {
    bool any_clear = false;
    for (const Color pixel : pixels) {
        if (pixel.a != 0 && pixel.a != 255) {
            return Coverage::blended;
        }
        any_clear |= pixel.a == 0;
    }
    return any_clear ? Coverage::cut_out : Coverage::opaque;
}

}  // namespace

std::size_t SpriteBank::Hash::operator()(const Key& key) const noexcept {
    return mix(mix(std::hash<const Image*>{}(key.image), key.style),
               (key.source.y << 32U) + key.source.x + (key.source.width << 16U));
}

std::size_t SpriteBank::Hash::operator()(const SpriteStyle& style) const noexcept {
    const Color tint = style.tint;
    std::uint64_t hash = mix(mix(tint.r, tint.g), mix(tint.b, tint.a + 256));
    hash = mix(hash, static_cast<std::uint64_t>(style.blend.mode));
    for (const Vec2 part : {style.origin, style.across, style.down}) {
        hash = mix(mix(hash, std::hash<double>{}(part.x)), std::hash<double>{}(part.y));
    }
    return hash;
}

Color* SpriteBank::Arena::take(std::size_t pixels) {
    constexpr std::size_t block_lines = 4096;
    const std::size_t lines = (pixels + 15) / 16;
    if (blocks_.empty() || used_ + lines > blocks_.back().size()) {
        blocks_.emplace_back(lines > block_lines / 8 ? lines : block_lines);
        used_ = 0;
    }
    used_ += lines;
    return reinterpret_cast<Color*>(blocks_.back().data() + used_ - lines);
}

SpriteBank::SpriteBank(Size cell) : cell_(cell), styles_(1), sprites_(SpriteRef::blank + 1) {
    prepared_[0].resize(sprites_.size());
}

StyleId SpriteBank::intern(const SpriteStyle& style) {
    const auto [entry, added] = style_ids_.try_emplace(style, styles_.size());
    if (added) {
        const Rect bounds = style.bounds();
        const bool drawable = intersect(bounds, grown({}, farthest_pixel)) == bounds;
        styles_.push_back({style, drawable ? bounds : Rect{}});
    }
    return entry->second;
}

SpriteRef SpriteBank::find(const TilePicture& picture, StyleId style) {
    if (!picture) {
        return {SpriteRef::no_picture << 1U};
    }
    const Key key{picture.image, picture.source, style};
    if (const auto found = known_.find(key); found != known_.end()) {
        return found->second;
    }
    const PreparedSprite prepared = prepare(key);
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

PreparedSprite SpriteBank::prepare(const Key& key) {
    const auto& [style, bounds] = styles_[key.style];
    const std::int64_t count = bounds.width * bounds.height;
    if (bounds.empty()) {
        return {};
    }
    const bool mixes = style.blend.mode != BlendMode::normal;
    if (count > (budget_bytes - sampled_bytes_) / 4) {
        all_prepared_ = false;
        return {.coverage = mixes ? Coverage::mixed : Coverage::blended, .blend = style.blend};
    }
    sampled_bytes_ += count * 4;
    scratch_.resize(count);
    for (Coord y = 0; y < bounds.height; ++y) {
        sample_row({key.image, key.source}, style, {bounds.x, bounds.y + y},
                   std::span(scratch_).subspan(y * bounds.width, bounds.width));
    }
    const Rect part = visible_part(scratch_, bounds.size());
    if (part.empty()) {
        return {};
    }
    const std::span pixels(arena_.take(part.width * part.height), part.width * part.height);
    for (Coord y = 0; y < part.height; ++y) {
        std::copy_n(&scratch_[(part.y + y) * bounds.width + part.x], part.width,
                    &pixels[y * part.width]);
    }
    if (count > 1 << 16) {
        scratch_ = std::vector<Color>();
    }
    const auto narrow = [](Coord value) { return static_cast<std::int32_t>(value); };
    return {pixels.data(),
            narrow(bounds.x + part.x),
            narrow(bounds.y + part.y),
            narrow(part.width),
            narrow(part.height),
            mixes ? Coverage::mixed : coverage_of(pixels),
            style.blend};
}

const PreparedSprite* SpriteBank::prepared_sprites(bool blue_first) {
    auto& [red_first, swapped] = prepared_;
    while (blue_first && swapped.size() < red_first.size()) {
        PreparedSprite prepared = red_first[swapped.size()];
        if (prepared.pixels != nullptr) {
            const std::size_t count = static_cast<std::size_t>(prepared.width) * prepared.height;
            Color* copy = arena_.take(count);
            std::transform(prepared.pixels, prepared.pixels + count, copy, red_and_blue_swapped);
            prepared.pixels = copy;
        }
        swapped.push_back(prepared);
    }
    return (blue_first ? swapped : red_first).data();
}

Sprite SpriteBank::describe(SpriteId id) const {
    if (id <= SpriteRef::blank || id >= sprites_.size()) {
        throw std::out_of_range("the sprite id did not come from this renderer's draw list");
    }
    const Key& key = sprites_[id];
    const auto& [laid_out, bounds] = styles_[key.style];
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

void SpriteBank::sample(SpriteId id, Point start, std::span<Color> row) const noexcept {
    const Key& key = sprites_[id];
    sample_row({key.image, key.source}, styles_[key.style].style, start, row);
}

}  // namespace tilereel
