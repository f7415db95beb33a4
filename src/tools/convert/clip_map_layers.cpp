#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "io/clips/clip_map.hpp"
#include "io/json/json_writer.hpp"
#include "io/tiled/writer.hpp"
#include "runtime/anim/binder.hpp"
#include "runtime/anim/object_track.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/pictures.hpp"
#include "runtime/model/sheet_frames.hpp"
#include "runtime/model/text.hpp"
#include "runtime/scene/layout.hpp"
#include "runtime/scene/object_shapes.hpp"
#include "tools/convert/bake.hpp"
#include "tools/warn.hpp"

namespace tilereel {
namespace {

/// A repeated image is cut into objects of about this many pixels a side.
constexpr Coord repeated_block_side = 512;
constexpr Coord most_repeated_blocks = Coord{1} << 16;
/// The pixels that a map may spend on pictures that Tiled would stretch differently.
constexpr Coord most_stretched_pixels = Coord{1} << 25;

/// Appends a property for each of `keys`, which Tiled has no other place for.
void keep_as_properties(const Value& keys, Properties& properties) {
    for (const auto& [key, value] : keys.members()) {
        properties.push_back({key, value});
    }
}

void keep_as_properties(Layer& layer) {
    if (const std::optional<double> origin = std::exchange(layer.y_sort_origin, {});
        origin && find_property(layer.properties, sort_origin_property) == nullptr) {
        layer.properties.push_back({std::string(sort_origin_property), plain_number(*origin)});
    }
    keep_as_properties(std::exchange(layer.extra, {}), layer.properties);
    if (layer.kind == LayerKind::other) {
        layer.properties.push_back({"type", std::exchange(layer.other_kind, {})});
    }
    layer.stated_keys = 0;
    layer.next_object_id.reset();
    layer.next_placement_id.reset();
}

/// A picture of `size`, scaled as a clip map draws: `from` pixels of `source`, starting at `start`,
/// become `to` pixels. Each pixel is sampled at its corner.
Image sampled(const Image& source, Point start, Size from, Size to, Size size) {
    Image image(size);
    for_each_point(rect_at({}, size), [&](Point at) {
        image.row(at.y)[at.x] = source.row(
            start.y + at.y * from.height / to.height)[start.x + at.x * from.width / to.width];
    });
    return image;
}

/// Replaces the tileset's sheet by one whose tiles are scaled to `cell`, as a clip map draws them.
void scale_sheet(Tileset& tileset, Size cell) {
    const Size grid = tileset.grid();
    if (tileset.sheet && tileset.sheet->image && !grid.empty()) {
        const std::string path = tileset.sheet->path;
        tileset.sheet = repainted(*tileset.sheet, [&](const Image& image) {
            return sampled(image, {}, tileset.tile_size, cell,
                           {grid.width * cell.width, grid.height * cell.height});
        });
        tileset.sheet->path = path;  // Clip frames still find it by this.
    }
    tileset.tile_size = cell;
}

/// A tile object that covers `area`. In Tiled, its position is its bottom left corner.
MapObject tile_object(const Cell& tile, const Rect& area) {
    return {.position = to_vec(Point{area.x, area.bottom()}),
            .size = to_vec(area.size()),
            .tile = tile};
}

/// Turns a clip map's layers into Tiled's. Every length in the result is multiplied by the clip
/// map's render scale.
class Rearranger {
public:
    Rearranger(const Map& source, const ClipMapParts& parts)
        : source_(source), parts_(parts), map_(source), catalog_(source.tilesets) {
        // A cell of a tileset that does not exist must not come to mean the one that is added here.
        replace_cells(map_, [&](Cell cell) {
            cell.tileset = catalog_.tileset(cell.tileset) != nullptr ? cell.tileset : -1;
            cell.flips.hex_120 =
                false;  // It turns nothing here, and some readers of gids do not know it.
            return cell;
        });
    }

    Map run() {
        map_.kind = MapKind::tiled;
        map_.extra = {};
        map_.sidecar_paths.reset();
        map_.repeats_first_layer.reset();
        map_.format_version = tiled_version;
        map_.warnings.clear();
        std::stable_sort(map_.layers.begin(), map_.layers.end(),
                         [](const Layer& a, const Layer& b) { return a.z_index < b.z_index; });
        for (Layer& layer : map_.layers) {
            rearrange(layer);
        }
        const Size cell = Layout(source_).cell_size();
        for (Tileset& tileset : map_.tilesets) {
            if (tileset.name.empty()) {
                tileset.name = to_utf8(tileset.sheet.value_or(Sheet{}).file.stem());
            }
            tileset.extra = {};
            tileset.clip_map_type.clear();
            tileset.declared_tile_count.reset();
            std::erase_if(tileset.tiles,
                          [](const Tile& tile) { return tile.id < 0 || tile.id > gid_mask; });
            if (cell != source_.tile_size) {
                scale_sheet(tileset, cell);
            }
        }
        if (!pictures_.tiles.empty()) {
            map_.tilesets.push_back(std::move(pictures_));
        }
        map_.tile_size = cell;
        return std::move(map_);
    }

private:
    void rearrange(Layer& layer) {
        layer.id = 0;
        keep_as_properties(layer);
        if (!parts_.layer_opacity && layer.opacity != 1) {
            layer.properties.push_back({"opacity", std::exchange(layer.opacity, 1)});
        }
        layer.opacity = layer.opacity > 0 ? std::min(layer.opacity, 1.0) : 0;
        layer.visible = layer.visible && can_show(layer, parts_);
        if (layer.kind == LayerKind::tile) {
            if (!std::exchange(layer.cell_order, {}).empty()) {
                warn_once(map_, source_.file, "approximated",
                          fmt::format("where turned tiles of layer {} overlap, Tiled draws them "
                                      "row by row",
                                      quote(layer.name)));
            }
            return;
        }
        if (std::exchange(layer.y_sort, false)) {  // Tiled would sort them by their bottom edges.
            std::stable_sort(
                layer.objects.begin(), layer.objects.end(),
                [](const MapObject& a, const MapObject& b) { return a.position.y < b.position.y; });
        }
        for (MapObject& object : layer.objects) {
            rearrange(object);
        }
        if (layer.kind == LayerKind::image) {
            rearrange_images(layer);
        } else if (layer.kind == LayerKind::other) {
            layer.kind = LayerKind::tile;
        }
    }

    [[nodiscard]] Rect as_drawn(const Rect& area) const {
        return scaled_area(area, source_.render_scale);
    }

    void rearrange(MapObject& object) {
        const Track track = object_track(object, catalog_);
        const TilePicture picture =
            track.sequence ? track.picture(track.base, catalog_) : still_picture(object, catalog_);
        const Rect stated = stated_area(object);
        const Rect area =
            as_drawn(picture ? rect_at(corner(stated), picture.source.size()) : stated);
        const Cell cell = std::exchange(object.tile, {}).value_or(Cell{-1});
        if (picture && !area.empty()) {
            const Sheet sheet = source_.tilesets[cell.tileset].sheet.value_or(Sheet{});
            object.tile = track.sequence ? playing_tile(sheet, track, object, area.size())
                                         : picture_tile(sheet, picture.source, area.size());
        }
        object.position = to_vec(Point{area.x, object.tile ? area.bottom() : area.y});
        object.size = to_vec(area.size());
        keep_as_properties(clip_map_keys(object), object.properties);
        object.tileset_type.clear();
        object.extra = object.spellings = {};
        // The object's new tile holds only a picture, so the object takes its old tile's
        // properties.
        if (const Tile* entry = catalog_.entry(tile_of(cell))) {
            for (const Property& property : entry->properties) {
                if (find_property(object.properties, property.name) == nullptr) {
                    object.properties.push_back(property);
                }
            }
        }
        object.id = 0;
        object.animation.reset();
    }

    Cell playing_tile(const Sheet& sheet, const Track& track, const MapObject& object, Size drawn) {
        const Unrolled unrolled =
            unroll(track, track.phase_at(phase_cell(object, source_.tile_size)));
        warn_unless_exact(map_, unrolled, "an object's animation on " + quote(sheet.path));
        const auto tile_at = [&](const Unrolled::Step& step) {
            return picture_tile(frame_as_sheet(sheet, 0), track.picture(step.tile, catalog_).source,
                                drawn);
        };
        Cell cell = tile_at(unrolled.steps[0]);
        if (unrolled.steps.size() == 1) {
            return cell;
        }
        Tile tile = pictures_.tiles[cell.tile];
        std::vector<std::pair<TileId, std::int64_t>> key;
        for (const Unrolled::Step& step : unrolled.steps) {
            key.emplace_back(tile_at(step).tile, step.duration_ms);
            tile.animation.push_back({key.back().first, step.duration_ms});
        }
        const auto [known, added] =
            playing_ids_.try_emplace(std::move(key), pictures_.tiles.size());
        cell.tile = tile.id = known->second;
        if (added) {
            pictures_.tiles.push_back(std::move(tile));
        }
        return cell;
    }

    /// Turns a clip map's image layer into tile objects where it must. Tiled can stretch a tile
    /// object, but not an image layer.
    void rearrange_images(Layer& layer) {
        std::vector<ImagePlacement> placements = image_copies(layer);
        layer.image_placements.clear();
        layer.image_rect.reset();
        if (!layer.image || !layer.image->image) {
            return;
        }
        const Sheet sheet = *layer.image;
        const Rect whole = rect_at({}, sheet.image->size());
        if (placements.empty()) {
            const Rect cells = cells_touching(whole, source_.tile_size);
            if (source_.render_scale == 1 && cells.width <= source_.size.width &&
                cells.height <= source_.size.height) {
                return;
            }
            // As an image layer, the image would enlarge the map's picture.
            placements.push_back({whole});
        }
        layer.kind = LayerKind::object;
        layer.image.reset();
        for (const ImagePlacement& placement : placements) {
            const std::size_t first = layer.objects.size();
            if (placement.repeat) {
                add_repeated(layer, sheet, placement.area);
            } else if (const Rect area = as_drawn(placement.area); !area.empty()) {
                layer.objects.push_back(tile_object(picture_tile(sheet, whole, area.size()), area));
            }
            for (MapObject& object : std::span(layer.objects).subspan(first)) {
                object.properties = {{"mode", placement.repeat ? "repeat" : "stretch"}};
            }
        }
    }

    /// Adds objects that each show a block of copies of the image, since Tiled cannot repeat an
    /// image within a rectangle.
    void add_repeated(Layer& layer, const Sheet& sheet, const Rect& area) {
        const Size size = sheet.image->size();
        if (area.empty() || size.empty()) {
            return;
        }
        if (std::trunc(source_.render_scale) == source_.render_scale) {
            return add_blocks(layer, sheet, area, to_coord(source_.render_scale));
        }
        // At a fractional scale, each copy's size is rounded by itself.
        for_each_kind_of_copy(area, size, [&](const Rect& part, Size count) {
            const Rect first = as_drawn(part);
            const Rect all{first.x, first.y, first.width * count.width,
                           first.height * count.height};
            if (!all.empty()) {
                add_blocks(layer, stretched(sheet, rect_at({}, part.size()), first.size()), all, 1);
            }
        });
    }

    /// Covers `area` with copies of `sheet`, and enlarges it all by `scale`.
    void add_blocks(Layer& layer, const Sheet& sheet, const Rect& area, Coord scale) {
        const Size copy = sheet.image->size();
        const auto side = [](Coord length, Coord room) {
            return std::min(room, std::max<Coord>(1, repeated_block_side / length) * length);
        };
        const Size block{side(copy.width, area.width), side(copy.height, area.height)};
        const Rect whole = rect_at({}, area.size());
        const Rect blocks = cells_touching(whole, block);
        if (blocks.width > (most_repeated_blocks - repeated_blocks_) / blocks.height) {
            throw Error("limit", {source_.file},
                        fmt::format("the repeated image of layer {} would take the map over the "
                                    "limit of {} such objects",
                                    quote(layer.name), most_repeated_blocks),
                        "repeat it over a smaller area");
        }
        repeated_blocks_ += blocks.width * blocks.height;
        const Sheet& source = block.width <= copy.width && block.height <= copy.height
                                  ? sheet
                                  : block_of(sheet, block);
        for_each_point(blocks, [&](Point index) {
            const Rect part =
                intersect(rect_at({index.x * block.width, index.y * block.height}, block), whole);
            const Rect drawn{(area.x + part.x) * scale, (area.y + part.y) * scale,
                             part.width * scale, part.height * scale};
            layer.objects.push_back(
                tile_object(picture_tile(source, rect_at({}, part.size()), drawn.size()), drawn));
        });
    }

    /// A picture of this size, filled with copies of `sheet`.
    const Sheet& block_of(const Sheet& sheet, Size size) {
        const Rect copy = rect_at({}, sheet.image->size());
        const auto [known, added] = blocks_.try_emplace(key_of(sheet, copy, size));
        if (added) {
            block_pixels_ += size.width * size.height;
            limits::check_all_pixels(block_pixels_, {source_.file});
            known->second =
                repainted(sheet, [&](const Image& image) { return repeated(image, size); });
        }
        return known->second;
    }

    using PictureKey = std::tuple<const Image*, Coord, Coord, Coord, Coord, Coord, Coord>;

    static PictureKey key_of(const Sheet& sheet, const Rect& region, Size size) {
        return {sheet.image.get(), region.x,   region.y,   region.width,
                region.height,     size.width, size.height};
    }

    const Sheet& stretched(const Sheet& sheet, const Rect& region, Size size) {
        const auto [known, added] = stretched_.try_emplace(key_of(sheet, region, size));
        if (added) {
            known->second = repainted(sheet, [&](const Image& image) {
                return sampled(image, corner(region), region.size(), size, size);
            });
            stretched_pixels_ += size.width * size.height;
        }
        return known->second;
    }

    /// A tile that shows `region` at the size `drawn` as a clip map does. Tiled samples the middle
    /// of each pixel, which gives the same pixels only where a side grows by a whole factor. Along
    /// any other side, the tile's picture is stretched beforehand.
    Cell picture_tile(const Sheet& sheet, const Rect& region, Size drawn) {
        const Size size{drawn.width % region.width == 0 ? region.width : drawn.width,
                        drawn.height % region.height == 0 ? region.height : drawn.height};
        const auto [known, added] =
            picture_ids_.try_emplace(key_of(sheet, region, size), pictures_.tiles.size());
        if (added) {
            Tile tile{.id = known->second, .sheet = sheet, .region = region};
            const bool fits =
                size.width <= (most_stretched_pixels - stretched_pixels_) / size.height;
            if (size != region.size() && fits) {
                tile = {.id = tile.id, .sheet = stretched(sheet, region, size)};
            } else if (size != region.size()) {
                warn_once(
                    map_, source_.file, "approximated",
                    fmt::format("the stretched pictures are over 2^25 pixels, so Tiled "
                                "stretches {} in its own way, which can move its pixels slightly",
                                quote(sheet.path)));
            }
            pictures_.tiles.push_back(std::move(tile));
        }
        return {static_cast<int>(source_.tilesets.size()), known->second};
    }

    const Map& source_;
    ClipMapParts parts_;
    Map map_;
    TileCatalog catalog_;
    // The objects' pictures. It has no name, so that no clip's frame can refer to it.
    Tileset pictures_;
    std::map<PictureKey, TileId> picture_ids_;
    // By their frames.
    std::map<std::vector<std::pair<TileId, std::int64_t>>, TileId> playing_ids_;
    std::map<PictureKey, Sheet> stretched_;
    std::map<PictureKey, Sheet> blocks_;
    Coord stretched_pixels_ = 0;
    Coord block_pixels_ = 0;
    Coord repeated_blocks_ = 0;
};

}  // namespace

Map as_tiled_map(const Map& clip_map, const ClipMapParts& parts) {
    return Rearranger(clip_map, parts).run();
}

bool can_show(const Layer& layer, const ClipMapParts& parts) {
    return DrawingRules{.parts = parts}.draws(layer.kind) &&
           (layer.kind != LayerKind::image || !image_copies(layer).empty());
}

}  // namespace tilereel
