#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "runtime/gpu/shelf_packer.hpp"
#include "tools/godot/reels.hpp"

namespace tilereel::godot {

/// The side that a sheet keeps within if it can. Every graphics card takes that.
inline constexpr Coord usual_sheet_side = 4096;
/// Each picture on a sheet has its edge repeated outwards by this much, against seams.
inline constexpr Coord sheet_border = 1;

/// How many pictures of this size fit on a usual sheet; at least 1.
[[nodiscard]] Coord sheet_capacity(Size picture) noexcept;

/// What the shader looks frames up in. It is a list of entries, each of four numbers:
///
/// - two for each sheet with animations, at the index that is its width modulo `sheet_count`:
///   (width, height, its first slot's entry, slots) and (a slot's width, its height, columns, 0);
/// - one for each slot: (clock, offset, its first step's entry, steps), or zeros if it is still;
/// - one for each step: (end, x, y, 0), where x and y are the frame's column and row.
struct FrameTable {
    std::vector<double> entries{};
    std::vector<double> periods{};  ///< By clock: when it starts again, or 0 for never.
    std::size_t sheet_count = 0;
};

struct PackedSheet {
    std::string name;  ///< The end of its file's stem, such as "tiles_0".
    Image image;
};

/// A part of a sprite's picture on a sheet.
struct SheetPiece {
    std::size_t sheet = 0;
    Rect region{};
    Point at{};  ///< Where it lies in the picture.
};

/// Lays out the sheets of a conversion. A sheet's index is its place in what finish() gives. A
/// reel that moves lies in a *slot* of a grid, and the grid's spare cells hold its frames.
class Sheets {
public:
    /// Adds an empty grid for pictures of one size, and returns its index.
    std::size_t add_grid(std::string name, Size picture);
    void put(std::size_t grid, Point slot, const Reel& reel);
    /// Finds a place for a sprite. A still picture that is too large for a sheet is cut up.
    [[nodiscard]] std::vector<SheetPiece> place(const Reel& reel);
    /// Gives a picture a sheet of its own, so that it can repeat.
    [[nodiscard]] SheetPiece place_alone(const Image& picture);

    /// Whether any reel so far moves.
    [[nodiscard]] bool has_motion() const noexcept { return has_motion_; }
    /// Draws the sheets, and fills `table`. Throws Error if Godot could not load one.
    [[nodiscard]] std::vector<PackedSheet> finish(FrameTable& table) const;

private:
    struct Slot {
        Point at;
        Reel reel;
    };
    struct Loose {
        const Image* picture;
        Rect part;
        Point at;
    };
    struct Plan {
        std::string name;
        Size picture{};  // Empty unless it is a grid.
        std::vector<Slot> slots{};
        std::set<const Image*> frames{};
        std::vector<Loose> loose{};
        bool is_alone = false;
        bool moves = false;
    };
    class GridDrawer;

    [[nodiscard]] SheetPiece place_moving(const Reel& reel);
    [[nodiscard]] std::string next_sprite_sheet();
    [[nodiscard]] static Image draw_loose(const Plan& plan);

    std::vector<Plan> plans_;
    ShelfPacker packer_{usual_sheet_side};
    std::vector<std::size_t> pages_;  // The sheet of each of the packer's pages.
    std::map<const Image*, std::vector<SheetPiece>> placed_;
    std::map<const Image*, std::size_t> alone_;
    std::map<std::pair<Coord, Coord>, std::size_t> sprite_grids_;  // The latest of each size.
    std::map<std::tuple<std::vector<const Image*>, std::vector<double>, double, double>, SheetPiece>
        moving_;
    int sprite_sheets_ = 0;
    bool has_motion_ = false;
};

}  // namespace tilereel::godot
