#include "tools/diff/looks.hpp"

#include <bit>

#include "runtime/anim/unroll.hpp"
#include "runtime/model/limits.hpp"

namespace tilereel {

void Looks::for_each_painted_area(const std::function<void(const Rect&)>& visit) const {
    const Rect picture = rect_at({}, scene_->layout.picture().size());
    for (std::size_t layer = 0; layer < scene_->planes.size(); ++layer) {
        const Plane& plane = scene_->planes[layer];
        if (!scene_->layers[layer].visible) {
            continue;
        }
        const auto visit_row = [&](Point first, std::uint64_t mask, const auto& /*actors*/) {
            Rect row;
            for (; mask != 0; mask &= mask - 1) {
                const Point cell{first.x + std::countr_zero(mask), first.y};
                row = unite(row, moved(plane.reach, scene_->layout.corner_of(cell)));
            }
            visit(intersect(moved(row, plane.origin), picture));
        };
        ActorGrid::for_each_row(plane.grid, plane.grid.extent(), visit_row);
        for (const Prop& prop : plane.props) {
            const Rect& bounds = scene_->cast.bank().bounds(scene_->cast.actor(prop.actor).style);
            visit(prop.copies != Prop{}.copies
                      ? picture
                      : intersect(moved(bounds, prop.position + plane.origin), picture));
        }
    }
}

std::vector<Figure> Looks::figures_in(const Rect& area) {
    std::vector<Figure> figures;
    for (std::size_t layer = 0; layer < scene_->planes.size(); ++layer) {
        if (!scene_->layers[layer].visible) {
            continue;
        }
        const Point origin = scene_->planes[layer].origin;
        scene_->find_placements(layer, moved(area, Point{} - origin), placements_);
        for (const Placement& placed : placements_) {
            const Actor& actor = scene_->cast.actor(placed.actor);
            const Point position = placed.position + origin;
            const Phase phase = actor.track.phase_at(placed.cell);
            figures.push_back({position, moved(scene_->cast.bank().bounds(actor.style), position),
                               layer, placed.cell, placed.actor, phase,
                               look_of(placed.actor, phase)});
        }
    }
    return figures;
}

SpriteRef Looks::sprite_at(const Figure& figure, double time, Interval& unchanged) const {
    const FrameSpan frame = scene_->cast.actor(figure.actor).track.at(time, figure.phase);
    unchanged.narrow(frame.during);
    return scene_->cast.sprite_of(figure.actor, frame.index);
}

std::uint64_t Looks::pixels_hash(SpriteRef sprite) {
    if (!sprite.shows()) {
        return 0;
    }
    const auto [known, added] = sprite_hashes_.try_emplace(sprite.id());
    if (added) {
        const SpriteBank& bank = scene_->cast.bank();
        const Rect bounds = bank.sprite_bounds(sprite.id());
        limits::check_pixels(bounds.size(), {scene_->file});
        std::uint64_t hash = mix(mix(mix(1, bounds.x), bounds.y), bounds.width);
        std::vector<Color> row(bounds.width);
        for (Coord y = bounds.y; y < bounds.bottom(); ++y) {
            bank.sample(sprite.id(), {bounds.x, y}, row);
            hash =
                mix(hash, std::hash<std::string_view>{}({reinterpret_cast<const char*>(row.data()),
                                                         row.size() * sizeof(Color)}));
        }
        known->second = hash;
    }
    return known->second;
}

std::uint64_t Looks::look_of(ActorId actor, Phase phase) {
    const auto [known, added] = looks_.try_emplace({actor, phase});
    if (!added) {
        return known->second;
    }
    Cast& cast = scene_->cast;
    const Track& track = cast.actor(actor).track;
    if (track.size() == 1) {
        return known->second = pixels_hash(cast.sprite_of(actor, 0));
    }
    const auto hash_of = [&](TileRef tile) {
        return pixels_hash(
            cast.bank().find(scene_->catalog.picture(tile), cast.actor(actor).style));
    };
    const Unrolled unrolled = unroll(track, phase);
    std::vector<std::pair<std::uint64_t, std::int64_t>> steps;
    for (const Unrolled::Step& step : unrolled.steps) {
        if (steps.empty() || steps.back().first != hash_of(step.tile)) {
            steps.emplace_back(hash_of(step.tile), 0);
        }
        steps.back().second = step.duration_ms == 0 ? 0 : steps.back().second + step.duration_ms;
    }
    if (unrolled.exact && steps.size() == 1) {
        return known->second = steps[0].first;
    }
    std::uint64_t hash = 1;
    for (const auto& [pixels, duration] : steps) {
        hash = mix(mix(hash, pixels), duration);
    }
    if (!unrolled.exact) {  // Only the very same timing can be known to look alike.
        hash = mix(mix(mix(hash, phase.first_frame), std::bit_cast<std::uint64_t>(phase.offset)),
                   track.size());
        for (std::int64_t frame = 0; frame < std::min(track.size(), 16 * limits::clip_frames);
             ++frame) {
            hash = mix(mix(hash, hash_of(track.tile(frame))),
                       std::bit_cast<std::uint64_t>(track.sequence->timeline.duration(frame)));
        }
    }
    return known->second = hash;
}

}  // namespace tilereel
