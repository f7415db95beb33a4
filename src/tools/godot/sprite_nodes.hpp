#pragma once

#include "tools/godot/item_nodes.hpp"

namespace tilereel::godot {

/// Adds the Sprite2D nodes that show an item, each on the item's foot so that y-sorting works.
/// `origin` is where the node `parent` lies in the layer's pixels.
void add_sprite_nodes(const SceneTarget& target, const OffGridItem& item, const std::string& parent,
                      Vec2 origin, const NodeLabel& label);

}  // namespace tilereel::godot
