#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tilereel/cells.hpp"
#include "tilereel/image.hpp"

namespace tilereel {

/// A picture that a map refers to.
struct Sheet {
    std::string path{};                    ///< As written in the file. Clip frames match this.
    std::filesystem::path file{};          ///< Where it was sought; empty if made in memory.
    std::shared_ptr<const Image> image{};  ///< Null if it is missing. The colour key is cleared.
    Size size{};                           ///< The image's; as declared if it is missing.
    std::optional<Color> color_key{};
    /// A picture stored inside its map or tileset, as "data:image/png;base64,...". It has no
    /// `file`. Saving as XML keeps it inside; JSON gets a PNG file beside it.
    std::shared_ptr<const std::string> embedded{};
};

/// A frame of a Tiled animation. A duration of 0 holds for ever.
struct TileFrame {
    TileId tile = 0;
    std::int64_t duration_ms = 0;
    Value extra{};
    friend bool operator==(const TileFrame&, const TileFrame&) = default;
};

/// What a tileset says about one of its tiles.
struct Tile {
    TileId id = 0;
    Properties properties{};
    std::vector<TileFrame> animation{};
    std::optional<Sheet> sheet{};  ///< Its own picture, in an image collection.
    std::optional<Rect> region{};  ///< The part of that picture to use.
    Value extra{};                 ///< Class, probability, collision shapes and unknown keys.
};

/// Animates a whole tileset: frame f shows tile + f * frame_stride. It always loops.
struct StrideAnimation {
    std::int64_t frame_count = 1;
    double frame_duration_ms = 100;
    std::int64_t frame_stride = 1;
    bool random_start_times = false;
    Value extra{};
};

struct WangColor {
    TileId tile = -1;  ///< The tile that stands for it, or -1.
    Value extra{};     ///< Name, colour, probability and properties.
};

struct WangTile {
    TileId tile = 0;
    std::array<int, 8> colors{};  ///< Clockwise from the top edge; 0 is none.
};

struct WangSet {
    std::string name{};
    TileId tile = -1;
    std::vector<WangColor> colors{};
    std::vector<WangTile> tiles{};
    Value extra{};
};

struct Tileset {
    std::string name{};
    std::optional<Sheet> sheet{};  ///< Unset for an image collection.
    Size tile_size{};
    Coord margin = 0;
    Coord spacing = 0;
    Point tile_offset{};  ///< Added to every tile's position, in pixels.
    /// The point of a tile object that lies on its position, from (0, 0), top left, to (1, 1).
    /// Unset is bottom left, or bottom centre on isometric maps.
    std::optional<Vec2> object_anchor{};
    bool fit_to_grid = false;  ///< Tiles are drawn at the map's tile size.
    bool keep_aspect = false;  ///< A resized tile keeps its proportions.
    std::vector<Tile> tiles{};
    std::optional<StrideAnimation> stride{};
    std::vector<WangSet> wang_sets{};
    Properties properties{};
    /// Tiled's number for tile 0. Saving raises it if tilesets would overlap.
    std::uint32_t first_gid = 0;
    /// The TSX or TSJ file that holds it. Saving a map only refers to that file; clear this to
    /// embed the tileset.
    std::filesystem::path source{};
    Value extra{};

    /// Columns and rows of whole tiles in the sheet; none for an image collection.
    [[nodiscard]] Size grid() const noexcept;
};

}  // namespace tilereel
