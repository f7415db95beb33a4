#include "runtime/scene/style_table.hpp"

#include <functional>

#include "runtime/model/arithmetic.hpp"

namespace tilereel {

void LayerColor::paint(SpriteStyle& style, double own_opacity) const noexcept {
    const auto faded = [&](double alpha) {
        return static_cast<std::uint8_t>(
            std::clamp<Coord>(round_coord(alpha * opacity * own_opacity), 0, 255));
    };
    style.tint = {tint.r, tint.g, tint.b, faded(tint.a)};
    style.blend.ceiling = style.blend.mode == BlendMode::add ? faded(255) : Blend{}.ceiling;
}

std::size_t StyleTable::Hash::operator()(const Key& key) const noexcept {
    const SpriteStyle& style = key.style;
    const Color tint = style.tint;
    std::uint64_t hash = mix(mix(tint.r, tint.g), mix(tint.b, tint.a + 256));
    hash = mix(mix(hash, static_cast<std::uint64_t>(style.blend.mode)), key.use.layer.value_or(0));
    for (const Vec2 part : {style.origin, style.across, style.down}) {
        hash = mix(mix(hash, std::hash<double>{}(part.x)), std::hash<double>{}(part.y));
    }
    return hash;
}

StyleId StyleTable::intern(const SpriteStyle& style, const StyleUse& use) {
    constexpr Coord farthest_pixel = Coord{1} << 29;  // Keeps a DrawItem's position within 32 bits.
    const auto [known, added] =
        ids_.try_emplace({style, use}, freed_.empty() ? entries_.size() : freed_.back());
    if (added) {
        if (freed_.empty()) {
            entries_.emplace_back();
        } else {
            freed_.pop_back();
        }
        const Rect bounds = style.bounds();
        const bool drawable = intersect(bounds, grown({}, farthest_pixel)) == bounds;
        entries_[known->second] = {known->first, drawable ? bounds : Rect{}};
        unswept_ += use.is_passing ? 1 : 0;
    }
    return known->second;
}

SpriteStyle StyleTable::colored(StyleId id) const noexcept {
    auto [style, use] = entries_[id].key;
    if (use.varies) {
        colors_[use.layer.value_or(0)].paint(style, use.own_opacity);
    }
    return style;
}

void StyleTable::set_color(std::size_t layer, const LayerColor& color) {
    colors_.resize(std::max(colors_.size(), layer + 1));
    colors_[layer] = color;
    ++colors_revision_;
}

void StyleTable::sweep(const std::vector<std::uint8_t>& is_used) {
    std::erase_if(ids_, [&](const auto& known) {
        const bool is_free = known.first.use.is_passing && is_used[known.second] == 0;
        if (is_free) {
            freed_.push_back(known.second);
        }
        return is_free;
    });
    unswept_ = 0;
    ++sweeps_;
}

}  // namespace tilereel
