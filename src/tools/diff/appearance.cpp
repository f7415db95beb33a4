#include "tools/diff/appearance.hpp"

#include <bit>

#include "runtime/anim/unroll.hpp"
#include "runtime/model/limits.hpp"

namespace tilereel {
namespace {

Rect enlarged(const Rect& rect, Coord scale) {
    return {rect.x * scale, rect.y * scale, rect.width * scale, rect.height * scale};
}

}  // namespace

void Appearance::for_each_painted_area(const std::function<void(const Rect&)>& visit) const {
    const Rect picture = rect_at({}, scene_->layout.picture().size());
    for (std::size_t layer = 0; layer < scene_->planes.size(); ++layer) {
        const Plane& plane = scene_->planes[layer];
        if (!scene_->layers[layer].visible) {
            continue;
        }
        const auto visit_row = [&](Point first, std::uint64_t mask, const auto& /*bound_ids*/) {
            Rect row;
            for (; mask != 0; mask &= mask - 1) {
                const Point cell{first.x + std::countr_zero(mask), first.y};
                row = unite(row, moved(plane.reach, scene_->layout.corner_of(cell)));
            }
            visit(enlarged(intersect(moved(row, plane.origin), picture), scale_));
        };
        BoundGrid::for_each_row(plane.grid, plane.grid.extent(), visit_row);
        for (const OffGridItem& item : plane.off_grid) {
            const Rect& bounds =
                scene_->bound_tiles.bank().bounds(scene_->bound_tiles.get(item.bound).style);
            visit(enlarged(item.copies != OffGridItem{}.copies
                               ? picture
                               : intersect(moved(bounds, item.position + plane.origin), picture),
                           scale_));
        }
    }
}

std::vector<Figure> Appearance::figures_in(const Rect& area) {
    std::vector<Figure> figures = scene_->figures_in(cells_touching(area, {scale_, scale_}));
    for (Figure& figure : figures) {
        figure.position = {figure.position.x * scale_, figure.position.y * scale_};
        figure.bounds = enlarged(figure.bounds, scale_);
        figure.look = look_of(figure.bound, figure.phase);
    }
    return figures;
}

SpriteRef Appearance::sprite_at(const Figure& figure, double time, Interval& unchanged) const {
    const FrameSpan frame = scene_->bound_tiles.get(figure.bound).track.at(time, figure.phase);
    unchanged.narrow(frame.during);
    return scene_->bound_tiles.sprite_of(figure.bound, frame.index);
}

void Appearance::sample(SpriteRef sprite, Point start, std::span<Color> row) const {
    const SpriteBank& bank = scene_->bound_tiles.bank();
    if (scale_ == 1) {
        return bank.sample(sprite.id(), start, row);
    }
    const Rect source = cells_touching(rect_at(start, {std::ssize(row), 1}), {scale_, scale_});
    std::vector<Color> small(source.width);
    bank.sample(sprite.id(), corner(source), small);
    for (Coord x = 0; x < std::ssize(row); ++x) {
        row[x] = small[floor_div(start.x + x, scale_) - source.x];
    }
}

std::uint64_t Appearance::pixels_hash(SpriteRef sprite) {
    if (!sprite.shows()) {
        return 0;
    }
    const auto [known, added] = sprite_hashes_.try_emplace(sprite.id());
    if (added) {
        const Rect bounds = enlarged(scene_->bound_tiles.bank().sprite_bounds(sprite.id()), scale_);
        limits::check_pixels(bounds.size(), {scene_->file});
        std::uint64_t hash = mix(mix(mix(1, bounds.x), bounds.y), bounds.width);
        const Blend blend = scene_->bound_tiles.bank().sprite_blend(sprite.id());
        hash = mix(mix(hash, static_cast<std::uint64_t>(blend.mode)), blend.ceiling);
        std::vector<Color> row(bounds.width);
        for (Coord y = bounds.y; y < bounds.bottom(); ++y) {
            sample(sprite, {bounds.x, y}, row);
            hash =
                mix(hash, std::hash<std::string_view>{}({reinterpret_cast<const char*>(row.data()),
                                                         row.size() * sizeof(Color)}));
        }
        known->second = hash;
    }
    return known->second;
}

std::uint64_t Appearance::look_of(BoundId bound, Phase phase) {
    const auto [known, added] = looks_.try_emplace({bound, phase});
    if (!added) {
        return known->second;
    }
    BoundTiles& bound_tiles = scene_->bound_tiles;
    const Track& track = bound_tiles.get(bound).track;
    if (track.size() == 1) {
        return known->second = pixels_hash(bound_tiles.sprite_of(bound, 0));
    }
    const auto hash_of = [&](TileRef tile) {
        return pixels_hash(bound_tiles.bank().find(track.picture(tile, scene_->catalog),
                                                   bound_tiles.get(bound).style));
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
