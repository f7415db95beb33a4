#include <pybind11/stl.h>

#include "conversions.hpp"
#include "native_map.hpp"
#include "tilereel/objects.hpp"
#include "tilereel/queries.hpp"

namespace tilereel::python {
namespace {

py::tuple to_pair(Size size) { return py::make_tuple(size.width, size.height); }

py::object describe(const std::optional<StrideAnimation>& stride) {
    if (!stride) {
        return py::none();
    }
    const Value& loop = stride->extra["loop"];
    const ClipMode mode =
        stride->random_start_times ? ClipMode::random_start_times : ClipMode::in_step;
    return py::dict(
        "frame_count"_a = stride->frame_count, "frame_duration_ms"_a = stride->frame_duration_ms,
        "frame_stride"_a = stride->frame_stride, "loop"_a = loop.is_null() || loop.truthy(),
        "animation_mode"_a = word_for(mode), "frame_w"_a = to_python(stride->extra["frame_w"]),
        "frame_h"_a = to_python(stride->extra["frame_h"]));
}

py::dict describe(const Tileset& tileset) {
    const Sheet sheet = tileset.sheet.value_or(Sheet{});
    py::dict tiles;
    for (const Tile& tile : tileset.tiles) {
        tiles[to_str(std::to_string(tile.id))] = to_python(tile.properties);
    }
    return py::dict("path"_a = to_str(sheet.path), "file"_a = to_str(path_text(sheet.file)),
                    "name"_a = to_str(tileset.name), "class_name"_a = to_str(class_of(tileset)),
                    "tile_size"_a = to_pair(tileset.tile_size),
                    "tile_count"_a = tile_count(tileset), "firstgid"_a = tileset.first_gid,
                    "properties"_a = to_python(tileset.properties), "tile_properties"_a = tiles,
                    "animation"_a = describe(tileset.stride), "extra"_a = to_python(tileset.extra));
}

py::dict describe(const MapObject& object) {
    const Cell tile = object.tile.value_or(Cell{-1, -1});
    return py::dict(
        "id"_a = object.id, "name"_a = to_str(object.name),
        "area"_a =
            py::make_tuple(object.position.x, object.position.y, object.size.x, object.size.y),
        "ttype"_a = tile.tileset, "variant"_a = tile.tile, "rotation"_a = object.rotation,
        "visible"_a = object.visible, "opacity"_a = opacity_of(object),
        "flips"_a = py::make_tuple(tile.flips.horizontal, tile.flips.vertical, tile.flips.diagonal),
        "properties"_a = to_python(object.properties), "extra"_a = to_python(object.extra));
}

py::dict describe(const ImagePlacement& placement) {
    const Rect& area = placement.area;
    return py::dict("pid"_a = to_python(placement.extra["pid"]), "x"_a = area.x, "y"_a = area.y,
                    "w"_a = area.width, "h"_a = area.height,
                    "mode"_a = placement.repeat ? "repeat" : "stretch");
}

template <typename Part>
py::list describe_each(const std::vector<Part>& parts) {
    py::list list;
    for (const Part& part : parts) {
        list.append(describe(part));
    }
    return list;
}

py::dict describe(const Layer& layer) {
    const py::object none = py::none();
    return py::dict(
        "id"_a = layer.id, "name"_a = to_str(layer.name), "class_name"_a = to_str(class_of(layer)),
        "type"_a = to_str(layer.kind == LayerKind::other ? layer.extra["type"].text()
                                                         : word_for(layer.kind)),
        "visible"_a = layer.visible, "opacity"_a = layer.opacity, "z_index"_a = layer.z_index,
        "y_sort"_a = layer.y_sort, "properties"_a = to_python(layer.properties),
        "objects"_a = describe_each(layer.objects),
        "image_path"_a = layer.image ? py::object(to_str(layer.image->path)) : none,
        "image_rect"_a = layer.image_rect ? py::object(to_python(*layer.image_rect)) : none,
        "image_placements"_a = describe_each(layer.image_placements),
        "extra"_a = to_python(layer.extra));
}

py::dict describe_map(const NativeMap& self) {
    const Map& map = self.map;
    py::list layers;
    for (const Layer* layer : self.layers) {
        layers.append(describe(*layer));
    }
    const bool is_tiled = map.kind == MapKind::tiled;
    return py::dict("on_disk"_a = map.files.is_disk(), "is_tiled"_a = is_tiled,
                    "orientation"_a = word_for(map.orientation),
                    "class_name"_a = to_str(class_of(map)), "tile_size"_a = to_pair(map.tile_size),
                    "map_size"_a = to_pair(is_tiled ? map.size : map.size_without_images),
                    "render_scale"_a = map.render_scale,
                    "origin_shift"_a = py::make_tuple(map.origin_shift.x, map.origin_shift.y),
                    "properties"_a = to_python(map.properties), "extra"_a = to_python(map.extra),
                    "tilesets"_a = describe_each(map.tilesets), "layers"_a = layers,
                    "warnings"_a = to_python(map.warnings));
}

py::object whole_picture(const std::optional<Sheet>& sheet) {
    return sheet ? to_python(sheet->image.get(), {0, 0, sheet->size.width, sheet->size.height})
                 : py::none();
}

std::unique_ptr<NativeMap> load(py::handle path, const py::object& files, py::handle search,
                                py::handle nodes, bool needs_images,
                                std::pair<Coord, Coord> offset) {
    const std::filesystem::path file = to_path(path);
    const LoadOptions options{
        .missing_images = needs_images ? MissingImages::fail : MissingImages::warn,
        .extra_search_base = to_path(search),
        .nodes_dir = to_path(nodes),
        .offset_tiles = {offset.first, offset.second},
        .files = to_file_source(files)};
    const py::gil_scoped_release released;
    return std::make_unique<NativeMap>(load_map(file, options));
}

/// `sheet_pointer` is where a clip map names the sheet.
void replace_sheet(Map& map, Sheet& sheet, Size tile, const std::string& sheet_pointer,
                   Image image) {
    const Size size = image.size();
    if (sheet.image
            ? size != sheet.size
            : size.empty() || size.width % tile.width != 0 || size.height % tile.height != 0) {
        const Size wanted = sheet.image ? sheet.size : tile;
        throw Error("bad-value", {map.file},
                    py::str("tileset_surfaces: the surface for {!r} is {}x{}, but must be {}{}x{}")
                        .format(to_str(sheet.path), size.width, size.height,
                                sheet.image ? "" : "a multiple of ", wanted.width, wanted.height));
    }
    sheet.image = std::make_shared<const Image>(std::move(image));
    sheet.size = size;
    std::erase_if(map.warnings, [&](const Diagnostic& warning) {
        const std::string& pointer = warning.where.pointer;
        return warning.code.ends_with("-image") &&
               (pointer == sheet_pointer || pointer == sheet_pointer + "/path");
    });
}

std::unique_ptr<NativeMap> with_sheets(const NativeMap& self, const py::dict& sheets) {
    Map map = self.map;
    for (const auto& [index, pixels] : sheets) {
        Tileset& tileset = map.tilesets.at(index.cast<std::size_t>());
        if (tileset.sheet) {
            replace_sheet(map, *tileset.sheet, tileset.tile_size,
                          py::str("/resources/tilesets/{}").format(index), to_image(pixels));
        }
    }
    return std::make_unique<NativeMap>(std::move(map));
}

py::list describe_copies(const NativeMap& self, std::size_t layer) {
    return describe_each(image_copies(*self.layers.at(layer)));
}

}  // namespace

NativeMap::NativeMap(Map loaded)
    : shared(std::make_shared<const Map>(std::move(loaded))),
      map(*shared),
      layers(all_layers(map)) {
    std::erase_if(layers, [](const Layer* layer) { return layer->kind == LayerKind::group; });
}

void bind_maps(py::module_& module) {
    py::class_<NativeMap>(module, "Map")
        .def(py::init(&load), "path"_a, py::kw_only(), "files"_a, "extra_search_base"_a,
             "nodes_dir"_a, "needs_images"_a, "offset_tiles"_a)
        .def("describe", describe_map)
        .def("read_file",
             [](const NativeMap& self, py::handle path) {
                 return py::bytes(self.map.files.read(to_path(path)));
             })
        .def("has_file", [](const NativeMap& self,
                            py::handle path) { return self.map.files.has(to_path(path)); })
        .def("sheet_paths",
             [](const NativeMap& self) {
                 py::list paths;
                 for (const Tileset& tileset : self.map.tilesets) {
                     paths.append(to_str(tileset.sheet ? tileset.sheet->path : ""));
                 }
                 return paths;
             })
        .def("with_sheets", with_sheets)
        .def("image_copies", describe_copies)
        .def("cells",
             [](const NativeMap& self, std::size_t layer) {
                 const CellGrid& cells = self.layers.at(layer)->cells;
                 py::list list;
                 cells.for_each([&](Point at, CellGrid::Id id) {
                     list.append(to_python(cells.palette()[id], at));
                 });
                 return list;
             })
        .def("cell_at",
             [](const NativeMap& self, std::size_t layer, Coord x, Coord y) {
                 const Cell* cell = self.layers.at(layer)->cells.at({x, y});
                 return cell != nullptr ? py::object(to_python(*cell, {x, y})) : py::none();
             })
        .def("sheet",
             [](const NativeMap& self, std::size_t index) {
                 return whole_picture(self.map.tilesets.at(index).sheet);
             })
        .def("layer_image",
             [](const NativeMap& self, std::size_t layer) {
                 return whole_picture(self.layers.at(layer)->image);
             })
        .def("tile", [](const NativeMap& self, int tileset, TileId tile) {
            const std::vector<Tileset>& all = self.map.tilesets;
            const TilePicture picture = tileset >= 0 && tileset < std::ssize(all)
                                            ? picture_of(all[tileset], tile)
                                            : TilePicture{};
            return to_python(picture.image, picture.source);
        });
}

}  // namespace tilereel::python
