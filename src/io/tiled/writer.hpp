#pragma once

#include "io/tiled/document.hpp"

namespace tilereel {

/// The Tiled version whose format we write.
inline constexpr std::string_view tiled_version = "1.10";

/// The text of `file`: XML if its extension says so, and otherwise JSON. Whatever the format
/// cannot hold is added to `warnings`.
[[nodiscard]] std::string write_tiled_map(const Map& map, const std::filesystem::path& file,
                                          Diagnostics& warnings);
[[nodiscard]] std::string write_tiled_tileset(const Tileset& tileset,
                                              const std::filesystem::path& file);

/// What an object hands down as a template, in a form that can be compared member by member.
[[nodiscard]] Value inheritable_values(const MapObject& object);

// Parts of a tree that will be saved in `folder`.
[[nodiscard]] Value tileset_tree(const Tileset& tileset, const std::filesystem::path& folder);
void add_properties(Value& owner, const Properties& properties,
                    const std::filesystem::path& folder);
void add_sheet(Value& owner, const Sheet& sheet, const std::filesystem::path& folder);
[[nodiscard]] bool wants_xml(const std::filesystem::path& file);

}  // namespace tilereel
