#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "editing/drafts.hpp"
#include "runtime/model/tile_catalog.hpp"
#include "tilereel/renderer.hpp"

// What the editor's page asks about the map that it shows. Positions are in the whole picture.
namespace tilereel {

/// As Drafts::load(). A tileset's file gives a map that has only that tileset.
[[nodiscard]] Map load_map_or_tileset(const Drafts& drafts, const std::filesystem::path& file,
                                      const LoadOptions& options);

/// Whether a layer is shown, and holds what can be animated. A clip map's objects cannot.
[[nodiscard]] bool has_tiles(const Scene& scene, const LayerInfo& layer);

/// The largest area that a page should draw at once, in pixels.
[[nodiscard]] double largest_view(const Scene& scene);

struct ProbedTile {
    TileRef tile;
    std::size_t layer = 0;
    Point cell;
    Rect bounds;
    std::string clip;  ///< The one that it asks for.
    AnimationRule rule = AnimationRule::still;
    std::string name;  ///< Of what it plays, if that has one.
};

/// The topmost tile that is seen at a pixel; where none is, the topmost in that cell.
[[nodiscard]] std::optional<ProbedTile> probe(TileLayerRenderer& renderer, Point pixel,
                                              Milliseconds time, LayerRange layers);

/// Where one of these tiles, or anything that plays one of these clips, is painted in `area`. A
/// very large area is searched only around its middle, and the list is cut short.
[[nodiscard]] std::vector<Rect> places_of(const Scene& scene, const std::set<TileRef>& tiles,
                                          const std::set<std::string>& clips, const Rect& area);

}  // namespace tilereel
