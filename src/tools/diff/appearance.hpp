#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "runtime/render/scene.hpp"

namespace tilereel {

/// Describes a scene by what it shows, whatever its sheets and ids.
class Appearance {
public:
    /// Every pixel counts as `scale` pixels a side.
    explicit Appearance(Scene& scene, Coord scale = 1) : scene_(&scene), scale_(scale) {}

    [[nodiscard]] Scene& scene() const noexcept { return *scene_; }
    /// Calls visit(pixels) with rectangles that together hold everything visible.
    void for_each_painted_area(const std::function<void(const Rect&)>& visit) const;
    /// As Scene::figures_in(), with the look of each.
    [[nodiscard]] std::vector<Figure> figures_in(const Rect& area);
    /// The sprite on show at `time`; narrows `unchanged` to when that holds.
    [[nodiscard]] SpriteRef sprite_at(const Figure& figure, double time, Interval& unchanged) const;
    /// The premultiplied pixels from `start` rightwards, relative to the figure's position.
    void sample(SpriteRef sprite, Point start, std::span<Color> row) const;

private:
    [[nodiscard]] std::uint64_t look_of(BoundId bound, Phase phase);
    [[nodiscard]] std::uint64_t pixels_hash(SpriteRef sprite);

    Scene* scene_;
    Coord scale_;
    std::map<std::pair<BoundId, Phase>, std::uint64_t> looks_;
    std::unordered_map<SpriteId, std::uint64_t> sprite_hashes_;
};

}  // namespace tilereel
