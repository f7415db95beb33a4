#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/godot/cell_plan.hpp"
#include "tools/godot/item_nodes.hpp"

namespace tilereel::godot {

/// A map's layers and groups, as the nodes of its scene.
class LayerNodes {
public:
    /// Adds the tiles of the level's layers to `library`.
    LayerNodes(Level& level, TileLibrary& library);

    /// The cells of each tile layer, by its index.
    [[nodiscard]] const std::map<std::size_t, CellPlan>& plans() const noexcept { return plans_; }
    /// Fills the tree. The library's tiles must have their numbers.
    void write(const SceneTarget& target) const;

private:
    /// A layer, a group, or neighbouring layers that share a `sort_group` and so get one parent.
    struct Branch {
        NodeLabel label;
        const LayerInfo* layer = nullptr;  // Null for a sort group.
        bool is_sorted = false;
        std::vector<Branch> children{};
    };

    [[nodiscard]] std::vector<Branch> branches_in(LayerRange range, bool is_sorted,
                                                  bool joins_sort_groups = true);
    void write(const SceneTarget& target, const std::vector<Branch>& branches,
               const std::string& parent) const;
    void write_layer(const SceneTarget& target, const Branch& branch,
                     const std::string& parent) const;
    void write_cells(NodeTree& tree, const CellPlan& plan) const;
    void write_backdrop(const SceneTarget& target, const Branch& branch,
                        const std::string& path) const;

    Level& level_;
    TileLibrary& library_;
    std::map<std::size_t, CellPlan> plans_;
    std::vector<Branch> branches_;
};

}  // namespace tilereel::godot
