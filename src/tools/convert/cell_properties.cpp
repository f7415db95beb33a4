#include "tools/convert/cell_properties.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/text.hpp"
#include "runtime/render/layout.hpp"
#include "tools/warn.hpp"

namespace tilereel {
namespace {

/// A map may spend this many more tiles on properties.
constexpr std::size_t most_property_tiles = 256;
/// Beyond that, only a tile with this few sets of properties has a copy for each.
constexpr std::size_t few_variants = 16;

MapObject rectangle_on(Point cell, const Map& map, const Layout& layout) {
    Size size = map.tile_size;
    if (map.orientation == Orientation::isometric) {  // Its objects count in a cell's height.
        size.width = size.height;
    }
    const bool staggered =
        map.orientation == Orientation::staggered || map.orientation == Orientation::hexagonal;
    return {.position = to_vec(staggered ? layout.corner_of(cell)
                                         : Point{cell.x * size.width, cell.y * size.height}),
            .size = to_vec(size)};
}

Layer take_properties(Layer& layer, const Map& map, const Layout& layout) {
    Layer objects{.kind = LayerKind::object,
                  .name = layer.name + " properties",
                  .visible = false,
                  .offset = layer.offset,
                  .properties = {{"part_of", layer.name}}};
    CellGrid bare;
    layer.cells.for_each([&](Point at, CellGrid::Id id) {
        const Cell& cell = layer.cells.palette()[id];
        bare.set(at, Cell{cell.tileset, cell.tile, cell.flips});
        if (!cell.properties.empty()) {
            objects.objects.push_back(rectangle_on(at, map, layout));
            objects.objects.back().properties = cell.properties;
        }
    });
    layer.cells = std::move(bare);
    return objects;
}

void add_property_layers(std::vector<Layer>& layers, Map& map, const Layout& layout) {
    for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
        add_property_layers(layer->layers, map, layout);
        if (std::ranges::all_of(layer->cells.palette(),
                                [](const Cell& cell) { return cell.properties.empty(); })) {
            continue;
        }
        Layer objects = take_properties(*layer, map, layout);
        warn_once(map, map.file, "properties-moved",
                  fmt::format("the properties of {} of layer {} differ too often to have a tile "
                              "each, so they are on the objects of the hidden layer {}",
                              counted(std::ssize(objects.objects), "cell"), quote(layer->name),
                              quote(objects.name)));
        layer = layers.insert(layer + 1, std::move(objects));
    }
}

}  // namespace

void PropertySharing::add(const Cell& cell) {
    const std::size_t known = seen_.palette().size();
    if (seen_.intern({cell.tileset, cell.tile, {}, cell.properties}) < known) {
        return;
    }
    Variants& variants = by_tile_[tile_of(cell)];
    if (variants.count++ == 0) {
        variants.common = cell.properties;
    }
    std::erase_if(variants.common, [&](const Property& property) {
        return std::ranges::find(cell.properties, property) == cell.properties.end();
    });
}

Properties PropertySharing::take_unshared(Cell& cell) const {
    const Variants& variants = by_tile_.at(tile_of(cell));
    if (seen_.palette().size() <= by_tile_.size() + most_property_tiles ||
        variants.count <= few_variants) {
        return {};
    }
    Properties unshared = std::exchange(cell.properties, variants.common);
    std::erase_if(unshared, [&](const Property& property) {
        return std::ranges::find(variants.common, property) != variants.common.end();
    });
    return unshared;
}

void move_cell_properties_to_objects(Map& map) {
    add_property_layers(map.layers, map, Layout(map));
}

}  // namespace tilereel
