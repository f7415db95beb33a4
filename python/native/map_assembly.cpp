// A map made of a game's own rows and Surfaces, for tilereel.pyscroll.
#include <pybind11/stl.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "conversions.hpp"
#include "native_map.hpp"
#include "tilereel/queries.hpp"

namespace tilereel::python {
namespace {

using Sides = std::pair<Coord, Coord>;

/// The items of any sequence. A list is not copied.
class Items {
public:
    explicit Items(py::handle sequence)
        : held_(py::reinterpret_steal<py::object>(
              PySequence_Fast(sequence.ptr(), "a layer's data must be rows of gids"))) {
        if (!held_) {
            throw py::error_already_set();
        }
    }
    [[nodiscard]] py::ssize_t size() const { return PySequence_Fast_GET_SIZE(held_.ptr()); }
    py::handle operator[](py::ssize_t index) const {
        return PySequence_Fast_GET_ITEM(held_.ptr(), index);
    }

private:
    py::object held_;
};

Sheet to_sheet(const py::dict& pixels) {
    const auto image = std::make_shared<Image>(to_image(pixels));
    return {.image = image, .size = image->size()};
}

/// Its tile 0 is the first of `frames`, and plays them all.
Tileset tileset_of_frames(py::handle frames) {
    Tileset tileset;
    std::vector<TileFrame> animation;
    for (const auto& [pixels, duration] :
         frames.cast<std::vector<std::pair<py::dict, std::int64_t>>>()) {
        const TileId id = std::ssize(tileset.tiles);
        tileset.tiles.push_back({.id = id, .sheet = to_sheet(pixels)});
        animation.push_back({id, duration});
    }
    tileset.tile_size = tileset.tiles.at(0).sheet.value_or(Sheet{}).size;
    if (animation.size() > 1) {
        tileset.tiles[0].animation = std::move(animation);
    }
    return tileset;
}

CellGrid grid_of_rows(py::handle rows, Sides corner,
                      const std::vector<std::optional<Cell>>& cells) {
    CellGrid grid;
    std::vector<std::optional<CellGrid::Id>> ids(cells.size());
    const Items lines(rows);
    for (py::ssize_t y = 0; y < lines.size(); ++y) {
        const Items line(lines[y]);
        for (py::ssize_t x = 0; x < line.size(); ++x) {
            const std::int64_t gid = Argument(line[x], "each gid of a layer's data").whole();
            if (gid < 0 || gid >= std::ssize(cells)) {
                throw std::out_of_range("no image has the gid " + std::to_string(gid));
            }
            if (const std::optional<Cell>& cell = cells[gid]) {
                std::optional<CellGrid::Id>& id = ids[gid];
                id = id ? *id : grid.intern(*cell);
                grid.set({corner.first + x, corner.second + y}, *id);
            }
        }
    }
    return grid;
}

/// Makes `layer` look as `model` does inside its groups.
void style_like(const LayerPlacement& model, Layer& layer) {
    layer.opacity = model.opacity;
    layer.tint = model.tint;
    layer.offset = model.offset;
    layer.blend_mode = model.layer->blend_mode;
    layer.y_sort_origin = model.layer->y_sort_origin;
}

/// The tilesets, and the kind of grid, that cells of `base` need.
void take_from(const Map& base, Map& map) {
    map.kind = base.kind;
    map.tilesets = base.tilesets;
    map.orientation = base.orientation;
    map.stagger_x = base.stagger_x;
    map.stagger_even = base.stagger_even;
    map.hex_side = base.hex_side;
    map.skew = base.skew;
    map.file = base.file;
}

std::unique_ptr<NativeMap> assemble_map(const NativeMap* base, Sides size, Sides tile_size,
                                        const py::list& pictures, const py::list& tiles,
                                        const py::list& layers) {
    Map map{.size = {size.first, size.second}, .tile_size = {tile_size.first, tile_size.second}};
    if (base != nullptr) {
        take_from(base->map, map);
    }
    for (const py::handle frames : pictures) {
        map.tilesets.push_back(tileset_of_frames(frames));
    }
    // On an orthogonal grid pyscroll hangs each tile from the top left of its cell.
    if (map.orientation == Orientation::orthogonal) {
        for (Tileset& tileset : map.tilesets) {
            tileset.tile_offset = {0, tileset.tile_size.height - map.tile_size.height};
            tileset.fit_to_grid = false;
        }
    }
    std::vector<std::optional<Cell>> cells;
    for (const py::handle tile : tiles) {
        cells.push_back(tile.is_none() ? std::nullopt : std::optional(to_cell(tile)));
    }
    const std::vector<LayerPlacement> models =
        base != nullptr ? place_layers(base->map) : std::vector<LayerPlacement>();
    for (const py::handle entry : layers) {
        Layer layer{.id = std::ssize(map.layers) + 1,
                    .name = entry["name"].cast<std::string>(),
                    .cells = grid_of_rows(entry["rows"], entry["corner"].cast<Sides>(), cells)};
        const auto model = entry["like"].cast<std::optional<std::size_t>>();
        if (base != nullptr && model) {
            style_like(models.at(*model), layer);
        }
        map.layers.push_back(std::move(layer));
    }
    return std::make_unique<NativeMap>(std::move(map));
}

/// The (x, y, gid) at which `rows` differ from `known`, within left, top, right and bottom.
py::list changed_cells(py::handle rows, py::handle known, const std::array<py::ssize_t, 4>& edges) {
    const auto [left, top, right, bottom] = edges;
    const Items lines(rows);
    const Items known_lines(known);
    py::list changed;
    for (py::ssize_t y = std::max<py::ssize_t>(top, 0);
         y < std::min({bottom, lines.size(), known_lines.size()}); ++y) {
        const Items now(lines[y]);
        const Items before(known_lines[y]);
        for (py::ssize_t x = std::max<py::ssize_t>(left, 0);
             x < std::min({right, now.size(), before.size()}); ++x) {
            if (!now[x].is(before[x]) && now[x].not_equal(before[x])) {
                changed.append(py::make_tuple(x, y, now[x]));
            }
        }
    }
    return changed;
}

/// Pixel (x, y) of `to` becomes pixel (columns[x], rows[y]) of `from`. Both are pygame's views of
/// 32-bit Surfaces, and the tables are arrays of 32-bit numbers.
void resample(const py::buffer& from, const py::buffer& to, const py::buffer& columns,
              const py::buffer& rows) {
    const py::buffer_info source = from.request();
    const py::buffer_info target = to.request(true);
    const auto table = [&](const py::buffer& buffer, std::size_t axis) {
        const py::buffer_info info = buffer.request();
        const auto* first = static_cast<const std::uint32_t*>(info.ptr);
        if (info.itemsize != 4 || info.size != target.shape.at(axis) ||
            std::any_of(first, first + info.size, [&](std::uint32_t index) {
                return std::cmp_greater_equal(index, source.shape.at(axis));
            })) {
            throw std::invalid_argument("a table does not fit the surfaces");
        }
        return std::vector(first, first + info.size);
    };
    if (source.strides.at(0) != 4 || target.strides.at(0) != 4) {
        throw std::invalid_argument("both surfaces must have 32 bits a pixel");
    }
    const std::vector<std::uint32_t> across = table(columns, 0);
    const std::vector<std::uint32_t> down = table(rows, 1);
    const py::gil_scoped_release released;
    std::vector<std::uint32_t> line(across.size());
    auto* next = static_cast<char*>(target.ptr);
    for (std::size_t y = 0; y < down.size() && !line.empty(); ++y, next += target.strides[1]) {
        if (y == 0 || down[y] != down[y - 1]) {
            const auto* pixels = reinterpret_cast<const std::uint32_t*>(
                static_cast<const char*>(source.ptr) +
                static_cast<py::ssize_t>(down[y]) * source.strides[1]);
            std::transform(across.begin(), across.end(), line.begin(),
                           [=](std::uint32_t x) { return pixels[x]; });
        }
        std::memcpy(next, line.data(), line.size() * sizeof(std::uint32_t));
    }
}

}  // namespace

void bind_map_assembly(py::module_& module) {
    module.def("assemble_map", assemble_map, "base"_a.none(), py::kw_only(), "size"_a,
               "tile_size"_a, "pictures"_a, "tiles"_a, "layers"_a);
    module.def("changed_cells", changed_cells);
    module.def("resample", resample);
}

}  // namespace tilereel::python
