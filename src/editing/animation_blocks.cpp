#include "editing/animation_blocks.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "editing/block_comparer.hpp"
#include "runtime/model/arithmetic.hpp"

namespace tilereel {
namespace {

class BlockFinder {
public:
    BlockFinder(const std::vector<Tileset>& tilesets, int index)
        : tilesets_(tilesets), index_(index), grid_(tilesets[index].grid()) {}

    std::vector<std::vector<TileId>> find(const std::vector<MovingTile>& moving) {
        for (const MovingTile& each : moving) {
            waiting_[each.tile] = &each;
        }
        all_ = waiting_;
        for (const TileId tile : tiles_of_shared_strips()) {
            waiting_.erase(tile);
            blocks_.push_back({tile});
        }
        while (!waiting_.empty()) {
            add_parts(take_neighbours());
        }
        std::ranges::sort(blocks_);
        return std::move(blocks_);
    }

private:
    [[nodiscard]] Point cell_of(TileRef tile) const {
        const Coord columns = tile.tileset < 0 ? 0 : tilesets_[tile.tileset].grid().width;
        return columns > 0 ? Point{tile.tile % columns, tile.tile / columns} : Point{tile.tile, 0};
    }
    [[nodiscard]] Point cell_of(TileId tile) const { return cell_of(TileRef{index_, tile}); }

    /// The tiles that show a moving neighbour as a frame, and those neighbours. They play one strip
    /// from different starts, and are no parts of a larger picture.
    [[nodiscard]] std::set<TileId> tiles_of_shared_strips() const {
        std::set<TileId> tiles;
        for (const auto& [tile, moving] : waiting_) {
            const Rect around = grown(rect_at(cell_of(tile), {1, 1}), 1);
            for (const TileRef frame : moving->frames) {
                if (frame.tileset == index_ && frame.tile != tile &&
                    waiting_.contains(frame.tile) && around.contains(cell_of(frame))) {
                    tiles.insert({tile, frame.tile});
                }
            }
        }
        return tiles;
    }

    /// A frame's tileset, and how far across and down it lies from its tile.
    using Way = std::array<Coord, 3>;
    [[nodiscard]] Way way_to(const MovingTile& moving, std::size_t frame) const {
        const Point step = cell_of(moving.frames[frame]) - cell_of(moving.tile);
        return {moving.frames[frame].tileset, step.x, step.y};
    }

    [[nodiscard]] bool move_together(const MovingTile& a, const MovingTile& b) const {
        if (a.durations != b.durations || a.manner != b.manner) {
            return false;
        }
        std::size_t moving = 0;
        std::size_t in_step = 0;
        for (std::size_t frame = 0; frame < a.frames.size(); ++frame) {
            const bool is_alike = way_to(a, frame) == way_to(b, frame);
            const bool is_base = a.frames[frame] == TileRef{index_, a.tile};
            moving += is_alike && is_base ? 0 : 1;
            in_step += is_alike && !is_base ? 1 : 0;
        }
        return 2 * in_step >= moving || take_turns(a, b);
    }

    /// Whether the two go the same ways at other times, as the inside and the rim of a shore may.
    /// Two that share a frame are only variants of one animation.
    [[nodiscard]] bool take_turns(const MovingTile& a, const MovingTile& b) const {
        std::set<Way> ways;
        const std::set<TileRef> shown(a.frames.begin(), a.frames.end());
        for (std::size_t frame = 0; frame < a.frames.size(); ++frame) {
            if (shown.contains(b.frames[frame])) {
                return false;
            }
            if (a.frames[frame] != TileRef{index_, a.tile}) {
                ways.insert(way_to(a, frame));
            }
        }
        std::size_t shared = 0;
        for (std::size_t frame = 0; frame < b.frames.size(); ++frame) {
            shared += ways.count(way_to(b, frame));
        }
        return 2 * shared >= b.frames.size();
    }

    /// Takes the first tile that waits, with all that are joined to it.
    std::vector<TileId> take_neighbours() {
        std::vector<const MovingTile*> found{waiting_.extract(waiting_.begin()).mapped()};
        std::vector<TileId> tiles;
        while (tiles.size() < found.size()) {
            const MovingTile& from = *found[tiles.size()];
            tiles.push_back(from.tile);
            const Rect around = grown(rect_at(cell_of(from.tile), {1, 1}), 1);
            for_each_point(intersect(around, rect_at({}, grid_)), [&](Point cell) {
                const auto next = waiting_.find(cell.y * grid_.width + cell.x);
                if (next != waiting_.end() && move_together(from, *next->second)) {
                    found.push_back(waiting_.extract(next).mapped());
                }
            });
        }
        std::ranges::sort(tiles);
        return tiles;
    }

    /// The tiles that meet their neighbour, `step` before them, in a frame that paints both of the
    /// facing edges.
    [[nodiscard]] std::vector<TileId> met_in_a_frame(const std::vector<TileId>& tiles, TileId step,
                                                     const Rect& last_edge,
                                                     const Rect& first_edge) const {
        const auto reaches = [&](TileRef frame, const Rect& edge) {
            return frame.tileset == index_ && frame.tile >= 0 &&
                   frame.tile < grid_.width * grid_.height &&
                   has_paint(tilesets_[index_], frame.tile, edge);
        };
        const auto are_apart = [&](TileRef before, TileRef own) {
            return !reaches(before, last_edge) || !reaches(own, first_edge);
        };
        std::vector<TileId> met;
        std::ranges::copy_if(tiles, std::back_inserter(met), [&](TileId tile) {
            // The tiles of a group have equally many frames.
            return std::ranges::binary_search(tiles, tile - step) &&
                   !std::ranges::equal(all_.at(tile - step)->frames, all_.at(tile)->frames,
                                       are_apart);
        });
        return met;
    }

    /// Cuts a group of sorted tiles wherever no art runs from one row or column into the next.
    void add_parts(const std::vector<TileId>& tiles) {
        const auto [width, height] = tilesets_[index_].tile_size;
        for (const bool by_rows : {true, false}) {
            const auto line_of = [&](TileId tile) {
                return by_rows ? cell_of(tile).y : cell_of(tile).x;
            };
            const Rect first_edge = by_rows ? Rect{0, 0, width, 1} : Rect{0, 0, 1, height};
            const Rect last_edge =
                moved(first_edge, by_rows ? Point{0, height - 1} : Point{width - 1, 0});
            std::set<Coord> painted;
            std::set<Coord> starts_painted;
            std::set<Coord> ends_painted;
            for (const TileId tile : tiles) {
                for (const auto& [lines, part] : {std::pair(&painted, Rect{0, 0, width, height}),
                                                  std::pair(&starts_painted, first_edge),
                                                  std::pair(&ends_painted, last_edge)}) {
                    if (!lines->contains(line_of(tile)) &&
                        has_paint(tilesets_[index_], tile, part)) {
                        lines->insert(line_of(tile));
                    }
                }
            }
            std::set<Coord> cuts;  // Each is the first line of a part.
            for (const Coord line : painted) {
                if (line != *painted.begin() && !starts_painted.contains(line) &&
                    !ends_painted.contains(line - 1)) {
                    cuts.insert(line);
                }
            }
            for (const TileId tile :
                 met_in_a_frame(tiles, by_rows ? grid_.width : 1, last_edge, first_edge)) {
                cuts.erase(line_of(tile));
            }
            if (!cuts.empty()) {
                std::map<std::ptrdiff_t, std::vector<TileId>> parts;
                for (const TileId tile : tiles) {
                    parts[std::distance(cuts.begin(), cuts.upper_bound(line_of(tile)))].push_back(
                        tile);
                }
                for (const auto& [number, part] : parts) {
                    add_parts(part);
                }
                return;
            }
        }
        blocks_.push_back(tiles);
    }

    const std::vector<Tileset>& tilesets_;
    int index_;
    Size grid_;
    std::map<TileId, const MovingTile*> waiting_;
    std::map<TileId, const MovingTile*> all_;
    std::vector<std::vector<TileId>> blocks_;
};

}  // namespace

std::vector<std::vector<TileId>> find_blocks(const std::vector<Tileset>& tilesets, int index,
                                             const std::vector<MovingTile>& moving) {
    return BlockFinder(tilesets, index).find(moving);
}

}  // namespace tilereel
