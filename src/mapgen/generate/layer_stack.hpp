#pragma once

#include <string>
#include <vector>

#include "mapgen/generate/item.hpp"
#include "tilereel/map.hpp"

namespace tilereel::generator {

void add_cells(CellGrid& target, const CellGrid& more);

/// The number that ends the names of each copy's layers. `copies` are sorted by spot and by copy.
/// Up to 16 copies of a spot have a number each. More share numbers, since every layer is written
/// as large as the map: each takes the lowest that lies over the earlier copies that it overlaps.
[[nodiscard]] std::vector<Coord> spot_layer_numbers(const std::vector<const Item*>& copies,
                                                    Size map);

/// Moves the spot layer called `name` to `depth`: an index, or the name of the layer to follow.
/// It goes neither below `lowest` nor over the spot's other layers. False if `depth` names no
/// layer.
[[nodiscard]] bool apply_depth(std::vector<Layer>& layers, const std::string& name,
                               const Value& depth, Coord lowest);

/// For each fragment, fuses the layers whose names hold it and whose cells do not overlap.
void merge_layers(std::vector<Layer>& layers, const std::vector<std::string>& fragments);

}  // namespace tilereel::generator
