#include "tools/godot/layer_nodes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/base64.hpp"
#include "runtime/model/layer_settings.hpp"
#include "runtime/model/text.hpp"
#include "tools/godot/literals.hpp"
#include "tools/godot/shader.hpp"

namespace tilereel::godot {
namespace {

std::string sort_group_of(const LayerInfo& layer) {
    const Value* name = find_property(layer.layer->properties, sort_group_property);
    return name != nullptr ? name->text() : "";
}

Blend blend_of(const SceneState& scene, const LayerInfo& layer) {
    SpriteStyle style{.blend = {scene.bound_layers[layer.index].blend_mode}};
    LayerColor{layer.tint, layer.opacity}.paint(style, 1);
    return style.blend;
}

/// Whether sorting an object layer by y leaves its picture as it is. Such a layer is sorted.
bool stands_in_order(const SceneState& scene, const LayerInfo& layer) {
    const auto foot = [](const OffGridItem& item) { return to_vec(item.position).y + item.foot; };
    return layer.kind == LayerKind::object &&
           std::ranges::is_sorted(scene.bound_layers[layer.index].off_grid, {}, foot);
}

void set_common_metadata(NodeTree& tree, const std::string& kind, const Properties& properties) {
    tree.set("metadata/class", string_of(kind));
    tree.set("metadata/properties", dictionary_of(properties));
}

}  // namespace

LayerNodes::LayerNodes(Level& level, TileLibrary& library) : level_(level), library_(library) {
    branches_ = branches_in({0, level.scene.layers.size()}, false);
}

std::vector<LayerNodes::Branch> LayerNodes::branches_in(LayerRange range, bool is_sorted,
                                                        bool joins_sort_groups) {
    const std::vector<LayerInfo>& layers = level_.scene.layers;
    std::vector<Branch> branches;
    for (std::size_t index = range.first, end = 0; index < range.last; index = end) {
        const LayerInfo& layer = layers[index];
        end = layer.end;
        if (const std::string name = sort_group_of(layer); joins_sort_groups && !name.empty()) {
            for (std::size_t later = end; later < range.last; later = layers[later].end) {
                end = sort_group_of(layers[later]) == name ? layers[later].end : end;
            }
            branches.push_back({{name}, nullptr, true, branches_in({index, end}, true, false)});
            continue;
        }
        if (layer.kind == LayerKind::other) {
            continue;
        }
        Branch branch{{trim(layer.name).empty() ? "Layer" : layer.name, layer.layer->id},
                      &layer,
                      is_sorted || layer.own.y_sort};
        branch.children = branches_in({index + 1, end}, branch.is_sorted);
        if (layer.kind == LayerKind::tile) {
            plans_[index] = plan_cells(level_, index, branch.is_sorted, library_);
        }
        branches.push_back(std::move(branch));
    }
    return branches;
}

void LayerNodes::write(const SceneTarget& target) const {
    const SceneState& scene = level_.scene;
    NodeTree& tree = target.tree;
    tree.set("texture_filter", "1");
    if (target.sheets.has_motion()) {  // For layers that a game adds.
        tree.set("material", tree.material({}));
    }
    set_common_metadata(tree, scene.map.class_name, scene.map.properties);
    const Rect& picture = scene.layout.picture();
    tree.set("metadata/size", vector_of(Point{picture.width, picture.height}));
    tree.set("metadata/parallax_origin",
             vector_of(scene.map.parallax_origin - to_vec(corner(picture))));
    if (scene.map.background) {
        tree.set("metadata/background", color_of(*scene.map.background));
    }
    if (level_.grid.skew != Point{}) {
        level_.warn(
            "Godot has no oblique grid, so the tiles are moved off a square one; tiles "
            "that are painted in Godot, and local_to_map(), follow the square grid",
            "paint this map in Tiled");
    }
    write(target, branches_, ".");
    add_link_nodes(target);
}

void LayerNodes::write(const SceneTarget& target, const std::vector<Branch>& branches,
                       const std::string& parent) const {
    std::vector<NodeLabel> labels;
    labels.reserve(branches.size());
    for (const Branch& branch : branches) {
        labels.push_back(branch.label);
    }
    target.tree.name_children(parent, std::move(labels));
    for (const Branch& branch : branches) {
        if (branch.layer != nullptr) {
            write_layer(target, branch, parent);
            continue;
        }
        const std::string path = target.tree.add(parent, branch.label, "Node2D");
        target.tree.set("y_sort_enabled", "true");
        write(target, branch.children, path);
    }
}

void LayerNodes::write_layer(const SceneTarget& target, const Branch& branch,
                             const std::string& parent) const {
    const SceneState& scene = level_.scene;
    const LayerInfo& layer = *branch.layer;
    NodeTree& tree = target.tree;
    const bool has_cells = layer.kind == LayerKind::tile;
    const std::string path = tree.add(parent, branch.label, has_cells ? "TileMapLayer" : "Node2D");
    const Point group = layer.parent ? scene.bound_layers[*layer.parent].origin : Point{};
    tree.set_position(to_vec(scene.bound_layers[layer.index].origin - group) +
                      (has_cells ? level_.grid.position : Vec2{}));
    if (!layer.own.visible) {
        tree.set("visible", "false");
    }
    if (const LayerColor color{layer.own.tint, layer.own.opacity}; color != LayerColor{}) {
        tree.set("modulate", color_of(color.tint, std::clamp(color.opacity, 0.0, 1.0)));
    }
    if (has_cells ? plans_.at(layer.index).y_sort
                  : branch.is_sorted || stands_in_order(scene, layer)) {
        tree.set("y_sort_enabled", "true");
    }
    set_common_metadata(tree, layer.layer->class_name, layer.layer->properties);
    if (layer.kind == LayerKind::group) {
        return write(target, branch.children, path);
    }
    if (layer.parallax != LayerPlacement{}.parallax) {
        tree.set("metadata/parallax", vector_of(layer.parallax));
    }
    if (has_cells) {
        if (const Blend blend = blend_of(scene, layer);
            target.sheets.has_motion() || blend != Blend{}) {
            tree.set("material", tree.material(blend));
        }
        write_cells(tree, plans_.at(layer.index));
    } else if (layer.is_drawn) {
        (layer.kind == LayerKind::object ? add_object_nodes : add_image_nodes)(target, layer.index,
                                                                               path);
    }
    write_backdrop(target, branch, path);
}

void LayerNodes::write_cells(NodeTree& tree, const CellPlan& plan) const {
    std::string data(2, '\0');  // The version of the format.
    for (const auto& [cell, handle, flips] : plan.cells) {
        const AtlasTile& tile = library_[handle];
        for (const Coord number : {cell.x, cell.y, tile.source, tile.at.x, tile.at.y,
                                   static_cast<Coord>(handle.alternative | flips)}) {
            data += {static_cast<char>(number), static_cast<char>(number >> 8)};
        }
    }
    if (!plan.cells.empty()) {
        tree.set("tile_map_data", "PackedByteArray(\"" + to_base64(data) + "\")");
    }
    tree.set("tile_set", NodeTree::tile_set_reference);
    if (plan.sort_origin != 0) {
        tree.set("y_sort_origin", std::to_string(plan.sort_origin));
    }
    if (plan.draws_leftwards) {
        tree.set("x_draw_order_reversed", "true");
    }
}

void LayerNodes::write_backdrop(const SceneTarget& target, const Branch& branch,
                                const std::string& path) const {
    const SceneState& scene = level_.scene;
    const LayerInfo& layer = *branch.layer;
    const std::vector<OffGridItem>& items = scene.bound_layers[layer.index].off_grid;
    const auto reads = [&](const OffGridItem& item) {
        return reads_backdrop(scene.styles[scene.bound_tiles[item.bound].style].blend);
    };
    if (!reads_backdrop(blend_of(scene, layer)) && std::ranges::none_of(items, reads)) {
        return;
    }
    // The copy must come before the layer's own pixels, whether or not those are sorted by y.
    target.tree.add(path, {"Backdrop"}, "BackBufferCopy");
    target.tree.set("show_behind_parent", "true");
    target.tree.set_position({0, -1e7});
    target.tree.set("copy_mode", "2");
    if (branch.is_sorted || items.size() > 1 ||
        (layer.kind == LayerKind::tile && !scene.is_plain_grid(layer.index))) {
        level_.warn(fmt::format("Godot lacks the blend mode of {}, which will be too bright where "
                                "its tiles overlap, or lie on others that they are sorted with",
                                quote(layer.name)),
                    "give what overlaps a layer of its own, or use 'add' at full opacity");
    }
}

}  // namespace tilereel::godot
