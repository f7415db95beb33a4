#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilereel/autotile.hpp"
#include "tilereel/diagnostics.hpp"
#include "tilereel/files.hpp"
#include "tilereel/tiled_project.hpp"
#include "tilereel/tileset.hpp"

// A map as plain data, and the functions that load and save it. A *Tiled map* is a TMX or TMJ file,
// and a *clip map* is the JSON of tilemap-editor. In every struct here, `extra` holds the keys of
// the file that no field holds, and saving writes them back.
namespace tilereel {

/// One copy of the image of a clip map's image layer.
struct ImagePlacement {
    Rect area{};          ///< The rectangle that the copy covers, in pixels.
    bool repeat = false;  ///< Whether the image is repeated over `area` instead of stretched.
    Value extra{};
    std::int64_t id = 0;  ///< The file's "pid", unique in the layer. Saving numbers an id of 0.
};

/// What a layer holds. `other` is a clip map's layer of an unknown type, which is never drawn.
enum class LayerKind : std::uint8_t { tile, object, image, group, other };

/// How a layer's pixels are combined with those below them.
enum class BlendMode : std::uint8_t { normal, add, multiply, screen };

/// How a Tiled file stores a layer's cells. JSON has no `xml`, and uses `csv` in its place.
enum class CellEncoding : std::uint8_t { csv, xml, base64, zlib, gzip, zstd };

/// A layer of any kind, with its own settings. place_layers() combines them with its groups'.
struct Layer {
    LayerKind kind = LayerKind::tile;
    std::int64_t id = 0;  ///< The layer's id in Tiled, or its position in a clip map's file.
    std::string name{};
    bool visible = true;
    double opacity = 1;           ///< From 0 (clear) to 1 (opaque).
    std::optional<Color> tint{};  ///< A colour by which each of the layer's pixels is multiplied.
    Vec2 offset{};                ///< Pixels by which the whole layer is moved.
    Vec2 parallax{1, 1};  ///< How fast the layer scrolls: 1 moves with the map, and 0 stands still.
    std::int64_t z_index = 0;  ///< A clip map draws layers by rising z_index, then in file order.
    Properties properties{};

    CellGrid cells{};  ///< The content of a tile layer.
    CellEncoding encoding = CellEncoding::csv;
    /// The order in which a clip map draws the cells. Loading keeps it only if the order can show:
    /// if the tiles are not square and some are turned, so that they overlap.
    std::vector<Point> cell_order{};
    /// Whether objects, or a clip map's overlapping cells, are drawn from the top of the map down.
    bool y_sort = false;

    std::vector<MapObject> objects{};  ///< The content of an object layer.

    std::optional<Sheet> image{};      ///< The content of an image layer.
    bool repeat_x = false;             ///< Whether a Tiled map repeats `image` across the map.
    bool repeat_y = false;             ///< Whether a Tiled map repeats `image` down the map.
    std::optional<Rect> image_rect{};  ///< A clip map stretches `image` over these pixels.
    std::vector<ImagePlacement> image_placements{};  ///< A clip map's further copies of `image`.

    std::vector<Layer> layers{};  ///< The content of a group, bottom first.
    Value extra{};

    std::string class_name{};
    /// The blend mode of a Tiled layer. That of a group is kept, but has no effect.
    BlendMode blend_mode = BlendMode::normal;
    /// Tiled's name for a blend mode that Tilereel cannot draw, such as "overlay", or empty. Saving
    /// writes it while `blend_mode` is `normal`.
    std::string other_blend_mode{};
    /// Pixels added to the y by which the layer's tiles are sorted among sprites. Clip maps have
    /// this key. A layer's property of the same name takes precedence.
    std::optional<double> y_sort_origin{};
    bool locked = false;       ///< Whether the layer is locked in the map's editor.
    std::string other_kind{};  ///< For LayerKind::other, the type that the file gives the layer.
    StatedKeys stated_keys = 0;
    std::optional<std::int64_t> next_object_id{};  ///< In a clip map, the id of its next object.
    /// In a clip map, the id that its editor gives to the layer's next ImagePlacement.
    std::optional<std::int64_t> next_placement_id{};
    Spellings spellings{};
};

/// The file format whose rules a map follows, and in which it is saved.
enum class MapKind : std::uint8_t { tiled, clip_map };
/// The shape of a map's grid, as in Tiled. A clip map is always orthogonal.
enum class Orientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal, oblique };
/// The order in which an orthogonal Tiled map draws its cells: along a row, then across rows.
enum class RenderOrder : std::uint8_t { right_down, right_up, left_down, left_up };

/// A whole map. It is a value: a copy shares only the sheets' pixels, which never change.
struct Map {
    MapKind kind = MapKind::tiled;
    Size size{};       ///< The number of columns and rows.
    Size tile_size{};  ///< The size of one cell in pixels.
    std::vector<Tileset> tilesets{};
    std::vector<Layer> layers{};  ///< The outermost layers, in file order.
    Properties properties{};

    Orientation orientation = Orientation::orthogonal;
    RenderOrder render_order = RenderOrder::right_down;
    bool infinite = false;      ///< Whether cells may lie anywhere, even outside `size`.
    bool stagger_x = false;     ///< Whether a staggered or hexagonal map shifts columns, not rows.
    bool stagger_even = false;  ///< Whether it shifts the even rows or columns, not the odd ones.
    Coord hex_side = 0;         ///< The length of a hexagon's upright or level side, in pixels.
    Vec2 parallax_origin{};     ///< Parallax moves no layer while the view is centred here.

    double render_scale = 1;  ///< A clip map draws its tiles this many times as large.
    /// Loading a clip map adds this to the position of every cell, so that none is negative.
    /// Saving subtracts it again.
    Point origin_shift{};

    Value extra{};
    std::filesystem::path file{};                  ///< The file from which the map was loaded.
    std::vector<std::filesystem::path> sources{};  ///< Every file that was read to load it.
    Diagnostics warnings{};  ///< The warnings of the function that loaded or made the map.
    FileSource files{};      ///< Where `file`, `sources` and the map's sidecars are read.

    /// On an oblique map, each row lies x pixels right of the one above, and each column y pixels
    /// below the one on its left.
    Point skew{};
    /// Loading a clip map enlarges `size` to cover all the content. This is the size that covers
    /// all but the image layers.
    Size size_without_images{};
    std::string class_name{};
    /// The background colour that a Tiled map states. It is drawn only if you pass it on, as
    /// RenderOptions::background.
    std::optional<Color> background{};
    /// A clip map's terrains. They are read from the editor's `project_state`, which stays in
    /// `extra` and is saved as it was.
    std::vector<AutotileGroup> autotile_groups{};
    /// The paths of the sidecars that a clip map names, as it wrote them. See named_sidecars().
    std::optional<std::vector<std::string>> sidecar_paths{};
    /// Set if a clip map has the old key "ongrid": true if that repeats the first layer's cells.
    std::optional<bool> repeats_first_layer{};

    Value format_version{};  ///< The version that a Tiled map states: a string, a number or null.
    /// The ids that Tiled gives to the next new layer and object. Saving raises them if it must.
    std::optional<std::int64_t> next_layer_id{};
    std::optional<std::int64_t> next_object_id{};
    EditorSettings editor_settings{};
    /// The project whose classes gave this map its defaults, or null. See LoadOptions::project. The
    /// paths in its members start from the map's folder.
    std::shared_ptr<const TiledProject> project{};
    std::string editor_version{};  ///< The version of Tiled that saved the file, or empty.
    /// How hard Tiled compresses the map's cells when it saves them. -1 is its default.
    std::optional<std::int64_t> compression_level{};
    Spellings spellings{};
};

/// What loading does about an image that is missing or damaged.
enum class MissingImages : std::uint8_t {
    usual,  ///< Throws if a Tiled map uses a tile from the image, and otherwise warns.
    warn,   ///< Always warns. The image's tiles are not drawn.
    fail,   ///< Always throws.
};

struct LoadOptions {
    MissingImages missing_images = MissingImages::usual;
    /// For a clip map, a second folder in which to look for sheets and for `nodes/`.
    std::filesystem::path extra_search_base{};
    /// For a clip map, the folder of `<map>.nodes.json`, if that is in none of the usual places.
    std::filesystem::path nodes_dir{};
    /// For a clip map, cells to add to every position after the origin shift. Not negative.
    Point offset_tiles{};
    /// Where the file, and every file that it refers to, is read. The default is the disk. To load
    /// a map that you do not trust, pass FileSource().confined_to(folder).
    FileSource files{};
    /// False opens no image, and reports none as missing. Each Sheet then has no pixels, and the
    /// size that its file declares. Use it on a game server that has no art.
    bool read_images = true;
    /// The Tiled project whose classes give a Tiled map or tileset its default properties. If
    /// unset, it is the nearest `*.tiled-project` in the file's folder or above. An empty path
    /// means none.
    std::optional<std::filesystem::path> project{};
};

/// Loads a Tiled map or a clip map, with its tilesets, templates and sheets. The format is told
/// from the content, not from the name. Throws Error if the map cannot be used.
[[nodiscard]] Map load_map(const std::filesystem::path& file, const LoadOptions& options = {});
/// Like load_map(), but takes the content of the map's own file as `text`. `file` names the map in
/// diagnostics, and paths in the map start from its folder.
[[nodiscard]] Map parse_map(std::string_view text, const std::filesystem::path& file,
                            const LoadOptions& options = {});

/// Saves a map in the format of its `kind`. A Tiled map is TMX if `file` ends in .tmx or .xml, and
/// otherwise TMJ. Paths are rewritten so that they reach the same files from the new folder.
///
/// A sheet that was made in memory is written beside the map, named after its `path` or else after
/// the map. So is every sheet of a map that was not loaded from the disk. Outputs, in outputs.hpp,
/// says which files may be replaced, and saves other kinds of file. Throws Error.
Saved save_map(const Map& map, const std::filesystem::path& file);

/// The result of load_tileset().
struct LoadedTileset {
    Tileset tileset{};
    Diagnostics warnings{};
    std::shared_ptr<const TiledProject> project{};  ///< See Map::project.
};

/// Loads a TSX or TSJ file with its sheets. Throws Error if the tileset cannot be used, and also
/// for a missing image unless the options say MissingImages::warn.
[[nodiscard]] LoadedTileset load_tileset(const std::filesystem::path& file,
                                         const LoadOptions& options = {});

}  // namespace tilereel
