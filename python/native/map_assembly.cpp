// A map made of a game's own rows and Surfaces, for tilereel.pyscroll.
#include <pybind11/stl.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "conversions.hpp"
#include "native_map.hpp"
#include "scene.hpp"
#include "surface_reader.hpp"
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

/// What a blit of each Surface would show, as a _Pixels. It is None for an unusual Surface.
py::list surface_pixels(const py::list& surfaces) {
    SurfaceReader reader;
    py::list all;
    for (const py::handle surface : surfaces) {
        const std::optional<ImageView> view = reader.read(surface);
        all.append(view ? py::object(to_python(ConstImageView(*view))) : py::none());
    }
    return all;
}

/// Whether each rectangle of a Surface is opaque. Unset for an unusual Surface.
std::optional<std::vector<bool>> opaque_parts(py::handle surface,
                                              const std::vector<std::array<Coord, 4>>& parts) {
    SurfaceReader reader;
    const std::optional<ImageView> view = reader.read(surface);
    if (!view) {
        return std::nullopt;
    }
    std::vector<bool> found;
    for (const auto [x, y, width, height] : parts) {
        const ImageView part = view->crop({x, y, width, height});
        bool is_opaque = true;
        for (Coord row = 0; has_alpha(part.format) && is_opaque && row < part.size.height; ++row) {
            const auto* first = reinterpret_cast<const Color*>(
                static_cast<const char*>(part.pixels) + row * part.stride);
            is_opaque = std::all_of(first, first + part.size.width,
                                    [](Color pixel) { return pixel.a == 255; });
        }
        found.push_back(is_opaque);
    }
    return found;
}

/// Adds a tile for each of `pictures`, which are lists of frames, and gives a cell for each. Tiles
/// of one size share an image collection.
std::vector<Cell> add_pictures(Map& map, const py::list& pictures) {
    std::map<Sides, int> collections;
    std::vector<Cell> cells;
    for (const py::handle picture : pictures) {
        std::vector<Tile> tiles;
        std::vector<TileFrame> animation;
        for (const auto& [pixels, duration] :
             picture.cast<std::vector<std::pair<py::dict, std::int64_t>>>()) {
            tiles.push_back({.sheet = to_sheet(pixels)});
            animation.push_back({std::ssize(animation), duration});
        }
        const Size size = tiles.at(0).sheet.value_or(Sheet{}).size;
        const auto [known, added] =
            collections.try_emplace({size.width, size.height}, map.tilesets.size());
        if (added) {
            map.tilesets.push_back({.tile_size = size});
        }
        std::vector<Tile>& all = map.tilesets[known->second].tiles;
        const TileId first = std::ssize(all);
        for (TileFrame& frame : animation) {
            Tile& tile = all.emplace_back(std::move(tiles[frame.tile]));
            tile.id = frame.tile += first;
        }
        if (animation.size() > 1) {
            all[first].animation = std::move(animation);
        }
        cells.push_back({known->second, first});
    }
    return cells;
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

/// A map with empty layers, and the tileset and tile of each of `pictures`.
py::tuple assemble_map(const NativeMap* base, Sides size, Sides tile_size, const py::list& pictures,
                       const py::list& layers) {
    Map map{.size = {size.first, size.second}, .tile_size = {tile_size.first, tile_size.second}};
    if (base != nullptr) {
        take_from(base->map, map);
    }
    py::list tiles;
    for (const Cell& cell : add_pictures(map, pictures)) {
        tiles.append(py::make_tuple(cell.tileset, cell.tile));
    }
    // On an orthogonal grid pyscroll hangs each tile from the top left of its cell.
    if (map.orientation == Orientation::orthogonal) {
        for (Tileset& tileset : map.tilesets) {
            tileset.tile_offset = {0, tileset.tile_size.height - map.tile_size.height};
            tileset.fit_to_grid = false;
        }
    }
    const std::vector<LayerPlacement> models =
        base != nullptr ? place_layers(base->map) : std::vector<LayerPlacement>();
    for (const py::handle entry : layers) {
        Layer layer{.id = std::ssize(map.layers) + 1, .name = entry["name"].cast<std::string>()};
        const auto model = entry["like"].cast<std::optional<std::size_t>>();
        if (base != nullptr && model) {
            style_like(models.at(*model), layer);
        }
        map.layers.push_back(std::move(layer));
    }
    return py::make_tuple(std::make_unique<NativeMap>(std::move(map)), tiles);
}

/// Each of `cells` is an x, a y, and a tileset with a tile.
void paint_cells(SharedScene& scene, std::size_t layer,
                 const std::vector<std::tuple<Coord, Coord, std::pair<int, TileId>>>& cells) {
    scene.change([&](Scene& own) {
        for (const auto& [x, y, tile] : cells) {
            own.set_cell(layer, {x, y}, Cell{tile.first, tile.second});
        }
    });
}

/// The distinct items of all the rows.
py::set gids_in(py::handle rows) {
    py::set gids;
    std::array<py::object, 256> recent;  // By address. Most cells repeat a gid's very object.
    const Items lines(rows);
    for (py::ssize_t y = 0; y < lines.size(); ++y) {
        const Items line(lines[y]);
        for (py::ssize_t x = 0; x < line.size(); ++x) {
            const py::handle gid = line[x];
            py::object& known = recent[reinterpret_cast<std::uintptr_t>(gid.ptr()) / 32 % 256];
            if (!known.is(gid)) {
                gids.add(known = py::reinterpret_borrow<py::object>(gid));
            }
        }
    }
    return gids;
}

/// Paints the cells at which `rows` differ from `known`, within left, top, right and bottom, and
/// notes them in `known`, where None is a row or a cell that has not been painted yet. `tiles` has
/// for each gid None, a Tile, or a tileset and a tile. This gives the gids that it lacks, and
/// leaves their cells alone.
py::set follow_rows(SharedScene& scene, std::size_t layer, py::handle rows, const py::list& known,
                    const std::array<py::ssize_t, 4>& edges, const py::dict& tiles) {
    const auto [left, top, right, bottom] = edges;
    const Items lines(rows);
    const Items known_lines(known);
    std::unordered_map<PyObject*, std::optional<Cell>> cells;  // By the item of `tiles`.
    std::vector<std::pair<Point, const std::optional<Cell>*>> changes;
    py::set lacking;
    for (py::ssize_t y = std::max<py::ssize_t>(top, 0);
         y < std::min({bottom, lines.size(), known_lines.size()}); ++y) {
        const Items now(lines[y]);
        if (known_lines[y].is_none()) {
            known[y] = py::list(py::make_tuple(py::none())) * py::int_(now.size());
        }
        const Items before(known_lines[y]);
        for (py::ssize_t x = std::max<py::ssize_t>(left, 0);
             x < std::min({right, now.size(), before.size()}); ++x) {
            if (now[x].is(before[x]) || (!before[x].is_none() && now[x].equal(before[x]))) {
                continue;
            }
            const py::handle tile = PyDict_GetItem(tiles.ptr(), now[x].ptr());
            if (!tile) {
                lacking.add(now[x]);
                continue;
            }
            const auto [cell, added] = cells.try_emplace(tile.ptr());
            if (added && py::isinstance<py::tuple>(tile)) {
                const auto [tileset, id] = tile.cast<std::pair<int, TileId>>();
                cell->second = Cell{tileset, id};
            } else if (added && !tile.is_none()) {
                cell->second = to_cell(tile);
            }
            changes.emplace_back(Point{x, y}, &cell->second);
            PyList_SetItem(known_lines[y].ptr(), x, now[x].inc_ref().ptr());
        }
    }
    if (!changes.empty()) {
        scene.change_briefly([&](Scene& own) {
            for (const auto& [at, cell] : changes) {
                if (*cell || own.get_tile_at(layer, at)) {  // Most cells of most layers are empty.
                    own.set_cell(layer, at, *cell);
                }
            }
        });
    }
    return lacking;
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
               "tile_size"_a, "pictures"_a, "layers"_a);
    module.def("surface_pixels", surface_pixels);
    module.def("opaque_parts", opaque_parts);
    module.def("paint_cells", paint_cells);
    module.def("gids_in", gids_in);
    module.def("follow_rows", follow_rows);
    module.def("resample", resample);
}

}  // namespace tilereel::python
