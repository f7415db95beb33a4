#include <fmt/format.h>

#include <set>

#include "io/files/paths.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/text.hpp"
#include "runtime/render/layout.hpp"
#include "tools/convert/bake.hpp"
#include "tools/pack/packer.hpp"
#include "tools/warn.hpp"

namespace tilereel {
namespace {

/// For a frame that Tiled holds for ever; as the last of a clip that does not loop, it stays too.
constexpr double held_frame_ms = 100;

bool is_plain_sheet(const Tileset& tileset, Size cell) {
    return tileset.sheet && tileset.sheet->image && !tileset.sheet->file.empty() &&
           !tileset.sheet->color_key && tileset.margin == 0 && tileset.spacing == 0 &&
           tileset.tile_size == cell;
}

class ClipMapMaker {
public:
    ClipMapMaker(Map tiled, std::string name, std::string clip_property)
        : source_(std::move(tiled)),
          name_(std::move(name)),
          clip_property_(std::move(clip_property)) {}

    ClipMapFiles run() {
        if (source_.orientation != Orientation::orthogonal) {
            throw Error("cannot-convert", {source_.file}, "a clip map can only be orthogonal");
        }
        Map& map = result_.map;
        const Rect picture = Layout(source_).picture();
        const Rect cells = cells_touching(picture, source_.tile_size);
        shift_ = Point{} - corner(cells);
        map = {.kind = MapKind::clip_map, .size = cells.size(), .tile_size = source_.tile_size};
        map.sources = source_.sources;
        map.files = source_.files;
        map.warnings = std::exchange(source_.warnings, {});
        add_layers(source_.layers, true, {});
        if (!source_.properties.empty()) {
            lose("the map's properties");
        }
        map.tilesets = std::move(source_.tilesets);
        check_tiles();
        make_sheets_plain();
        for (Tileset& tileset : map.tilesets) {
            lift_animations(tileset);
        }
        return std::move(result_);
    }

private:
    void lose(const std::string& what) {
        warn_once(result_.map, source_.file, "not-converted", "a clip map cannot hold " + what);
    }

    void add_layers(const std::vector<Layer>& layers, bool visible, Vec2 inherited) {
        for (const Layer& layer : layers) {
            const std::string name = quote(layer.name);
            const Vec2 offset = inherited + layer.offset;
            if (layer.tint || layer.parallax != Vec2{1, 1} || layer.opacity != 1) {
                lose(fmt::format("the tint, parallax or opacity with which layer {} is drawn",
                                 name));
            }
            if (blend_mode_of(layer) != BlendMode::normal) {
                lose(fmt::format("the blend mode of layer {}", name));
            }
            if (layer.kind == LayerKind::group) {
                lose("groups; their layers are kept");
                add_layers(layer.layers, visible && layer.visible, offset);
            } else if (layer.kind == LayerKind::tile) {
                add_tile_layer(layer, visible && layer.visible, offset);
            } else {
                lose(fmt::format("Tiled's objects and images, so layer {} is left out", name));
            }
        }
    }

    void add_tile_layer(const Layer& layer, bool visible, Vec2 offset) {
        const Size cell = source_.tile_size;
        const Point pixels{round_coord(offset.x), round_coord(offset.y)};
        if (to_vec(pixels) != offset || pixels.x % cell.width != 0 || pixels.y % cell.height != 0) {
            lose(
                fmt::format("the offset of layer {}, which is not whole cells", quote(layer.name)));
        }
        const auto index = std::ssize(result_.map.layers);
        result_.map.layers.push_back(
            {.id = index,
             .name = layer.name,
             .visible = visible,
             .opacity = layer.opacity,
             .z_index = index,
             .properties = layer.properties,
             .cells = moved(layer.cells,
                            shift_ + Point{pixels.x / cell.width, pixels.y / cell.height})});
    }

    void check_tiles() {
        const Map& map = result_.map;
        const TileCatalog catalog(map.tilesets);
        const Size grid = map.tile_size;
        for_each_used_cell(map, [&](const Cell& cell, std::int64_t /*count*/) {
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

    /// A clip map's sheets have no margin, spacing or colour key, and are told apart by name.
    void make_sheets_plain() {
        Map& map = result_.map;
        std::set<std::filesystem::path> names;
        const bool usable =
            std::all_of(map.tilesets.begin(), map.tilesets.end(), [&](const Tileset& tileset) {
                return is_plain_sheet(tileset, map.tile_size) &&
                       names.insert(tileset.sheet.value_or(Sheet{}).file.filename()).second;
            });
        if (!usable) {
            pack_tilesets(map, {});
        }
        int number = 0;
        for_each_sheet(map, [&](Sheet& sheet) {
            ++number;
            sheet.path = usable ? to_utf8(sheet.file.filename())
                                : name_ + (number > 1 ? fmt::format("-{}.png", number) : ".png");
        });
    }

    void lift_animations(Tileset& tileset) {
        const std::string sheet = tileset.sheet.value_or(Sheet{}).path;
        if (!tileset.wang_sets.empty()) {
            lose("wang sets");
        }
        tileset = {.sheet = tileset.sheet,
                   .tile_size = tileset.tile_size,
                   .tiles = std::move(tileset.tiles),
                   .properties = tileset.properties,
                   .extra = Value::Object{{"type", "tile"}}};
        for (Tile& tile : tileset.tiles) {
            if (std::exchange(tile.extra, {}).truthy()) {
                lose("a tile's class, probability or collision shapes");
            }
            if (tile.animation.empty()) {
                continue;
            }
            TileAnimClip clip{.name = clip_name(tile, sheet)};
            for (const TileFrame& frame : std::exchange(tile.animation, {})) {
                if (clip.loop) {
                    clip.loop = frame.duration_ms > 0;
                    clip.frames.push_back(
                        {sheet, frame.tile,
                         clip.loop ? static_cast<double>(frame.duration_ms) : held_frame_ms});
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

    /// Names start with the map's, since every sidecar in a folder is loaded for every map there.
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
    Point shift_;
    std::set<std::string> clip_names_;
    std::map<std::string, int> repeats_;
    ClipMapFiles result_;
};

}  // namespace

ClipMapFiles convert_to_clips(const Map& map, const std::string& name, const ClipOptions& clips) {
    const std::string& property = clips.clip_property;
    return ClipMapMaker(bake(map, clips).map, safe_file_name(name),
                        property.empty() ? ClipOptions{}.clip_property : property)
        .run();
}

}  // namespace tilereel
