#pragma once

#include "io/tiled/properties.hpp"
#include "tilereel/tileset.hpp"

// The member "editorsettings" of a Tiled map or tileset.
namespace tilereel {

[[nodiscard]] EditorSettings read_editor_settings(Fields& owner);
/// Sets the member in `owner`, unless there are no settings.
void add_editor_settings(Value& owner, const EditorSettings& settings, const Destination& to);

}  // namespace tilereel
