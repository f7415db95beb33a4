#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "runtime/anim/binder.hpp"
#include "runtime/model/sheet_frames.hpp"
#include "runtime/scene/bound_grid.hpp"
#include "runtime/scene/style_table.hpp"

namespace tilereel {

/// A distinct tile of one layer, or an image: what it plays, and how it is laid on the screen.
struct BoundTile {
    std::optional<Cell> cell{};  ///< Unset for a picture or a track that no clip can change.
    std::size_t layer = 0;
    StyleId style = 0;
    bool quiet = false;  ///< Its layer is hidden, so its faults give no warnings.
    Track track{};
    TilePicture still{};  ///< What it shows if it has neither a cell nor an animation.
    double foot = 0;      ///< For a cell's tile, how far below the cell's top it stands.
    double opacity = 1;   ///< An object's own.
    bool is_object = false;
    const Sheet* moving_sheet = nullptr;  ///< Set if `still` changes in its sheet's timeline.

    /// The picture of one of its track's tiles.
    [[nodiscard]] TilePicture picture(TileRef tile, const TileCatalog& catalog) const noexcept {
        if (moving_sheet != nullptr) {
            return {frame_image(*moving_sheet, tile.frame), still.source};
        }
        return cell || track.sequence ? track.picture(tile, catalog) : still;
    }
};

/// The bound tiles of a scene. They are counted, and removed once no cell or object shows
/// them. The last few are kept even then, since a game often paints them again.
class BoundTiles {
public:
    [[nodiscard]] const BoundTile& operator[](BoundId id) const noexcept { return tiles_[id]; }
    [[nodiscard]] std::size_t size() const noexcept { return tiles_.size(); }
    /// Grows whenever a tile is added or bound again.
    [[nodiscard]] std::uint64_t revision() const noexcept { return revision_; }
    /// Grows whenever tiles that may be painted get another style or track.
    [[nodiscard]] std::uint64_t rebindings() const noexcept { return rebindings_; }
    /// For each id, the revision at which it got its present meaning.
    [[nodiscard]] const std::vector<std::uint64_t>& revisions() const noexcept {
        return revisions_;
    }

    /// Adds a tile. If it has a cell, find() then finds it.
    BoundId add(BoundTile bound);
    /// The tile of a painted cell or, given a style, that of an object with this opacity.
    [[nodiscard]] std::optional<BoundId> find(std::size_t layer, const Cell& cell,
                                              std::optional<StyleId> object_style = {},
                                              double opacity = 1) const;
    /// Gives a tile a style, which may be the one that it has. Renderers make its sprites anew.
    void restyle(BoundId id, StyleId style) noexcept;
    /// Gives each tile that has a cell the track that `binder` chooses for it.
    void rebind(Binder& binder);

    // Called for each cell or object that starts, or ceases, to show a tile.
    void paint(BoundId id) noexcept { ++uses_[id].positions; }
    void unpaint(BoundId id);

private:
    struct Use {
        std::size_t hash = 0;
        std::int64_t positions = 0;
        bool is_spare = false;
    };

    void remove(BoundId id);

    std::vector<BoundTile> tiles_;
    std::vector<Use> uses_;
    std::vector<std::uint64_t> revisions_;
    std::uint64_t revision_ = 0;
    std::uint64_t rebindings_ = 0;
    std::unordered_multimap<std::size_t, BoundId> by_hash_;
    std::vector<BoundId> removed_;  // Their ids are given out again.
    std::vector<BoundId> spares_;   // A ring. A spare may have been painted again.
    std::size_t oldest_spare_ = 0;
};

}  // namespace tilereel
