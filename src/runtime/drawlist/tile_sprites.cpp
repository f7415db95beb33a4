#include "runtime/drawlist/tile_sprites.hpp"

namespace tilereel {
namespace {

constexpr std::uint32_t always = std::numeric_limits<std::uint32_t>::max();
/// The sprites of a longer track are prepared when they are first shown.
constexpr std::int64_t most_listed_frames = 256;

}  // namespace

BoundTiles::BoundTiles(const TileCatalog& catalog, const Layout& layout, Purpose purpose)
    : catalog_(&catalog), bank_(layout, purpose) {}

BoundId BoundTiles::add(BoundTile bound, Binder& binder) {
    const BoundId id = add_picture({}, bound.style);
    tiles_[id] = std::move(bound);
    bind(id, binder);
    return id;
}

BoundId BoundTiles::add_picture(const TilePicture& picture, StyleId style) {
    const SpriteRef sprite = bank_.find(picture, style);
    slots_.resize(tiles_.size());
    if (removed_.empty()) {
        slots_.emplace_back();
        evaluations_.emplace_back();
        tiles_.emplace_back();
        moving_.reserve(tiles_.capacity());
        removed_.push_back(static_cast<BoundId>(tiles_.size() - 1));
    }
    const BoundId id = removed_.back();
    removed_.pop_back();
    slots_[id] = {always, sprite};
    tiles_[id].style = style;
    tiles_[id].frames = {sprite};
    return id;
}

void BoundTiles::remove(BoundId id) {
    removed_.push_back(id);
    tiles_[id] = {};
    evaluations_[id] = {};
}

BoundId BoundTiles::add_track(const Track& track, const std::string& layer, StyleId style) {
    const BoundId id = add_picture({}, style);
    tiles_[id].layer = layer;
    set_track(id, track);
    return id;
}

void BoundTiles::rebind(Binder& binder) {
    for (BoundId id = 0; id < tiles_.size(); ++id) {
        bind(id, binder);
    }
}

void BoundTiles::bind(BoundId id, Binder& binder) {
    if (const std::optional<Cell>& cell = tiles_[id].cell) {
        set_track(id, binder.bind(*cell, tiles_[id].quiet));
    }
}

void BoundTiles::set_track(BoundId id, const Track& track) {
    BoundTile& bound = tiles_[id];
    bound.track = track;
    bound.frames.clear();
    const std::int64_t count = bound.track.size();
    std::vector<SpriteRef> frames;
    for (std::int64_t frame = 0; frame < count && count <= most_listed_frames; ++frame) {
        frames.push_back(sprite_of(id, frame));
    }
    const auto differ = [](SpriteRef a, SpriteRef b) { return a.bits != b.bits; };
    const bool still =
        !frames.empty() && std::adjacent_find(frames.begin(), frames.end(), differ) == frames.end();
    slots_[id] = still ? Slot{always, frames[0]} : Slot{};
    const bool rotates =
        bound.track.varies_by_cell() && bound.track.sequence->mode == ClipMode::random_start_times;
    evaluations_[id] = {.by_first_frame = std::vector<Slot>(rotates ? frames.size() : 0)};
    bound.frames = std::move(frames);
}

SpriteRef BoundTiles::sprite_of(BoundId id, std::int64_t frame) {
    const BoundTile& bound = tiles_[id];
    return bound.frames.empty()
               ? bank_.find(bound.track.picture(bound.track.tile(frame), *catalog_), bound.style)
               : bound.frames[frame];
}

void BoundTiles::begin(double time, const PlaybackState* playback) {
    slots_.resize(tiles_.size());
    replaced_.clear();
    if (++frame_number_ == always) {
        frame_number_ = 1;
        for (BoundId id = 0; id < tiles_.size(); ++id) {
            slots_[id].valid_until = slots_[id].valid_until == always ? always : 0;
            Evaluation& evaluation = evaluations_[id];
            evaluation = {.by_first_frame = std::vector<Slot>(evaluation.by_first_frame.size())};
        }
    }
    time_ = time;
    playback_ = playback;
    moving_.clear();
    unchanged_ = {};
}

SpriteRef BoundTiles::evaluate(BoundId id, Point cell) {
    const Track& track = tiles_[id].track;
    Evaluation& evaluation = evaluations_[id];
    if (evaluation.frame_number != frame_number_) {
        evaluation.frame_number = frame_number_;
        evaluation.clock =
            playback_ != nullptr
                ? playback_->clock(tiles_[id].layer, track.sequence->clip).read(time_)
                : ClockReading{time_, time_, time_};
        moving_.push_back(id);
    }
    const Phase phase = track.phase_at(cell);
    Slot* shared = track.varies_by_cell() ? nullptr : &slots_[id];
    if (!evaluation.by_first_frame.empty()) {
        shared = &evaluation.by_first_frame[phase.first_frame];
        if (shared->valid_until == frame_number_) {
            return shared->sprite;
        }
    }
    const ClockReading& clock = evaluation.clock;
    const FrameSpan frame = track.at(clock.position, phase);
    unchanged_.narrow(clock.game_times(frame.during, clock.position));
    const SpriteRef sprite = sprite_of(id, frame.index);
    if (shared != nullptr) {
        *shared = {frame_number_, sprite};
    }
    return sprite;
}

BoundId BoundTiles::add_stand_in(BoundId like, TileRef tile) {
    const BoundTile& bound = tiles_[like];
    const TileRef shown = tile.tileset < 0 ? bound.track.base : tile;
    StandIn& recent =
        stand_ins_[mix(mix(bound.style, shown.tileset), shown.tile) % stand_ins_.size()];
    if (recent.tile != shown || recent.style != bound.style) {
        recent = {shown, bound.style, bank_.find(catalog_->picture(shown), bound.style)};
    }
    slots_.push_back({always, recent.sprite});
    replaced_.push_back(like);
    return static_cast<BoundId>(slots_.size() - 1);
}

}  // namespace tilereel
