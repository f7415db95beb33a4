#include "runtime/scene/inspection.hpp"

#include "runtime/drawlist/trigger_overlay.hpp"

namespace tilereel {

ShownTile shown_tile(const Scene& scene, std::size_t layer, const Placement& placement, double time,
                     const PlaybackState* playback) {
    const BoundTile& bound = scene.bound_tiles.get(placement.bound);
    const Track& track = bound.track;
    if (playback != nullptr && placement.off_grid == nullptr) {
        if (const std::optional<TriggeredFrame> triggered =
                find_triggered_frame(scene, *playback, layer, placement.cell, time)) {
            return {triggered->tile().tileset < 0 ? track.base : triggered->tile(),
                    triggered->index, triggered->clip};
        }
    }
    if (playback != nullptr && track.sequence) {
        time = playback->clock(bound.layer, track.sequence->clip).read(time).position;
    }
    const std::int64_t frame = track.at(time, track.phase_at(placement.cell)).index;
    return {track.tile(frame), frame};
}

std::optional<CellInfo> inspect_cell(const Scene& scene, std::size_t layer, Point cell, double time,
                                     const PlaybackState* playback) {
    const BoundId* id = scene.planes.at(layer).grid.at(cell);
    if (id == nullptr) {
        return std::nullopt;
    }
    const BoundTile& bound = scene.bound_tiles.get(*id);
    const ShownTile shown = shown_tile(scene, layer, {{}, cell, *id}, time, playback);
    const Sequence* const playing =
        shown.triggered != nullptr ? shown.triggered : bound.track.sequence.get();
    return CellInfo{.painted = bound.cell.value_or(Cell{}),
                    .rule = shown.triggered != nullptr ? AnimationRule::clip : bound.track.rule,
                    .clip = playing != nullptr ? playing->clip : "",
                    .frame = shown.frame,
                    .frame_count = playing != nullptr ? playing->timeline.size() : 1,
                    .tileset = shown.tile.tileset,
                    .tile = shown.tile.tile};
}

}  // namespace tilereel
