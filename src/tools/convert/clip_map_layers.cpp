#include <fmt/format.h>

#include "io/json/json_writer.hpp"
#include "io/tiled/writer.hpp"
#include "runtime/anim/object_track.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/text.hpp"
#include "runtime/render/layout.hpp"
#include "tools/convert/bake.hpp"
#include "tools/pack/packer.hpp"
#include "tools/warn.hpp"

namespace tilereel {
namespace {

/// Keys of a clip map that Tiled has no place for become properties.
void keep_as_properties(Value& extra, Properties& properties) {
    for (const auto& [key, value] : extra.members()) {
        if (key != "next_object_id" && key != "next_placement_id" && key != "locked") {
            properties.push_back({key, value});
        }
    }
    extra = extra["locked"].truthy() ? Value(Value::Object{{"locked", true}}) : Value();
}

/// A sheet with each tile scaled as a clip map draws it.
void scale_sheet(Tileset& tileset, Size cell) {
    const Size grid = tileset.grid();
    if (tileset.sheet && tileset.sheet->image && !grid.empty()) {
        Image scaled({grid.width * cell.width, grid.height * cell.height});
        const Image& sheet = *tileset.sheet->image;
        const Size tile = tileset.tile_size;
        for_each_point(rect_at({}, scaled.size()), [&](Point at) {
            scaled.row(at.y)[at.x] =
                sheet.row(at.y * tile.height / cell.height)[at.x * tile.width / cell.width];
        });
        const std::string path = tileset.sheet->path;
        tileset.sheet = new_sheet(std::move(scaled));
        tileset.sheet->path = path;  // Clip frames still find it by this.
    }
    tileset.tile_size = cell;
}

class Rearranger {
public:
    explicit Rearranger(const Map& source)
        : source_(source), map_(source), catalog_(source.tilesets) {
        // A cell of a tileset that does not exist must not come to mean the one that is added here.
        replace_cells(map_, [&](Cell cell) {
            cell.tileset = catalog_.tileset(cell.tileset) != nullptr ? cell.tileset : -1;
            return cell;
        });
    }

    Map run() {
        map_.kind = MapKind::tiled;
        map_.extra = Value::Object{{"version", tiled_version}};
        map_.warnings.clear();
        std::stable_sort(map_.layers.begin(), map_.layers.end(),
                         [](const Layer& a, const Layer& b) { return a.z_index < b.z_index; });
        for (Layer& layer : map_.layers) {
            rearrange(layer);
        }
        const Size cell = Layout(source_).cell_size();
        for (Tileset& tileset : map_.tilesets) {
            tileset.name = to_utf8(tileset.sheet.value_or(Sheet{}).file.stem());
            tileset.extra = {};
            std::erase_if(tileset.tiles,
                          [](const Tile& tile) { return tile.id < 0 || tile.id > gid_mask; });
            if (cell != source_.tile_size) {
                scale_sheet(tileset, cell);
            }
        }
        if (!pictures_.tiles.empty()) {
            map_.tilesets.push_back(std::move(pictures_));
        }
        const Vec2 from = to_vec(source_.tile_size);
        scale_layers(map_, {to_vec(cell).x / from.x, to_vec(cell).y / from.y});
        return std::move(map_);
    }

private:
    void rearrange(Layer& layer) {
        layer.id = 0;
        layer.extra.erase("opacity");  // These two hold only how the layer's own were written.
        layer.extra.erase("z_index");
        keep_as_properties(layer.extra, layer.properties);
        if (layer.kind == LayerKind::tile) {
            if (layer.opacity != 1) {  // A clip map is drawn without it.
                layer.properties.push_back({"opacity", std::exchange(layer.opacity, 1)});
            }
            if (!std::exchange(layer.cell_order, {}).empty()) {
                warn_once(map_, source_.file, "approximated",
                          fmt::format("where turned tiles of layer {} overlap, Tiled draws them "
                                      "row by row",
                                      quote(layer.name)));
            }
            return;
        }
        layer.visible = false;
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
        const auto has_picture = [](const MapObject& object) { return object.tile.has_value(); };
        if (std::trunc(source_.render_scale) != source_.render_scale &&
            std::any_of(layer.objects.begin(), layer.objects.end(), has_picture)) {
            warn_of_sampling(layer);
        }
    }

    void warn_of_sampling(const Layer& layer) {
        warn_once(
            map_, source_.file, "approximated",
            fmt::format("Tiled stretches the pictures of layer {} in its own way, which can move "
                        "their pixels slightly",
                        quote(layer.name)));
    }

    void rearrange(MapObject& object) {
        const Track track = object_track(object, catalog_);
        const TilePicture picture =
            track.sequence ? track.picture(track.base, catalog_) : still_picture(object, catalog_);
        const Cell cell = std::exchange(object.tile, {}).value_or(Cell{});
        if (picture) {
            const Sheet sheet = source_.tilesets[cell.tileset].sheet.value_or(Sheet{});
            object.tile = track.sequence ? playing_tile(sheet, track, object)
                                         : picture_tile(sheet, picture.source);
            object.size = to_vec(picture.source.size());
            object.position.y += object.size.y;
        }
        keep_as_properties(object.extra, object.properties);
        object.id = 0;
        object.animation.reset();
    }

    Cell playing_tile(const Sheet& sheet, const Track& track, const MapObject& object) {
        const Unrolled unrolled =
            unroll(track, track.phase_at(phase_cell(object, source_.tile_size)));
        warn_unless_exact(map_, unrolled, "an object's animation on " + quote(sheet.path));
        const auto region = [&](const Unrolled::Step& step) {
            return track.picture(step.tile, catalog_).source;
        };
        Cell cell = picture_tile(sheet, region(unrolled.steps[0]));
        if (unrolled.steps.size() == 1) {
            return cell;
        }
        Tile tile{.sheet = sheet, .region = region(unrolled.steps[0])};
        std::vector<std::pair<TileId, std::int64_t>> key;
        for (const Unrolled::Step& step : unrolled.steps) {
            key.emplace_back(picture_tile(sheet, region(step)).tile, step.duration_ms);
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

    /// Tiled cannot stretch an image layer, but it can a tile object.
    void rearrange_images(Layer& layer) {
        std::vector<ImagePlacement> placements = std::exchange(layer.image_placements, {});
        if (const std::optional<Rect> rect = std::exchange(layer.image_rect, {})) {
            placements.insert(placements.begin(), {*rect});
        }
        if (!layer.image || !layer.image->image) {
            return;
        }
        const Rect whole = rect_at({}, layer.image->image->size());
        if (placements.empty()) {
            if (cells_touching(whole, source_.tile_size).width <= source_.size.width &&
                cells_touching(whole, source_.tile_size).height <= source_.size.height) {
                return;
            }
            placements.push_back({whole});  // As an image layer, it would enlarge the picture.
        }
        const Cell tile = picture_tile(*layer.image, whole);
        layer.kind = LayerKind::object;
        layer.image.reset();
        for (const ImagePlacement& placement : placements) {
            const Rect& area = placement.area;
            if (area.empty()) {
                continue;
            }
            if (placement.repeat && area.size() != whole.size()) {
                warn_once(
                    map_, source_.file, "approximated",
                    fmt::format(
                        "Tiled cannot repeat an image within a rectangle, so that of layer {} "
                        "is stretched",
                        quote(layer.name)));
            } else if (area.width % whole.width != 0 || area.height % whole.height != 0) {
                warn_of_sampling(layer);
            }
            layer.objects.push_back(
                {.position = to_vec(Point{area.x, area.bottom()}),
                 .size = to_vec(area.size()),
                 .tile = tile,
                 .properties = {{"mode", placement.repeat ? "repeat" : "stretch"}}});
        }
    }

    Cell picture_tile(const Sheet& sheet, const Rect& region) {
        const auto [known, added] = picture_ids_.try_emplace(
            {sheet.image.get(), region.x, region.y, region.width, region.height},
            pictures_.tiles.size());
        if (added) {
            pictures_.tiles.push_back({.id = known->second, .sheet = sheet, .region = region});
        }
        return {static_cast<int>(source_.tilesets.size()), known->second};
    }

    const Map& source_;
    Map map_;
    TileCatalog catalog_;
    Tileset pictures_{.name = "objects"};
    std::map<std::tuple<const Image*, Coord, Coord, Coord, Coord>, TileId> picture_ids_;
    std::map<std::vector<std::pair<TileId, std::int64_t>>, TileId> playing_ids_;  // By frames.
};

}  // namespace

Map as_tiled_map(const Map& clip_map) { return Rearranger(clip_map).run(); }

}  // namespace tilereel
