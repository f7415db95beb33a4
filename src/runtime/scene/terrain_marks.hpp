#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>

#include "runtime/model/arithmetic.hpp"

namespace tilereel {

/// An index into Terrains::names().
using TerrainId = std::int32_t;
inline constexpr TerrainId no_terrain = -1;

/// What a scene remembers of a cell that terrain was painted on or beside. Tiles are chosen from
/// marks, never from the tiles that earlier strokes chose, so the order of strokes does not matter.
struct TerrainMark {
    /// In a wang set, the WangShape that the cell should have. In a group of autotile rules, the
    /// tile that it had before any stroke, as a number.
    std::uint64_t shape = 0;
    TerrainId terrain = no_terrain;
    std::int16_t set = -1;    ///< The index of the wang set or the group; -1 for no mark.
    bool is_painted = false;  ///< False if `terrain` only follows from the tile that it had.
    bool is_waiting = false;  ///< During a stroke: it has yet to get its tile.
    friend bool operator==(const TerrainMark&, const TerrainMark&) = default;
};

/// The marks of one layer, in chunks of 16 x 16 cells.
class TerrainMarks {
public:
    /// Null for a cell without a mark.
    [[nodiscard]] const TerrainMark* find(Point cell) const noexcept {
        const auto found = chunks_.find(chunk_of(cell));
        const TerrainMark* mark = found != chunks_.end() ? &found->second[slot_of(cell)] : nullptr;
        return mark != nullptr && mark->set >= 0 ? mark : nullptr;
    }
    void erase(Point cell) noexcept {
        if (const auto found = chunks_.find(chunk_of(cell)); found != chunks_.end()) {
            found->second[slot_of(cell)] = {};
        }
    }
    /// Calls visit(cell, mark) for each mark, in no set order.
    template <typename Visit>
    void for_each(const Visit& visit) const {
        for (const auto& [key, chunk] : chunks_) {
            for (Coord slot = 0; slot < std::ssize(chunk); ++slot) {
                if (chunk[slot].set >= 0) {
                    visit(key * 16 + Point{slot % 16, slot / 16}, chunk[slot]);
                }
            }
        }
    }

private:
    using Chunk = std::array<TerrainMark, 256>;
    [[nodiscard]] static Point chunk_of(Point cell) noexcept { return {cell.x >> 4, cell.y >> 4}; }
    [[nodiscard]] static std::size_t slot_of(Point cell) noexcept {
        return (cell.y & 15) * 16 + (cell.x & 15);
    }

    friend class MarkCursor;
    std::unordered_map<Point, Chunk, PointHash> chunks_;
};

/// Reaches the marks of nearby cells without a search. Marks never move while it lives.
class MarkCursor {
public:
    explicit MarkCursor(TerrainMarks& marks) : marks_(&marks) {}

    /// The cell's mark, whose `set` is -1 if it has none yet.
    [[nodiscard]] TerrainMark& operator[](Point cell) {
        const Point key = TerrainMarks::chunk_of(cell);
        Recent& recent = recent_[(key.y & 1) * 2 + (key.x & 1)];
        if (recent.chunk == nullptr || recent.key != key) [[unlikely]] {
            recent = {key, &marks_->chunks_[key]};
        }
        return (*recent.chunk)[TerrainMarks::slot_of(cell)];
    }

private:
    struct Recent {
        Point key{};
        TerrainMarks::Chunk* chunk = nullptr;
    };

    TerrainMarks* marks_;
    std::array<Recent, 4> recent_{};
};

}  // namespace tilereel
