#include "runtime/scene/cell_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "runtime/anim/trigger_census.hpp"
#include "runtime/model/limits.hpp"

namespace tilereel {
namespace {

constexpr unsigned flip_shift = 28;
constexpr TileId gid_count = TileId{1} << flip_shift;

std::size_t block_size_of(const Rect& cells) {
    check_cells(cells);
    if (cells.width < 0 || cells.height < 0 ||
        cells.width > limits::cells / std::max<Coord>(1, cells.height)) {
        throw std::invalid_argument("a block must have from 0 to 2^28 cells");
    }
    return static_cast<std::size_t>(cells.width * cells.height);
}

/// The bound tile of a cell that is about to be painted. It warns if that has no picture.
BoundId bind_checked(SceneState& scene, std::size_t layer, const Cell& cell) {
    const BoundId id = scene.bound_id_for(layer, cell);
    scene.binder().check_painted(scene.bound_tiles[id].track);
    return id;
}

}  // namespace

void check_cells(const Rect& cells) {
    const Rect allowed = grown({}, 2 * limits::coordinate);
    if (!allowed.contains(corner(cells)) || cells.width > allowed.right() - cells.x ||
        cells.height > allowed.bottom() - cells.y) {
        throw std::out_of_range("a cell must lie within 2^32 of the origin");
    }
}

Brush::Brush(SceneState& scene, std::size_t layer) : scene_(&scene), layer_(layer) {
    scene.require_layer(layer, LayerKind::tile);
    content_ = &scene.bound_layers[layer];
    name_hash_ = trigger_census::hash_of(scene.layers[layer].name);
    ++scene.revision;
}

Brush::~Brush() {
    if (!painted_.empty()) {
        scene_->note_edit({.layer = layer_, .cells = painted_});
    }
    for (const BoundId id : held_) {
        scene_->bound_tiles.unpaint(id);
    }
}

BoundId Brush::bind(const Cell& cell) {
    const BoundId id = held_.emplace_back(bind_checked(*scene_, layer_, cell));
    scene_->bound_tiles.paint(id);
    return id;
}

void Brush::paint(Point cell, std::optional<BoundId> bound) {
    if (!painted_.contains(cell)) {
        painted_ = unite(painted_, rect_at(cell, {1, 1}));
    }
    const Point chunk = BoundGrid::chunk_of(cell);
    BoundGrid& grid = content_->grid;
    auto& edited = content_->edits.chunks;
    if (std::exchange(last_chunk_, chunk) != chunk && !edited.contains(chunk)) {
        edited.emplace(chunk, grid.chunk(chunk) != nullptr);
    }
    const std::optional<BoundId> old = bound ? grid.set(cell, *bound) : grid.erase(cell);
    if (!bound && grid.chunk(chunk) == nullptr && !edited[chunk]) {  // It is as in the file again.
        edited.erase(chunk);
        last_chunk_.reset();
    }
    if (bound) {
        scene_->bound_tiles.paint(*bound);
    }
    if (old) {
        scene_->bound_tiles.unpaint(*old);
    }
}

void Brush::end_triggers(Point cell) {
    if (trigger_census::may_cover(name_hash_, cell)) {
        content_->edits.ended[cell] = trigger_census::next_serial();
        LatestEnded& latest = scene_->latest_ended;
        latest.cells[latest.count++ % latest.cells.size()] = cell;
    }
}

void Brush::replace(Point cell, std::optional<BoundId> bound) {
    paint(cell, bound);
    end_triggers(cell);
    content_->edits.marks.erase(cell);
}

void set_cell(SceneState& scene, std::size_t layer, Point position,
              const std::optional<Cell>& cell) {
    check_cells(rect_at(position, {1, 1}));
    Brush brush(scene, layer);
    brush.replace(position, cell ? std::optional(bind_checked(scene, layer, *cell)) : std::nullopt);
}

void set_gid(SceneState& scene, std::size_t layer, Point position, Gid gid) {
    RecentGid& recent = scene.recent_gids[(gid + 31 * layer) % scene.recent_gids.size()];
    if (gid != 0 && recent.gid == gid && recent.layer == layer &&
        recent.revision == scene.bound_tiles.revisions()[recent.bound]) {
        check_cells(rect_at(position, {1, 1}));
        return Brush(scene, layer).replace(position, recent.bound);
    }
    set_cell(scene, layer, position, cell_of(scene, gid));
    if (const BoundId* const bound = scene.bound_layers[layer].grid.at(position)) {
        recent = {gid, *bound, layer, scene.bound_tiles.revisions()[*bound]};
    }
}

std::vector<TileId> first_gids_of(const Map& map) {
    std::vector<TileId> firsts{1};
    for (const Tileset& tileset : map.tilesets) {
        TileId& first = firsts.back();
        first = std::max<TileId>(first, tileset.first_gid);
        // A clip map states no image's size, so without its art only this counts the tiles.
        const TileId stated = tileset.declared_tile_count.value_or(0);
        firsts.push_back(first +
                         std::clamp<TileId>(std::max(stated, id_range(tileset)), 0, gid_count));
    }
    return firsts;
}

bool is_listed_tile(const SceneState& scene, const Cell& cell) noexcept {
    const Tileset* const tileset = scene.catalog.tileset(cell.tileset);
    if (tileset == nullptr || cell.tile < 0) {
        return false;
    }
    const std::optional<Sheet>& sheet = tileset->sheet;
    return sheet ? cell.tile < id_range(*tileset) || size_of(*sheet).empty()
                 : scene.catalog.entry(tile_of(cell)) != nullptr;
}

Gid gid_of(const SceneState& scene, const Cell& cell) noexcept {
    if (scene.catalog.tileset(cell.tileset) == nullptr || cell.tile < 0) {
        return 0;
    }
    const TileId first = scene.first_gids[cell.tileset];
    if (cell.tile >= std::min(scene.first_gids[cell.tileset + 1], gid_count) - first) {
        return 0;
    }
    return static_cast<Gid>(first + cell.tile) | (flip_bits(cell.flips) << flip_shift);
}

std::optional<Cell> cell_of(const SceneState& scene, Gid gid) {
    const TileId number = gid % gid_count;
    if (number == 0) {
        return std::nullopt;
    }
    const std::vector<TileId>& firsts = scene.first_gids;
    const auto after = std::ranges::upper_bound(firsts, number);
    Cell cell{static_cast<int>(after - firsts.begin() - 1), 0, flips_from_bits(gid >> flip_shift)};
    cell.tile = cell.tileset >= 0 ? number - after[-1] : 0;
    if (!is_listed_tile(scene, cell)) {
        throw std::invalid_argument(fmt::format("no tileset of the map has the gid {}", number));
    }
    return cell;
}

std::vector<Gid> get_cells(const SceneState& scene, std::size_t layer, const Rect& cells) {
    scene.require_layer(layer, LayerKind::tile);
    std::vector<Gid> gids(block_size_of(cells));
    scene.bound_layers[layer].grid.for_each_cell(cells, [&](Point at, BoundId id) {
        const std::optional<Cell>& cell = scene.bound_tiles[id].cell;
        gids[(at.y - cells.y) * cells.width + at.x - cells.x] = cell ? gid_of(scene, *cell) : 0;
    });
    return gids;
}

void set_cells(SceneState& scene, std::size_t layer, const Rect& cells, std::span<const Gid> gids) {
    if (const std::size_t count = block_size_of(cells); gids.size() != count) {
        throw std::invalid_argument(fmt::format("a block of {} x {} cells takes {} gids, not {}",
                                                cells.width, cells.height, count, gids.size()));
    }
    const std::vector<Gid> before = get_cells(scene, layer, cells);
    std::unordered_map<std::int64_t, std::int64_t> bound_ids;  // By gid, or -1 for no tile.
    for (std::size_t index = 0; index < gids.size(); ++index) {
        if (gids[index] != before[index] && bound_ids.try_emplace(gids[index], -1).second) {
            static_cast<void>(cell_of(scene, gids[index]));  // It throws before any is painted.
        }
    }
    Brush brush(scene, layer);
    std::size_t index = 0;
    for_each_point(cells, [&](Point at) {
        if (const Gid gid = gids[index]; gid != before[index++]) {
            std::int64_t& id = bound_ids[gid];
            if (id < 0 && gid % gid_count != 0) {
                id = brush.bind(cell_of(scene, gid).value_or(Cell{}));
            }
            brush.replace(at, id < 0 ? std::nullopt : std::optional(static_cast<BoundId>(id)));
        }
    });
}

}  // namespace tilereel
