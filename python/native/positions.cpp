#include <pybind11/stl.h>

#include <algorithm>
#include <iterator>
#include <unordered_map>

#include "tilereel/queries.hpp"
#include "view.hpp"

namespace tilereel::python {
namespace {

py::dict describe_item(const DetailedItem& found) {
    return py::dict("layer"_a = found.layer, "foot"_a = found.foot, "cell"_a = pair_of(found.cell),
                    "object_id"_a = found.object, "placed"_a = found.placed);
}

/// What the items of one sprite have in common.
struct ListedPicture {
    py::object image{};
    Point offset{};
    py::object blend_mode{};
};

/// Fills an instance of a NamedTuple, which is several times as quick as calling its class.
template <typename... Fields>
py::object named_tuple(py::handle type, Fields... fields) {
    auto* const kind = reinterpret_cast<PyTypeObject*>(type.ptr());
    py::object made = checked(kind->tp_alloc(kind, sizeof...(fields)));
    py::ssize_t index = 0;
    for (PyObject* field : {fields.release().ptr()...}) {
        PyTuple_SET_ITEM(made.ptr(), index++, field);
    }
    return made;
}

/// Gives instances of `item_class`, which is DrawItem. `layers` has each Layer by its index.
/// pictures_for(stamp) gives the result of picture() by a sprite's id; another stamp, other ids.
py::list draw_list(Renderer& self, Pair size, const py::dict& values, py::handle item_class,
                   const py::dict& layers, py::handle pictures_for) {
    View view(values);
    std::vector<DetailedItem> items;
    const std::uint64_t revision = view.with(self, [&](TileLayerRenderer& tiles) {
        view.each_run([&](const RenderOptions& options) {
            std::ranges::copy(tiles.detailed_draw_list({size.first, size.second}, options),
                              std::back_inserter(items));
        });
        return tiles.sprites_revision();
    });
    const py::object fetched = pictures_for(py::make_tuple(revision, fork_count()));
    const py::list sprites = values["sprites"];
    const CollectorPause pause;
    std::unordered_map<SpriteId, ListedPicture> pictures;
    ListedPicture placed{.blend_mode = py::str("normal")};
    py::object layer;
    py::object foot;
    py::list listed(items.size());
    for (std::size_t index = 0; index < items.size(); ++index) {
        const DetailedItem& found = items[index];
        if (index == 0 || found.layer != items[index - 1].layer) {
            layer = layers.attr("get")(found.layer);
        }
        if (index == 0 || found.foot != items[index - 1].foot) {
            foot = py::float_(found.foot);
        }
        py::object sprite = found.placed ? py::object(sprites[*found.placed]) : py::none();
        ListedPicture& picture = found.placed ? placed : pictures[found.item.sprite];
        if (found.placed) {
            picture.image = sprite.attr("image");
        } else if (!picture.image) {
            const py::tuple fields = fetched[py::int_(found.item.sprite)];
            picture = {fields[0], {fields[1].cast<Coord>(), fields[2].cast<Coord>()}, fields[3]};
        }
        py::object item = named_tuple(
            item_class, picture.image, py::int_(found.item.x + picture.offset.x),
            py::int_(found.item.y + picture.offset.y), layer, foot,
            found.cell ? py::object(py::make_tuple(found.cell->x, found.cell->y)) : py::none(),
            found.object ? py::object(py::int_(*found.object)) : py::none(), std::move(sprite),
            picture.blend_mode);
        PyList_SET_ITEM(listed.ptr(), static_cast<py::ssize_t>(index), item.release().ptr());
    }
    return listed;
}

py::object pick(Renderer& self, py::handle pixel, py::handle screen, const py::dict& values) {
    const Point at = Argument(pixel, "pixel").pixel();
    const Size size = Argument(screen, "a Camera's size").size();
    View view(values);
    std::optional<DetailedItem> topmost;
    view.with(self, [&](TileLayerRenderer& tiles) {
        view.each_run([&](const RenderOptions& options) {
            if (const std::optional<DetailedItem> found = tiles.pick(at, options, size)) {
                topmost = found;
            }
        });
    });
    return topmost ? py::object(describe_item(*topmost)) : py::none();
}

/// A sprite's pixels, their left and top from its item's position, and its blend mode.
py::tuple picture(Renderer& self, SpriteId id) {
    const auto [sprite, image] = self.with([&](TileLayerRenderer& tiles) {
        return std::pair(tiles.sprite(id), tiles.sprite_image(id));
    });
    const Rect& bounds = sprite.bounds;
    return py::make_tuple(to_python(image.view()), bounds.x, bounds.y, word_for(sprite.blend_mode));
}

}  // namespace

void bind_positions(py::class_<Renderer>& renderer) {
    renderer.def("draw_list", draw_list).def("pick", pick).def("picture", picture);
}

}  // namespace tilereel::python
