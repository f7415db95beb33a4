#include "mapgen/roles.hpp"

namespace tilereel {

std::string key_of(const TileRole& role) {
    const std::string place(ring_pieces.at(static_cast<std::size_t>(role.place)).name);
    const std::string owner = role.spot.empty() ? "" : role.spot + "-";
    switch (role.kind) {
        case TileRole::Kind::ground: return "groundTile";
        case TileRole::Kind::path: return "pathTile";
        case TileRole::Kind::ring: return owner + place;
        case TileRole::Kind::concave_corner: return owner + "corner-" + place;
        case TileRole::Kind::inner_border_corner: return "border-inner-corner-" + place;
        case TileRole::Kind::border: break;
    }
    for (const BorderSide& side : sides_of_border) {
        if (side.place == role.place) {
            return "border-" + std::string(side.name);
        }
    }
    return "border-" + place;
}

std::string spot_variations_layer(const std::string& spot) {
    return "spot-layer-ground-variations-" + spot;
}

}  // namespace tilereel
