#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "io/json/fields.hpp"
#include "tilereel/cells.hpp"

// Reads and writes Tiled's custom properties, and makes their paths follow a file to another
// folder. A Property knows the folder that it was read from, so tiles and tilesets can be merged
// freely.
namespace tilereel {

/// Where a tree will be saved.
struct Destination {
    std::filesystem::path folder{};
    /// If set, receives the name of a class member that seems to be a path, but has no type.
    std::optional<std::string>* stranded = nullptr;
    bool is_xml = false;  ///< XML needs the type of every part, even if its source stated none.
};

/// The folder that holds `file`. It is never empty.
[[nodiscard]] std::filesystem::path folder_of(const std::filesystem::path& file);

/// Reads one item of a list of properties, or one member of a project's class.
[[nodiscard]] Property read_property(const Node& node);
/// Reads the member "properties" of an element, in the layout of any version.
[[nodiscard]] Properties read_properties(Fields& owner);
/// Reads the layout from before Tiled 1.2: one object of values, and one of their types.
[[nodiscard]] Properties old_properties(const Value& values, const Value& types,
                                        const std::filesystem::path& file);

/// A copy of `properties` without the properties and members that are their class's defaults.
[[nodiscard]] Properties stated_only(const Properties& properties);
/// Sets the member "properties" of `owner`, without the defaults that classes gave.
void add_properties(Value& owner, const Properties& properties, const Destination& to);
/// The keys that describe a property or a part in Tiled's JSON: all but "value".
[[nodiscard]] Value property_description(const Property& property, const Value& value,
                                         const Destination& to);
/// A copy of `properties` whose paths reach the same files from the destination.
[[nodiscard]] Properties rebased(Properties properties, const Destination& to);
/// Rewrites a path that starts in the folder `from`, to reach the same file from the destination.
void rebase_path(std::string& path, const std::filesystem::path& from, const Destination& to);

/// What a class property's tree says about one of its members; null if JSON left that out.
[[nodiscard]] const Value& member_description(const Value& property, std::string_view name);
/// Whether a path is relative. An absolute path, a URL, and Tiled's own "ext:" and ":/" are not.
[[nodiscard]] bool is_relative_reference(std::string_view written) noexcept;
/// The name of the first class member in `property` that has no type but seems to be a path.
[[nodiscard]] std::optional<std::string> untyped_path(Property property);
/// The warning for such a member.
[[nodiscard]] Diagnostic untyped_path_warning(Location where, std::string_view member);

}  // namespace tilereel
