// Paints the colours of Tiled's wang sets.

#include <algorithm>
#include <array>
#include <bit>
#include <map>

#include "runtime/scene/terrain_edits.hpp"

namespace tilereel {
namespace {

/// Of some parts of a cell, those that its neighbour in a direction shares, as the neighbour's own.
constexpr WangShape shared_with(unsigned direction, WangShape parts) noexcept {
    WangShape shared = std::rotl(parts & wang_part(direction), 32);
    if (direction % 2 == 0) {
        shared |= std::rotl(parts & wang_part(direction + 1), 16) |
                  std::rotr(parts & wang_part(direction + 7), 16);
    }
    return shared;
}

/// Changes the marks of one wang set.
class WangMarker {
public:
    WangMarker(Stroke& stroke, std::int16_t set)
        : stroke_(stroke),
          layout_(stroke.scene.layout),
          set_(set),
          table_(stroke.terrains.wang_sets[set].table) {}

    void paint(std::span<const Point> cells, TerrainId terrain) {
        const auto color =
            static_cast<unsigned>(terrain - stroke_.terrains.wang_sets[set_].first + 1);
        std::vector<Point> unknown;
        for (const Point cell : cells) {
            const std::optional<WangShape> shape = known_shape(cell);
            if (!shape) {
                unknown.push_back(cell);
            }
            TerrainMark& mark = stroke_.marks[cell];
            mark = {shape.value_or(0), terrain, set_, true, mark.is_waiting};
            stroke_.wait(cell, mark);
        }
        for (const Point cell : cells) {
            const bool by_corners = table_.source->type == WangType::corner;
            spread(cell, by_corners ? table_.parts : joined_parts(cell, terrain, color), color,
                   true);
        }
        for (const Point cell : unknown) {
            WangShape& shape = stroke_.marks[cell].shape;
            shape = shape == (all_of_color(color) & table_.parts) ? shape : completed(cell, shape);
        }
    }

    /// Gives the parts of a cell, which is about to be emptied, back to the background.
    void erase(Point cell) {
        TerrainMark& mark = stroke_.marks[cell];
        mark = {.is_waiting = mark.is_waiting};
        if (const std::optional<unsigned> background = table_.background) {
            mark.set = set_;
            spread(cell, table_.parts, *background, false);
        }
    }

private:
    /// Unset for a cell that has neither a mark nor a tile of this set.
    [[nodiscard]] std::optional<WangShape> known_shape(Point cell) {
        const TerrainMark& mark = stroke_.marks[cell];
        return mark.set == set_ ? mark.shape : table_.shape_of(stroke_.tile(cell));
    }

    /// `shape` with each empty part as the cell's neighbours have it, or else as the background.
    [[nodiscard]] WangShape completed(Point cell, WangShape shape) {
        std::array<unsigned, 8> colors{};
        for (unsigned direction = 0; direction < 8; ++direction) {
            const Point other = layout_.neighbor_of(cell, wang_directions[direction]);
            const WangShape seen = shared_with((direction + 4) % 8, known_shape(other).value_or(0));
            for (unsigned part = 0; part < 8 && seen != 0; ++part) {
                colors[part] = std::max(colors[part], color_at(seen, part));
            }
        }
        for (unsigned part = 0; part < 8; ++part) {
            const unsigned color = colors[part] > 0 ? colors[part] : table_.background.value_or(0);
            shape |= color_at(shape, part) == 0 ? all_of_color(color) & wang_part(part) : 0;
        }
        return shape & table_.parts;
    }

    /// Whether a cell is of a terrain. One that was never painted is of each colour on its edges.
    [[nodiscard]] bool is_of(Point cell, TerrainId terrain, unsigned color) {
        if (const TerrainMark& mark = stroke_.marks[cell]; mark.is_painted) {
            return mark.terrain == terrain;
        }
        const WangShape shape = known_shape(cell).value_or(0);
        return color_at(shape, 0) == color || color_at(shape, 2) == color ||
               color_at(shape, 4) == color || color_at(shape, 6) == color;
    }

    /// The edges and corners of a cell at which every cell is of a terrain.
    [[nodiscard]] WangShape joined_parts(Point cell, TerrainId terrain, unsigned color) {
        const auto joins = [&](unsigned direction) {
            return is_of(layout_.neighbor_of(cell, wang_directions[direction]), terrain, color);
        };
        WangShape parts = 0;
        for (unsigned edge = 0; edge < 8; edge += 2) {
            parts |= joins(edge) ? wang_part(edge) : 0;
        }
        for (unsigned corner = 1; corner < 8 && table_.source->type == WangType::mixed;
             corner += 2) {
            if (color_at(parts, corner - 1) != 0 && color_at(parts, corner + 1) != 0 &&
                joins(corner)) {
                parts |= wang_part(corner);
            }
        }
        return parts;
    }

    /// Gives some parts of a marked cell a colour, in its neighbours too. With `claims`, that
    /// includes the neighbours that are not of this set yet, as far as the map reaches.
    void spread(Point cell, WangShape parts, unsigned color, bool claims) {
        const WangShape colored = all_of_color(color);
        WangShape& own = stroke_.marks[cell].shape;
        own = (own & ~parts) | (colored & parts);
        for (unsigned direction = 0; direction < 8; ++direction) {
            const WangShape shared = shared_with(direction, parts);
            const Point other = layout_.neighbor_of(cell, wang_directions[direction]);
            TerrainMark& mark = stroke_.marks[other];
            if (shared == 0 || (mark.set != set_ && !take_in(other, mark, claims))) {
                continue;
            }
            mark.shape = (mark.shape & ~shared) | (colored & shared);
            if (claims || stroke_.tile(other) != nullptr) {
                stroke_.wait(other, mark);
            }
        }
    }

    /// Makes the mark of a neighbour, unless it is to be left alone.
    bool take_in(Point cell, TerrainMark& mark, bool claims) {
        const Map& map = stroke_.scene.map;
        const Cell* const tile = stroke_.tile(cell);
        const std::optional<WangShape> shape = table_.shape_of(tile);
        if (!shape && !(claims && (map.infinite || rect_at({}, map.size).contains(cell)))) {
            return false;
        }
        const TerrainId terrain = shape ? stroke_.terrains.terrain_of(tile) : no_terrain;
        mark = {shape ? *shape : completed(cell, 0), terrain, set_, false, mark.is_waiting};
        return true;
    }

    Stroke& stroke_;
    const Layout& layout_;
    std::int16_t set_;
    const WangTable& table_;
};

/// Gives cells the tiles that their marks ask for.
class WangTiler {
public:
    explicit WangTiler(Stroke& stroke) : stroke_(stroke) {}

    void give_tile(Point cell, const TerrainMark& mark) {
        const WangTable& table = stroke_.terrains.wang_sets[mark.set].table;
        const std::optional<WangShape> shown = table.shape_of(stroke_.tile(cell));
        if (shown == mark.shape) {
            return;
        }
        if (mark.shape == 0 && !table.by_shape.contains(0)) {  // Nothing of the set shows here.
            return shown ? stroke_.retile(cell, std::nullopt) : void();
        }
        Found& found = find(table, mark);
        const std::size_t index = found.choices->pick(cell);
        std::optional<BoundId>& bound = found.bound_ids[index];
        bound = bound ? bound : stroke_.brush.bind(found.choices->tiles[index]);
        stroke_.retile(cell, bound);
    }

private:
    struct Found {
        const WangChoices* choices = nullptr;
        std::vector<std::optional<BoundId>> bound_ids{};
    };

    Found& find(const WangTable& table, const TerrainMark& mark) {
        Found& found = found_[{mark.set, mark.shape}];
        if (found.choices == nullptr) {
            const WangShape nearest = table.nearest(mark.shape);
            if (table.misses(nearest, mark.shape)) {
                stroke_.warn_of_missing(table.source->name, table.describe(mark.shape));
            }
            found.choices = &table.by_shape.at(nearest);
            found.bound_ids.resize(found.choices->tiles.size());
        }
        return found;
    }

    Stroke& stroke_;
    std::map<std::pair<std::int16_t, WangShape>, Found> found_;
};

void erase_wang(Stroke& stroke, std::span<const Point> cells) {
    for (const Point cell : cells) {
        const std::int16_t marked = stroke.marks[cell].set;
        if (const std::int16_t set =
                marked >= 0 ? marked : stroke.terrains.set_with(stroke.tile(cell));
            set >= 0) {
            WangMarker(stroke, set).erase(cell);
        }
        stroke.brush.paint(cell, std::nullopt);
    }
    for (const Point cell : cells) {
        TerrainMark& mark = stroke.marks[cell];
        mark = mark.shape == 0 ? TerrainMark{} : TerrainMark{.shape = mark.shape, .set = mark.set};
    }
}

}  // namespace

void paint_wang(Stroke& stroke, std::span<const Point> cells, TerrainId terrain) {
    if (terrain == no_terrain) {
        erase_wang(stroke, cells);
    } else {
        WangMarker(stroke, stroke.terrains.set_of(terrain)).paint(cells, terrain);
    }
    WangTiler tiler(stroke);
    for (const Point cell : stroke.waiting) {
        if (TerrainMark& mark = stroke.marks[cell]; std::exchange(mark.is_waiting, false)) {
            tiler.give_tile(cell, mark);
            // Without a corner, nothing is left of a corner set. A lone cell of another stays.
            const WangType type = stroke.terrains.wang_sets[mark.set].table.source->type;
            mark = mark.shape == 0 && type == WangType::corner ? TerrainMark{} : mark;
        }
    }
}

}  // namespace tilereel
