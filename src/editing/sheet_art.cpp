#include "editing/sheet_art.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <unordered_map>
#include <utility>

#include "runtime/model/arithmetic.hpp"

namespace tilereel {
namespace {

using TilesByHash = std::unordered_map<std::size_t, std::vector<TileId>>;

Point cell_in(Size grid, TileId tile) { return {tile % grid.width, tile / grid.width}; }

std::optional<TileId> tile_in(Size grid, Point cell) {
    return rect_at({}, grid).contains(cell) ? std::optional(cell.y * grid.width + cell.x)
                                            : std::nullopt;
}

TilesByHash tiles_by_hash(const SheetArt& art) {
    TilesByHash tiles;
    for (TileId tile = 0; tile < std::ssize(art.hashes); ++tile) {
        tiles[art.hashes[tile]].push_back(tile);
    }
    return tiles;
}

class ArtFinder {
public:
    ArtFinder(const SheetArt& before, const SheetArt& after)
        : before_(before), after_(after), old_(tiles_by_hash(before)), new_(tiles_by_hash(after)) {}

    std::optional<TileMoves> find() {
        const std::vector<std::optional<Point>> shifts = nearest_shifts();
        if (shifts.empty()) {
            return std::nullopt;
        }
        TileMoves moves{before_.grid, after_.grid, after_.pixels};
        for (TileId tile = 0; tile < std::ssize(shifts); ++tile) {
            moves.places.push_back(
                place_of(tile, cell_in(before_.grid, tile) + shifts[tile].value_or(Point{})));
        }
        return moves;
    }

private:
    /// How far the tile moved, if its art occurs once on each sheet.
    [[nodiscard]] std::optional<Point> own_shift(TileId tile) const {
        const std::size_t hash = before_.hashes[tile];
        const auto found = new_.find(hash);
        if (hash == 0 || found == new_.end() || found->second.size() != 1 ||
            old_.at(hash).size() != 1) {
            return std::nullopt;
        }
        return cell_in(after_.grid, found->second[0]) - cell_in(before_.grid, tile);
    }

    /// For each old tile, the shift of the nearest one that has its own. Empty if none has.
    [[nodiscard]] std::vector<std::optional<Point>> nearest_shifts() const {
        std::vector<std::optional<Point>> shifts(before_.hashes.size());
        std::vector<TileId> reached;
        for (TileId tile = 0; tile < std::ssize(shifts); ++tile) {
            shifts[tile] = own_shift(tile);
            if (shifts[tile]) {
                reached.push_back(tile);
            }
        }
        for (std::size_t next = 0; next < reached.size(); ++next) {
            const TileId from = reached[next];
            for (const Point step : std::array<Point, 4>{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}}) {
                const auto tile = tile_in(before_.grid, cell_in(before_.grid, from) + step);
                if (tile && !shifts[*tile]) {
                    shifts[*tile] = shifts[from];
                    reached.push_back(*tile);
                }
            }
        }
        shifts.resize(reached.size());
        return shifts;
    }

    [[nodiscard]] std::optional<TileId> place_of(TileId tile, Point expected) const {
        const std::size_t hash = before_.hashes[tile];
        const std::optional<TileId> there = tile_in(after_.grid, expected);
        const std::size_t held = there ? after_.hashes[*there] : 0;
        if (there && (held == hash || (held != 0 && !old_.contains(held)))) {
            return there;  // Unchanged, or repainted.
        }
        const auto found = new_.find(hash);
        if (hash == 0 || found == new_.end()) {
            // If the art that lies there now is a copy, its original has a place of its own.
            const bool is_spare =
                there && new_.at(held).size() > (held == 0 ? 0 : old_.at(held).size());
            return is_spare ? there : std::nullopt;
        }
        return std::ranges::min(found->second, {}, [&](TileId each) {
            const Point away = cell_in(after_.grid, each) - expected;
            return std::abs(away.x) + std::abs(away.y);
        });
    }

    const SheetArt& before_;
    const SheetArt& after_;
    TilesByHash old_;
    TilesByHash new_;
};

}  // namespace

Size SheetCut::grid_on(Size pixels) const {
    return Tileset{.sheet = Sheet{.size = pixels},
                   .tile_size = tile_size,
                   .margin = margin,
                   .spacing = spacing}
        .grid();
}

Rect SheetCut::pixels_of(Point cell) const {
    return rect_at({margin + cell.x * (tile_size.width + spacing),
                    margin + cell.y * (tile_size.height + spacing)},
                   tile_size);
}

SheetArt::SheetArt(const Image& image, const SheetCut& sheet_cut)
    : cut(sheet_cut), pixels(image.size()), grid(cut.grid_on(pixels)) {
    std::string bytes;
    for_each_point(rect_at({}, grid), [&](Point cell) {
        bytes.clear();
        for_each_point(cut.pixels_of(cell), [&](Point at) {
            // Paint programs change the colour of clear pixels at will.
            const Color held = image.row(at.y)[at.x];
            const Color color = held.a == 0 ? Color{} : held;
            bytes.append(reinterpret_cast<const char*>(&color), sizeof color);
        });
        const bool is_clear = bytes.find_first_not_of('\0') == std::string::npos;
        hashes.push_back(is_clear ? 0 : std::hash<std::string>{}(bytes) | 1U);
    });
}

SheetArt::SheetArt(Size size, const SheetCut& sheet_cut)
    : cut(sheet_cut),
      pixels(size),
      grid(cut.grid_on(pixels)),
      hashes(static_cast<std::size_t>(grid.width * grid.height)) {}

std::optional<TileId> TileMoves::follow(TileId tile) const {
    return tile >= 0 && tile < std::ssize(places) ? places[tile] : std::nullopt;
}

bool TileMoves::renumbers() const {
    TileId tile = -1;
    return std::ranges::any_of(places, [&](const std::optional<TileId>& place) {
        ++tile;
        return place.value_or(tile) != tile;
    });
}

std::optional<TileMoves> moves_by_art(const SheetArt& before, const SheetArt& after) {
    return ArtFinder(before, after).find();
}

TileMoves moves_to_corner(Size old_grid, Size grid, Point corner_taken) {
    const Point shift{corner_taken.x * (grid.width - old_grid.width),
                      corner_taken.y * (grid.height - old_grid.height)};
    TileMoves moves{old_grid, grid};
    for_each_point(rect_at({}, old_grid),
                   [&](Point cell) { moves.places.push_back(tile_in(grid, cell + shift)); });
    return moves;
}

}  // namespace tilereel
