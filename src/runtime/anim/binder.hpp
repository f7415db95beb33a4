#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "runtime/anim/sheet_lookup.hpp"
#include "runtime/anim/track.hpp"
#include "tilereel/clip.hpp"

namespace tilereel {

/// The cell or tile property that sets a cell's time offset outright.
inline constexpr std::string_view offset_property = "anim_offset_ms";
/// The tile property that names its Tiled animation, after the clip or the editor's animation that
/// it was made from.
inline constexpr std::string_view baked_clip_property = "baked_clip";
/// The property of a cell, an object, a tile or a layer that moves its foot down.
inline constexpr std::string_view sort_origin_property = "y_sort_origin";

/// A tile property whose name is this and then a clip's, such as "clip:open", names the clip that
/// the tile plays in place of that one. That is how a tag survives when its sheet is packed.
inline constexpr std::string_view own_clip_prefix = "clip:";

/// What one name plays on the tiles that have a clip of their own by that name: a tag of their
/// sheet, or what an `own_clip_prefix` property names.
struct OwnClips {
    /// Tile -1 stands for all the tiles of a tileset.
    std::map<TileRef, std::shared_ptr<const Sequence>> by_tile{};
    double longest = 0;  ///< In milliseconds.

    /// Null if the tile has none.
    [[nodiscard]] const Sequence* on(TileRef painted) const noexcept;
};

/// Settles what each painted tile plays: precedence, sheet lookup and fallbacks.
class Binder {
public:
    /// `catalog` must outlive it. Warnings about cells name `map_file`.
    Binder(const TileCatalog& catalog, const ClipSet& clips, std::filesystem::path map_file);

    /// The track that a cell plays. With `quiet`, a fault gives no warning.
    [[nodiscard]] Track bind(const Cell& cell, bool quiet = false);
    /// Null if there is no usable clip of that name.
    [[nodiscard]] std::shared_ptr<const Sequence> clip(std::string_view name) const;
    /// Null if no tile has a clip of its own by that name. Those come before clip().
    [[nodiscard]] const OwnClips* own_clips(std::string_view name) const;
    [[nodiscard]] const auto& all_own_clips() const noexcept { return own_clips_; }
    /// What a tile plays by its sheet's timeline. Null if its pixels never change.
    [[nodiscard]] std::shared_ptr<const Sequence> timeline_animation(TileRef tile);
    /// Whether a tile's Tiled animation has this name. A game can pause it, but not trigger it.
    [[nodiscard]] bool names_animation(const std::string& name) const {
        return animation_names_.contains(name);
    }
    /// The `y_sort_origin` in `own`, or else in the properties of `cell` and of its tile. `cell`
    /// may be null. A value that is not a number is passed over, with a warning.
    [[nodiscard]] std::optional<double> sort_origin(const Properties& own, const Cell* cell);
    /// Warns once of a tile that a game paints, and that shows nothing.
    void check_painted(const Track& track);
    /// The warnings so far. That a clip does not fit the map's sheets is said only once a cell asks
    /// for the clip, since a sidecar may serve other maps too.
    [[nodiscard]] const Diagnostics& warnings() const noexcept { return warnings_; }
    /// The warnings that are held back for a clip. Null if there are none.
    [[nodiscard]] const Diagnostics* unreported_misfits(const std::string& clip) const;
    /// The warning that no usable clip has this name, with what follows from that.
    [[nodiscard]] Diagnostic unknown_clip(const std::string& name,
                                          const std::string& outcome) const;

private:
    void add_clip(const TileAnimClip& clip, const SheetLookup& sheets);
    void add_own_clips();
    void add_own_clip(std::string_view name, TileRef tile,
                      const std::shared_ptr<const Sequence>& sequence);
    /// A tile's own clip, in which frames that look the same on that tile are the same.
    [[nodiscard]] std::shared_ptr<const Sequence> own_clip(const std::string& name, TileRef tile);
    void choose_sequence(const Cell& cell, Track& track);
    [[nodiscard]] std::shared_ptr<const Sequence> tile_animation(TileRef tile);
    [[nodiscard]] std::shared_ptr<const Sequence> stride_animation(int tileset);
    [[nodiscard]] std::optional<double> read_offset(const Cell& cell);
    void report_faults(const Cell& cell, const Track& track);
    void report_misfits(const std::string& clip);
    /// True the first time that it is asked about a subject, until no more warnings of that kind
    /// could be listed. `kind` is a literal.
    bool is_new(std::string_view kind, const std::string& subject);

    const TileCatalog* catalog_;
    std::string clip_property_;
    std::string stride_flag_;
    bool clips_supplied_;
    std::filesystem::path map_file_;
    /// A clip that is of no use keeps its name, with null.
    std::map<std::string, std::shared_ptr<const Sequence>, std::less<>> clips_;
    std::map<std::string, Diagnostics> misfits_;  // By clip, until it is asked for.
    std::map<TileRef, std::shared_ptr<const Sequence>> tile_animations_;
    std::map<TileRef, std::shared_ptr<const Sequence>> timeline_animations_;
    std::map<std::string, OwnClips, std::less<>> own_clips_;
    std::map<std::string, OwnClips, std::less<>> painted_own_clips_;  // Answers of own_clip().
    std::set<std::string> animation_names_;
    std::map<int, std::shared_ptr<const Sequence>> strides_;
    std::map<std::string_view, std::set<std::string>> reported_;  // By kind.
    Diagnostics warnings_;
};

}  // namespace tilereel
