// A map as plain data, in the words of Tiled's JSON, for tilereel.pytmx.
#include <pybind11/stl.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "conversions.hpp"
#include "native_map.hpp"
#include "tilereel/objects.hpp"
#include "tilereel/queries.hpp"

namespace tilereel::python {
namespace {

py::dict unread_keys(const Value& extra) {
    return extra.members().empty() ? py::dict() : py::dict(to_python(extra));
}

py::object channels(const std::optional<Color>& color) {
    return color ? py::object(py::make_tuple(color->a, color->r, color->g, color->b)) : py::none();
}

py::list outline(const Properties& properties) {
    py::list list;
    for (const Property& property : properties) {
        py::dict entry = unread_keys(property.extra);
        entry["name"] = to_str(property.name);
        entry["type"] = to_str(property.type);
        entry["value"] = to_python(property.value);
        list.append(entry);
    }
    return list;
}

py::object outline(const std::optional<Sheet>& sheet) {
    if (!sheet) {
        return py::none();
    }
    return py::dict("path"_a = to_str(sheet->embedded ? *sheet->embedded : sheet->path),
                    "file"_a = to_str(path_text(sheet->file)),
                    "size"_a = py::make_tuple(sheet->size.width, sheet->size.height),
                    "key"_a = channels(sheet->color_key));
}

py::tuple outline(const Cell& cell) {
    const Flips flips = cell.flips;
    return py::make_tuple(
        cell.tileset, cell.tile, flips.horizontal, flips.vertical, flips.diagonal, flips.hex_120,
        cell.properties.empty() ? py::object(py::none()) : to_python(cell.properties));
}

py::dict outline(const Tile& tile) {
    py::list frames;
    for (const TileFrame& frame : tile.animation) {
        frames.append(py::make_tuple(frame.tile, frame.duration_ms));
    }
    return py::dict("id"_a = tile.id, "properties"_a = outline(tile.properties),
                    "frames"_a = frames, "sheet"_a = outline(tile.sheet),
                    "region"_a = tile.region ? py::object(to_python(*tile.region)) : py::none(),
                    "extra"_a = unread_keys(tile.extra));
}

py::dict outline(const Tileset& tileset) {
    py::list tiles;
    for (const Tile& tile : tileset.tiles) {
        tiles.append(outline(tile));
    }
    const std::optional<Vec2>& anchor = tileset.object_anchor;
    return py::dict(
        "name"_a = to_str(tileset.name), "firstgid"_a = tileset.first_gid,
        "source"_a = to_str(path_text(tileset.source)), "sheet"_a = outline(tileset.sheet),
        "tilewidth"_a = tileset.tile_size.width, "tileheight"_a = tileset.tile_size.height,
        "margin"_a = tileset.margin, "spacing"_a = tileset.spacing,
        "columns"_a = tileset.grid().width, "tilecount"_a = tile_count(tileset),
        "offset"_a = py::make_tuple(tileset.tile_offset.x, tileset.tile_offset.y),
        "anchor"_a = anchor ? py::object(py::make_tuple(anchor->x, anchor->y)) : py::none(),
        "properties"_a = outline(tileset.properties), "tiles"_a = tiles,
        "extra"_a = unread_keys(tileset.extra));
}

py::dict outline(const MapObject& object) {
    py::dict tree = unread_keys(object.extra);
    tree["id"] = object.id;
    tree["name"] = to_str(object.name);
    tree["x"] = object.position.x;
    tree["y"] = object.position.y;
    tree["width"] = object.size.x;
    tree["height"] = object.size.y;
    tree["rotation"] = object.rotation;
    tree["visible"] = object.visible;
    tree["properties"] = outline(object.properties);
    if (object.tile) {
        tree["cell"] = outline(*object.tile);
    }
    if (!object.template_file.empty()) {
        tree["template"] = to_str(path_text(object.template_file));
        tree["inherited"] = unread_keys(object.inherited);
    }
    return tree;
}

/// With `cuts`, each tile object also says which part of its sheet it shows.
py::dict outline(const Layer& layer, const std::optional<MapIndex>& cuts) {
    py::list palette;
    for (const Cell& cell : layer.cells.palette()) {
        palette.append(outline(cell));
    }
    py::list objects;
    for (const MapObject& object : layer.objects) {
        const py::dict tree = outline(object);
        if (cuts && object.tile) {
            tree["region"] = to_python(cuts->picture_of(object).source);
        }
        objects.append(tree);
    }
    const Vec2 offset = layer.image_rect ? Vec2{static_cast<double>(layer.image_rect->x),
                                                static_cast<double>(layer.image_rect->y)}
                                         : layer.offset;
    return py::dict(
        "kind"_a = word_for(layer.kind), "id"_a = layer.id, "name"_a = to_str(layer.name),
        "visible"_a = layer.visible, "opacity"_a = layer.opacity, "tint"_a = channels(layer.tint),
        "offset"_a = py::make_tuple(offset.x, offset.y),
        "parallax"_a = py::make_tuple(layer.parallax.x, layer.parallax.y),
        "repeat"_a = py::make_tuple(layer.repeat_x, layer.repeat_y), "z_index"_a = layer.z_index,
        "y_sort"_a = layer.y_sort, "palette"_a = palette, "objects"_a = objects,
        "sheet"_a = outline(layer.image), "properties"_a = outline(layer.properties),
        "extra"_a = unread_keys(layer.extra));
}

py::dict outline_map(const NativeMap& native) {
    const Map& map = native.map;
    const bool is_tiled = map.kind == MapKind::tiled;
    const std::optional<MapIndex> cuts = is_tiled ? std::nullopt : std::optional(MapIndex(map));
    py::list tilesets;
    for (const Tileset& tileset : map.tilesets) {
        tilesets.append(outline(tileset));
    }
    py::list layers;
    py::list painted;
    for (const Layer* layer : all_layers(map)) {
        layers.append(outline(*layer, cuts));
        if ((map.infinite || !is_tiled) && layer->cells.count() > 0) {
            painted.append(to_python(layer->cells.bounds()));
        }
    }
    constexpr std::array orders{"right-down", "right-up", "left-down", "left-up"};
    return py::dict(
        "is_tiled"_a = is_tiled, "orientation"_a = word_for(map.orientation),
        "renderorder"_a = orders.at(static_cast<std::size_t>(map.render_order)),
        "size"_a = py::make_tuple(map.size.width, map.size.height),
        "tile_size"_a = py::make_tuple(map.tile_size.width, map.tile_size.height),
        "infinite"_a = map.infinite, "painted"_a = painted, "hexsidelength"_a = map.hex_side,
        "staggeraxis"_a = map.stagger_x ? "x" : "y",
        "staggerindex"_a = map.stagger_even ? "even" : "odd",
        "parallax_origin"_a = py::make_tuple(map.parallax_origin.x, map.parallax_origin.y),
        "properties"_a = outline(map.properties), "extra"_a = unread_keys(map.extra),
        "tilesets"_a = tilesets, "layers"_a = layers, "warnings"_a = to_python(map.warnings));
}

/// `gids` has one for each cell of the layer's palette. Where nothing is painted is 0.
py::list gid_rows(const NativeMap& native, std::size_t layer, const std::array<Coord, 4>& box,
                  const std::vector<py::int_>& gids) {
    const Rect area{box[0], box[1], box[2], box[3]};
    const py::list blank = py::list(py::make_tuple(0)) * py::int_(area.width);
    py::list rows;
    for (Coord y = 0; y < area.height; ++y) {
        rows.append(blank.attr("copy")());
    }
    all_layers(native.map).at(layer)->cells.for_each([&](Point at, CellGrid::Id id) {
        if (area.contains(at)) {
            PyList_SetItem(PyList_GetItem(rows.ptr(), static_cast<py::ssize_t>(at.y - area.y)),
                           static_cast<py::ssize_t>(at.x - area.x), gids.at(id).inc_ref().ptr());
        }
    });
    return rows;
}

}  // namespace

void bind_map_outline(py::module_& module) {
    module.def("outline", outline_map);
    module.def("gid_rows", gid_rows);
    module.def("sidecars_near", [](py::handle map) {
        py::list paths;
        for (const std::filesystem::path& file : sidecars_near(to_path(map))) {
            paths.append(py::bytes(path_text(file)));
        }
        return paths;
    });
}

}  // namespace tilereel::python
