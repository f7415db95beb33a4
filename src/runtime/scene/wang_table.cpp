#include "runtime/scene/wang_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>

#include "runtime/model/arithmetic.hpp"

namespace tilereel {
namespace {

constexpr WangShape edge_parts = 0x00FF00FF00FF00FF;

WangShape flipped(WangShape shape, Flips flips) noexcept {
    if (flips == Flips{}) {
        return shape;
    }
    WangShape result = 0;
    for (unsigned from = 0; from < 8; ++from) {
        unsigned to = flips.diagonal ? 14 - from : from;
        to = flips.horizontal ? 16 - to : to;
        to = flips.vertical ? 20 - to : to;
        result |= all_of_color(color_at(shape, from)) & wang_part(to);
    }
    return result;
}

bool allows(const TileTransformations& allowed, Flips flips) noexcept {
    if (!allowed.rotate) {
        return !flips.diagonal && (allowed.flip_horizontally || !flips.horizontal) &&
               (allowed.flip_vertically || !flips.vertical);
    }
    const bool is_mirrored = (flips.horizontal != flips.vertical) != flips.diagonal;
    return !is_mirrored || allowed.flip_horizontally || allowed.flip_vertically;
}

std::bitset<256> colors_in(WangShape shape) noexcept {
    std::bitset<256> colors;
    for (unsigned part = 0; part < 8; ++part) {
        colors[color_at(shape, part)] = true;
    }
    return colors;
}

/// A wrong colour is far worse than one where none was asked for. Of those, one that the shape has
/// elsewhere is the worse, since it changes the outline.
int distance(WangShape found, WangShape wanted) noexcept {
    const std::bitset<256> colors = colors_in(wanted);
    int total = 0;
    for (unsigned part = 0; part < 8; ++part) {
        const unsigned own = color_at(found, part);
        if (const unsigned asked = color_at(wanted, part); asked == 0 && own != 0) {
            total += colors[own] ? 16 : 1;
        } else if (own != asked) {
            total += 32;
        }
    }
    return total;
}

}  // namespace

double share_of(Point cell) noexcept {
    const std::uint64_t hash =
        mix(mix(mix(1, static_cast<std::uint64_t>(cell.x)), static_cast<std::uint64_t>(cell.y)), 0);
    return static_cast<double>(hash >> 11U) * 0x1p-53;
}

std::size_t WangChoices::pick(Point cell) const noexcept {
    if (tiles.size() == 1) {
        return 0;
    }
    const double share = share_of(cell);
    if (weight_sums.back() == 0) {
        return static_cast<std::size_t>(share * static_cast<double>(tiles.size()));
    }
    return std::upper_bound(weight_sums.begin(), weight_sums.end() - 1,
                            share * weight_sums.back()) -
           weight_sums.begin();
}

WangTable::WangTable(const Map& map, int tileset, const WangSet& set)
    : source(&set),
      parts((set.type != WangType::corner ? edge_parts : 0) |
            (set.type != WangType::edge ? ~edge_parts : 0)),
      tileset_(tileset) {
    const Tileset& own = map.tilesets[tileset];
    for (const WangTile& tile : set.tiles) {
        WangShape shape = 0;
        for (unsigned part = 0; part < 8; ++part) {
            const int color = tile.colors[part];
            const bool is_known = color > 0 && color < 256 && color <= std::ssize(set.colors);
            shape |= all_of_color(is_known ? color : 0) & wang_part(part) & parts;
        }
        shapes_[tile.tile] = shape;
    }
    std::map<TileId, double> weights;
    for (const WangTile& tile : set.tiles) {
        weights[tile.tile] = 1;
    }
    for (const Tile& tile : own.tiles) {
        if (const auto found = weights.find(tile.id); found != weights.end()) {
            found->second = tile.probability > 0 ? std::min(tile.probability, 1e9) : 0;
        }
    }
    const TileTransformations allowed = own.transformations.value_or(TileTransformations{});
    for (unsigned bits = 0; bits < 16; bits += 2) {  // The tiles as they are come first.
        const Flips flips = flips_from_bits(bits);
        if (!allows(allowed, flips) ||
            (flips.diagonal && map.orientation == Orientation::hexagonal)) {
            continue;
        }
        for (const auto& [tile, weight] : weights) {
            WangChoices& choices = by_shape[flipped(shapes_[tile], flips)];
            const bool is_first = choices.tiles.empty();
            if (bits == 0 || is_first || !allowed.prefer_untransformed ||
                choices.tiles[0].flips != Flips{}) {
                choices.tiles.push_back({tileset, tile, flips});
                choices.weight_sums.push_back(weight + (is_first ? 0 : choices.weight_sums.back()));
            }
        }
    }
    find_background();
}

void WangTable::find_background() {
    // A blob has a corner only where it has both edges, so a corner without them is what it lies
    // on.
    std::bitset<256> lone_corners;
    for (const auto& [shape, choices] : by_shape) {
        if (colors_in(shape | ~parts)[0]) {
            background = 0;
            return;
        }
        for (unsigned corner = 1; corner < 8 && source->type == WangType::mixed; corner += 2) {
            const unsigned color = color_at(shape, corner);
            if (color != color_at(shape, corner - 1) || color != color_at(shape, corner + 1)) {
                lone_corners[color] = true;
            }
        }
    }
    for (unsigned color = 1; color < lone_corners.size() && lone_corners.count() == 1; ++color) {
        background = lone_corners[color] ? color : background;
    }
}

std::optional<WangShape> WangTable::shape_of(const Cell* cell) const noexcept {
    if (cell == nullptr || cell->tileset != tileset_) {
        return std::nullopt;
    }
    const auto found = shapes_.find(cell->tile);
    return found == shapes_.end() ? std::nullopt
                                  : std::optional(flipped(found->second, cell->flips));
}

unsigned WangTable::terrain_color(WangShape shape) const noexcept {
    if (source->type == WangType::corner) {
        const unsigned first = color_at(shape, 1);
        return shape == (all_of_color(first) & parts) ? first : 0;
    }
    // Of two colours on its edges, a cell is the one that is drawn over the other.
    const auto rank = [&](unsigned color) {
        return color == 0 || color == background ? std::min(color, 1U) : color + 1;
    };
    unsigned best = 0;
    for (unsigned edge = 0; edge < 8; edge += 2) {
        best = rank(color_at(shape, edge)) > rank(best) ? color_at(shape, edge) : best;
    }
    return best;
}

WangShape WangTable::nearest(WangShape wanted) const noexcept {
    if (by_shape.contains(wanted)) {
        return wanted;
    }
    return std::ranges::min_element(
               by_shape, {}, [&](const auto& entry) { return distance(entry.first, wanted); })
        ->first;
}

bool WangTable::misses(WangShape found, WangShape wanted) const noexcept {
    return distance(found, wanted) > (background == 0U ? 0 : 8);
}

std::string WangTable::describe(WangShape shape) const {
    constexpr std::array<std::string_view, 8> names{
        "top", "top right", "right", "bottom right", "bottom", "bottom left", "left", "top left"};
    std::string words;
    for (unsigned part = 0; part < 8; ++part) {
        if (const unsigned color = color_at(shape, part); (parts & wang_part(part)) != 0) {
            const bool is_named = color > 0 && color <= source->colors.size();
            words += fmt::format("{}{}: {}", words.empty() ? "" : ", ", names[part],
                                 is_named ? source->colors[color - 1].name : "none");
        }
    }
    return words;
}

}  // namespace tilereel
