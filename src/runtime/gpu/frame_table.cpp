#include "runtime/gpu/frame_table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace tilereel {
namespace {

std::size_t bytes_of(const Rect& area) {
    return static_cast<std::size_t>((area.width + 2) * (area.height + 2)) * sizeof(Color);
}

std::array<Coord, 6> key_of(SpriteId sprite, const Rect& area) {
    return {sprite, area.x, area.y, area.width, area.height};
}

/// As GpuVertex describes it.
Color texel_of(const ShelfPacker::Place& place) {
    const auto byte = [](auto value) { return static_cast<std::uint8_t>(value); };
    const auto [x, y] = place.corner;
    return {byte(x), byte(y), byte(x / 256 + y / 256 * 16), byte(place.page % 255 + 1)};
}

}  // namespace

std::size_t FrameTable::Hash::operator()(const Key& key) const noexcept {
    std::uint64_t hash = 1;
    for (const Coord part : key) {
        hash = mix(hash, part);
    }
    return hash;
}

void FrameTable::begin(double time, const PlaybackState* playback) {
    time_ = time;
    const std::uint64_t revision = playback != nullptr ? playback->revision : 0;
    sprites_.begin(time, playback);
    overlay_.begin(time, playback);
    uploads_.clear();

    const std::size_t count = pages_.images.size();
    // After a sweep, the ids of sprites stand for other pixels.
    bool begins_anew = std::exchange(sweeps_, sprites_.bank().sweeps()) != sprites_.bank().sweeps();
    if (count > pages_when_measured_ || (count > 1 && 8 * released_bytes_ > page_bytes_)) {
        begins_anew |= 2 * live_page_bytes() < page_bytes_;
        pages_when_measured_ = count;
        released_bytes_ = 0;
    }
    if (std::exchange(playback_revision_, revision) != revision || !epoch_valid_.contains(time) ||
        begins_anew) {
        ++epoch_;
        epoch_valid_ = {};
    }
    if (begins_anew) {
        pages_ = Pages(pages_.side());
        places_.clear();
        place_ids_.clear();
        page_bytes_ = 0;
        pages_when_measured_ = 1;
        ++generation_;
        for (Entry& track : tracks_) {
            track.valid = {0, 0};
            track.is_new = true;
        }
    }
}

std::size_t FrameTable::live_page_bytes() {
    std::vector<std::uint8_t> is_counted(places_.size());
    std::size_t bytes = 0;
    const auto count = [&](SpriteId sprite, const Rect& area) {
        const auto found = place_ids_.find(key_of(sprite, area));
        if (found != place_ids_.end() && std::exchange(is_counted[found->second], 1) == 0) {
            bytes += bytes_of(area);
        }
    };
    for (const Entry& track : tracks_) {
        if (track.holders > 0) {
            count(track.sprite, track.area);
            for (const SpriteRef frame : sprites_.frames(track.bound)) {
                count(frame.id(), track.area);
            }
        }
    }
    return bytes;
}

Rect FrameTable::shown_area(BoundId bound) {
    const Rect& bounds = scene_->bounds_of(bound);
    const PreparedSprite* const prepared = sprites_.bank().prepared_sprites(false);
    Rect area = sprites_.frames(bound).empty() ? bounds : Rect{};
    for (const SpriteRef frame : sprites_.frames(bound)) {
        if (const PreparedSprite& sprite = prepared[frame.id()]; frame.shows()) {
            area = unite(area, sprite.is_kept ? intersect(sprite.area(), bounds) : bounds);
        }
    }
    return area;
}

TrackId FrameTable::find(BoundId bound, Point cell, const Rect& area, bool is_triggered) {
    const Track& track = scene_->bound_tiles[bound].track;
    const Phase phase = track.varies_by_cell() ? track.phase_at(cell) : Phase{};
    const Point which = is_triggered ? cell : Point{phase.first_frame, to_coord(phase.offset)};
    // A bound tile's id may be given out again, but not its revision.
    const auto meaning = static_cast<Coord>(scene_->bound_tiles.revisions()[bound]);
    const Key key{meaning, is_triggered ? 1 : 0, which.x, which.y, area.x, area.y};
    const auto [found, is_new] = track_ids_.try_emplace(key);
    if (!is_new) {
        return found->second;
    }
    const std::uint8_t moves = is_triggered || track.size() > 1 ? 1 : 0;
    std::vector<TrackId>& free_ids = free_ids_[moves];
    if (free_ids.empty()) {
        row_moves_.push_back(moves);
        tracks_.resize(row_moves_.size() * columns);
        for (auto id = static_cast<TrackId>(tracks_.size()); free_ids.size() < columns;) {
            free_ids.push_back(--id);
        }
        if (const std::size_t rows = std::bit_ceil(row_moves_.size());
            rows > is_row_changed_.size()) {
            texels_.resize(rows * columns);
            is_row_changed_.assign(rows, 1);
        }
    }
    const TrackId id = found->second = free_ids.back();
    free_ids.pop_back();
    tracks_[id] = {
        .bound = bound, .is_triggered = is_triggered, .cell = cell, .area = area, .key = key};
    return id;
}

void FrameTable::release(TrackId id) {
    if (Entry& track = tracks_[id]; --track.holders == 0) {
        track_ids_.erase(track.key);
        free_ids_[row_moves_[id / columns]].push_back(id);
        released_bytes_ += bytes_of(track.area);
    }
}

std::span<const SpriteRef> FrameTable::early_frames(const Entry& track) const noexcept {
    constexpr std::size_t most_bytes = 4 << 20;
    const std::span<const SpriteRef> frames = sprites_.frames(track.bound);
    const bool is_early = !track.is_triggered && frames.size() * bytes_of(track.area) <= most_bytes;
    return frames.first(is_early ? frames.size() : 0);
}

void FrameTable::evaluate(TrackId id) {
    Entry& track = tracks_[id];
    if (std::exchange(track.is_new, false)) {
        for (const SpriteRef frame : early_frames(track)) {
            if (frame.shows()) {
                place(frame.id(), track.area);
            }
        }
    }
    const SpriteRef* const triggered =
        track.is_triggered ? overlay_.sprite_on(layer_of(id), track.cell) : nullptr;
    const auto [sprite, during] = triggered != nullptr ? TileSprites::Timed{*triggered, {0, 0}}
                                                       : sprites_.timed(track.bound, track.cell);
    track.valid = during;
    track.playback_revision = playback_revision_;
    track.sprite = sprite.id();
    Color texel{0, 0, 0, 0};
    if (sprite.shows()) {
        const std::uint32_t index = place(sprite.id(), track.area);
        track.page = places_[index].page;
        texel = texel_of(places_[index]);
    }
    if (std::exchange(texels_[id], texel) != texel) {
        is_row_changed_[id / columns] = 1;
    }
}

std::uint32_t FrameTable::place(SpriteId sprite, const Rect& area) {
    const auto [found, is_new] = place_ids_.try_emplace(key_of(sprite, area));
    if (is_new) {
        found->second = static_cast<std::uint32_t>(places_.size());
        places_.push_back(pages_.put(sprites_.bank(), sprite, area));
        page_bytes_ += bytes_of(area);
    }
    return found->second;
}

void FrameTable::take_changes(std::vector<GpuTextureChange>& changes) {
    const Size table{columns, std::ssize(is_row_changed_)};
    for (Coord first = 0, end = 0; first < table.height; first = ++end) {
        while (end < table.height && std::exchange(is_row_changed_[end], 0) != 0) {
            ++end;
        }
        if (end > first) {
            changes.push_back(
                {0,
                 table,
                 {0, first, columns, end - first},
                 std::span(texels_).subspan(first * columns, (end - first) * columns)});
        }
    }
    for (std::size_t page = 0; page < pages_.changes.size(); ++page) {
        if (const Rect area = std::exchange(pages_.changes[page], {}); !area.empty()) {
            std::vector<Color>& pixels = uploads_.emplace_back(area.width * area.height);
            for (Coord y = 0; y < area.height; ++y) {
                std::copy_n(pages_.images[page].row(area.y + y) + area.x, area.width,
                            &pixels[y * area.width]);
            }
            changes.push_back({1 + page, pages_.images[page].size(), area, pixels});
        }
    }
}

}  // namespace tilereel
