#include "tools/pack/packer.hpp"

#include <fmt/format.h>

#include <set>

#include "io/json/json_writer.hpp"
#include "io/tiled/writer.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/pictures.hpp"
#include "runtime/model/text.hpp"
#include "tools/pack/picture_pool.hpp"
#include "tools/warn.hpp"

namespace tilereel {
namespace {

using PictureId = PicturePool::Id;

/// The picture and the colliders of a frame. Frames share a place on a sheet only if both are
/// equal.
struct Face {
    PictureId picture = 0;
    std::size_t colliders = 0;  ///< Index into Packer::collider_groups_; 0 for none.
    friend auto operator<=>(const Face&, const Face&) = default;
};

/// A tileset with only the settings that apply to all its tiles. Tiles share a sheet only if these
/// are equal.
Tileset settings_of(const Tileset& source, Size tile_size) {
    return {.tile_size = tile_size,
            .tile_offset = source.tile_offset,
            .object_anchor = source.object_anchor,
            .fit_to_grid = source.fit_to_grid,
            .keep_aspect = source.keep_aspect,
            .properties = source.properties,
            .extra = source.extra,
            .class_name = source.class_name,
            .collision_grid = source.collision_grid,
            .transformations = source.transformations,
            .old_terrains = source.old_terrains};
}

/// One new tileset while it is being filled.
struct PackedSheet {
    Tileset tileset;
    std::vector<PictureId> slots{};
    std::map<Face, TileId> by_face{};
    std::set<int> sources{};

    TileId add(Face face) {
        by_face.try_emplace(face, std::ssize(slots));
        slots.push_back(face.picture);
        return std::ssize(slots) - 1;
    }
};

/// The new sheets for tiles with equal settings. If `settings` has no tile size, they are image
/// collections.
struct Family {
    Tileset settings;
    std::int64_t capacity = 0;
    std::vector<int> sheets{};
    /// Places that only frames use so far. A painted tile with the same face may take one over.
    std::multimap<Face, TileRef> unclaimed{};
    /// The place of each packed tile, by its picture, its data and its animation.
    std::map<std::string, TileRef> by_identity{};
};

class Packer {
public:
    Packer(Map& map, const OptimizeOptions& options, int first, UnlikeFrames unlike)
        : map_(map),
          options_(options),
          first_(first),
          unlike_(unlike),
          catalog_(map.tilesets),
          pool_(catalog_) {
        for (int index = first; index < std::ssize(map.tilesets); ++index) {
            for (const WangSet& set : map.tilesets[index].wang_sets) {
                for (const WangTile& tile : set.tiles) {
                    wang_roles_[{index, tile.tile}].push_back(Value::Array{
                        index, set.name, Value::Array(tile.colors.begin(), tile.colors.end())});
                }
            }
        }
    }

    std::int64_t pack(std::span<TileRef> clip_frames) {
        place_tiles();
        for (TileRef& frame : clip_frames) {
            place_clip_frame(frame);
        }
        give_frames_their_colliders();
        std::vector<Tileset> tilesets(map_.tilesets.begin(), map_.tilesets.begin() + first_);
        std::int64_t count = 0;
        carry_wang_sets();
        for (PackedSheet& sheet : sheets_) {
            count += std::ssize(sheet.slots);
            tilesets.push_back(finish(sheet, std::ssize(tilesets) - first_));
        }
        replace_cells(map_, [&](Cell cell) -> std::optional<Cell> {
            const auto found = places_.find(tile_of(cell));
            if (found != places_.end()) {
                cell.tileset = first_ + found->second.tileset;
                cell.tile = found->second.tile;
            }
            return found != places_.end() || cell.tileset < first_ ? std::optional(cell)
                                                                   : std::nullopt;
        });
        map_.tilesets = std::move(tilesets);
        return count;
    }

private:
    [[nodiscard]] bool is_animated(TileRef tile) const {
        const Tile* entry = catalog_.entry(tile);
        return entry != nullptr && !entry->animation.empty();
    }

    [[nodiscard]] std::set<TileRef> used_tiles() const {
        std::set<TileRef> used;
        for_each_used_cell(map_, [&](const Cell& cell) {
            if (cell.tileset >= first_ && catalog_.tileset(cell.tileset) != nullptr) {
                used.insert(tile_of(cell));
            }
        });
        for (int index = first_; index < std::ssize(map_.tilesets); ++index) {
            for (const Tile& tile : map_.tilesets[index].tiles) {
                if (options_.keep_unpainted_animations && !tile.animation.empty()) {
                    used.insert({index, tile.id});
                }
            }
        }
        return used;
    }

    /// Places every used tile. Animated ones go first, since each needs all its frames on one
    /// sheet.
    void place_tiles() {
        const std::set<TileRef> used = used_tiles();
        std::set<TileRef> frames;
        for (const TileRef tile : used) {
            if (is_animated(tile)) {
                place(tile, catalog_.entry(tile)->animation);
                for (const TileFrame& frame : catalog_.entry(tile)->animation) {
                    frames.insert({tile.tileset, frame.tile});
                }
            }
        }
        for (const TileRef tile : used) {
            if (!is_animated(tile)) {
                place(tile, {});
            }
        }
        // A tile that is only a frame keeps its data, but not its own animation, which nothing
        // plays.
        for (const TileRef tile : frames) {
            if (!used.contains(tile) && catalog_.picture(tile) && metadata_of(tile).truthy()) {
                place(tile, {});
            }
        }
    }

    /// Places a clip's frame, and points `frame` at its new tile. A clip shows a tile's own
    /// picture, so a tile that was placed with an animation serves too.
    void place_clip_frame(TileRef& frame) {
        if (frame.tileset < first_) {
            return;
        }
        if (!places_.contains(frame)) {
            place(frame, {});
        }
        frame = places_.at(frame);
        frame.tileset += first_;
    }

    [[nodiscard]] Value metadata_of(TileRef tile) const {
        Value metadata;
        if (const Tile* entry = catalog_.entry(tile); entry != nullptr && has_game_data(*entry)) {
            metadata = tile_tree(game_data_of(*entry), {});
            metadata.erase("id");
        }
        if (const auto roles = wang_roles_.find(tile); roles != wang_roles_.end()) {
            metadata.set("wang roles", roles->second);
        }
        return metadata;
    }

    std::size_t colliders_id(TileRef tile) {
        const Tile* entry = catalog_.entry(tile);
        if (entry == nullptr || entry->collision.objects.empty()) {
            return 0;
        }
        const Value group = collision_tree(entry->collision, {});
        const auto [known, added] =
            collider_ids_.try_emplace(to_json(group, {.indent = 0}), collider_groups_.size());
        if (added) {
            collider_groups_.push_back(entry->collision);
        }
        return known->second;
    }

    /// Adds an entry with the colliders of each new tile that is only a frame.
    void give_frames_their_colliders() {
        for (const auto& [key, family] : families_) {
            for (const auto& [face, slot] : family.unclaimed) {
                if (face.colliders != 0) {
                    sheets_[slot.tileset].tileset.tiles.push_back(
                        {.id = slot.tile, .collision = collider_groups_[face.colliders]});
                }
            }
        }
    }

    Family& family_of(int tileset, Size size) {
        Family*& known = family_by_source_[{tileset, size.width, size.height}];
        if (known == nullptr) {
            Tileset settings = settings_of(map_.tilesets[tileset], size);
            const std::string key = to_json(tileset_tree(settings, {}), {.indent = 0});
            const Size room = size.empty() ? Size{limits::coordinate, 1} : room_for(size);
            known =
                &families_.try_emplace(key, Family{std::move(settings), room.width * room.height})
                     .first->second;
        }
        return *known;
    }

    [[nodiscard]] Size pitch_of(Size tile) const {
        return {tile.width * options_.scale + 2 * Coord{options_.extrude},
                tile.height * options_.scale + 2 * Coord{options_.extrude}};
    }

    /// The columns and rows of the largest sheet.
    [[nodiscard]] Size room_for(Size tile) const {
        return {options_.max_size / pitch_of(tile).width,
                options_.max_size / pitch_of(tile).height};
    }

    /// The family's last sheet if these pictures fit on it, or else a new one.
    int sheet_with_room(Family& family, Face own, const std::vector<Face>& frames) {
        if (!family.sheets.empty()) {
            const PackedSheet& last = sheets_[family.sheets.back()];
            std::set<Face> missing{own};
            std::copy_if(frames.begin(), frames.end(), std::inserter(missing, missing.end()),
                         [&](Face frame) { return !last.by_face.contains(frame); });
            if (std::ssize(last.slots) + std::ssize(missing) <= family.capacity) {
                return family.sheets.back();
            }
        }
        family.sheets.push_back(static_cast<int>(sheets_.size()));
        sheets_.push_back({family.settings});
        return family.sheets.back();
    }

    TileRef claim_slot(Family& family, Face face, const std::vector<Face>& frames) {
        const int needed = frames.empty() ? -1 : sheet_with_room(family, face, frames);
        const auto [first, last] = family.unclaimed.equal_range(face);
        const auto free = std::find_if(first, last, [&](const auto& slot) {
            return needed < 0 || slot.second.tileset == needed;
        });
        if (free != last) {
            return family.unclaimed.extract(free).mapped();
        }
        const int sheet = needed < 0 ? sheet_with_room(family, face, {}) : needed;
        return {sheet, sheets_[sheet].add(face)};
    }

    /// Whether the animation needs a collection of images, since a sheet's tiles have one size.
    bool keeps_unlike_frames(TileRef tile, Size size, const std::vector<TileFrame>& animation) {
        const bool unlike = std::ranges::any_of(animation, [&](const TileFrame& frame) {
            const TilePicture picture = catalog_.picture({tile.tileset, frame.tile});
            return picture && picture.source.size() != size;
        });
        if (unlike && unlike_ == UnlikeFrames::stretch) {
            warn_once(
                map_, map_.file, "approximated",
                fmt::format("frames of tileset {} are stretched to the size of their tile, so that "
                            "they can share its sheet",
                            quote(label_of(map_.tilesets[tile.tileset]))));
        }
        return unlike && unlike_ == UnlikeFrames::keep;
    }

    void place(TileRef tile, const std::vector<TileFrame>& animation) {
        const TilePicture source = catalog_.picture(tile);
        const Size declared = map_.tilesets[tile.tileset].tile_size;
        const Size size =
            source ? source.source.size()
                   : Size{std::max<Coord>(1, declared.width), std::max<Coord>(1, declared.height)};
        const bool apart = keeps_unlike_frames(tile, size, animation);
        Family& family = family_of(tile.tileset, apart ? Size{} : size);
        const Face face{pool_.intern(tile, size), colliders_id(tile)};
        std::string identity =
            fmt::format("{} {}", face.picture, to_json(metadata_of(tile), {.indent = 0}));
        std::vector<Face> frames;
        for (const TileFrame& frame : animation) {
            const TileRef shown{tile.tileset, frame.tile};
            const TilePicture own = catalog_.picture(shown);
            Face next = own ? Face{pool_.intern(shown, apart ? own.source.size() : size),
                                   colliders_id(shown)}
                            : face;
            // A frame with the tile's own picture and no colliders counts as the tile.
            if (next == Face{face.picture}) {
                next = face;
            }
            frames.push_back(next);
            identity += fmt::format(" {}:{}:{}", next.picture, next.colliders, frame.duration_ms);
        }
        const auto [known, added] = family.by_identity.try_emplace(std::move(identity));
        if (added) {
            known->second = claim_slot(family, face, frames);
            add_entry(family, known->second, catalog_.entry(tile), face, frames);
        }
        places_[tile] = known->second;
        sheets_[known->second.tileset].sources.insert(tile.tileset);
    }

    void add_entry(Family& family, TileRef slot, const Tile* source, Face face,
                   const std::vector<Face>& frames) {
        if (source == nullptr || (frames.empty() && !has_game_data(*source))) {
            return;
        }
        PackedSheet& sheet = sheets_[slot.tileset];
        Tile entry = game_data_of(*source);
        entry.id = slot.tile;
        for (std::size_t index = 0; index < frames.size(); ++index) {
            if (!sheet.by_face.contains(frames[index])) {
                family.unclaimed.emplace(frames[index],
                                         TileRef{slot.tileset, sheet.add(frames[index])});
            }
            // A frame with the tile's face refers to the tile itself, for two reasons. A tile keeps
            // its colliders through its loop only if no other tile in the loop has any. And Reldens
            // animates only the cells whose tile is one of the frames.
            const bool is_itself =
                frames[index] == face &&
                (face.colliders != 0 || source->animation[index].tile == source->id);
            entry.animation.emplace_back(source->animation[index]).tile =
                is_itself ? slot.tile : sheet.by_face[frames[index]];
        }
        sheet.tileset.tiles.push_back(std::move(entry));
    }

    /// The new id of a tile if it is on that sheet; otherwise -1.
    [[nodiscard]] TileId id_on(int sheet, TileRef tile) const {
        const auto found = places_.find(tile);
        return found != places_.end() && found->second.tileset == sheet ? found->second.tile : -1;
    }

    [[nodiscard]] WangSet moved_to(int sheet, int source, WangSet set) const {
        set.tile = id_on(sheet, {source, set.tile});
        for (WangColor& color : set.colors) {
            color.tile = id_on(sheet, {source, color.tile});
        }
        std::set<TileId> listed{-1};
        std::vector<WangTile> kept;
        for (WangTile tile : set.tiles) {
            tile.tile = id_on(sheet, {source, tile.tile});
            if (listed.insert(tile.tile).second) {
                kept.push_back(tile);
            }
        }
        set.tiles = std::move(kept);
        return set;
    }

    /// Copies each wang set to every sheet that has one of its tiles. A set with none goes, empty,
    /// to the first sheet.
    void carry_wang_sets() {
        for (int source = first_; source < std::ssize(map_.tilesets) && !sheets_.empty();
             ++source) {
            for (const WangSet& set : map_.tilesets[source].wang_sets) {
                bool carried = false;
                for (int sheet = static_cast<int>(sheets_.size()); sheet-- > 0;) {
                    WangSet copy = moved_to(sheet, source, set);
                    if (!copy.tiles.empty() || (sheet == 0 && !carried)) {
                        sheets_[sheet].tileset.wang_sets.push_back(std::move(copy));
                        carried = true;
                    }
                }
            }
        }
    }

    void warn_of_size() {
        warn_once(map_, map_.file, "sheet-too-large",
                  fmt::format("a sheet is over {} pixels a side: a tile, or all the frames of "
                              "an animation, need more",
                              options_.max_size));
    }

    /// Gives each tile of a collection an image of its own, since only Tiled 1.9 and later can cut
    /// them from a shared one.
    void draw_collection(const std::vector<PictureId>& slots, Tileset& tileset) {
        std::vector<Tile> tiles(slots.size());
        for (Tile& entry : tileset.tiles) {
            tiles[entry.id] = std::move(entry);
        }
        std::map<PictureId, Sheet> images;
        for (TileId id = 0; id < std::ssize(slots); ++id) {
            const Image& small = pool_[slots[id]];
            const Size size{small.size().width * options_.scale,
                            small.size().height * options_.scale};
            const auto [image, added] = images.try_emplace(slots[id]);
            if (added) {
                Image large(size);
                copy_enlarged(small, rect_at({}, small.size()), large, {}, options_.scale);
                image->second = new_sheet(std::move(large));
            }
            if (std::max(size.width, size.height) > options_.max_size) {
                warn_of_size();
            }
            tiles[id].id = id;
            tiles[id].sheet = image->second;
            tileset.tile_size = unite(rect_at({}, tileset.tile_size), rect_at({}, size)).size();
        }
        tileset.tiles = std::move(tiles);
    }

    void draw_sheet(const std::vector<PictureId>& slots, Tileset& tileset) {
        const Size pitch = pitch_of(tileset.tile_size);
        const Size room = room_for(tileset.tile_size);
        const auto count = std::ssize(slots);
        Coord columns = ceil_coord(std::sqrt(static_cast<double>(count)));
        if (count <= room.width * room.height) {
            columns = std::clamp(columns, ceil_div(count, room.height), room.width);
        } else {
            warn_of_size();
        }
        Image image({columns * pitch.width, ceil_div(count, columns) * pitch.height});
        const Rect whole = rect_at({}, tileset.tile_size);
        tileset.tile_size = {whole.width * options_.scale, whole.height * options_.scale};
        for (Coord slot = 0; slot < count; ++slot) {
            const Point at{slot % columns * pitch.width + options_.extrude,
                           slot / columns * pitch.height + options_.extrude};
            copy_enlarged(pool_[slots[slot]], whole, image, at, options_.scale);
            extrude(image, rect_at(at, tileset.tile_size), options_.extrude);
        }
        tileset.sheet = new_sheet(std::move(image));
        tileset.margin = options_.extrude;
        tileset.spacing = 2 * tileset.margin;
    }

    Tileset finish(PackedSheet& sheet, std::int64_t index) {
        Tileset tileset = std::move(sheet.tileset);
        if (tileset.tile_size.empty()) {
            draw_collection(sheet.slots, tileset);
        } else {
            draw_sheet(sheet.slots, tileset);
        }
        tileset.name = index == 0 ? "packed" : fmt::format("packed-{}", index + 1);
        std::sort(tileset.tiles.begin(), tileset.tiles.end(),
                  [](const Tile& a, const Tile& b) { return a.id < b.id; });
        for (WangColor& terrain : tileset.old_terrains) {
            terrain.tile = id_on(static_cast<int>(index), {*sheet.sources.begin(), terrain.tile});
        }
        return tileset;
    }

    Map& map_;
    const OptimizeOptions& options_;
    int first_;
    UnlikeFrames unlike_;
    TileCatalog catalog_;
    PicturePool pool_;
    std::map<TileRef, Value> wang_roles_;
    std::vector<TileCollision> collider_groups_{TileCollision()};
    std::map<std::string, std::size_t> collider_ids_;  // By their JSON.
    std::map<std::string, Family> families_;
    std::map<std::tuple<int, Coord, Coord>, Family*> family_by_source_;
    std::vector<PackedSheet> sheets_;
    std::map<TileRef, TileRef> places_;  // From a source tile to a sheet and a slot.
};

}  // namespace

std::int64_t pack_tilesets(Map& map, const OptimizeOptions& options, int first, UnlikeFrames unlike,
                           std::span<TileRef> clip_frames) {
    return Packer(map, options, first, unlike).pack(clip_frames);
}

}  // namespace tilereel
