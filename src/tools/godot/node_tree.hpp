#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/scene/sprite_style.hpp"

namespace tilereel::godot {

/// `wanted`, with "_" for each character that the name of a node cannot have.
[[nodiscard]] std::string node_name(std::string_view wanted);

/// What a node stands for among its siblings: a name that may repeat, and a number that does not.
struct NodeLabel {
    std::string name;
    std::int64_t id = 0;
};

/// The text of one scene, written node by node. A node is known by its path from the root, ".".
class NodeTree {
public:
    using Names = std::map<std::string, std::string>;

    /// Starts with the root, which is called `name`. A node gets the name that it has in `earlier`,
    /// and the names that are given go into `given`.
    NodeTree(std::string name, const Names& earlier, Names& given);

    /// Settles the names of some children, before they are added. A name that Godot forbids is
    /// mended, and one that is taken gets the id added.
    void name_children(const std::string& parent, std::vector<NodeLabel> labels);
    /// Starts a node, and returns its path. `group` may be empty.
    std::string add(const std::string& parent, const NodeLabel& label, std::string_view type,
                    std::string_view group = {});
    /// Sets a field of the latest node.
    void set(std::string_view key, std::string_view literal);
    void set_position(Vec2 position);

    // Each returns the literal that refers to a resource, and declares that resource once.
    [[nodiscard]] std::string sheet(std::size_t index);
    [[nodiscard]] std::string material(Blend blend);
    [[nodiscard]] std::string rectangle(Vec2 size);

    /// The files that a scene refers to, by their names in its folder.
    struct Files {
        std::string tile_set;
        std::string script;
        std::vector<std::string> sheets{};
    };
    static constexpr std::string_view tile_set_reference = "ExtResource(\"tile_set\")";
    /// The content of the .tscn file, without its first line.
    [[nodiscard]] std::string text(const Files& files) const;

private:
    [[nodiscard]] std::string key_of(const std::string& parent, const NodeLabel& label) const;
    [[nodiscard]] std::string free_name(const std::string& parent, const NodeLabel& label);
    /// Returns its reference. `fields` are passed over if it is declared already.
    std::string declare(std::string_view type, const std::string& id, const std::string& fields);

    std::string name_;
    const Names& earlier_;
    Names& given_;
    Names waiting_;                // The settled names of nodes that are still to be added.
    std::set<std::string> paths_;  // Of the names that are taken.
    std::set<std::size_t> sheets_;
    std::set<std::string> declared_;
    std::set<std::string> materials_;
    std::map<std::string, std::size_t> rectangles_;
    std::string resources_;
    std::string nodes_;
};

}  // namespace tilereel::godot
