#pragma once

#include "io/clips/needed_clips.hpp"
#include "runtime/anim/binder.hpp"
#include "runtime/anim/unroll.hpp"
#include "tilereel/transform.hpp"

namespace tilereel {

/// A clip that can play on a map, whether or not a cell asks for it.
struct PlayableClip {
    TileAnimClip clip;
    /// The tile of each of the clip's frames. A negative tileset stands for the painted tile.
    std::vector<TileRef> frames{};
    bool baked = false;  ///< Some cell or object plays it.
};

struct Baked {
    Map map;
    /// The tilesets from this index on are new, and have no sheets until they are packed.
    int first_new = 0;
    std::vector<PlayableClip> clips{};  ///< In load order.
    /// With BakeOptions::keeps_tags, a clip for each tag of each baked tile, which names it in a
    /// property. The frames are tiles of the new tilesets.
    std::vector<PlayableClip> tag_clips{};
};

struct BakeOptions {
    ClipMapParts parts{};
    ClipsWritten written = ClipsWritten::those_asked_for;
    /// Whether the caller saves Baked::tag_clips. If not, a tag that no cell plays gives a warning.
    bool keeps_tags = false;
    /// Whether tiles that change in their sheet's timeline are baked even if no cell shows them.
    bool bakes_unpainted = false;
};

/// Baking makes a Tiled map in which every cell plays by its tile alone. A cell that has a clip, a
/// phase, its sheet's timeline or properties gets a new tile that holds them. Properties that would
/// need too many tiles stay on their cells; see move_cell_properties_to_layers(). The result keeps
/// the Map::file of `map`.
[[nodiscard]] Baked bake(const Map& map, const ClipSet& clips, const BakeOptions& options = {});

/// Warns if `unrolled` is not quite the animation that it was made from, which is called `name`.
void warn_unless_exact(Map& map, const Unrolled& unrolled, const std::string& name);

/// A clip map's layers, objects and images, arranged as a Tiled map has them. Cells are unchanged,
/// and the layers are in the order of all_layers().
[[nodiscard]] Map as_tiled_map(const Map& clip_map, const ClipMapParts& parts);
/// Whether a clip map's layer is drawn when it is not hidden. A part that is off is not, nor is a
/// layer of unknown type, nor an image that is placed nowhere.
[[nodiscard]] bool can_show(const Layer& layer, const ClipMapParts& parts);

/// A clip map loads without one of its sheets, but baking would drop all that is painted from it.
/// So this throws Error if the map paints from such a sheet.
void require_painted_sheets(const Map& map, const ClipMapParts& parts);

}  // namespace tilereel
