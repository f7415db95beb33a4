#include "runtime/scene/style_table.hpp"

#include <functional>

#include "runtime/model/arithmetic.hpp"

namespace tilereel {

std::size_t StyleTable::Hash::operator()(const SpriteStyle& style) const noexcept {
    const Color tint = style.tint;
    std::uint64_t hash = mix(mix(tint.r, tint.g), mix(tint.b, tint.a + 256));
    hash = mix(hash, static_cast<std::uint64_t>(style.blend.mode));
    for (const Vec2 part : {style.origin, style.across, style.down}) {
        hash = mix(mix(hash, std::hash<double>{}(part.x)), std::hash<double>{}(part.y));
    }
    return hash;
}

StyleId StyleTable::intern(const SpriteStyle& style) {
    constexpr Coord farthest_pixel = Coord{1} << 29;  // Keeps a DrawItem's position within 32 bits.
    const auto [entry, added] = ids_.try_emplace(style, entries_.size());
    if (added) {
        const Rect bounds = style.bounds();
        const bool drawable = intersect(bounds, grown({}, farthest_pixel)) == bounds;
        entries_.push_back({style, drawable ? bounds : Rect{}});
    }
    return entry->second;
}

}  // namespace tilereel
