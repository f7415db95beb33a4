#pragma once

#include <pugixml.hpp>
#include <vector>

#include "editing/xml_text.hpp"
#include "tilereel/tileset.hpp"

// Writes a tile's Tiled animation into its tileset, and changes only the frames that differ. An
// animation is given as [[tile, milliseconds], ...], or as null for none.
namespace tilereel {

[[nodiscard]] Value animation_value(const std::vector<TileFrame>& frames);

/// Sets the animation of a `<tile>`, which must exist, and gives the one that was there. Like the
/// next two, it throws Error for an animation that Tiled cannot hold.
Value swap_xml_animation(XmlText& xml, pugi::xml_node tile, const Value& animation);
/// The tags of a new `<animation>`, for XmlText::insert().
[[nodiscard]] std::vector<std::string> animation_tags(const Value& animation);
/// Sets the animation in the JSON object of a tile, and gives the one that was there.
Value swap_json_animation(Value& tile, const Value& animation);

}  // namespace tilereel
