#include "tools/godot/node_tree.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/model/text.hpp"
#include "tools/godot/literals.hpp"
#include "tools/godot/shader.hpp"

namespace tilereel::godot {
namespace {

std::string child_path(const std::string& parent, const std::string& name) {
    return parent == "." ? name : parent + "/" + name;
}

}  // namespace

std::string node_name(std::string_view wanted) {
    std::string name(trim(wanted));
    const auto is_forbidden = [](char letter) {
        return static_cast<unsigned char>(letter) < 0x20 ||
               std::string_view(".:@/\"%").find(letter) != std::string_view::npos;
    };
    std::ranges::replace_if(name, is_forbidden, '_');
    return name.empty() ? "_" : name;
}

NodeTree::NodeTree(std::string name, const Names& earlier, Names& given)
    : name_(std::move(name)), earlier_(earlier), given_(given) {}

std::string NodeTree::key_of(const std::string& parent, const NodeLabel& label) const {
    return fmt::format("{}:{}#{}", name_, child_path(parent, node_name(label.name)), label.id);
}

std::string NodeTree::free_name(const std::string& parent, const NodeLabel& label) {
    std::string name = node_name(label.name);
    while (!paths_.insert(child_path(parent, name)).second) {
        name += fmt::format("_{}", label.id);
    }
    return name;
}

void NodeTree::name_children(const std::string& parent, std::vector<NodeLabel> labels) {
    std::ranges::stable_sort(labels, {}, &NodeLabel::id);
    for (const NodeLabel& label : labels) {
        const auto old = earlier_.find(key_of(parent, label));
        if (old != earlier_.end() && old->second == node_name(old->second) &&
            paths_.insert(child_path(parent, old->second)).second) {
            waiting_.insert(*old);
        }
    }
    for (const NodeLabel& label : labels) {
        const std::string key = key_of(parent, label);
        const auto [named, is_new] = waiting_.try_emplace(key);
        if (is_new) {
            named->second = free_name(parent, label);
        }
        given_[key] = named->second;
    }
}

std::string NodeTree::add(const std::string& parent, const NodeLabel& label, std::string_view type,
                          std::string_view group) {
    const auto settled = waiting_.extract(key_of(parent, label));
    const std::string name = settled ? settled.mapped() : free_name(parent, label);
    nodes_ +=
        fmt::format("\n[node name={} type=\"{}\" parent={}{}]\n", string_of(name), type,
                    string_of(parent), group.empty() ? "" : " groups=[" + string_of(group) + "]");
    return child_path(parent, name);
}

void NodeTree::set(std::string_view key, std::string_view literal) {
    add_field(nodes_, key, literal);
}

void NodeTree::set_position(Vec2 position) {
    if (position != Vec2{}) {
        set("position", vector_of(position));
    }
}

std::string NodeTree::declare(std::string_view type, const std::string& id,
                              const std::string& fields) {
    if (declared_.insert(id).second) {
        resources_ += fmt::format("\n[sub_resource type=\"{}\" id=\"{}\"]\n{}", type, id, fields);
    }
    return fmt::format("SubResource(\"{}\")", id);
}

std::string NodeTree::sheet(std::size_t index) {
    sheets_.insert(index);
    return sheet_reference(index);
}

std::string NodeTree::material(Blend blend) {
    const std::string id = fmt::format("{}_{}", word_for(blend.mode), blend.ceiling);
    std::string fields;
    if (!declared_.contains("material_" + id)) {
        // A shader is written on many lines, as Godot writes it. It has no quote and no backslash.
        const std::string shader =
            declare("Shader", "shader_" + id, "code = \"" + shader_code(blend) + "\"\n");
        add_field(fields, "resource_local_to_scene", "true");  // Each instance has its own clock.
        add_field(fields, "shader", shader);
    }
    return *materials_.insert(declare("ShaderMaterial", "material_" + id, fields)).first;
}

std::string NodeTree::rectangle(Vec2 size) {
    const std::string fields = "size = " + vector_of(size) + "\n";
    const std::size_t number = rectangles_.try_emplace(fields, rectangles_.size()).first->second;
    return declare("RectangleShape2D", fmt::format("rectangle_{}", number), fields);
}

std::string NodeTree::text(const Files& files) const {
    std::string text = fmt::format(
        "[ext_resource type=\"Script\" path={} id=\"script\"]\n"
        "[ext_resource type=\"TileSet\" path={} id=\"tile_set\"]\n",
        string_of(files.script), string_of(files.tile_set));
    for (const std::size_t index : sheets_) {
        text += sheet_declaration(index, files.sheets[index]);
    }
    text += resources_;
    text += fmt::format("\n[node name={} type=\"Node2D\"]\n", string_of(node_name(name_)));
    add_field(text, "script", "ExtResource(\"script\")");
    add_field(text, "tile_set", tile_set_reference);
    const std::vector<std::string> materials(materials_.begin(), materials_.end());
    add_field(text, "materials", "Array[ShaderMaterial]([" + list_of(materials) + "])");
    return text + nodes_;
}

}  // namespace tilereel::godot
