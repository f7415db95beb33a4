#include "io/clips/clip_map.hpp"
#include "io/files/paths.hpp"
#include "runtime/anim/object_track.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/map_queries.hpp"

namespace fs = std::filesystem;

namespace tilereel {

fs::path find_nodes_file(const fs::path& map_file, const LoadOptions& options) {
    std::vector<fs::path> folders{
        map_file.parent_path(),
        resolve_reference(map_file.parent_path(), "../nodes", options.files)};
    if (!options.extra_search_base.empty()) {
        folders.push_back(options.extra_search_base / "nodes");
    }
    if (!options.nodes_dir.empty()) {
        folders.insert(folders.begin(), options.nodes_dir);
    }
    for (const fs::path& folder : folders) {
        if (fs::path file = (folder / map_file.stem()) += ".nodes.json"; options.files.has(file)) {
            return file;
        }
    }
    return {};
}

namespace {

std::vector<Rect> node_areas(const fs::path& map_file, Loading& loading) {
    const fs::path file = find_nodes_file(map_file, loading.options());
    if (file.empty()) {
        return {};
    }
    try {
        const Value root = parse_json(loading.read(file), file);
        const Source source{&root, &file};
        std::vector<Rect> areas;
        for (const Node& node : Fields(Node(source)).items("nodes")) {
            Fields area(Fields(node).require("area"));
            areas.push_back({area.require("x").integer(), area.require("y").integer(),
                             area.integer("w", 0), area.integer("h", 0)});
        }
        return areas;
    } catch (const Error& error) {
        const Diagnostic& cause = error.diagnostic();
        loading.report({.code = "bad-nodes",
                        .message = "the nodes play no part in the origin shift: " + cause.message},
                       cause.where, false);
        return {};
    }
}

/// The cells under a rectangle of pixels. An empty one counts as its corner.
Rect cells_under(Rect area, Size tile) {
    area.width = std::max<Coord>(1, area.width);
    area.height = std::max<Coord>(1, area.height);
    return cells_touching(area, tile);
}

/// The rectangle around the cells under a layer's objects and images.
Rect cells_under_pictures(const Layer& layer, Size tile) {
    Rect cells;
    for (const MapObject& object : layer.objects) {
        cells = unite(cells, cells_under(stated_area(object), tile));
    }
    for (const ImagePlacement& copy : image_copies(layer)) {
        cells = unite(cells, cells_under(copy.area, tile));
    }
    return cells;
}

void move_layer(Layer& layer, Point cells, Point pixels) {
    layer.cells = moved(layer.cells, cells);
    for (Point& position : layer.cell_order) {
        position = position + cells;
    }
    for (MapObject& object : layer.objects) {
        object.position = object.position + to_vec(pixels);
    }
    if (layer.image_rect) {
        layer.image_rect = moved(*layer.image_rect, pixels);
    }
    for (ImagePlacement& placement : layer.image_placements) {
        placement.area = moved(placement.area, pixels);
    }
}

}  // namespace

Rect cells_with_content(const Map& map) {
    Rect cells;
    for (const Layer& layer : map.layers) {
        cells =
            unite(cells, unite(layer.cells.bounds(), cells_under_pictures(layer, map.tile_size)));
    }
    return cells;
}

void move_content(Map& map, Point cells) {
    if (cells != Point{}) {
        for (Layer& layer : map.layers) {
            move_layer(layer, cells,
                       {cells.x * map.tile_size.width, cells.y * map.tile_size.height});
        }
    }
}

void shift_origin(Map& map, Loading& loading) {
    const Point offset = loading.options().offset_tiles;
    if (std::min(offset.x, offset.y) < 0 || std::max(offset.x, offset.y) > limits::coordinate) {
        throw Error("bad-value", {map.file}, "offset_tiles must be from 0 to 2^31");
    }
    Rect content{0, 0, std::max<Coord>(1, map.size.width), std::max<Coord>(1, map.size.height)};
    Rect with_images;
    for (const Rect& area : node_areas(map.file, loading)) {
        content = unite(content, cells_under(area, map.tile_size));
    }
    for (const Layer& layer : map.layers) {
        Rect& cells = layer.kind == LayerKind::image ? with_images : content;
        content = unite(content, layer.cells.bounds());
        cells = unite(cells, cells_under_pictures(layer, map.tile_size));
    }
    with_images = unite(with_images, content);
    const Point shift = offset - corner(with_images);
    map.origin_shift = shift;
    map.size = {with_images.right() + shift.x, with_images.bottom() + shift.y};
    map.size_without_images = {content.right() + shift.x, content.bottom() + shift.y};
    move_content(map, shift);
}

}  // namespace tilereel
