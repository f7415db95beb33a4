#include <pybind11/stl.h>

#include <unordered_map>

#include "conversions.hpp"
#include "native_map.hpp"
#include "tilereel/description.hpp"

namespace tilereel::python {
namespace {

void bind_shape(py::module_& module) {
    py::class_<Shape>(module, "Shape")
        .def(py::init([](py::handle kind, py::handle outline) {
            return Shape{Argument(kind, "kind").shape_kind(),
                         Argument(outline, "outline").points()};
        }))
        .def("kind", [](const Shape& self) { return word_for(self.kind); })
        .def("outline",
             [](const Shape& self) {
                 py::list corners;
                 for (const Vec2 point : self.outline) {
                     corners.append(to_python(point));
                 }
                 return corners;
             })
        .def("bounds",
             [](const Shape& self) {
                 const Bounds box = self.bounds();
                 return py::make_tuple(box.x, box.y, box.width, box.height);
             })
        .def("touches", [](const Shape& self,
                           py::handle rect) { return self.touches(Argument(rect, "rect").area()); })
        .def("contains",
             [](const Shape& self, py::handle point) {
                 return self.contains(Argument(point, "point").point());
             })
        .def("transformed",
             [](const Shape& self, py::handle origin, py::handle across, py::handle down) {
                 return self.transformed({Argument(origin, "origin").point(),
                                          Argument(across, "across").point(),
                                          Argument(down, "down").point()});
             })
        .def("equals", [](const Shape& a, const Shape& b) { return a == b; });
}

/// A MapIndex whose objects go by their place in objects(), and its layers by their indexes.
class NumberedIndex {
public:
    explicit NumberedIndex(const NativeMap& native) : native_(native), index_(native.map) {
        for (const MapObject* object : index_.objects()) {
            numbers_.emplace(object, numbers_.size());
        }
    }

    [[nodiscard]] py::tuple origin() const {
        return py::make_tuple(index_.origin().x, index_.origin().y);
    }

    [[nodiscard]] std::optional<std::size_t> object_with_id(py::handle id) const {
        const Argument key(id, "id_or_name");
        if (!key.is_number()) {
            key.wrong_type("an object's id or name");
        }
        const MapObject* object = index_.object_with_id(key.whole());
        return object != nullptr ? std::optional(numbers_.at(object)) : std::nullopt;
    }
    [[nodiscard]] py::list objects_named(py::handle name) const {
        return numbered(index_.objects_named(Argument(name, "name").text()));
    }
    [[nodiscard]] py::list objects_of_class(py::handle name) const {
        return numbered(index_.objects_of_class(Argument(name, "class_name").text()));
    }

    [[nodiscard]] py::object describe_object(std::size_t number) const {
        return to_python(tilereel::describe_object(index_, *index_.objects().at(number)));
    }

    [[nodiscard]] py::object describe_tile(py::handle ttype, py::handle variant) const {
        const int tileset = Argument(ttype, "ttype").small_whole();
        const Tile* tile = index_.tile(tileset, Argument(variant, "variant").whole());
        return to_python(tile != nullptr
                             ? tilereel::describe_tile(native_.map.tilesets.at(tileset), tile)
                             : tilereel::describe_tile({}, nullptr));
    }

    /// The part of its sheet that each of the layer's objects shows.
    [[nodiscard]] py::list object_regions(std::size_t layer) const {
        py::list regions;
        for (const MapObject& object : native_.layers.at(layer)->objects) {
            regions.append(to_python(index_.picture_of(object).source));
        }
        return regions;
    }

    [[nodiscard]] py::object object_image(std::size_t number) const {
        const auto [image, at] = index_.image_of(*index_.objects().at(number));
        const Size size = image.size();
        if (size.empty()) {
            return py::none();
        }
        return py::make_tuple(to_python(image.view()), at.x, at.y);
    }

    [[nodiscard]] py::list object_frames(std::size_t number) const {
        py::list frames;
        for (const TilePicture& frame : index_.frames_of(*index_.objects().at(number))) {
            frames.append(py::dict("area"_a = to_python(frame.source),
                                   "on_sheet"_a = static_cast<bool>(frame)));
        }
        return frames;
    }

    /// The picture of a clip map's object that has these values; None unless it is whole.
    [[nodiscard]] py::object cut(int tileset, TileId tile, Coord width, Coord height) const {
        const TilePicture picture =
            index_.picture_of({.size = {static_cast<double>(width), static_cast<double>(height)},
                               .tile = Cell{tileset, tile}});
        return picture.source.size() == Size{width, height}
                   ? to_python(picture.image, picture.source)
                   : py::none();
    }

private:
    [[nodiscard]] py::list numbered(const std::vector<const MapObject*>& objects) const {
        py::list list;
        for (const MapObject* object : objects) {
            list.append(numbers_.at(object));
        }
        return list;
    }

    const NativeMap& native_;
    MapIndex index_;
    std::unordered_map<const MapObject*, std::size_t> numbers_;
};

}  // namespace

void bind_game_data(py::module_& module) {
    bind_shape(module);
    py::class_<NumberedIndex>(module, "Index")
        .def(py::init<const NativeMap&>(), py::keep_alive<1, 2>())
        .def("origin", &NumberedIndex::origin)
        .def("object_with_id", &NumberedIndex::object_with_id)
        .def("objects_named", &NumberedIndex::objects_named)
        .def("objects_of_class", &NumberedIndex::objects_of_class)
        .def("describe_object", &NumberedIndex::describe_object)
        .def("object_regions", &NumberedIndex::object_regions)
        .def("describe_tile", &NumberedIndex::describe_tile)
        .def("object_image", &NumberedIndex::object_image)
        .def("object_frames", &NumberedIndex::object_frames)
        .def("cut", &NumberedIndex::cut);
}

}  // namespace tilereel::python
