// What Phaser ignores about a layer: visibility, tint, parallax, blend mode, images and objects.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "runtime/anim/sheet_sequences.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/pictures.hpp"
#include "runtime/model/sheet_frames.hpp"
#include "runtime/model/text.hpp"
#include "tools/convert/bake.hpp"
#include "tools/convert/phaser.hpp"
#include "tools/convert/phaser_tiles.hpp"

namespace tilereel {
namespace {

bool shows(const LayerPlacement& placed) {
    return placed.visible && placed.opacity > 0 && placed.tint.a > 0;
}

/// What to add to an offset near half a pixel, which a GPU could round either way, so that it is
/// rounded as in Tiled.
double nudge_from_half(double offset) {
    const double beyond_half = offset - std::floor(offset) - 0.5;
    return std::abs(beyond_half) < 0.125 ? (beyond_half < 0 ? -0.25 : 0.25) : 0;
}

class LayerRestater {
public:
    LayerRestater(Map& map, PixelBudget& budget) : map_(map), budget_(budget) {}

    void run() {
        // New layers are inserted last, since inserting moves the layers that `placed` points to.
        const std::vector<LayerPlacement> placed = place_layers(map_);
        std::vector<Layer*> layers;
        for_each_layer(map_.layers, [&](Layer& layer) { layers.push_back(&layer); });
        for (std::size_t index = 0; index < layers.size(); ++index) {
            restate(*layers[index], placed[index]);
        }
        insert_tile_layers(map_.layers);
        map_.tilesets.insert(map_.tilesets.end(), image_tiles_.begin(), image_tiles_.end());
        if (std::ranges::any_of(image_tiles_, [](const Tileset& tileset) {
                return has_frames(tileset.sheet.value_or(Sheet{}));
            })) {
            Diagnostics warnings = std::move(map_.warnings);
            map_ = bake(map_, {.clip_property = ""}).map;
            map_.warnings = std::move(warnings);
        }
    }

private:
    void insert_tile_layers(std::vector<Layer>& layers) {
        std::vector<Layer> all;
        for (Layer& layer : layers) {
            insert_tile_layers(layer.layers);
            auto tiles = tile_layers_.extract(&layer);
            all.push_back(std::move(layer));
            if (tiles) {
                all.push_back(std::move(tiles.mapped()));
            }
        }
        layers = std::move(all);
    }

    void restate(Layer& layer, const LayerPlacement& totals) {
        layer.extra.erase("startx");  // Phaser would move the layer by these.
        layer.extra.erase("starty");
        layer.tint.reset();
        if (layer.kind != LayerKind::group && totals.tint != no_tint) {
            layer.tint = totals.tint;
        }
        if (layer.kind == LayerKind::tile) {
            restate_tiles(layer, totals);
        } else if (shows(totals) && layer.kind == LayerKind::object) {
            warn_of_tile_objects(layer, totals);
        } else if (shows(totals) && layer.image && layer.image->image && can_be_tiles(layer)) {
            Layer& tiles = tile_layers_[&layer] =
                image_as_tiles(layer, *layer.image, totals.offset);
            LayerPlacement moved_totals = totals;
            moved_totals.offset = totals.offset - layer.offset + tiles.offset;
            restate(tiles, moved_totals);
            layer.visible = false;
        }
    }

    void restate_tiles(Layer& layer, const LayerPlacement& totals) {
        layer.offset =
            layer.offset + Vec2{nudge_from_half(totals.offset.x), nudge_from_half(totals.offset.y)};
        if (layer.tint) {
            layer.opacity *= std::exchange(layer.tint->a, std::uint8_t{255}) / 255.0;
        }
        if (!totals.visible) {
            hide_from_phaser(layer);
        }
        if (!shows(totals) || layer.cells.count() == 0) {
            return;
        }
        if (totals.parallax != Vec2{1, 1}) {
            warn_of_phaser(
                map_, fmt::format("Phaser ignores the parallax of layer {}", quote(layer.name)),
                fmt::format("call setScrollFactor({}, {}) on it", totals.parallax.x,
                            totals.parallax.y));
        }
        if (layer.blend_mode != BlendMode::normal) {
            warn_of_phaser(map_,
                           fmt::format("Phaser ignores the blend mode of layer {}, which is {}",
                                       quote(layer.name), word_for(layer.blend_mode)),
                           "call setBlendMode on it");
        }
    }

    /// Warns that Phaser draws no tile objects. They are not turned into tiles, which would stay
    /// behind when the game moves or removes an object.
    void warn_of_tile_objects(const Layer& layer, const LayerPlacement& totals) {
        const Vec2 usual_anchor{map_.orientation == Orientation::isometric ? 0.5 : 0, 1};
        std::int64_t count = 0;
        std::set<std::string_view> ignored;
        for (const MapObject& object : layer.objects) {
            if (!object.tile || !object.visible || !catalog_.picture(tile_of(*object.tile))) {
                continue;
            }
            ++count;
            const Tileset& tileset = map_.tilesets[object.tile->tileset];
            const Tile* entry = catalog_.entry(tile_of(*object.tile));
            for (const auto& [used, feature] :
                 {std::pair{entry != nullptr && !entry->animation.empty(), "animation"},
                  std::pair{tileset.object_anchor.value_or(usual_anchor) != usual_anchor,
                            "alignment"},
                  std::pair{tileset.tile_offset != Point{}, "tile offset"},
                  std::pair{tileset.keep_aspect, "fill mode"},
                  std::pair{totals.opacity * opacity_of(object) != 1, "opacity"},
                  std::pair{totals.tint != no_tint, "tint"},
                  std::pair{totals.parallax != Vec2{1, 1}, "parallax"},
                  std::pair{layer.blend_mode != BlendMode::normal, "blend mode"}}) {
                if (used) {
                    ignored.insert(feature);
                }
            }
        }
        if (count > 0) {
            warn_of_phaser(map_,
                           fmt::format("Phaser does not draw the {} of layer {} by itself",
                                       counted(count, "tile object"), quote(layer.name)),
                           fmt::format("createFromObjects makes sprites of tile objects{}{}",
                                       ignored.empty() ? "" : ", but without their ",
                                       fmt::join(ignored, ", ")));
        }
    }

    bool can_be_tiles(const Layer& image_layer) {
        const bool repeats = image_layer.repeat_x || image_layer.repeat_y;
        if (!repeats && map_.orientation == Orientation::orthogonal) {
            return true;
        }
        warn_of_phaser(
            map_,
            fmt::format("Phaser does not draw image layer {}, which {}", quote(image_layer.name),
                        repeats ? "repeats" : "cannot be cut into tiles on this grid"),
            fmt::format("add {} for its entry in the tilemap's images",
                        repeats ? "a TileSprite" : "an Image"));
        return false;
    }

    Layer image_as_tiles(const Layer& layer, const Sheet& sheet, Vec2 offset) {
        const Size cell = map_.tile_size;
        const Point at{round_coord(offset.x), round_coord(offset.y)};
        // The layer moves only as far as it must for no cell to be negative.
        const Point origin{std::min<Coord>(0, at.x), std::min<Coord>(0, at.y)};
        const Rect cells = cells_touching(rect_at(at - origin, sheet.image->size()), cell);
        const Size size{cells.width * cell.width, cells.height * cell.height};
        Sheet padded = repainted(sheet, [&](const Image& image) {
            budget_.spend(size);
            Image frame(size);
            copy_enlarged(image, rect_at({}, image.size()), frame,
                          at - origin - Point{cells.x * cell.width, cells.y * cell.height});
            return frame;
        });
        Layer tiles = companion_of(layer, "tiles");
        tiles.offset = layer.offset - offset + to_vec(origin);
        const int tileset = static_cast<int>(map_.tilesets.size() + image_tiles_.size());
        for_each_point(rect_at({}, cells.size()), [&](Point index) {
            const Rect part = rect_at({index.x * cell.width, index.y * cell.height}, cell);
            if (!painted_part(*padded.image, part).empty() || timeline_sequence(padded, part)) {
                tiles.cells.set(corner(cells) + index,
                                Cell{tileset, index.y * cells.width + index.x});
            }
        });
        image_tiles_.push_back({.name = layer.name, .sheet = std::move(padded), .tile_size = cell});
        return tiles;
    }

    Map& map_;
    PixelBudget& budget_;
    TileCatalog catalog_{map_.tilesets};
    std::vector<Tileset> image_tiles_;
    std::map<const Layer*, Layer>
        tile_layers_;  // The layer of tiles that replaces each image layer.
};

/// A layer's kind and path. Phaser looks a layer up only among those of its own kind.
using LayerPath = std::pair<LayerKind, std::string>;

template <typename Visit>
void for_each_layer_path(std::vector<Layer>& layers, const std::string& prefix,
                         const Visit& visit) {
    for (Layer& layer : layers) {
        if (layer.kind == LayerKind::group) {
            for_each_layer_path(layer.layers, prefix + layer.name + "/", visit);
        } else {
            visit(layer, LayerPath{layer.kind, prefix + layer.name});
        }
    }
}

}  // namespace

void restate_layers_for_phaser(Map& map, PixelBudget& budget) { LayerRestater(map, budget).run(); }

void hide_from_phaser(Layer& layer) {
    const double opacity = std::exchange(layer.opacity, 0);
    if (opacity != 1 && opacity != 0 && find_property(layer.properties, "opacity") == nullptr) {
        layer.properties.push_back({"opacity", opacity});
    }
}

Layer companion_of(const Layer& layer, std::string_view role) {
    return {.name = fmt::format("{} {}", layer.name, role),
            .visible = layer.visible,
            .opacity = layer.opacity,
            .offset = layer.offset,
            .parallax = layer.parallax,
            .properties = {{"part_of", layer.name}},
            .blend_mode = layer.blend_mode,
            .other_blend_mode = layer.other_blend_mode};
}

void make_layer_names_unique(Map& map) {
    std::set<LayerPath> taken;
    for_each_layer_path(map.layers, {},
                        [&](const Layer& /*layer*/, const LayerPath& path) { taken.insert(path); });
    std::map<LayerPath, int> seen;
    for_each_layer_path(map.layers, {}, [&](Layer& layer, const LayerPath& path) {
        int& number = ++seen[path];
        if (number == 1) {
            return;
        }
        while (!taken.emplace(path.first, fmt::format("{} {}", path.second, number)).second) {
            ++number;
        }
        layer.name += fmt::format(" {}", number);
    });
}

}  // namespace tilereel
