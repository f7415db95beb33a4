#include <pybind11/stl.h>

#include "tilereel/queries.hpp"
#include "view.hpp"

namespace tilereel::python {
namespace {

std::optional<Pair> pair_of(const std::optional<Point>& cell) {
    return cell ? std::optional(Pair(cell->x, cell->y)) : std::nullopt;
}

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

py::list colliders(Renderer& self, std::array<double, 4> area, const py::dict& view) {
    const auto find = [&](TileLayerRenderer& tiles, const RenderOptions& options) {
        return tiles.colliders({area[0], area[1], area[2], area[3]}, options);
    };
    py::list rows;
    for (const PlacedCollider& found : View(view).with(self, find)) {
        const Collider& own = found.collider;
        rows.append(py::dict("shape"_a = own.shape, "name"_a = to_str(own.name),
                             "class_name"_a = to_str(own.class_name),
                             "properties"_a = to_python(own.properties), "layer"_a = found.layer,
                             "cell"_a = pair_of(found.cell), "object_id"_a = found.object,
                             "ttype"_a = found.tileset, "variant"_a = found.tile));
    }
    return rows;
}

}  // namespace

void bind_positions(py::class_<Renderer>& renderer) {
    renderer.def("draw_list", draw_list)
        .def("pick", pick, "pixel"_a, py::kw_only(), "size"_a, "view"_a)
        .def("picture", picture)
        .def("colliders", colliders)
        .def("cell_at", [](Renderer& self, double x, double y, std::optional<std::size_t> layer) {
            return pair_of(self.value.cell_at({x, y}, layer));
        });
}

}  // namespace tilereel::python
