#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "runtime/scene/layout.hpp"
#include "tools/convert/growth.hpp"
#include "tools/convert/to_clips_data.hpp"

namespace tilereel {

/// Turns Tiled's tile objects into a clip map's. Those are upright cuts from a sheet, so an object
/// that is more than a plain tile is drawn, as Tiled shows it, on a new sheet.
class ClipObjects {
public:
    /// The three arguments must outlive this object. `source` is a baked, orthogonal Tiled map,
    /// whose tilesets must not change until the last call to convert().
    ClipObjects(const Map& source, const ClipData& data, PixelBudget& budget);

    /// The objects of `layer` that have a picture, and whose visibility is `visible`, in drawing
    /// order. `offset` is the layer's, in the map.
    [[nodiscard]] std::vector<MapObject> convert(const Layer& layer, Vec2 offset, bool visible);
    /// Adds the new sheets to `result`, and points the converted objects in it at them.
    void add_sheets(Map& result);

private:
    /// The pixels of a tile at one size, rotation and flip. Objects that agree in those share it.
    struct Look {
        std::vector<Image> frames{};
        std::optional<ObjectAnimation> animation{};  ///< Its frames are indices into `frames`.
        Cell cell{};                                 ///< Set by add_sheets().
    };

    [[nodiscard]] std::optional<MapObject> convert(const MapObject& object, const Cell& tile,
                                                   Vec2 offset);
    [[nodiscard]] Properties properties_of(const MapObject& object, const Cell& tile) const;
    [[nodiscard]] std::optional<std::size_t> look_for(TileRef tile, const SpriteStyle& style);
    void add_still_sheet(Map& result);
    void add_animation_sheet(Map& result, const std::vector<Look*>& looks);

    Size cell_;
    Layout layout_;
    TileCatalog catalog_;
    const ClipData& data_;
    PixelBudget& budget_;
    std::vector<Look> looks_;
    std::map<TileRef, std::vector<std::pair<SpriteStyle, std::size_t>>> looks_by_tile_;
};

}  // namespace tilereel
