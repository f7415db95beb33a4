#include <pybind11/stl.h>

#include "conversions.hpp"
#include "io/clips/clip_map.hpp"
#include "native_map.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"

namespace tilereel::python {
namespace {

Value rect_tree(const Rect& rect) { return Value::Array{rect.x, rect.y, rect.width, rect.height}; }

Value tileset_tree(const Tileset& tileset) {
    const Sheet sheet = tileset.sheet.value_or(Sheet{});
    Value::Object tiles;
    for (const Tile& tile : tileset.tiles) {
        tiles.emplace_back(std::to_string(tile.id), plain_properties_tree(tile.properties));
    }
    Value animation;
    if (const std::optional<StrideAnimation>& stride = tileset.stride) {
        const Value& loop = stride->extra["loop"];
        animation = Value::Object{
            {"frame_count", stride->frame_count},
            {"frame_duration_ms", stride->frame_duration_ms},
            {"frame_stride", stride->frame_stride},
            {"loop", loop.is_null() || loop.truthy()},
            {"animation_mode", stride->random_start_times ? "random_start_times" : "default"},
            {"frame_w", stride->extra["frame_w"]},
            {"frame_h", stride->extra["frame_h"]}};
    }
    return Value::Object{{"path", sheet.path},
                         {"file", to_utf8(sheet.file)},
                         {"firstgid", tileset.first_gid},
                         {"properties", plain_properties_tree(tileset.properties)},
                         {"tile_properties", std::move(tiles)},
                         {"animation", std::move(animation)},
                         {"extra", tileset.extra}};
}

Value layer_tree(const Layer& layer) {
    constexpr std::array kinds{"tile", "object", "image", "group", "other"};
    Value::Array objects;
    for (const MapObject& object : layer.objects) {
        const Cell tile = object.tile.value_or(Cell{-1, -1});
        objects.emplace_back(Value::Object{
            {"id", object.id},
            {"name", object.name},
            {"area",
             Value::Array{object.position.x, object.position.y, object.size.x, object.size.y}},
            {"ttype", tile.tileset},
            {"variant", tile.tile},
            {"properties", plain_properties_tree(object.properties)},
            {"extra", object.extra}});
    }
    Value::Array placements;
    for (const ImagePlacement& placement : layer.image_placements) {
        placements.emplace_back(
            Value::Array{placement.extra["pid"], rect_tree(placement.area), placement.repeat});
    }
    return Value::Object{
        {"id", layer.id},
        {"name", layer.name},
        {"type", layer.kind == LayerKind::other ? layer.extra["type"]
                                                : kinds.at(static_cast<int>(layer.kind))},
        {"visible", layer.visible},
        {"opacity", layer.opacity},
        {"z_index", layer.z_index},
        {"y_sort", layer.y_sort},
        {"properties", plain_properties_tree(layer.properties)},
        {"objects", std::move(objects)},
        {"image_path", layer.image ? Value(layer.image->path) : Value()},
        {"image_rect", layer.image_rect ? rect_tree(*layer.image_rect) : Value()},
        {"image_placements", std::move(placements)},
        {"extra", layer.extra}};
}

py::object describe(const NativeMap& self) {
    const Map& map = self.map;
    Value::Array tilesets;
    for (const Tileset& tileset : map.tilesets) {
        tilesets.push_back(tileset_tree(tileset));
    }
    Value::Array layers;
    for (const Layer* layer : self.layers) {
        layers.push_back(layer_tree(*layer));
    }
    return to_python(
        Value(Value::Object{{"is_tiled", map.kind == MapKind::tiled},
                            {"tile_size", Value::Array{map.tile_size.width, map.tile_size.height}},
                            {"map_size", Value::Array{map.size.width, map.size.height}},
                            {"render_scale", map.render_scale},
                            {"origin_shift", Value::Array{map.origin_shift.x, map.origin_shift.y}},
                            {"properties", plain_properties_tree(map.properties)},
                            {"extra", map.extra},
                            {"tilesets", std::move(tilesets)},
                            {"layers", std::move(layers)}}));
}

py::object whole_picture(const std::optional<Sheet>& sheet) {
    return sheet && sheet->image
               ? py::object(to_python(*sheet->image, rect_at({}, sheet->image->size())))
               : py::none();
}

}  // namespace

NativeMap::NativeMap(Map loaded) : map(std::move(loaded)), catalog(map.tilesets) {
    for_each_layer(map.layers, [&](const Layer& layer) {
        if (layer.kind != LayerKind::group) {
            layers.push_back(&layer);
        }
    });
}

void bind_maps(py::module_& module) {
    py::class_<NativeMap>(module, "Map")
        .def(py::init([](py::handle path, py::handle search, py::handle nodes, bool strict, Coord x,
                         Coord y) {
            const std::filesystem::path file = to_path(path);
            const LoadOptions options{strict ? MissingImages::fail : MissingImages::warn,
                                      to_path(search),
                                      to_path(nodes),
                                      {x, y}};
            const py::gil_scoped_release released;
            return std::make_unique<NativeMap>(load_map(file, options));
        }))
        .def("describe", describe)
        .def("warnings", [](const NativeMap& self) { return to_python(self.map.warnings); })
        .def("cells",
             [](const NativeMap& self, std::size_t layer) {
                 const CellGrid& cells = self.layers.at(layer)->cells;
                 py::list list;
                 cells.for_each([&](Point at, CellGrid::Id id) {
                     list.append(py::make_tuple(at.x, at.y, to_python(cells.palette()[id])));
                 });
                 return list;
             })
        .def("cell_at",
             [](const NativeMap& self, std::size_t layer, Coord x, Coord y) {
                 const Cell* cell = self.layers.at(layer)->cells.at({x, y});
                 return cell != nullptr ? py::object(to_python(*cell)) : py::none();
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
            const TilePicture picture = self.catalog.picture({tileset, tile});
            return picture ? py::object(to_python(*picture.image, picture.source)) : py::none();
        });
}

}  // namespace tilereel::python
