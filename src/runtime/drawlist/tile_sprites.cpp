#include "runtime/drawlist/tile_sprites.hpp"

#include <algorithm>
#include <limits>

namespace tilereel {
namespace {

constexpr std::uint32_t always = std::numeric_limits<std::uint32_t>::max();
/// The sprites of a longer track are prepared when they are first shown.
constexpr std::int64_t most_listed_frames = 256;

}  // namespace

TileSprites::TileSprites(const SceneState& scene, SpriteUse use)
    : scene_(&scene), bank_(scene.layout, scene.styles, use) {
    follow_scene();
}

void TileSprites::follow_scene() {
    const BoundTiles& tiles = scene_->bound_tiles;
    if (revision_ == tiles.revision()) {
        return;
    }
    bank_.follow_styles();
    recent_ = {};
    entries_.resize(tiles.size());
    slots_.resize(tiles.size());
    moving_.reserve(entries_.capacity());
    for (BoundId id = 0; id < tiles.size(); ++id) {
        if (tiles.revisions()[id] > revision_) {
            prepare(id);
        }
    }
    revision_ = tiles.revision();
}

void TileSprites::prepare(BoundId id) {
    const Track& track = scene_->bound_tiles[id].track;
    entries_[id] = {};
    std::vector<SpriteRef> frames;
    for (std::int64_t frame = 0; frame < track.size() && track.size() <= most_listed_frames;
         ++frame) {
        frames.push_back(sprite_of(id, frame));
    }
    const auto differ = [](SpriteRef a, SpriteRef b) { return a.bits != b.bits; };
    const bool still =
        !frames.empty() && std::adjacent_find(frames.begin(), frames.end(), differ) == frames.end();
    slots_[id] = still ? Slot{always, frames[0]} : Slot{};
    if (track.varies_by_cell() && track.sequence->mode == ClipMode::random_start_times) {
        entries_[id].by_first_frame.resize(frames.size());
    }
    entries_[id].frames = std::move(frames);
}

SpriteRef TileSprites::sprite_of(BoundId id, std::int64_t frame) {
    if (!entries_[id].frames.empty()) {
        return entries_[id].frames[frame];
    }
    const BoundTile& bound = scene_->bound_tiles[id];
    return bank_.find(bound.picture(bound.track.tile(frame), scene_->catalog), bound.style);
}

SpriteRef TileSprites::sprite_like(BoundId id, TileRef tile) {
    const BoundTile& bound = scene_->bound_tiles[id];
    const TileRef shown = shown_on(bound.track.base, tile);
    if (!bound.cell) {
        return bank_.find(bound.picture(shown, scene_->catalog), bound.style);
    }
    Recent& recent =
        recent_[mix(mix(bound.style, shown.tileset + shown.frame), shown.tile) % recent_.size()];
    if (recent.tile != shown || recent.style != bound.style) {
        recent = {shown, bound.style, bank_.find(scene_->catalog.picture(shown), bound.style)};
    }
    return recent.sprite;
}

void TileSprites::begin(double time, const PlaybackState* playback) {
    if (++frame_number_ == always) {
        frame_number_ = 1;
        revision_ = 0;  // Every slot is reset, since old frame numbers would be taken for new ones.
    }
    follow_scene();
    time_ = time;
    playback_ = playback;
    moving_.clear();
    unchanged_ = {};
}

inline const ClockReading& TileSprites::clock_of(BoundId id) {
    Entry& entry = entries_[id];
    if (entry.frame_number != frame_number_) {
        const BoundTile& bound = scene_->bound_tiles[id];
        const std::string& layer = scene_->layers[bound.layer].name;
        entry.frame_number = frame_number_;
        entry.clock = playback_ != nullptr
                          ? playback_->clock(layer, bound.track.sequence->clip).read(time_)
                          : ClockReading{time_, time_, time_};
        moving_.push_back(id);
    }
    return entry.clock;
}

inline TileSprites::Timed TileSprites::timed(BoundId id, const ClockReading& clock, Phase phase) {
    const FrameSpan frame = scene_->bound_tiles[id].track.at(clock.position, phase);
    return {sprite_of(id, frame.index), clock.game_times(frame.during, clock.position)};
}

TileSprites::Timed TileSprites::timed(BoundId id, Point cell) {
    if (slots_[id].valid_until == always) {
        return {slots_[id].sprite};
    }
    return timed(id, clock_of(id), scene_->bound_tiles[id].track.phase_at(cell));
}

SpriteRef TileSprites::evaluate(BoundId id, Point cell) {
    const Track& track = scene_->bound_tiles[id].track;
    const ClockReading& clock = clock_of(id);
    const Phase phase = track.phase_at(cell);
    Slot* shared = track.varies_by_cell() ? nullptr : &slots_[id];
    if (Entry& entry = entries_[id]; !entry.by_first_frame.empty()) {
        shared = &entry.by_first_frame[phase.first_frame];
        if (shared->valid_until == frame_number_) {
            return shared->sprite;
        }
    }
    const auto [sprite, during] = timed(id, clock, phase);
    unchanged_.narrow(during);
    if (shared != nullptr) {
        *shared = {frame_number_, sprite};
    }
    return sprite;
}

}  // namespace tilereel
