// A scene's objects. Python names one by its layer's index and its id, and keeps its description
// until it changes.
#include <pybind11/stl.h>

#include <stdexcept>

#include "cell_arguments.hpp"
#include "scene.hpp"
#include "tilereel/description.hpp"

namespace tilereel::python {
namespace {

using ObjectPlace = std::pair<std::size_t, std::int64_t>;

ObjectPlace place_of(const Scene& scene, const MapObject& object) {
    const MapIndex& index = scene.index();
    // An object layer holds no layers, so it is the last before its end.
    return {index.placement_of(index.layer_of(object)).end - 1, object.id};
}

std::optional<ObjectPlace> find_object(SharedScene& self, py::handle id_or_name,
                                       std::optional<std::size_t> layer) {
    const Argument key(id_or_name, "id_or_name");
    const bool is_name = py::isinstance<py::str>(id_or_name);
    if (!is_name && !key.is_number()) {
        key.wrong_type("an object's id or name");
    }
    const std::string name = is_name ? key.text() : "";
    const ObjectKey numbered(is_name ? 0 : key.whole(), layer);
    return self.read_briefly([&](const Scene& scene) {
        const MapObject* found = is_name ? scene.get_object(name) : scene.get_object(numbered);
        return found != nullptr ? std::optional(place_of(scene, *found)) : std::nullopt;
    });
}

std::vector<ObjectPlace> find_objects(SharedScene& self, py::handle name, py::handle class_name,
                                      std::optional<std::size_t> layer) {
    const ObjectFilter filter{Argument(name, "name").optional(&Argument::text),
                              Argument(class_name, "class_name").optional(&Argument::text)};
    return self.read_briefly([&](const Scene& scene) {
        std::vector<ObjectPlace> places;
        for (const MapObject* object : scene.find_objects(filter)) {
            if (const ObjectPlace place = place_of(scene, *object);
                place.first == layer.value_or(place.first)) {
                places.push_back(place);
            }
        }
        return places;
    });
}

/// What the file would state and where it lies, or None if another thread has just removed it.
py::object describe_placed(SharedScene& self, std::size_t layer, std::int64_t id) {
    return to_python(self.read_briefly([&](const Scene& scene) {
        const MapObject* object = scene.get_object(ObjectKey(id, layer));
        Value both;
        if (object != nullptr) {
            both = Value::Array();
            both.push_back(describe_stated(*object));
            both.push_back(describe_object(scene.index(), *object));
        }
        return both;
    }));
}

/// An ObjectChange whose tile is still to be looked up. A field that is None is left as it is,
/// except for the tile, where that is the Ellipsis.
class GivenFields {
public:
    explicit GivenFields(const py::dict& fields) {
        const auto field = [&](const char* name) { return Argument(fields[name], name); };
        change_ = {.position = field("position").optional(&Argument::point),
                   .visible = field("visible").optional(&Argument::flag),
                   .size = field("size").optional(&Argument::point),
                   .rotation = field("rotation").optional(&Argument::number),
                   .opacity = field("opacity").optional(&Argument::number),
                   .name = field("name").optional(&Argument::text),
                   .class_name = field("class_name").optional(&Argument::text),
                   .properties = to_properties(field("properties")),
                   .shape = field("shape").optional(&Argument::shape_kind),
                   .points = field("points").optional(&Argument::points)};
        if (const py::object tile = fields["tile"]; !tile.is(py::ellipsis())) {
            tile_.emplace(tile);
        }
    }

    [[nodiscard]] const ObjectChange& in(const Scene& scene) {
        if (tile_) {
            change_.tile.emplace(tile_->in(scene));
        }
        return change_;
    }

private:
    ObjectChange change_;
    std::optional<GivenTile> tile_;
};

/// Calls edit(scene, key), and says which object that was.
template <typename Edit>
ObjectPlace edit_object(SharedScene& self, py::handle id, std::optional<std::size_t> layer,
                        const Edit& edit) {
    const Argument given(id, "id");
    if (!given.is_number()) {
        given.wrong_type("a MapObject or its id (get_object finds one by its name)");
    }
    const ObjectKey key(given.whole(), layer);
    return self.change_briefly([&](Scene& scene) {
        const MapObject* object = scene.get_object(key);
        if (object == nullptr) {
            throw py::key_error("no object has the id " + std::to_string(key.id));
        }
        const ObjectPlace place = place_of(scene, *object);
        edit(scene, key);
        return place;
    });
}

std::int64_t add_object(SharedScene& self, std::size_t layer, const py::dict& fields) {
    GivenFields given(fields);
    return self.change_briefly(
        [&](Scene& scene) { return scene.add_object(layer, given.in(scene)); });
}

ObjectPlace set_object(SharedScene& self, py::handle id, std::optional<std::size_t> layer,
                       const py::dict& fields) {
    GivenFields given(fields);
    return edit_object(self, id, layer, [&](Scene& scene, ObjectKey key) {
        scene.set_object(key, given.in(scene));
    });
}

ObjectPlace remove_object(SharedScene& self, py::handle id, std::optional<std::size_t> layer) {
    return edit_object(self, id, layer,
                       [](Scene& scene, ObjectKey key) { scene.remove_object(key); });
}

}  // namespace

void bind_objects(py::class_<SharedScene>& scene) {
    scene.def("find_object", find_object)
        .def("find_objects", find_objects)
        .def("describe_object", describe_placed)
        .def("add_object", add_object)
        .def("set_object", set_object)
        .def("remove_object", remove_object);
}

}  // namespace tilereel::python
