#include "tools/convert/bake.hpp"

#include <fmt/format.h>

#include "io/saving/references.hpp"
#include "runtime/anim/binder.hpp"
#include "runtime/anim/sheet_sequences.hpp"
#include "runtime/anim/unroll.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/sheet_frames.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"
#include "tools/convert/cell_properties.hpp"
#include "tools/convert/losses.hpp"
#include "tools/warn.hpp"

namespace tilereel {
namespace {

/// The most time offsets that one tile may be baked with. Each offset costs a new tile.
constexpr std::size_t most_offsets = 256;

/// Adds the sidecars whose clips the map names to its sources, which no output replaces. Other
/// sidecars near the map are left out, since an earlier conversion may have written them.
void add_needed_sidecars(Map& map, const ClipSet& clips) {
    const std::set<std::string> names = references_in(map).texts;
    std::set<std::filesystem::path> needed;
    for (const TileAnimClip& clip : clips.clips) {
        if (names.contains(clip.name)) {
            needed.insert(clip.where.file);
        }
    }
    for (const Diagnostic& fault : clips.broken) {
        needed.insert(fault.where.file);
    }
    std::ranges::copy_if(clips.sidecars, std::back_inserter(map.sources),
                         [&](const std::filesystem::path& file) { return needed.contains(file); });
}

class Baker {
public:
    Baker(Map map, bool from_clip_map, const ClipSet& clips, const BakeOptions& options)
        : options_(options),
          map_(std::move(map)),
          from_clip_map_(from_clip_map),
          clips_(clips),
          sources_(map_.tilesets),
          catalog_(sources_),
          binder_(catalog_, clips, map_.file) {
        append(map_.warnings, clips.warnings);
        add_needed_sidecars(map_, clips);
    }

    Baked run() {
        for_each_layer(map_.layers, [&](const Layer& layer) {
            for_each_used_cell(layer.cells,
                               [&](const Cell& cell) { sharing_.add(with_own_properties(cell)); });
        });
        for_each_layer(map_.layers, [&](Layer& layer) {
            bake_cells(layer);
            for (MapObject& object : layer.objects) {
                if (const std::optional<Cell> tile = object.tile) {
                    const Track track = binder_.bind(*tile, !layer.visible);
                    object.tile = baked_cell(with_own_properties(*tile), track, track.phase_at({}));
                }
            }
        });
        if (options_.bakes_unpainted) {
            bake_unpainted();
        }
        std::erase_if(lost_tags_,
                      [&](const std::string& tag) { return baked_clips_.contains(tag); });
        report_unplayed(map_, "tags", {lost_tags_.begin(), lost_tags_.end()});
        const bool baked_any = map_.tilesets.size() > sources_.size();
        for (std::size_t index = 0; index < sources_.size(); ++index) {
            Tileset& tileset = map_.tilesets[index];
            tileset.stride.reset();
            for (Tile& tile : tileset.tiles) {
                if ((baked_any || from_clip_map_) && drop_playing_keys(tile.properties)) {
                    tileset.source.clear();
                }
            }
        }
        append(map_.warnings, binder_.warnings());
        // A clip map's objects have a collection of their own, which is packed like the new tiles.
        const bool has_objects = from_clip_map_ && !sources_.empty() && !sources_.back().sheet;
        return {std::move(map_), static_cast<int>(sources_.size()) - (has_objects ? 1 : 0),
                playable_clips(), std::move(tag_clips_)};
    }

private:
    [[nodiscard]] std::vector<PlayableClip> playable_clips() const {
        std::vector<PlayableClip> found;
        std::set<std::string_view> names;
        for (const TileAnimClip& clip : clips_.clips) {
            const std::shared_ptr<const Sequence> sequence = binder_.clip(clip.name);
            if (!sequence || !names.insert(clip.name).second) {
                continue;
            }
            std::vector<TileRef> frames(clip.frames.size());
            const std::vector<std::size_t> order = playing_order(clip);
            for (std::size_t step = 0; step < order.size(); ++step) {
                frames[order[step]] = sequence->frames[step];
            }
            found.push_back({clip, std::move(frames), baked_clips_.contains(clip.name)});
        }
        return found;
    }

    void bake_unpainted() {
        for (int index = 0; index < std::ssize(sources_); ++index) {
            const auto bake_if_it_changes = [&](TileId id) {
                if (binder_.timeline_animation({index, id})) {
                    baked_cell({index, id}, binder_.bind({index, id}, true), {});
                }
            };
            const Tileset& tileset = sources_[index];
            for (TileId id = 0;
                 tileset.sheet && has_frames(*tileset.sheet) && id < tile_count(tileset); ++id) {
                bake_if_it_changes(id);
            }
            for (const Tile& tile : tileset.tiles) {
                bake_if_it_changes(tile.id);
            }
        }
    }

    /// Removes the properties that choose a clip or a time offset, and returns whether there were
    /// any. If they stayed, they would apply a second time to the baked animation.
    bool drop_playing_keys(Properties& properties) const {
        return 0 < std::erase_if(properties, [&](const Property& property) {
                   return property.name == clips_.clip_property || property.name == offset_property;
               });
    }

    /// A copy of `cell` without the properties that choose its animation or repeat its tile's.
    [[nodiscard]] Cell with_own_properties(const Cell& cell) const {
        Properties own = cell.properties;
        drop_playing_keys(own);
        const Tile* entry = catalog_.entry(tile_of(cell));
        // tilemap-editor copies a tile's properties into each cell that it paints.
        std::erase_if(own, [&](const Property& property) {
            const Value* given =
                entry != nullptr ? find_property(entry->properties, property.name) : nullptr;
            return given != nullptr && *given == property.value;
        });
        return {cell.tileset, cell.tile, cell.flips, std::move(own)};
    }

    void bake_cells(Layer& layer) {
        const std::vector<Cell>& palette = layer.cells.palette();
        const std::vector<std::int64_t> use = palette_use(layer.cells);
        std::vector<Track> tracks(palette.size());
        for (std::size_t id = 0; id < palette.size(); ++id) {
            tracks[id] = use[id] > 0 ? binder_.bind(palette[id], !layer.visible) : Track{};
        }
        std::map<TileRef, std::set<double>> offsets;
        layer.cells.for_each([&](Point position, CellGrid::Id id) {
            if (const double offset = tracks[id].phase_at(position).offset; offset != 0) {
                offsets[tracks[id].base].insert(offset);
            }
        });
        CellGrid baked;
        std::map<std::pair<CellGrid::Id, Phase>, std::optional<CellGrid::Id>> known;
        layer.cells.for_each([&](Point position, CellGrid::Id id) {
            Phase phase = tracks[id].phase_at(position);
            if (phase.offset != 0 && offsets[tracks[id].base].size() > most_offsets) {
                phase.offset = coarse_offset(tracks[id], phase.offset);
            }
            const auto [entry, added] = known.try_emplace({id, phase});
            std::optional<CellGrid::Id>& made = entry->second;
            if (added) {
                Cell painted = with_own_properties(palette[id]);
                Properties unshared = sharing_.take_unshared(painted);
                if (std::optional<Cell> cell = baked_cell(painted, tracks[id], phase)) {
                    cell->properties = std::move(unshared);
                    made = baked.intern(*cell);
                }
            }
            if (made) {
                baked.set(position, *made);
            }
        });
        layer.cells = std::move(baked);
    }

    double coarse_offset(const Track& track, double offset) {
        const Timeline& timeline = track.sequence->timeline;
        const double step = std::ceil(timeline.total() / most_offsets);
        if (!timeline.loops()) {
            offset = std::min(offset, std::ceil(timeline.total()));
        }
        if (!(step > 1) || std::isinf(step)) {
            const auto period = timeline.loops() ? whole_period(timeline) : std::nullopt;
            return period ? floor_mod(offset, static_cast<double>(*period)) : offset;
        }
        warn_once(map_, map_.file, "approximated",
                  fmt::format("{} has over {} time offsets, so each is moved by up to {} ms",
                              name_of(track), most_offsets, std::floor(step / 2)));
        const double within = timeline.loops() ? floor_mod(offset, timeline.total()) : offset;
        return std::round(within / step) * step;
    }

    [[nodiscard]] std::string name_of(const Track& track) const {
        return track.rule == AnimationRule::clip
                   ? "clip " + quote(track.sequence->clip)
                   : "the animation of " + catalog_.describe(track.base);
    }

    /// The cell that replaces `cell`, or nothing if it is dropped. All its properties go into a new
    /// tile, which it shares with every equal cell.
    std::optional<Cell> baked_cell(const Cell& cell, const Track& track, Phase phase) {
        const Tileset* tileset = catalog_.tileset(cell.tileset);
        const Size size = tileset != nullptr ? tileset->tile_size : map_.tile_size;
        // A clip map hangs a turned tile from its top left corner, and Tiled stands it on its
        // bottom.
        const Coord drop = from_clip_map_ && cell.flips.diagonal ? size.width - size.height : 0;
        const bool has_picture = static_cast<bool>(catalog_.picture(track.base));
        const Tile* entry = catalog_.entry(track.base);
        // Other programs show only the first frame of a sheet.
        const bool changes = binder_.timeline_animation(track.base) != nullptr;
        const bool plays_as_is =
            !changes && (track.rule == AnimationRule::tile_animation
                             ? phase == Phase{}
                             : !track.sequence && (entry == nullptr || entry->animation.empty()));
        if (from_clip_map_ && !has_picture && !track.sequence) {
            warn_once(map_, map_.file, "tile-out-of-range",
                      fmt::format("cells of {} are left empty: it has no picture",
                                  catalog_.describe(track.base)));
            return std::nullopt;
        }
        const Properties& own = cell.properties;
        if (plays_as_is && own.empty() && drop == 0) {
            return Cell{cell.tileset, cell.tile, cell.flips};
        }
        const int index = collection_for(cell.tileset, drop);
        const CellGrid::Id kind = kinds_.intern({cell.tileset, cell.tile, {}, own});
        const auto [known, added] = tiles_.try_emplace({kind, index, track.sequence.get(), phase});
        if (!added) {
            return Cell{index, known->second, cell.flips};
        }
        Tile tile = entry != nullptr ? game_data_of(*entry) : Tile{};
        drop_playing_keys(tile.properties);
        std::erase_if(tile.properties, [&](const Property& property) {
            return find_property(own, property.name) != nullptr;
        });
        tile.properties.insert(tile.properties.end(), own.begin(), own.end());
        if (track.sequence) {
            add_animation(tile, index, track, phase);
        }
        if (changes) {
            add_tags(tile, index, track.base);
        }
        known->second = add_tile(index, std::move(tile), track.base);
        return Cell{index, known->second, cell.flips};
    }

    /// The tile of a collection that shows one frame. It has that frame's colliders, since a cell
    /// collides as the frame on show does.
    TileId frame_tile(int collection, TileRef shown) {
        const auto [frame, added] = frames_.try_emplace({collection, shown});
        if (added) {
            const Tile* entry = catalog_.entry(shown);
            frame->second = add_tile(
                collection, entry != nullptr ? Tile{.collision = entry->collision} : Tile{}, shown);
        }
        return frame->second;
    }

    /// Gives `tile` a clip of its own for each tag of the sheet of `source`.
    void add_tags(Tile& tile, int collection, TileRef source) {
        const Sheet& sheet = *catalog_.sheet_of(source);
        for (const SheetTag& tag : sheet.timeline->tags) {
            const std::string key = std::string(own_clip_prefix) + tag.name;
            PlayableClip playable{clip_of_tag(tag, *sheet.timeline)};
            if (playable.clip.name.empty() || find_property(tile.properties, key) != nullptr) {
                continue;
            }
            if (!options_.keeps_tags) {
                lost_tags_.insert(tag.name);
                continue;
            }
            playable.clip.name = fmt::format("{}-{}-{}-{}", to_utf8(sheet.file.stem()), collection,
                                             source.tile, tag.name);
            tile.properties.push_back({key, playable.clip.name});
            if (tag_clip_names_.insert(playable.clip.name).second) {
                for (const TileClipFrame& frame : playable.clip.frames) {
                    source.frame = static_cast<int>(frame.variant);
                    playable.frames.push_back({collection, frame_tile(collection, source)});
                }
                tag_clips_.push_back(std::move(playable));
            }
        }
    }

    void add_animation(Tile& tile, int collection, const Track& track, Phase phase) {
        const Unrolled unrolled = unroll(track, phase);
        warn_unless_exact(map_, unrolled, name_of(track));
        for (const Unrolled::Step& step : unrolled.steps) {
            // Phaser hides a tile whose durations are all 0.
            tile.animation.push_back({frame_tile(collection, step.tile),
                                      unrolled.steps.size() == 1 ? 1000 : step.duration_ms});
        }
        if (track.rule == AnimationRule::clip) {
            std::erase_if(tile.properties,
                          [](const Property& old) { return old.name == baked_clip_property; });
            tile.properties.push_back({std::string(baked_clip_property), track.sequence->clip});
            baked_clips_.insert(track.sequence->clip);
        }
    }

    /// An image collection that places its tiles as tileset `source` does, `drop` pixels lower.
    int collection_for(int source, Coord drop) {
        const auto [known, added] = collections_.try_emplace({source, drop}, map_.tilesets.size());
        if (added) {
            const Tileset* tileset = catalog_.tileset(source);
            Tileset collection =
                tileset != nullptr ? *tileset : Tileset{.tile_size = map_.tile_size};
            collection.sheet.reset();
            collection.stride.reset();
            collection.tiles.clear();
            collection.wang_sets.clear();
            collection.source.clear();
            collection.tile_offset.y += drop;
            map_.tilesets.push_back(std::move(collection));
        }
        return known->second;
    }

    TileId add_tile(int collection, Tile tile, TileRef shown) {
        std::vector<Tile>& tiles = map_.tilesets[collection].tiles;
        tile.id = std::ssize(tiles);
        if (const TilePicture picture = catalog_.picture(shown)) {
            tile.sheet = frame_as_sheet(*catalog_.sheet_of(shown), shown.frame);
            tile.region = picture.source;
        } else {
            tile.sheet = new_sheet(Image(map_.tilesets[collection].tile_size));
        }
        tiles.push_back(std::move(tile));
        return tiles.back().id;
    }

    BakeOptions options_;
    Map map_;
    bool from_clip_map_;
    const ClipSet& clips_;
    std::set<std::string> baked_clips_;
    std::vector<PlayableClip> tag_clips_;
    std::set<std::string> tag_clip_names_;
    std::set<std::string> lost_tags_;
    const std::vector<Tileset> sources_;
    TileCatalog catalog_;
    Binder binder_;
    std::map<std::pair<int, Coord>, int> collections_;
    std::map<std::pair<int, TileRef>, TileId> frames_;
    PropertySharing sharing_;
    CellGrid kinds_;  // No cells; it only numbers each tile with each set of properties.
    std::map<std::tuple<CellGrid::Id, int, const Sequence*, Phase>, TileId> tiles_;
};

}  // namespace

void warn_unless_exact(Map& map, const Unrolled& unrolled, const std::string& name) {
    if (!unrolled.exact) {
        warn_once(
            map, map.file, "approximated",
            unrolled.drift_ms != 0
                ? fmt::format("Tiled has whole milliseconds only, so each loop of {} is off by "
                              "{:.3g} ms",
                              name, unrolled.drift_ms)
                : fmt::format("{} is too long for Tiled, and is cut short", name));
    }
}

void require_painted_sheets(const Map& map, const ClipMapParts& parts) {
    const auto require = [&](const Cell& cell) {
        const bool is_known = cell.tileset >= 0 && cell.tileset < std::ssize(map.tilesets);
        const Sheet sheet = is_known ? map.tilesets[cell.tileset].sheet.value_or(Sheet{}) : Sheet{};
        if (!sheet.path.empty() && !sheet.image) {
            throw Error("missing-image",
                        {map.file, fmt::format("/resources/tilesets/{}", cell.tileset)},
                        fmt::format("nothing is written, since the map paints from the image {}, "
                                    "which was not read",
                                    quote(sheet.path)));
        }
    };
    for (const Layer& layer : map.layers) {
        if (layer.kind == LayerKind::tile) {
            for_each_used_cell(layer.cells, require);
        }
        for (const MapObject& object : layer.objects) {
            if (parts.object_layers && object.tile) {
                require(*object.tile);
            }
        }
    }
}

Baked bake(const Map& map, const ClipSet& clips, const BakeOptions& options) {
    const ClipMapParts& parts = options.parts;
    const bool from_clip_map = map.kind == MapKind::clip_map;
    if (from_clip_map) {
        require_painted_sheets(map, parts);
    }
    Map tiled = from_clip_map ? as_tiled_map(map, parts) : map;
    if (!from_clip_map) {
        tiled.warnings.clear();
    }
    warn_of_unsaved_xml(map, tiled);
    warn_of_untyped_properties(map, tiled);
    require_clips(map, clips, options.written);
    return Baker(std::move(tiled), from_clip_map, clips, options).run();
}

}  // namespace tilereel
