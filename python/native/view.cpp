#include "view.hpp"

#include <pybind11/stl.h>

#include <unordered_map>

namespace tilereel::python {
namespace {

/// For an attribute that is read of each sprite. An interned name is found soonest.
py::str interned(const char* name) {
    return py::reinterpret_steal<py::str>(PyUnicode_InternFromString(name));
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

View::View(const py::dict& view)
    : runs_(view["runs"].cast<Runs>()), control_(view["playback"].cast<Control*>()) {
    const auto given = [&](const char* name) { return Argument(view[name], name); };
    const Vec2 camera = Argument(view["camera"], "the camera").corner();
    options_ = {.time = given("current_time_ms").time(),
                .camera = {camera.x, camera.y},
                .background = given("background").optional(&Argument::color),
                .parallax = given("parallax").flag(),
                .zoom = given("zoom").number()};
    if (const std::optional<Size> size = given("viewport_size").optional(&Argument::size)) {
        options_.viewport = Rect{0, 0, size->width, size->height};
    }
    if (py::len(view["sprites"]) > 0) {
        read_sprites(view);
    }
}

RenderOptions View::options_for(std::size_t run) {
    RenderOptions options = options_;
    options.layers = {runs_[run].first, runs_[run].second};
    options.sprites = sprites_;
    if (run > 0) {
        options.background.reset();
    }
    if (run + 1 < runs_.size()) {
        sprites_of_run_ = sprites_;
        for (PlacedSprite& sprite : sprites_of_run_) {
            if (!sprite.layers || sprite.layers->last > runs_[run + 1].first) {
                sprite.layers = LayerRange{0, 0};
            }
        }
        options.sprites = sprites_of_run_;
    }
    return options;
}

void View::read_sprites(const py::dict& view) {
    SurfaceReader& surfaces = surfaces_.emplace();
    const auto ask_pixels = [&](const py::object& image) {
        if (const std::optional<ImageView> usual = surfaces.read(image)) {
            return *usual;
        }
        const py::dict found = view["pixels_of"](image);
        return images_
            .emplace_back(py::object(found["buffer"]), found["layout"].cast<std::string>(),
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
    const py::str area = interned("area");
    const bool have_areas = view["have_areas"].cast<bool>();
    const py::object own_class = view["sprite_class"];
    for (const py::handle item : view["sprites"]) {
        const py::object sprite = py::isinstance(item, own_class)
                                      ? py::reinterpret_borrow<py::object>(item)
                                      : view["as_sprite"](item);
        PlacedSprite& placed = sprites_.emplace_back();
        placed.image = images.of(sprite.attr(image), ask_pixels);
        if (const py::object part = have_areas ? py::object(sprite.attr(area)) : py::none();
            !part.is_none()) {
            placed.image = placed.image.crop(Argument(part, "a part's area").pixels());
        }
        placed.position = {Argument(sprite.attr(x), "a sprite's x").number(),
                           Argument(sprite.attr(y), "a sprite's y").number()};
        if (py::object key = sprite.attr(layer); !key.is_none()) {
            placed.layers = layers.of(std::move(key), ask_layers);
        }
        placed.foot = Argument(sprite.attr(foot), "a sprite's foot").optional(&Argument::number);
    }
}

}  // namespace tilereel::python
