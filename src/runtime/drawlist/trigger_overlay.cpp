#include "runtime/drawlist/trigger_overlay.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace tilereel {
namespace {

using Masks = TriggerOverlay::Masks;
constexpr Size chunk_size{BoundGrid::columns, BoundGrid::rows};

Point first_cell_of(Point key) { return {key.x * chunk_size.width, key.y * chunk_size.height}; }

/// The cells of the chunk at `first` that lie in `cells`.
Masks masks_of(Point first, const Rect& cells) {
    Masks masks{};
    const Rect own = intersect(cells, rect_at(first, chunk_size));
    for (Coord y = own.y; y < own.bottom(); ++y) {
        masks[y - first.y] = BoundGrid::mask_of(first.x, own);
    }
    return masks;
}

Masks without(Masks masks, const Masks& others) {
    for (std::size_t row = 0; row < masks.size(); ++row) {
        masks[row] &= ~others[row];
    }
    return masks;
}

/// Calls visit(row, column, the column's bit) for each cell of `masks`.
template <typename Visit>
void for_each_bit(const Masks masks, const Visit& visit) {
    for (std::size_t row = 0; row < masks.size(); ++row) {
        for (std::uint64_t mask = masks[row]; mask != 0; mask &= mask - 1) {
            visit(row, std::countr_zero(mask), mask & (0 - mask));
        }
    }
}

/// Notes that what `cells` show holds at most for `times`.
void narrow(TriggerOverlay::Chunk& chunk, const Masks& cells, Interval times) {
    chunk.all_valid.narrow(times);
    for_each_bit(cells, [&](std::size_t row, int column, std::uint64_t /*bit*/) {
        chunk.valid[row][column].narrow(times);
    });
}

/// Forgets the known cells for which is_stale(the times for which it holds).
template <typename IsStale>
void forget_cells(TriggerOverlay::Chunk& chunk, const IsStale& is_stale) {
    chunk.all_valid = {};
    for_each_bit(chunk.known, [&](std::size_t row, int column, std::uint64_t bit) {
        if (is_stale(chunk.valid[row][column])) {
            chunk.known[row] ^= bit;
        } else {
            chunk.all_valid.narrow(chunk.valid[row][column]);
        }
    });
}

/// Gives `cells` the stage that a trigger is in. If it shows, they are added to `settled`.
void set_stage(TriggerOverlay::Chunk& chunk, const Masks& cells, const Triggered& triggered,
               const ResolvedRoute& route, double time, Masks& settled) {
    Interval during;
    const TriggerStage stage = stage_of(triggered, route, time, during);
    narrow(chunk, cells, during);
    if (stage.kind == TriggerStage::Kind::unseen) {
        return;
    }
    for_each_bit(cells, [&](std::size_t row, int column, std::uint64_t bit) {
        chunk.stages[row][column] = stage;
        chunk.playing[row] |= stage.kind != TriggerStage::Kind::held ? bit : 0;
        chunk.covered[row] |= bit;
        settled[row] |= bit;
    });
}

}  // namespace

void TriggerOverlay::begin(double time, const PlaybackState* playback) {
    time_ = time;
    playback_ = playback;
    for (Layer& layer : layers_) {
        layer.is_active = false;
    }
    if (playback != nullptr) {
        routes_.assign(playback->triggers.routes().size(), {});
        follow(*playback);
        follow_edits();
    }
}

void TriggerOverlay::follow_edits() {
    const auto& [cells, count] = scene_->latest_ended;
    if (count - ended_count_ > cells.size()) {
        ended_count_ = count;
        forget_all();
    }
    for (; ended_count_ < count; ++ended_count_) {
        forget({.cells = rect_at(cells[ended_count_ % cells.size()], {1, 1})});
    }
}

void TriggerOverlay::follow(const PlaybackState& playback) {
    const std::uint64_t seen = std::exchange(playback_revision_, playback.revision);
    const bool has_new_clips =
        std::exchange(clips_revision_, scene_->clips_revision) != scene_->clips_revision;
    if (!has_new_clips && time_ >= playback.forgotten) {
        if (seen == playback.revision) {
            return;
        }
        const auto& changes = playback.latest_changes;
        const auto oldest_new =
            std::find_if(changes.rbegin(), changes.rend(),
                         [&](const auto& change) { return change.revision_before == seen; });
        if (oldest_new != changes.rend()) {
            std::for_each(changes.rbegin(), oldest_new + 1,
                          [&](const auto& change) { forget(change); });
            return;
        }
    }
    forget_all();  // What has changed is not known.
}

void TriggerOverlay::forget_all() {
    for (Layer& layer : layers_) {
        for (auto& [key, chunk] : layer.chunks) {
            chunk.known = {};
        }
    }
}

void TriggerOverlay::forget(const PlaybackState::Change& change) {
    const Rect keys = change.cells.empty() ? Rect{} : cells_touching(change.cells, chunk_size);
    for (Layer& layer : layers_) {
        const auto forget_in = [&](Point key, Chunk& chunk) {
            chunk.known = without(chunk.known, masks_of(first_cell_of(key), change.cells));
        };
        if (keys.size() == Size{1, 1}) {
            if (const auto found = layer.chunks.find(corner(keys)); found != layer.chunks.end()) {
                forget_in(found->first, found->second);
            }
            continue;
        }
        for (auto& [key, chunk] : layer.chunks) {
            if (keys.contains(key)) {
                forget_in(key, chunk);
            } else if (change.retimed_at < forever) {
                chunk.known = without(chunk.known, chunk.playing);
            }
            // A clip that ended after the change of speed may now end at another time.
            if (chunk.all_valid.begin >= change.retimed_at) {
                forget_cells(chunk,
                             [&](Interval valid) { return valid.begin >= change.retimed_at; });
            }
        }
    }
}

bool TriggerOverlay::has_triggers(std::size_t layer) const {
    const std::string& name = scene_->layers[layer].name;
    return playback_ != nullptr && playback_->triggers.has_layer(name) &&
           scene_->drawn_layer(name) == layer;
}

void TriggerOverlay::update(std::size_t layer, const Rect& cells) {
    if (!has_triggers(layer)) {
        return;
    }
    const std::string& name = scene_->layers[layer].name;
    Layer& own = layers_[layer];
    ++update_count_;
    std::size_t in_view = 0;
    const auto visit = [&](Point key, const BoundGrid::Chunk& painted) {
        const Point first = first_cell_of(key);
        const Rect part = intersect(cells, rect_at(first, chunk_size));
        auto chunk = own.chunks.find(key);
        if (chunk == own.chunks.end()) {
            playback_->triggers.find(name, part, time_, found_);
            if (found_.empty()) {
                return;
            }
            chunk = own.chunks.try_emplace(key).first;
        }
        update_chunk(layer, chunk->second, first, part, painted);
        ++in_view;
    };
    scene_->bound_layers[layer].grid.for_each_chunk(cells, visit);
    own.is_active = in_view > 0;
    own.most_in_view = std::max(own.most_in_view, in_view);
    if (own.chunks.size() > 64 + 4 * own.most_in_view) {
        std::erase_if(own.chunks,
                      [&](const auto& entry) { return entry.second.last_update != update_count_; });
    }
}

void TriggerOverlay::update_chunk(std::size_t layer, Chunk& chunk, Point first, const Rect& in_view,
                                  const BoundGrid::Chunk& painted) {
    chunk.last_update = update_count_;
    // Painting terrain changes the tiles of neighbouring cells, and does not end their triggers.
    if (chunk.depends_on_tiles && chunk.scene_revision != scene_->revision) {
        chunk.known = {};
    }
    if (!chunk.all_valid.contains(time_)) {
        forget_cells(chunk, [&](Interval valid) { return !valid.contains(time_); });
    }
    const Masks visible = masks_of(first, in_view);
    const Masks stale = without(visible, chunk.known);
    Coord count = 0;
    Rect around;
    for (Coord row = 0; row < chunk_size.height; ++row) {
        const int left = std::countr_zero(stale[row]);
        count += std::popcount(stale[row]);
        around = unite(around, {first.x + left, first.y + row,
                                chunk_size.width - left - std::countl_zero(stale[row]), 1});
    }
    // One search of an area visits every trigger in it, so scattered cells are sought one by one.
    if (count > 0 && 8 * count >= around.width * around.height) {
        resolve(layer, chunk, first, around);
    } else {
        for_each_bit(stale, [&](std::size_t row, int column, std::uint64_t /*bit*/) {
            resolve(layer, chunk, first,
                    rect_at(first + Point{column, static_cast<Coord>(row)}, {1, 1}));
        });
    }

    // What is held keeps its sprite until the scene changes, since the painted cell may have flips.
    const bool is_edited =
        std::exchange(chunk.scene_revision, scene_->revision) != scene_->revision;
    Masks changing{};
    for (std::size_t row = 0; row < changing.size(); ++row) {
        const std::uint64_t held = is_edited ? chunk.known[row] : stale[row];
        changing[row] = (held & ~chunk.playing[row]) | (visible[row] & chunk.playing[row]);
    }
    set_sprites(chunk, changing, painted);

    Interval& unchanged = sprites_->unchanged();
    if (chunk.all_valid.end >= unchanged.end || visible == chunk.known) {
        unchanged.narrow(chunk.all_valid);
    } else {
        for_each_bit(visible, [&](std::size_t row, int column, std::uint64_t /*bit*/) {
            unchanged.narrow(chunk.valid[row][column]);
        });
    }
}

void TriggerOverlay::set_sprites(Chunk& chunk, const Masks& cells,
                                 const BoundGrid::Chunk& painted) {
    TriggerStage last_stage;
    bool varies_by_tile = false;
    TileRef tile;
    BoundId last_bound = 0;
    SpriteRef sprite;
    for (std::size_t row = 0; row < cells.size(); ++row) {
        std::uint64_t mask = cells[row] & chunk.covered[row] & painted.painted[row];
        for (; mask != 0; mask &= mask - 1) {
            const int column = std::countr_zero(mask);
            const TriggerStage& stage = chunk.stages[row][column];
            const BoundId bound = painted.bound_ids[row][column];
            const bool is_new = stage != last_stage || (varies_by_tile && bound != last_bound);
            if (is_new) {
                const ResolvedRoute own =
                    route(stage.route).on(scene_->bound_tiles[bound].track.base);
                const auto [clip, index] = frame_of(stage, own, time_, sprites_->unchanged());
                tile = clip->frames[index];
                last_stage = stage;
                varies_by_tile = own.varies_by_tile();
            }
            if (std::exchange(last_bound, bound) != bound || is_new) {
                sprite = sprites_->sprite_like(bound, tile);
            }
            chunk.sprites[row][column] = sprite;
        }
    }
}

const ResolvedRoute& TriggerOverlay::route(std::size_t index) {
    if (routes_[index].clock == nullptr) {
        routes_[index] = {*scene_, *playback_, playback_->triggers.routes()[index]};
    }
    return routes_[index];
}

void TriggerOverlay::resolve(std::size_t layer, Chunk& chunk, Point first, const Rect& area) {
    const Masks stale = without(masks_of(first, area), chunk.known);
    chunk.covered = without(chunk.covered, stale);
    chunk.playing = without(chunk.playing, stale);
    for_each_bit(stale, [&](std::size_t row, int column, std::uint64_t bit) {
        chunk.valid[row][column] = {};
        chunk.known[row] |= bit;
    });
    const Masks untouched = without(masks_of(first, rect_at(first, chunk_size)), stale);
    Masks settled = untouched;
    playback_->triggers.find(scene_->layers[layer].name, area, time_, found_);
    for (const Triggered* each : found_) {
        const Masks own = masks_of(first, each->cells);
        // The trigger that replaces this one will be on top, even where this one is covered.
        if (each->replaced_at < forever) {
            narrow(chunk, without(own, untouched), {-forever, each->replaced_at});
        }
        Masks open = without(own, settled);
        if (const BoundLayer& content = scene_->bound_layers[layer]; !content.edits.ended.empty()) {
            for_each_bit(open, [&](std::size_t row, int column, std::uint64_t bit) {
                const Point cell = first + Point{column, static_cast<Coord>(row)};
                open[row] ^= content.has_ended(cell, each->serial) ? bit : 0;
            });
        }
        if (open == Masks{}) {
            continue;
        }
        const ResolvedRoute& common = route(each->route);
        if (!common.varies_by_tile()) {
            set_stage(chunk, open, *each, common, time_, settled);
            continue;
        }
        chunk.depends_on_tiles = true;
        for_each_bit(open, [&](std::size_t row, int column, std::uint64_t bit) {
            const Point cell = first + Point{column, static_cast<Coord>(row)};
            if (const BoundId* id = scene_->bound_layers[layer].grid.at(cell)) {
                Masks one{};
                one[row] = bit;
                set_stage(chunk, one, *each, common.on(scene_->bound_tiles[*id].track.base), time_,
                          settled);
            }
        });
    }
}

}  // namespace tilereel
