#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "io/json/fields.hpp"
#include "tilereel/cells.hpp"

// Tiled's custom properties, and the paths in them that must follow a file to another folder.
// A Property knows the folder that it was read from. Whatever holds a path inside an `extra` tree
// carries that folder as a member, so tiles and tilesets can be copied and merged freely.
namespace tilereel {

/// Where a tree will be saved.
struct Destination {
    std::filesystem::path folder{};
    /// If set, receives the name of a class member that seems to be a path, but cannot follow.
    std::optional<std::string>* stranded = nullptr;
};

/// Reads the member "properties" of something in `file`, in the layout of any version.
[[nodiscard]] Properties read_properties(Fields& owner, const std::filesystem::path& file);
/// The layout from before Tiled 1.2: one object of values, and one of their types.
[[nodiscard]] Properties old_properties(const Value& values, const Value& types,
                                        const std::filesystem::path& file);
/// The unread members of a map or a tileset in `file`.
[[nodiscard]] Value read_extra(const Fields& owner, const std::filesystem::path& file);

void add_properties(Value& owner, const Properties& properties, const Destination& to);
/// Adds what read_extra() gave, less the members that `owner` has.
void add_extra(Value& owner, Value extra, const Destination& to);
/// With paths that reach the same files from another folder.
[[nodiscard]] Properties rebased(Properties properties, const Destination& to);

/// What a class property's tree says about one of its members; null if JSON left that out.
[[nodiscard]] const Value& member_description(const Value& property, std::string_view name);
/// False for an absolute path, a URL, and Tiled's own "ext:" and ":/".
[[nodiscard]] bool is_relative_reference(std::string_view written) noexcept;
/// In a property's tree, the name of a class member that has no type but seems to be a path.
[[nodiscard]] std::optional<std::string> untyped_path(Value property);
/// The warning for such a member.
[[nodiscard]] Diagnostic untyped_path_warning(Location where, std::string_view member);

}  // namespace tilereel
