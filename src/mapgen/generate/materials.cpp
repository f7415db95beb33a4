#include "mapgen/generate/materials.hpp"

#include "runtime/model/map_queries.hpp"

namespace tilereel::generator {
namespace {

unsigned corners_of(const std::array<int, 8>& colors) {
    return (colors[1] != 0 ? north_east : 0) | (colors[3] != 0 ? south_east : 0) |
           (colors[5] != 0 ? south_west : 0) | (colors[7] != 0 ? north_west : 0);
}

}  // namespace

Materials::Materials(const Map& composite, const Settings& settings, Diagnostics& warnings)
    : composite_(&composite) {
    for (int index = 0; index < std::ssize(composite.tilesets); ++index) {
        for (const Tile& tile : composite.tilesets[index].tiles) {
            for (const Property& property : tile.properties) {
                if (property.name == role_property) {
                    roles_[property.value.text()].push_back({index, tile.id});
                }
            }
        }
    }
    if (!roles_.contains(key_of({TileRole::Kind::ground}))) {
        throw Error("cannot-generate", {composite.file}, "there is no ground tile",
                    "pick one in the editor, or give a tile the property key = groundTile");
    }
    elements_ = read_elements(composite, settings, warnings);
    std::erase_if(elements_, [](const Element& element) { return element.placing.quantity == 0; });
}

std::optional<Cell> Materials::tile_for(const TileRole& role) const {
    const auto found = roles_.find(key_of(role));
    return found == roles_.end() ? std::nullopt : std::optional(found->second.back());
}

std::optional<Cell> Materials::by_gid(TileId gid) const {
    for (int index = 0; index < std::ssize(composite_->tilesets); ++index) {
        const Tileset& tileset = composite_->tilesets[index];
        if (gid > 0 && gid >= tileset.first_gid && gid - tileset.first_gid < id_range(tileset)) {
            return Cell{index, gid - tileset.first_gid};
        }
    }
    return std::nullopt;
}

Pieces Materials::ring(const std::string& spot) const {
    Pieces pieces;
    bool has_ring = false;
    bool has_corners = false;
    for (const RingPiece& piece : ring_pieces) {
        const unsigned corners = corners_of(wang_colors(piece.wang_id));
        pieces.at(corners) = tile_for({TileRole::Kind::ring, piece.place, spot});
        has_ring |= pieces.at(corners) && corners != all_corners;
        if (!piece.corner_wang_id.empty()) {
            std::optional<Cell>& concave = pieces.at(corners_of(wang_colors(piece.corner_wang_id)));
            concave = tile_for({TileRole::Kind::concave_corner, piece.place, spot});
            has_corners |= concave.has_value();
        }
    }
    const Pieces from_set = wang_pieces(spot.empty() ? "path" : spot);
    for (std::size_t corners = 0; corners < pieces.size(); ++corners) {
        if (from_set.at(corners) && (!has_ring || !has_corners || !pieces.at(corners))) {
            pieces.at(corners) = from_set.at(corners);
        }
    }
    return pieces;
}

Pieces Materials::wang_pieces(const std::string& name, bool first) const {
    Pieces pieces;
    for (int index = 0; index < std::ssize(composite_->tilesets); ++index) {
        for (const WangSet& set : composite_->tilesets[index].wang_sets) {
            for (const WangTile& tile : set.tiles) {
                std::optional<Cell>& piece = pieces.at(corners_of(tile.colors));
                if (set.name == name && !(first && piece)) {
                    piece = Cell{index, tile.tile};
                }
            }
        }
    }
    return pieces;
}

std::vector<Cell> Materials::tiles_on(std::string_view layer) const {
    CellGrid distinct;
    for_each_layer(composite_->layers, [&](const Layer& each) {
        if (each.name == layer) {
            each.cells.for_each(
                [&](Point, CellGrid::Id id) { distinct.intern(each.cells.palette()[id]); });
        }
    });
    return distinct.palette();
}

}  // namespace tilereel::generator
