#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "runtime/drawlist/tile_sprites.hpp"

namespace tilereel {

/// The sequence of sprites that an item shows from time 0 on.
struct Reel {
    struct Step {
        SpriteRef sprite;
        std::uint64_t duration = 0;  ///< As in Unrolled, if `timing` is 0.
    };
    std::vector<Step> steps;
    /// A fingerprint of the timing, or 0 if whole milliseconds describe it. Reels with such a
    /// fingerprint are known to look alike only if theirs are equal.
    std::uint64_t timing = 0;

    /// A hash that is equal for reels whose sprites have equal hashes at equal times. A reel that
    /// never changes has the hash of its sprite.
    [[nodiscard]] std::uint64_t hash(const std::function<std::uint64_t(SpriteRef)>& hash_of) const;
};

/// Describes a scene by what it shows, whatever its sheets and ids. The scene must outlive it.
class Appearance {
public:
    /// `window` is the part of the scene's picture that counts, and positions are from its corner.
    /// Every pixel counts as `scale` pixels a side.
    Appearance(const Scene& scene, const Rect& window, Coord scale)
        : scene_(&scene),
          state_(SceneState::of(scene).get()),
          sprites_(*state_, SpriteUse::measuring),
          window_(window),
          scale_(scale) {}

    [[nodiscard]] const Scene& scene() const noexcept { return *scene_; }
    [[nodiscard]] const Track& track_of(const SceneItem& item) const {
        return state_->bound_tiles[item.bound].track;
    }
    [[nodiscard]] Blend blend_of(const SceneItem& item) const {
        return state_->styles[state_->bound_tiles[item.bound].style].blend;
    }
    /// Calls visit(pixels) with rectangles that together hold everything visible.
    void for_each_painted_area(const std::function<void(const Rect&)>& visit) const;
    /// Like SceneState::items_in(), but gives each item its `look`: a hash of its pixels over time.
    [[nodiscard]] std::vector<SceneItem> items_in(const Rect& area);
    /// The sprite that the item shows at `time`. Narrows `unchanged` to the interval in which it
    /// shows that sprite.
    [[nodiscard]] SpriteRef sprite_at(const SceneItem& item, double time, Interval& unchanged);
    /// The premultiplied pixels from `start` rightwards, relative to the item's position.
    void sample(SpriteRef sprite, Point start, std::span<Color> row) const;
    [[nodiscard]] Color color_of(SpriteRef sprite, Point pixel) const;
    [[nodiscard]] Reel reel_of(BoundId bound, Phase phase);

private:
    [[nodiscard]] std::uint64_t look_of(BoundId bound, Phase phase);
    [[nodiscard]] std::uint64_t pixels_hash(SpriteRef sprite);

    const Scene* scene_;
    const SceneState* state_;
    TileSprites sprites_;
    Rect window_;
    Coord scale_;
    std::map<std::pair<BoundId, Phase>, std::uint64_t> looks_;
    std::unordered_map<SpriteId, std::uint64_t> sprite_hashes_;
};

}  // namespace tilereel
