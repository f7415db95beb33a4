#include "editing/collection_sheet.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/model/arithmetic.hpp"
#include "tilereel/queries.hpp"

namespace tilereel {

CollectionSheet::CollectionSheet(const Tileset& tileset) {
    constexpr Coord largest_side = 96;
    for (const Tile& tile : tileset.tiles) {
        if (const TilePicture picture = picture_of(tileset, tile.id)) {
            tiles.push_back(tile.id);
            side = std::max({side, picture.source.width, picture.source.height});
        }
    }
    side = std::min(side, largest_side);
    grid.width = static_cast<Coord>(std::sqrt(2 * tiles.size())) + 1;
    grid.height = ceil_div(std::ssize(tiles), grid.width);
    grid.width = std::min<Coord>(grid.width, std::ssize(tiles));
}

Image CollectionSheet::image(const Tileset& tileset) const {
    Image sheet({grid.width * side, grid.height * side});
    for (Coord slot = 0; slot < std::ssize(tiles); ++slot) {
        const auto [image, source] = picture_of(tileset, tiles[static_cast<std::size_t>(slot)]);
        const Coord longer = std::max(source.width, source.height);
        const Size shown{source.width * side / longer, source.height * side / longer};
        const Point corner{slot % grid.width * side + (side - shown.width) / 2,
                           slot / grid.width * side + side - shown.height};
        for (Coord y = 0; y < shown.height; ++y) {
            const Color* from = image->row(source.y + y * longer / side) + source.x;
            for (Coord x = 0; x < shown.width; ++x) {
                sheet.row(corner.y + y)[corner.x + x] = from[x * longer / side];
            }
        }
    }
    return sheet;
}

}  // namespace tilereel
