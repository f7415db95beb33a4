#include <pybind11/stl.h>

#include "tilereel/queries.hpp"
#include "view.hpp"

namespace tilereel::python {
namespace {

py::dict describe_item(const DetailedItem& found) {
    return py::dict("x"_a = found.item.x, "y"_a = found.item.y, "picture"_a = found.item.sprite,
                    "layer"_a = found.layer, "foot"_a = found.foot, "cell"_a = pair_of(found.cell),
                    "object_id"_a = found.object, "placed"_a = found.placed);
}

py::list draw_list(Renderer& self, Pair size, const py::dict& view) {
    const auto list = [&](TileLayerRenderer& tiles, const RenderOptions& options) {
        const std::span items = tiles.detailed_draw_list({size.first, size.second}, options);
        return std::vector(items.begin(), items.end());
    };
    py::list rows;
    for (const DetailedItem& item : View(view).with(self, list)) {
        rows.append(describe_item(item));
    }
    return rows;
}

py::object pick(Renderer& self, Pair pixel, Pair size, const py::dict& view) {
    const Rect at = to_rect({pixel.first, pixel.second, size.first, size.second});
    const std::optional<DetailedItem> found =
        View(view).with(self, [&](TileLayerRenderer& tiles, const RenderOptions& options) {
            return tiles.pick({at.x, at.y}, options, at.size());
        });
    return found ? py::object(describe_item(*found)) : py::none();
}

py::dict picture(Renderer& self, SpriteId id) {
    const auto [sprite, image] = self.with([&](TileLayerRenderer& tiles) {
        return std::pair(tiles.sprite(id), tiles.sprite_image(id));
    });
    const Rect& bounds = sprite.bounds;
    return py::dict("pixels"_a = to_python(&image, {0, 0, bounds.width, bounds.height}),
                    "offset"_a = Pair(bounds.x, bounds.y),
                    "blend_mode"_a = word_for(sprite.blend_mode));
}

}  // namespace

void bind_positions(py::class_<Renderer>& renderer) {
    renderer.def("draw_list", draw_list)
        .def("pick", pick, "pixel"_a, py::kw_only(), "size"_a, "view"_a)
        .def("picture", picture);
}

}  // namespace tilereel::python
