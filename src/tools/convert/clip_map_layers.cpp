#include <fmt/format.h>

#include "io/json/json_writer.hpp"
#include "io/tiled/writer.hpp"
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
        for (MapObject& object : layer.objects) {
            rearrange(object);
        }
        if (layer.kind == LayerKind::image) {
            rearrange_images(layer);
        } else if (layer.kind == LayerKind::other) {
            layer.kind = LayerKind::tile;
        }
    }

    void rearrange(MapObject& object) {
        keep_as_properties(object.extra, object.properties);
        object.id = 0;
        const Cell cell = object.tile.value_or(Cell{.tileset = -1});
        const Tileset* tileset = catalog_.tileset(cell.tileset);
        object.tile.reset();
        if (tileset == nullptr || !tileset->sheet || !tileset->sheet->image) {
            return;
        }
        const Rect whole = rect_at({}, tileset->sheet->image->size());
        const Size size{to_coord(object.size.x), to_coord(object.size.y)};
        const TilePicture variant = catalog_.picture(tile_of(cell));
        const Rect region =
            size == whole.size() ? whole : intersect(rect_at(corner(variant.source), size), whole);
        if (!region.empty() && (variant || region == whole)) {
            object.tile = picture_tile(*tileset->sheet, region);
            object.position.y += object.size.y;
        }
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
};

}  // namespace

Map as_tiled_map(const Map& clip_map) { return Rearranger(clip_map).run(); }

}  // namespace tilereel
