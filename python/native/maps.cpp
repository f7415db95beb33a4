#include <pybind11/stl.h>

#include "conversions.hpp"
#include "native_map.hpp"
#include "tilereel/description.hpp"

namespace tilereel::python {
namespace {

py::dict describe(const NativeMap& self) {
    py::dict description = to_python(describe_stated(self.map));
    description["onDisk"] = self.map.files.is_disk();
    description["warnings"] = to_python(self.map.warnings);
    return description;
}

py::list stated_objects(const NativeMap& self, std::size_t layer) {
    py::list objects;
    ValueConverter converter;
    for (const MapObject& object : self.layers.at(layer)->objects) {
        objects.append(converter.convert(describe_stated(object)));
    }
    return objects;
}

/// By each tile's id, as text.
py::dict tile_properties(const NativeMap& self, std::size_t tileset) {
    py::dict tiles;
    for (const Tile& tile : self.map.tilesets.at(tileset).tiles) {
        tiles[to_str(std::to_string(tile.id))] = to_python(tile.properties);
    }
    return tiles;
}

py::object whole_picture(const std::optional<Sheet>& sheet) {
    return sheet ? to_python(sheet->image.get(), {0, 0, sheet->size.width, sheet->size.height})
                 : py::none();
}

std::unique_ptr<NativeMap> load(py::handle path, const py::object& files, py::handle search,
                                py::handle nodes, bool needs_images, py::handle read_images,
                                std::pair<Coord, Coord> offset, py::handle project) {
    const std::filesystem::path file = Argument(path, "path").path();
    const LoadOptions options{
        .missing_images = needs_images ? MissingImages::fail : MissingImages::warn,
        .extra_search_base = to_path(search, "extra_search_base"),
        .nodes_dir = to_path(nodes, "nodes_dir"),
        .offset_tiles = {offset.first, offset.second},
        .files = to_file_source(files),
        .read_images = Argument(read_images, "read_images").flag(),
        .project = to_project(project)};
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
    sheet.file.clear();  // So reloading keeps these pixels, and saving writes them.
    sheet.embedded.reset();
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
    py::list copies;
    for (const ImagePlacement& copy : image_copies(*self.layers.at(layer))) {
        const Rect& area = copy.area;
        copies.append(py::dict("x"_a = area.x, "y"_a = area.y, "w"_a = area.width,
                               "h"_a = area.height, "mode"_a = copy.repeat ? "repeat" : "stretch"));
    }
    return copies;
}

}  // namespace

NativeMap::NativeMap(Map loaded)
    : shared(std::make_shared<const Map>(std::move(loaded))),
      map(*shared),
      layers(all_layers(map)) {}

void bind_maps(py::module_& module) {
    py::class_<NativeMap>(module, "Map")
        .def(py::init(&load), "path"_a, py::kw_only(), "files"_a, "extra_search_base"_a,
             "nodes_dir"_a, "needs_images"_a, "read_images"_a = true, "offset_tiles"_a,
             "project"_a = false)
        .def("__reduce__",
             [](const NativeMap&) {
                 throw py::type_error(
                     "a map and its layers cannot be pickled or deeply copied; keep the map's "
                     "path, or the layer's name");
             })
        .def("describe", describe)
        .def("stated_objects", stated_objects)
        .def("tile_properties", tile_properties)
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
        .def("links", [](const NativeMap& self) { return to_python(links_of(self.map)); })
        .def("cells",
             [](const NativeMap& self, std::size_t layer, py::handle make_tile) {
                 return to_tiles(self.layers.at(layer)->cells, make_tile);
             })
        .def("cell_count", [](const NativeMap& self,
                              std::size_t layer) { return self.layers.at(layer)->cells.count(); })
        .def("cell_at",
             [](const NativeMap& self, std::size_t layer, py::handle x, py::handle y) {
                 const Point at = to_position(x, y);
                 const Cell* cell = self.layers.at(layer)->cells.at(at);
                 return cell != nullptr ? py::object(to_python(*cell, at)) : py::none();
             })
        .def("sheet",
             [](const NativeMap& self, std::size_t index) {
                 return whole_picture(self.map.tilesets.at(index).sheet);
             })
        .def("layer_image",
             [](const NativeMap& self, std::size_t layer) {
                 return whole_picture(self.layers.at(layer)->image);
             })
        .def("tile", [](const NativeMap& self, py::handle ttype, py::handle variant) {
            const std::int64_t tileset = Argument(ttype, "ttype").whole();
            const TileId tile = Argument(variant, "variant").whole();
            const std::vector<Tileset>& all = self.map.tilesets;
            const TilePicture picture = tileset >= 0 && tileset < std::ssize(all)
                                            ? picture_of(all[tileset], tile)
                                            : TilePicture{};
            return to_python(picture.image, picture.source);
        });
}

}  // namespace tilereel::python
