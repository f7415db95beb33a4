#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "io/clips/clip_map.hpp"
#include "io/clips/sidecar_names.hpp"
#include "io/files/paths.hpp"
#include "io/tiled/map_as_sheet.hpp"
#include "io/tiled/tiled_keys.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/pictures.hpp"
#include "runtime/model/sheet_frames.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"
#include "runtime/scene/layout.hpp"
#include "tools/convert/bake.hpp"
#include "tools/convert/losses.hpp"
#include "tools/convert/to_clips_copy.hpp"
#include "tools/convert/to_clips_objects.hpp"
#include "tools/pack/packed_clips.hpp"
#include "tools/pack/packer.hpp"

namespace tilereel {
namespace {

/// The duration given to a frame that Tiled holds for ever. It ends a clip that does not loop, so
/// it is still held.
constexpr double held_frame_ms = 100;

bool is_plain_sheet(const Tileset& tileset, Size cell) {
    return tileset.sheet && tileset.sheet->image && !tileset.sheet->file.empty() &&
           !tileset.sheet->timeline && !tileset.sheet->color_key && tileset.margin == 0 &&
           tileset.spacing == 0 && tileset.tile_size == cell;
}

bool paints_from(const Layer& layer, int tileset) {
    const auto is_from = [&](const Cell& cell) { return cell.tileset == tileset; };
    return std::ranges::any_of(layer.cells.palette(), is_from) ||
           std::ranges::any_of(layer.objects, [&](const MapObject& object) {
               return object.tile && is_from(*object.tile);
           });
}

/// Gives each object an id of its own. A clip map's objects are keyed by id, but a Tiled file may
/// omit or repeat one.
void number_objects(Layer& layer) {
    std::int64_t next = 1;
    for (const MapObject& object : layer.objects) {
        next = std::max(next, object.id + 1);
    }
    std::set<std::int64_t> taken;
    for (MapObject& object : layer.objects) {
        if (object.id <= 0 || !taken.insert(object.id).second) {
            object.id = next++;
        }
    }
    layer.next_object_id = next;
}

class ClipMapMaker {
public:
    ClipMapMaker(Map tiled, std::string name, std::string clip_property, PixelBudget& budget)
        : source_(std::move(tiled)),
          name_(std::move(name)),
          clip_property_(std::move(clip_property)),
          objects_(source_, data_, budget) {}

    ClipMapFiles run(const std::vector<PlayableClip>& playable, PackedClips tags) {
        detach_drawn_sheets(source_);
        Map& map = result_.map;
        map = {.kind = MapKind::clip_map, .tile_size = source_.tile_size};
        map.sources = source_.sources;
        map.files = source_.files;
        map.warnings = std::exchange(source_.warnings, {});
        for (const LayerPlacement& placed : place_layers(source_)) {
            add_layer(*placed.layer, placed);
        }
        place_origin();
        forget_sidecars(source_);
        data_.lose_all("the map", source_.properties, tiled_keys(source_));
        map.tilesets = source_.tilesets;
        check_tiles();
        const bool repacked = make_sheets_plain(tags.frames());
        if (repacked) {
            warn_of_lost_clips(source_, playable);
            append(map.warnings, source_.warnings);
        }
        name_new_sheets();
        for (Tileset& tileset : map.tilesets) {
            carry_tileset_data(tileset, repacked);
            lift_animations(tileset);
        }
        tags.add_to(result_.sidecar, map);
        objects_.add_sheets(map);
        name_new_sheets();
        return std::move(result_);
    }

private:
    void lose(const std::string& what) const { data_.lose(what); }

    void add_layer(const Layer& layer, const LayerPlacement& own) {
        const std::string name = quote(layer.name);
        if (layer.tint) {
            lose("the tint of layer " + name);
        }
        if (layer.parallax != Vec2{1, 1}) {
            lose("the parallax of layer " + name);
        }
        if (layer.blend_mode != BlendMode::normal || !layer.other_blend_mode.empty()) {
            lose("the blend mode of layer " + name);
        }
        if (layer.kind == LayerKind::group) {
            lose("groups; their layers are kept");
            data_.lose_all("group " + name, layer.properties, tiled_keys(layer),
                           {"mode", "locked"});
        } else if (layer.kind == LayerKind::object) {
            add_objects(layer, own);
        } else if (layer.kind == LayerKind::image) {
            add_image(layer, own);
        } else {
            add_cells(layer, own);
        }
    }

    /// Adds an empty layer with the settings and the data of `layer`.
    Layer& add_empty(const Layer& layer, const LayerPlacement& own) {
        const auto index = std::ssize(result_.map.layers);
        return result_.map.layers.emplace_back(
            Layer{.kind = layer.kind,
                  .id = index,
                  .name = layer.name,
                  .visible = own.visible,
                  .opacity = own.opacity,
                  .z_index = index,
                  .properties =
                      data_.carry("layer " + quote(layer.name), layer.properties, tiled_keys(layer),
                                  {"mode", "locked", "width", "height", "startx", "starty"}),
                  .locked = layer.locked});
    }

    void add_cells(const Layer& layer, const LayerPlacement& own) {
        const Size cell = source_.tile_size;
        const Point pixels{round_coord(own.offset.x), round_coord(own.offset.y)};
        if (to_vec(pixels) != own.offset || pixels.x % cell.width != 0 ||
            pixels.y % cell.height != 0) {
            lose(
                fmt::format("the offset of layer {}, which is not whole cells", quote(layer.name)));
        }
        add_empty(layer, own).cells =
            moved(layer.cells, {pixels.x / cell.width, pixels.y / cell.height});
    }

    /// Adds an object layer, and a hidden one for any hidden objects, since tilemap-editor can hide
    /// only a whole layer.
    void add_objects(const Layer& layer, const LayerPlacement& own) {
        for (const bool visible : {true, false}) {
            std::vector<MapObject> objects = objects_.convert(layer, own.offset, visible);
            if (visible || !objects.empty()) {
                Layer& made = add_empty(layer, own);
                made.name += visible ? "" : " hidden";
                made.visible = made.visible && visible;
                made.objects = std::move(objects);
                number_objects(made);
            }
        }
    }

    void add_image(const Layer& layer, const LayerPlacement& own) {
        Layer& made = add_empty(layer, own);
        made.image = layer.image;
        if (!made.image || !made.image->image) {
            return;
        }
        const std::shared_ptr<const Image> image = made.image->image;
        if (made.image->color_key || made.image->file.empty()) {
            made.image =
                Sheet{.image = image, .size = image->size(), .timeline = made.image->timeline};
        }
        const Rect place =
            rect_at({round_coord(own.offset.x), round_coord(own.offset.y)}, image->size());
        if (!layer.repeat_x && !layer.repeat_y) {
            made.image_rect = place;
            return;
        }
        const Rect& across = layer.repeat_x ? picture_ : place;
        const Rect& down = layer.repeat_y ? picture_ : place;
        const Rect area = intersect({across.x, down.y, across.width, down.height}, picture_);
        if (area.empty()) {
            return;
        }
        if (const Point from =
                corner(area) - cell_corner(corner(area), corner(place), place.size());
            from != Point{}) {
            made.image = repainted(*made.image, [&](const Image& frame) {
                return repeated(frame, frame.size(), from);
            });
        }
        made.image_placements.push_back({area, true});
        made.next_placement_id = 2;
    }

    /// Gives the map the size and origin that it will have when it is loaded: it covers all that
    /// it holds, and nothing is negative. Where it can, the file keeps Tiled's positions.
    void place_origin() {
        Map& map = result_.map;
        const Size cell = map.tile_size;
        const Rect content = cells_with_content(map);
        const Rect cells = unite(content, cells_touching(picture_, cell));
        const Point shift = Point{} - corner(cells);
        map.size = map.size_without_images = cells.size();
        if (!content.empty()) {
            map.origin_shift = {content.x == cells.x ? std::max<Coord>(0, shift.x) : 0,
                                content.y == cells.y ? std::max<Coord>(0, shift.y) : 0};
        }
        move_content(map, shift);
        if (const Point by = shift - map.origin_shift; by != Point{}) {
            lose(fmt::format(
                "a picture that starts away from its origin, so everything moves by {},{} cells",
                by.x, by.y));
        }
        if (const Size size{cells.width * cell.width, cells.height * cell.height};
            size != picture_.size()) {
            lose(
                fmt::format("a picture of {}x{} pixels: it grows to {}x{}, the whole cells that "
                            "cover all the content",
                            picture_.width, picture_.height, size.width, size.height));
        }
    }

    void check_tiles() {
        const Map& map = result_.map;
        const TileCatalog catalog(map.tilesets);
        const Size grid = map.tile_size;
        for_each_used_cell(map, [&](const Cell& cell) {
            const TilePicture picture = catalog.picture(tile_of(cell));
            if (picture && picture.source.size() != grid) {
                throw Error("cannot-convert", {source_.file},
                            fmt::format("a clip map's tiles must all be {}x{}, but {} is {}x{}",
                                        grid.width, grid.height, catalog.describe(tile_of(cell)),
                                        picture.source.width, picture.source.height));
            }
            const Point needed{0, cell.flips.diagonal ? grid.width - grid.height : 0};
            if (picture && catalog.tileset(cell.tileset)->tile_offset != needed) {
                lose("tile offsets, nor Tiled's placing of turned oblong tiles");
            } else if (picture && needed != Point{}) {
                lose("the order in which Tiled draws turned oblong tiles that overlap");
            }
        });
    }

    /// Packs the tiles unless every sheet suits a clip map, and returns whether it did. Such a
    /// sheet has no margin, spacing or colour key, is no Aseprite file, and has a file name of its
    /// own.
    bool make_sheets_plain(std::span<TileRef> clip_frames) {
        Map& map = result_.map;
        const bool usable = std::ranges::all_of(map.tilesets, [&](const Tileset& tileset) {
            return is_plain_sheet(tileset, map.tile_size) &&
                   sheet_names_.insert(to_utf8(tileset.sheet.value_or(Sheet{}).file.filename()))
                       .second;
        });
        if (!usable) {
            sheet_names_.clear();
            // A temporary layer makes packing keep those tiles.
            map.layers.push_back({.cells = unpainted_tiles_with_data()});
            name_unused_tilesets();
            pack_tilesets(map, {}, 0, UnlikeFrames::stretch, clip_frames);
            map.layers.pop_back();
        }
        for (Tileset& tileset : map.tilesets) {
            if (std::optional<Sheet>& sheet = tileset.sheet) {
                sheet->path = to_utf8(sheet->file.filename());
            }
        }
        return !usable;
    }

    /// A cell for each unpainted tile that has an animation or data. A tile of the wrong size gives
    /// a warning instead.
    [[nodiscard]] CellGrid unpainted_tiles_with_data() const {
        const TileCatalog catalog(source_.tilesets);
        std::set<TileRef> used;
        for_each_used_cell(source_, [&](const Cell& cell) { used.insert(tile_of(cell)); });
        CellGrid kept;
        for (int index = 0; index < std::ssize(source_.tilesets); ++index) {
            std::int64_t lost = 0;
            for (const Tile& tile : source_.tilesets[index].tiles) {
                if (used.contains({index, tile.id}) ||
                    (tile.animation.empty() && !has_game_data(tile))) {
                    continue;
                }
                if (catalog.picture({index, tile.id}).source.size() == source_.tile_size) {
                    kept.set({static_cast<Coord>(kept.count()), 0}, Cell{index, tile.id});
                } else {
                    ++lost;
                }
            }
            if (lost > 0) {
                lose(fmt::format(
                    "tiles of another size than the cells, so tileset {} loses {} with an "
                    "animation or data",
                    quote(label_of(source_.tilesets[index])), counted(lost, "unpainted tile")));
            }
        }
        return kept;
    }

    /// Warns of the data of each tileset that nothing is painted from, since packing drops such a
    /// tileset.
    void name_unused_tilesets() const {
        for (int index = 0; index < std::ssize(source_.tilesets); ++index) {
            const Tileset& tileset = source_.tilesets[index];
            const auto is_painted_from = [&](const Layer& layer) {
                return paints_from(layer, index);
            };
            if (std::ranges::none_of(result_.map.layers, is_painted_from)) {
                data_.lose_all(fmt::format("tileset {}, from which no cell is painted",
                                           quote(label_of(tileset))),
                               tileset.properties, tiled_keys(tileset), {"backgroundcolor"});
            }
        }
    }

    void name_new_sheets() {
        int number = 0;
        for_each_sheet(result_.map, [&](Sheet& sheet) {
            while (sheet.image && sheet.path.empty()) {
                std::string name = name_ + (++number > 1 ? fmt::format("-{}.png", number) : ".png");
                sheet.path = sheet_names_.insert(name).second ? std::move(name) : "";
            }
        });
    }

    void carry_tileset_data(Tileset& tileset, bool repacked) const {
        if (!tileset.wang_sets.empty() || !tileset.old_terrains.empty()) {
            lose("wang sets and terrains");
        }
        Value extra;
        if (!repacked && !tileset.name.empty()) {
            extra.set("name", tileset.name);
        }
        tileset = {.sheet = tileset.sheet,
                   .tile_size = tileset.tile_size,
                   .tiles = std::move(tileset.tiles),
                   .properties = data_.carry("a tileset", tileset.properties, tiled_keys(tileset),
                                             {"backgroundcolor"}),
                   .extra = std::move(extra),
                   .clip_map_type = "tile"};
        for (Tile& tile : tileset.tiles) {
            tile = {.id = tile.id,
                    .properties = data_.carry_tile(tile, {"terrain"}),
                    .animation = std::move(tile.animation)};
        }
    }

    void lift_animations(Tileset& tileset) {
        const std::string sheet = tileset.sheet.value_or(Sheet{}).path;
        for (Tile& tile : tileset.tiles) {
            if (tile.animation.empty()) {
                continue;
            }
            TileAnimClip clip{.name = clip_name(tile, sheet)};
            for (const TileFrame& frame : std::exchange(tile.animation, {})) {
                if (clip.loop) {
                    clip.loop = frame.duration_ms > 0;
                    clip.frames.push_back(
                        {sheet, frame.tile,
                         clip.loop ? static_cast<double>(frame.duration_ms) : held_frame_ms,
                         frame.extra});
                }
            }
            std::erase_if(tile.properties, [&](const Property& property) {
                return property.name == baked_clip_property || property.name == clip_property_;
            });
            tile.properties.push_back({clip_property_, clip.name});
            result_.sidecar.clips.push_back(std::move(clip));
            result_.sidecar.tileset =
                result_.sidecar.tileset.empty() ? sheet : result_.sidecar.tileset;
        }
        std::erase_if(tileset.tiles, [](const Tile& tile) { return tile.properties.empty(); });
    }

    /// A free name for a tile's clip. It starts with the map's name, since each map in a folder
    /// loads every sidecar there.
    std::string clip_name(const Tile& tile, const std::string& sheet) {
        const Value* baked = find_property(tile.properties, baked_clip_property);
        const std::string own =
            baked != nullptr ? baked->text()
                             : fmt::format("{}-{}", sheet.substr(0, sheet.rfind('.')), tile.id);
        const std::string stem = own.starts_with(name_ + "-") ? own : name_ + "-" + own;
        std::string name = stem;
        while (!clip_names_.insert(name).second) {
            name = fmt::format("{}-{}", stem, ++repeats_[stem] + 1);
        }
        return name;
    }

    Map source_;
    std::string name_;
    std::string clip_property_;
    Rect picture_ = Layout(source_).picture();
    std::set<std::string> sheet_names_;
    std::set<std::string> clip_names_;
    std::map<std::string, int> repeats_;
    ClipMapFiles result_;
    ClipData data_{result_.map, source_.file};
    ClipObjects objects_;
};

/// Adds the clips that tiles name for their tags to those of the sheets' own tags.
void keep_named_tag_clips(Baked& baked) {
    std::set<std::string> names;
    for_each_tile(baked.map.tilesets, [&](const Tile& tile) {
        for (const Property& property : tile.properties) {
            if (property.name.starts_with(own_clip_prefix)) {
                names.insert(property.value.text());
            }
        }
    });
    std::vector<PlayableClip> others;
    for (PlayableClip& playable : baked.clips) {
        (names.erase(playable.clip.name) > 0 ? baked.tag_clips : others)
            .push_back(std::move(playable));
    }
    baked.clips = std::move(others);
}

}  // namespace

template <std::same_as<ClipSet> Clips>
ClipMapFiles convert_to_clips(const Map& map, const std::string& name, const Clips& clips) {
    if (map.kind == MapKind::clip_map) {
        return copy_clip_map(map, safe_file_name(name), clips);
    }
    if (map.orientation != Orientation::orthogonal) {
        throw Error("cannot-convert", {map.file}, "a clip map can only be orthogonal");
    }
    PixelBudget budget(map);
    budget.spend_on_packing(map);
    Baked baked = bake(map, clips, {.keeps_tags = true});
    keep_named_tag_clips(baked);
    const std::string& property = clips.clip_property;
    return ClipMapMaker(std::move(baked.map), safe_file_name(name),
                        property.empty() ? ClipOptions{}.clip_property : property, budget)
        .run(baked.clips, PackedClips(std::move(baked.tag_clips)));
}

template ClipMapFiles convert_to_clips(const Map&, const std::string&, const ClipSet&);

ClipMapFiles convert_to_clips(const Map& map, const std::string& name, const ClipOptions& clips) {
    return convert_to_clips(map, name, load_clips_for(map, clips));
}

}  // namespace tilereel
