#pragma once

#include <string>

#include "tools/godot/level.hpp"
#include "tools/godot/node_tree.hpp"
#include "tools/godot/sheets.hpp"

// The nodes for what lies at a position in pixels: objects, images, doors and arrival points.
namespace tilereel::godot {

/// The scene that is being written, and where its pictures go.
struct SceneTarget {
    Level& level;
    NodeTree& tree;
    ReelMaker& reels;
    Sheets& sheets;
};

/// Each of these functions adds the content of a layer to the layer's node, whose path is `parent`.
void add_object_nodes(const SceneTarget& target, std::size_t layer, const std::string& parent);
void add_image_nodes(const SceneTarget& target, std::size_t layer, const std::string& parent);

/// Adds a generated map's doors and arrival points to the root.
void add_link_nodes(const SceneTarget& target);

}  // namespace tilereel::godot
