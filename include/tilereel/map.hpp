#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilereel/diagnostics.hpp"
#include "tilereel/files.hpp"
#include "tilereel/tileset.hpp"

namespace tilereel {

/// What a clip map's object plays. Its sheet is cut into frames, numbered row by row from 0.
struct ObjectAnimation {
    std::int64_t frame_count = 1;
    double frame_duration_ms = 100;  ///< With the file's `speed` applied.
    std::int64_t frame_stride = 1;   ///< Step f shows frame f * frame_stride,
    std::vector<TileId> frames{};    ///< unless the frames are listed here.
    /// A side of 0 is the object's own. A file can give this only for a whole tileset.
    Size frame_size{};
    bool loop = true;
    bool random_start_times = false;  ///< As for the cell under the object's top left corner.
    friend bool operator==(const ObjectAnimation&, const ObjectAnimation&) = default;
};

struct MapObject {
    std::int64_t id = 0;
    std::string name{};
    Vec2 position{};      ///< In pixels: the top left in a clip map, Tiled's anchor in a Tiled map.
    Vec2 size{};          ///< 0 means the tile's own.
    double rotation = 0;  ///< Degrees clockwise about `position`.
    bool visible = true;
    std::optional<Cell> tile{};  ///< Only tile objects are drawn.
    Properties properties{};
    std::filesystem::path template_file{};  ///< Its values are already filled in.
    Value inherited{};  ///< What the template gave; saving leaves out whatever still equals it.
    Value extra{};      ///< Class, shape, text, opacity and unknown keys.
    /// Clip maps: from its `animation` key, which also stays in `extra`, or else its tileset's.
    std::optional<ObjectAnimation> animation{};
};

/// One copy of a clip map's layer image.
struct ImagePlacement {
    Rect area{};
    bool repeat = false;  ///< Tiled over the area instead of stretched.
    Value extra{};
};

enum class LayerKind : std::uint8_t { tile, object, image, group, other };

/// How a picture is combined with what lies below it.
enum class BlendMode : std::uint8_t { normal, add, multiply, screen };

/// How a Tiled file stores a layer's cells. `xml` is saved as `csv` in JSON.
enum class CellEncoding : std::uint8_t { csv, xml, base64, zlib, gzip, zstd };

struct Layer {
    LayerKind kind = LayerKind::tile;
    std::int64_t id = 0;  ///< Tiled's id, or the index in a clip map.
    std::string name{};
    bool visible = true;
    double opacity = 1;
    std::optional<Color> tint{};
    Vec2 offset{};  ///< Pixels.
    Vec2 parallax{1, 1};
    std::int64_t z_index = 0;  ///< Clip maps draw by rising z_index, then in file order.
    Properties properties{};

    CellGrid cells{};
    CellEncoding encoding = CellEncoding::csv;
    /// Painting order in a clip map, kept only where turned oblong tiles can overlap.
    std::vector<Point> cell_order{};
    bool y_sort = false;  ///< Objects, or overlapping cells of a clip map, are drawn top down.

    std::vector<MapObject> objects{};

    std::optional<Sheet> image{};
    bool repeat_x = false;
    bool repeat_y = false;
    std::optional<Rect> image_rect{};  ///< Clip maps: the image is stretched over this.
    std::vector<ImagePlacement> image_placements{};

    std::vector<Layer> layers{};  ///< A group's children, bottom first.
    Value extra{};                ///< Class, blend mode and unknown keys.
};

/// The family of file formats whose rules a map follows, and in which it is saved.
enum class MapKind : std::uint8_t { tiled, clip_map };
enum class Orientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal, oblique };
enum class RenderOrder : std::uint8_t { right_down, right_up, left_down, left_up };

struct Map {
    MapKind kind = MapKind::tiled;
    Size size{};       ///< In cells.
    Size tile_size{};  ///< In pixels.
    std::vector<Tileset> tilesets{};
    std::vector<Layer> layers{};  ///< In file order.
    Properties properties{};

    Orientation orientation = Orientation::orthogonal;
    RenderOrder render_order = RenderOrder::right_down;
    bool infinite = false;
    bool stagger_x = false;     ///< Columns are staggered, not rows.
    bool stagger_even = false;  ///< The even ones are shifted, not the odd ones.
    Coord hex_side = 0;
    Vec2 parallax_origin{};

    double render_scale = 1;  ///< Clip maps: each tile is enlarged by this, rounded down.
    Point origin_shift{};     ///< Clip maps: cells added on load, so that none is negative.

    Value extra{};
    std::filesystem::path file{};                  ///< Where it was read.
    std::vector<std::filesystem::path> sources{};  ///< That file and every file it refers to.
    Diagnostics warnings{};                        ///< From loading.
    FileSource files{};                            ///< Where `file` and `sources` are.

    /// Oblique maps: each row lies x pixels right of the one above, and each column y pixels below
    /// the one on its left.
    Point skew{};
    /// Clip maps: `size` grows on load to cover all the content. This is what it would be without
    /// the image layers.
    Size size_without_images{};
};

enum class MissingImages : std::uint8_t {
    usual,  ///< An error if a Tiled map paints tiles from it; otherwise a warning.
    warn,
    fail,
};

struct LoadOptions {
    MissingImages missing_images = MissingImages::usual;
    /// Clip maps: a second folder in which to seek sheets and `nodes/`.
    std::filesystem::path extra_search_base{};
    /// Clip maps: the folder that holds `<map>.nodes.json`, if it is in none of the usual places.
    std::filesystem::path nodes_dir{};
    /// Clip maps: cells added to every position after the origin shift. Not negative.
    Point offset_tiles{};
    /// If not empty, no file outside this folder is read, through ".." or through links.
    std::filesystem::path confine_to{};
    /// Where the file, and every file that it refers to, is read. The default is the disk.
    FileSource files{};
};

/// Reads a clip map or a Tiled map (TMX or TMJ), told apart by content, with its sheets.
/// Throws Error.
[[nodiscard]] Map load_map(const std::filesystem::path& file, const LoadOptions& options = {});
/// The same from memory. `file` names the map in diagnostics, and its folder is where sheets and
/// tilesets are sought.
[[nodiscard]] Map parse_map(std::string_view text, const std::filesystem::path& file,
                            const LoadOptions& options = {});

/// Saves a Tiled map as TMX if `file` ends in .tmx or .xml, and otherwise as TMJ; a clip map as
/// itself. Paths are rewritten to reach the same files from the new folder. A sheet made in
/// memory is written beside it, under its `path` or else the map's name; so is every sheet of a
/// map that did not come from the disk. See Outputs for what may be replaced. Returns what the
/// format could not hold.
Diagnostics save_map(const Map& map, const std::filesystem::path& file);

/// Reads a TSX or TSJ file with its sheets. Throws Error; a missing image is one too, unless
/// there is somewhere to put `warnings`.
[[nodiscard]] Tileset load_tileset(const std::filesystem::path& file,
                                   Diagnostics* warnings = nullptr);
[[nodiscard]] Tileset load_tileset_from(const FileSource& files, const std::filesystem::path& file,
                                        Diagnostics* warnings = nullptr);
/// Saves TSX if `file` ends in .tsx or .xml, and otherwise TSJ.
void save_tileset(const Tileset& tileset, const std::filesystem::path& file);

}  // namespace tilereel
