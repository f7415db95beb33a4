#pragma once

#include <optional>
#include <span>
#include <vector>

#include "runtime/scene/scene_state.hpp"

namespace tilereel {

/// Throws std::out_of_range for cells that no scene can hold.
void check_cells(const Rect& cells);

/// Paints cells of one tile layer. No other edit may be made while it lives.
class Brush {
public:
    /// Throws as SceneState::require_layer() does.
    Brush(SceneState& scene, std::size_t layer);
    Brush(const Brush&) = delete;
    Brush& operator=(const Brush&) = delete;
    ~Brush();

    /// The bound tile of `cell`, which stays valid for as long as the brush lives.
    [[nodiscard]] BoundId bind(const Cell& cell);
    /// Paints a cell, or clears it.
    void paint(Point cell, std::optional<BoundId> bound);
    /// Ends the clips that have been triggered on a cell so far.
    void end_triggers(Point cell);
    /// Does both, and forgets the cell's terrain.
    void replace(Point cell, std::optional<BoundId> bound);

private:
    SceneState* scene_;
    std::size_t layer_;
    BoundLayer* content_;
    std::size_t name_hash_;
    std::optional<Point> last_chunk_;
    Rect painted_;
    std::vector<BoundId> held_;
};

void set_cell(SceneState& scene, std::size_t layer, Point position,
              const std::optional<Cell>& cell);
void set_gid(SceneState& scene, std::size_t layer, Point position, Gid gid);

/// The gid of each tileset's tile 0, and then the gid after the last tile.
[[nodiscard]] std::vector<TileId> first_gids_of(const Map& map);
/// Whether a tileset of the map has the tile, as far as its file tells.
[[nodiscard]] bool is_listed_tile(const SceneState& scene, const Cell& cell) noexcept;
// These are the functions of Scene.
[[nodiscard]] Gid gid_of(const SceneState& scene, const Cell& cell) noexcept;
[[nodiscard]] std::optional<Cell> cell_of(const SceneState& scene, Gid gid);
[[nodiscard]] std::vector<Gid> get_cells(const SceneState& scene, std::size_t layer,
                                         const Rect& cells);
void set_cells(SceneState& scene, std::size_t layer, const Rect& cells, std::span<const Gid> gids);

}  // namespace tilereel
