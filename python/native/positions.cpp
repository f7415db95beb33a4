#include <pybind11/stl.h>

#include <algorithm>
#include <iterator>

#include "tilereel/queries.hpp"
#include "view.hpp"

namespace tilereel::python {
namespace {

py::dict describe_item(const DetailedItem& found) {
    return py::dict("x"_a = found.item.x, "y"_a = found.item.y, "picture"_a = found.item.sprite,
                    "layer"_a = found.layer, "foot"_a = found.foot, "cell"_a = pair_of(found.cell),
                    "object_id"_a = found.object, "placed"_a = found.placed);
}

/// The rows, and a stamp. Pictures that were fetched under another stamp are out of date.
py::tuple draw_list(Renderer& self, Pair size, const py::dict& values) {
    View view(values);
    std::vector<DetailedItem> items;
    const std::uint64_t revision = view.with(self, [&](TileLayerRenderer& tiles) {
        view.each_run([&](const RenderOptions& options) {
            std::ranges::copy(tiles.detailed_draw_list({size.first, size.second}, options),
                              std::back_inserter(items));
        });
        return tiles.sprites_revision();
    });
    py::list rows;
    for (const DetailedItem& item : items) {
        rows.append(describe_item(item));
    }
    return py::make_tuple(rows, py::make_tuple(revision, fork_count()));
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
    renderer.def("draw_list", draw_list).def("pick", pick).def("picture", picture);
}

}  // namespace tilereel::python
