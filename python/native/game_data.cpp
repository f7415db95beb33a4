#include <pybind11/stl.h>

#include <array>
#include <unordered_map>

#include "conversions.hpp"
#include "native_map.hpp"
#include "tilereel/description.hpp"

namespace tilereel::python {
namespace {

/// From a tuple, a pygame Rect or Vector2, or anything else with so many numbers.
template <std::size_t count>
std::array<double, count> to_numbers(const py::object& numbers) {
    const py::tuple items(numbers);
    if (items.size() != count) {
        throw py::value_error(count == 2 ? "a point is (x, y)" : "a rectangle is (x, y, w, h)");
    }
    return items.cast<std::array<double, count>>();
}

Vec2 to_vector(const py::object& point) {
    const auto [x, y] = to_numbers<2>(point);
    return {x, y};
}

py::tuple from_vector(Vec2 point) { return py::make_tuple(point.x, point.y); }

py::list from_vectors(const std::vector<Vec2>& points) {
    py::list list;
    for (const Vec2 point : points) {
        list.append(from_vector(point));
    }
    return list;
}

Shape make_shape(const std::string& word, const std::vector<py::object>& outline) {
    for (int index = 0; index <= static_cast<int>(ShapeKind::tile); ++index) {
        if (Shape shape{static_cast<ShapeKind>(index)}; word_for(shape.kind) == word) {
            for (const py::object& point : outline) {
                shape.outline.push_back(to_vector(point));
            }
            return shape;
        }
    }
    throw py::value_error("no kind of shape is called '" + word + "'");
}

void bind_shape(py::module_& module) {
    const auto arguments = [](const Shape& self) {
        return py::make_tuple(word_for(self.kind), from_vectors(self.outline));
    };
    py::class_<Shape>(module, "Shape", "An outline in pixels. It never changes.")
        .def(py::init(&make_shape), "kind"_a, "outline"_a)
        .def_property_readonly("kind", [](const Shape& self) { return word_for(self.kind); })
        .def_property_readonly("outline",
                               [](const Shape& self) { return from_vectors(self.outline); })
        .def_property_readonly("bounds",
                               [](const Shape& self) {
                                   const Bounds box = self.bounds();
                                   return py::make_tuple(box.x, box.y, box.width, box.height);
                               })
        .def(
            "touches",
            [](const Shape& self, const py::object& rect) {
                const auto [x, y, width, height] = to_numbers<4>(rect);
                return self.touches({x, y, width, height});
            },
            "Whether any of it is inside (x, y, w, h). To share only an edge is not to touch.")
        .def("contains", [](const Shape& self,
                            const py::object& point) { return self.contains(to_vector(point)); })
        .def(
            "transformed",
            [](const Shape& self, const py::object& origin, const py::object& across,
               const py::object& down) {
                return self.transformed({to_vector(origin), to_vector(across), to_vector(down)});
            },
            "Given where (0, 0) lands, and what one step right and one step down become.",
            "origin"_a = py::make_tuple(0, 0), "across"_a = py::make_tuple(1, 0),
            "down"_a = py::make_tuple(0, 1))
        .def(
            "__eq__", [](const Shape& a, const Shape& b) { return a == b; }, py::is_operator())
        .def("__hash__", [](const py::object& self) { return py::hash(self.attr("bounds")); })
        .def("__reduce__",
             [=](const Shape& self) {
                 return py::make_tuple(py::type::of<Shape>(), arguments(self));
             })
        .def("__repr__",
             [=](const Shape& self) { return py::str("Shape{!r}").format(arguments(self)); });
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

    [[nodiscard]] std::optional<std::size_t> object_with_id(std::int64_t id) const {
        const MapObject* object = index_.object_with_id(id);
        return object != nullptr ? std::optional(numbers_.at(object)) : std::nullopt;
    }
    [[nodiscard]] py::list objects_named(const std::string& name) const {
        return numbered(index_.objects_named(name));
    }
    [[nodiscard]] py::list objects_of_class(const std::string& name) const {
        return numbered(index_.objects_of_class(name));
    }

    [[nodiscard]] py::object describe_object(std::size_t number) const {
        return to_python(tilereel::describe_object(index_, *index_.objects().at(number)));
    }

    [[nodiscard]] py::object describe_tile(int tileset, TileId id) const {
        const Tile* tile = index_.tile(tileset, id);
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
        return py::make_tuple(to_python(&image, {0, 0, size.width, size.height}), at.x, at.y);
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
