#include "runtime/render/cast.hpp"

namespace tilereel {
namespace {

constexpr std::uint32_t always = std::numeric_limits<std::uint32_t>::max();
/// The sprites of a longer track are prepared when they are first shown.
constexpr std::int64_t most_listed_frames = 256;

}  // namespace

Cast::Cast(const TileCatalog& catalog, Size cell) : catalog_(&catalog), bank_(cell) {}

ActorId Cast::add(Actor actor, Binder& binder) {
    const ActorId id = add_picture({}, actor.style);
    actors_[id] = std::move(actor);
    bind(id, binder);
    return id;
}

ActorId Cast::add_picture(const TilePicture& picture, StyleId style) {
    const SpriteRef sprite = bank_.find(picture, style);
    slots_.resize(actors_.size());
    slots_.push_back({always, sprite});
    evaluations_.emplace_back();
    Actor& actor = actors_.emplace_back();
    actor.style = style;
    actor.frames = {sprite};
    moving_.reserve(actors_.capacity());
    return static_cast<ActorId>(actors_.size() - 1);
}

void Cast::rebind(Binder& binder) {
    for (ActorId id = 0; id < actors_.size(); ++id) {
        bind(id, binder);
    }
}

void Cast::bind(ActorId id, Binder& binder) {
    Actor& actor = actors_[id];
    if (!actor.cell) {
        return;
    }
    actor.track = binder.bind(*actor.cell, actor.quiet);
    actor.frames.clear();
    const std::int64_t count = actor.track.size();
    std::vector<SpriteRef> frames;
    for (std::int64_t frame = 0; frame < count && count <= most_listed_frames; ++frame) {
        frames.push_back(sprite_of(id, frame));
    }
    const auto differ = [](SpriteRef a, SpriteRef b) { return a.bits != b.bits; };
    const bool still =
        !frames.empty() && std::adjacent_find(frames.begin(), frames.end(), differ) == frames.end();
    slots_[id] = still ? Slot{always, frames[0]} : Slot{};
    const bool rotates =
        actor.track.varies_by_cell() && actor.track.sequence->mode == ClipMode::random_start_times;
    evaluations_[id] = {.by_first_frame = std::vector<Slot>(rotates ? frames.size() : 0)};
    actor.frames = std::move(frames);
}

SpriteRef Cast::sprite_of(ActorId id, std::int64_t frame) {
    const Actor& actor = actors_[id];
    return actor.frames.empty()
               ? bank_.find(catalog_->picture(actor.track.tile(frame)), actor.style)
               : actor.frames[frame];
}

void Cast::begin(double time, const PlaybackState* playback) {
    slots_.resize(actors_.size());
    if (++frame_number_ == always) {
        frame_number_ = 1;
        for (ActorId id = 0; id < actors_.size(); ++id) {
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

SpriteRef Cast::evaluate(ActorId id, Point cell) {
    const Track& track = actors_[id].track;
    Evaluation& evaluation = evaluations_[id];
    if (evaluation.frame_number != frame_number_) {
        evaluation.frame_number = frame_number_;
        evaluation.clock =
            playback_ != nullptr
                ? playback_->clock(actors_[id].layer, track.sequence->clip).read(time_)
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

ActorId Cast::add_stand_in(ActorId like, TileRef tile) {
    const Actor& actor = actors_[like];
    const TileRef shown = tile.tileset < 0 ? actor.track.base : tile;
    StandIn& recent =
        stand_ins_[mix(mix(actor.style, shown.tileset), shown.tile) % stand_ins_.size()];
    if (recent.tile != shown || recent.style != actor.style) {
        recent = {shown, actor.style, bank_.find(catalog_->picture(shown), actor.style)};
    }
    slots_.push_back({always, recent.sprite});
    return static_cast<ActorId>(slots_.size() - 1);
}

}  // namespace tilereel
