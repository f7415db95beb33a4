#include "view.hpp"

#include <pybind11/stl.h>

#include <unordered_map>

namespace tilereel::python {
namespace {

/// For an attribute that is read of each sprite. An interned name is found soonest.
py::str interned(const char* name) {
    return py::reinterpret_steal<py::str>(PyUnicode_InternFromString(name));
}

double to_double(const py::object& number) {
    const double value = PyFloat_AsDouble(number.ptr());
    if (value == -1 && PyErr_Occurred() != nullptr) {
        throw py::error_already_set();
    }
    return value;
}

/// Asks Python once for each distinct object.
template <typename Result>
class Answers {
public:
    template <typename Ask>
    const Result& of(py::object key, const Ask& ask) {
        auto known = answers_.find(key.ptr());
        if (known == answers_.end()) {
            known = answers_.emplace(key.ptr(), ask(key)).first;
            keys_.push_back(std::move(key));
        }
        return known->second;
    }

private:
    std::unordered_map<PyObject*, Result> answers_;
    std::vector<py::object> keys_;  // Kept, so that no other object gets the address of one.
};

}  // namespace

Rect to_rect(const Box& box) {
    constexpr Coord reach = Coord{1} << 33;  // Sums of these cannot overflow.
    const auto bounded = [=](Coord value) { return std::clamp(value, -reach, reach); };
    const auto [x, y, width, height] = box;
    return {bounded(x), bounded(y), bounded(width), bounded(height)};
}

Color to_color(Channels color) { return {color[0], color[1], color[2], color[3]}; }

View::View(const py::dict& view) : control_(view["playback"].cast<Control*>()) {
    const auto [x, y] = view["camera"].cast<std::pair<double, double>>();
    options_ = {
        .time = Milliseconds(view["time_ms"].cast<double>()),
        .camera = {x, y},
        .layers = {view["first_layer"].cast<std::size_t>(), view["end_layer"].cast<std::size_t>()},
        .parallax = view["parallax"].cast<bool>(),
        .zoom = view["zoom"].cast<double>()};
    if (const auto background = view["background"].cast<std::optional<Channels>>()) {
        options_.background = to_color(*background);
    }
    if (const auto viewport = view["viewport"].cast<std::optional<Box>>()) {
        options_.viewport = to_rect(*viewport);
    }
    read_sprites(view);
}

void View::read_sprites(const py::dict& view) {
    const auto ask_pixels = [&](const py::object& image) {
        if (const std::optional<ImageView> usual = surfaces_.read(image)) {
            return *usual;
        }
        const py::dict found = view["pixels_of"](image);
        return images_
            .emplace_back(found["buffer"], found["layout"].cast<std::string>(),
                          found["columns_first"].cast<bool>(), std::nullopt, Access::read)
            .readable();
    };
    const auto ask_layers = [&](const py::object& key) {
        const auto [first, last] =
            view["layers_of"](key).cast<std::pair<std::size_t, std::size_t>>();
        return LayerRange{first, last};
    };
    Answers<ImageView> images;
    Answers<LayerRange> layers;
    const py::str image = interned("image");
    const py::str x = interned("x");
    const py::str y = interned("y");
    const py::str layer = interned("layer");
    const py::str foot = interned("foot");
    for (const py::handle sprite : view["sprites"]) {
        PlacedSprite& placed = sprites_.emplace_back();
        placed.image = images.of(sprite.attr(image), ask_pixels);
        placed.position = {to_double(sprite.attr(x)), to_double(sprite.attr(y))};
        if (py::object key = sprite.attr(layer); !key.is_none()) {
            placed.layers = layers.of(std::move(key), ask_layers);
        }
        if (const py::object given = sprite.attr(foot); !given.is_none()) {
            placed.foot = to_double(given);
        }
    }
}

}  // namespace tilereel::python
