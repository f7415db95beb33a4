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
#include "tilereel/map_object.hpp"

// In every struct here, `extra` holds the keys of the file that no field holds, and saving writes
// them back.
namespace tilereel {

/// One frame of a SheetTimeline.
struct SheetFrame {
    std::shared_ptr<const Image> image{};  ///< The whole sheet, as this frame shows it.
    int duration_ms = 100;
};

/// A named run of a sheet's frames. As a clip, it plays each cell's own tile through those frames.
struct SheetTag {
    std::string name{};
    int first = 0;           ///< The index of its first frame.
    int last = 0;            ///< The index of its last frame, which is part of it.
    bool reverse = false;    ///< Whether it starts at `last`.
    bool ping_pong = false;  ///< Whether it turns round at each end.
    /// How often it plays before it holds its final frame, or 0 to loop. Each way of a ping-pong
    /// counts as one.
    int repeats = 0;
};

/// The animation of a whole sheet, as an Aseprite file holds it. A tile whose pixels change from
/// frame to frame plays the frames in a loop, unless it has an animation or a clip of its own.
struct SheetTimeline {
    std::vector<SheetFrame> frames{};  ///< All have the same size.
    std::vector<SheetTag> tags{};      ///< Of two tags with one name, the first wins.
};

/// An image that a tileset, a tile or an image layer uses.
struct Sheet {
    /// The path as the map or tileset wrote it. A clip's frames name a sheet by this path.
    std::string path{};
    /// The file that `path` leads to. It is empty for an image that was made in memory.
    std::filesystem::path file{};
    /// The pixels, with those of `color_key` made transparent. It is null if the image is missing,
    /// or if LoadOptions::read_images was false.
    std::shared_ptr<const Image> image{};
    /// The image's size in pixels. Without an `image`, it is the size that the file declares, or 0.
    Size size{};
    std::optional<Color> color_key{};  ///< The colour that stands for transparency.
    /// Set if the image is stored inside its map or tileset, as "data:image/png;base64,...". Saving
    /// as XML keeps it inside; saving as JSON writes a PNG file beside the map.
    std::shared_ptr<const std::string> embedded{};
    /// Set for an Aseprite file. It counts only while its first frame's image is `image` itself.
    std::shared_ptr<const SheetTimeline> timeline{};
};

/// One frame of a tile's Tiled animation.
struct TileFrame {
    TileId tile = 0;               ///< The tile of the same tileset that this frame shows.
    std::int64_t duration_ms = 0;  ///< A frame of 0 ms is held for ever.
    Value extra{};
    friend bool operator==(const TileFrame&, const TileFrame&) = default;
};

/// A tile's collision shapes, as drawn in Tiled's collision editor. To give a tile a collider:
///
///     tile.collision.objects.push_back({.position = {0, 8}, .size = {16, 8}});
struct TileCollision {
    /// The shapes, in pixels from the tile's top left. colliders_of() turns them into outlines.
    std::vector<MapObject> objects{};
    Vec2 offset{};  ///< The offset that Tiled stores with the group. It does not move the shapes.
    Properties properties{};  ///< The properties of the group as a whole.
    Value extra{};  ///< The rest of the layer as which Tiled saves the group, such as its id.
    std::string class_name{};  ///< The class of the group as a whole.
};

/// The data that a tileset has for one of its tiles. A tile with none needs no entry.
struct Tile {
    TileId id = 0;
    Properties properties{};
    std::vector<TileFrame> animation{};  ///< The tile's Tiled animation, which loops.
    std::optional<Sheet> sheet{};        ///< The tile's own image, in an image collection.
    std::optional<Rect> region{};        ///< The part of `sheet` to show. Unset shows all of it.
    Value extra{};
    std::string class_name{};  ///< The tile's class, which most versions of Tiled save as "type".
    double probability = 1;    ///< The tile's weight when a brush picks among tiles at random.
    TileCollision collision{};
    StatedKeys stated_keys = 0;
};

/// A clip map's animation of a whole tileset: at step n, each tile shows tile + n * frame_stride.
struct StrideAnimation {
    std::int64_t frame_count = 1;    ///< The number of steps in one pass.
    double frame_duration_ms = 100;  ///< The length of each step.
    std::int64_t frame_stride = 1;
    bool random_start_times = false;  ///< Whether a hash of its position picks a cell's first step.
    Value extra{};
    /// False makes the tileset's objects hold their last frame. Unset is true. Cells always loop.
    std::optional<bool> loop{};
    Size frame_size{};  ///< The ObjectAnimation::frame_size of the tileset's objects.
    Spellings spellings{};
};

/// One kind of terrain in a wang set, such as grass.
struct WangColor {
    std::string name{};
    std::optional<Color> color{};  ///< The colour with which Tiled marks this terrain.
    TileId tile = -1;              ///< The tile that Tiled shows as this terrain's icon, or -1.
    double probability = 1;        ///< The terrain's weight when a brush picks at random.
    std::string class_name{};
    Properties properties{};
    Value extra{};
};

/// The terrains along the edges and at the corners of one tile.
struct WangTile {
    TileId tile = 0;
    /// Top edge, top right corner, right edge, and so on clockwise. Each is an index into
    /// WangSet::colors plus 1, or 0 for no terrain.
    std::array<int, 8> colors{};
};

/// The parts of neighbouring tiles that must have the same terrain.
enum class WangType : std::uint8_t { corner, edge, mixed };

/// Tiles whose terrains fit together. Tiled calls it a terrain set.
struct WangSet {
    std::string name{};
    TileId tile = -1;  ///< The tile that Tiled shows as the set's icon, or -1.
    std::vector<WangColor> colors{};
    std::vector<WangTile> tiles{};
    WangType type = WangType::mixed;
    std::string class_name{};
    Properties properties{};
    Value extra{};
};

/// The grid on which a tileset's collision shapes and terrains were drawn.
struct TilesetGrid {
    bool isometric = false;  ///< Whether the shapes lie on a diamond and not on the tile's square.
    Size size{};             ///< One cell, in pixels. A side of 0 means that of the tiles.
    Value extra{};
};

/// The ways in which a brush may flip or turn a tileset's tiles to get more variants.
struct TileTransformations {
    bool flip_horizontally = false;
    bool flip_vertically = false;
    bool rotate = false;
    bool prefer_untransformed = false;  ///< Whether a tile that fits as it is comes first.
    Value extra{};
};

/// What Tiled remembers about a map or a tileset for its own use.
struct EditorSettings {
    Size chunk_size{};  ///< The cells in each chunk of a saved infinite map. A side of 0 means 16.
    std::string export_target{};     ///< The path of the last export, as the file wrote it.
    std::filesystem::path folder{};  ///< The folder from which `export_target` starts.
    Value extra{};
};

/// Tiles that are cut from one sheet, or an *image collection*, whose tiles each have an image.
struct Tileset {
    std::string name{};
    std::optional<Sheet> sheet{};  ///< Unset for an image collection.
    Size tile_size{};              ///< In pixels. In an image collection, the largest tile's.
    Coord margin = 0;              ///< Pixels between the sheet's edge and the first tile.
    Coord spacing = 0;             ///< Pixels between neighbouring tiles of the sheet.
    Point tile_offset{};           ///< Pixels by which every tile is moved when it is drawn.
    /// The point of a tile object that lies on the object's position, from (0, 0), top left, to
    /// (1, 1), bottom right. Unset means bottom left, or bottom centre on an isometric map.
    std::optional<Vec2> object_anchor{};
    bool fit_to_grid = false;   ///< Whether tiles are drawn at the map's tile size.
    bool keep_aspect = false;   ///< Whether a tile keeps its proportions when it is resized.
    std::vector<Tile> tiles{};  ///< The tiles that have data. Find one by its id, not its position.
    std::optional<StrideAnimation> stride{};  ///< Only a clip map can save this.
    std::vector<WangSet> wang_sets{};
    Properties properties{};
    /// The global id of tile 0 in a Tiled file. Saving raises it if two tilesets would overlap.
    std::uint32_t first_gid = 0;
    /// The TSX or TSJ file that holds the tileset, or empty. Saving a map refers to that file and
    /// does not write it, so clear this to save a changed tileset inside the map.
    std::filesystem::path source{};
    Value extra{};
    std::string class_name{};
    std::optional<TilesetGrid> collision_grid{};  ///< Unset is a square grid of the tiles' size.
    std::optional<TileTransformations> transformations{};  ///< Unset allows none.
    /// If the tileset's file was not found, its path as the map wrote it; otherwise empty. Such a
    /// tileset has no tiles.
    std::string missing_source{};
    /// The number of tiles that a clip map or a composite states. The tileset takes at least so
    /// many gids, even without its image.
    std::optional<std::int64_t> declared_tile_count{};
    /// The columns to save in place of the sheet's. Tiled shows an image collection in so many.
    std::optional<Coord> declared_columns{};
    /// In a clip map, "tile" or "object", or empty if the file does not say.
    std::string clip_map_type{};
    std::vector<WangColor> old_terrains{};  ///< The terrain types from before Tiled 1.5.
    EditorSettings editor_settings{};
    Value format_version{};        ///< See Map::format_version.
    std::string editor_version{};  ///< See Map::editor_version.

    /// The columns and rows of whole tiles in the sheet. An image collection has 0 of each.
    [[nodiscard]] Size grid() const noexcept;
};

}  // namespace tilereel
