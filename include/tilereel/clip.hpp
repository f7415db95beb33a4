#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilereel/diagnostics.hpp"
#include "tilereel/files.hpp"
#include "tilereel/geometry.hpp"
#include "tilereel/value.hpp"

// A *clip* is a named tile animation, whose frames may come from several sheets. A cell plays one
// by naming it in a property. Clips are stored beside a map in a *sidecar*: a `*.tanim.json` file.
namespace tilereel {

struct Map;

/// One frame of a clip.
struct TileClipFrame {
    /// The sheet of one of the map's tilesets. See resolve_clip_sheet() for how it is matched.
    std::string sheet{};
    std::int64_t variant = 0;  ///< The tile's number in that sheet, from 0.
    double duration_ms = 100;
    Value extra{};  ///< The keys of the file that no field holds. Saving writes them back.
    Spellings spellings{};
};

/// How cells that play the same clip differ from each other.
enum class ClipMode : std::uint8_t {
    in_step,             ///< All cells show the same frame. A file calls this "default".
    random_start_times,  ///< Each cell's frame order is rotated by a hash of its position.
    random_time_offset,  ///< Each cell's clock runs ahead by a hash of its position.
};

/// The order in which a clip plays its frames.
enum class ClipDirection : std::uint8_t {
    forward,
    reverse,
    ping_pong,  ///< Forward and then back, without showing either end twice in a row.
};

struct TileAnimClip {
    std::string name{};  ///< The name by which cells and triggers ask for the clip.
    std::vector<TileClipFrame> frames{};
    bool loop = true;  ///< A clip that does not loop holds its last frame.
    ClipMode mode = ClipMode::in_step;
    ClipDirection direction = ClipDirection::forward;
    Value extra{};     ///< The keys of the file that no field holds. Saving writes them back.
    Location where{};  ///< Where the clip stands in its sidecar. Warnings about it point there.

    /// The length of one pass, including the way back of a ping-pong.
    [[nodiscard]] double total_duration_ms() const;
};

/// The frame that `clip` shows at `time`, or null if the clip has no frames. Each frame covers
/// [start, start + duration). `phase` rotates the playing order by that many frames. The clip's
/// `mode` is ignored, since it depends on a cell.
[[nodiscard]] const TileClipFrame* clip_frame_at(const TileAnimClip& clip, Milliseconds time,
                                                 std::int64_t phase = 0);

/// The index in `paths` of the sheet that a frame's `sheet` names, or nothing. A whole path matches
/// first, then a file name that only one path has, then such a stem. No file is opened.
[[nodiscard]] std::optional<int> resolve_clip_sheet(const std::vector<std::string>& paths,
                                                    std::string_view sheet);

/// The content of a sidecar.
struct TileAnimFile {
    std::string tileset{};  ///< The sheet that an editor should open. Playing ignores it.
    std::vector<TileAnimClip> clips{};
    Value extra{};           ///< The keys of the file that no field holds. Saving writes them back.
    Diagnostics warnings{};  ///< What was skipped while the file was read.

    /// The clip with this name, or null.
    [[nodiscard]] const TileAnimClip* by_name(std::string_view name) const noexcept;
};

/// Loads a sidecar, and never throws Error. A malformed frame or clip is skipped with a warning. A
/// file that is missing or unusable gives no clips and a warning. Outputs::add_sidecar() saves one.
[[nodiscard]] TileAnimFile load_tile_anim_file(const std::filesystem::path& file,
                                               const FileSource& files = {});
/// Like load_tile_anim_file(), but takes the file's content. Warnings call the file `name`.
[[nodiscard]] TileAnimFile parse_tile_anim_file(std::string_view json,
                                                const std::filesystem::path& name = {});
/// A sidecar as the JSON that is saved. Frames are listed in playing order, so that a reader that
/// knows no `direction` still plays them correctly. Loading restores the direction.
[[nodiscard]] Value sidecar_tree(const TileAnimFile& content);

/// The sidecars directly in `folder`, sorted by name. A folder that does not exist has none.
[[nodiscard]] std::vector<std::filesystem::path> find_tileanims(const std::filesystem::path& folder,
                                                                const FileSource& files = {});
/// The sidecars that the command uses for the map in this file. It looks in the map's folder, and
/// in tileanims/ and animations/ both there and one level up. Sidecars that are named after the map
/// come first.
[[nodiscard]] std::vector<std::filesystem::path> sidecars_near(const std::filesystem::path& map,
                                                               const FileSource& files = {});

/// Which sidecars to read for a map, and how its cells ask for clips. For clips that are in memory
/// already, use a ClipSet.
struct ClipOptions {
    /// The sidecars to read. Of two clips with one name, the first that is read wins.
    std::vector<std::filesystem::path> tile_clips{};
    /// The property of a cell or a tile that names its clip. An empty name turns clips off.
    std::string clip_property = "anim_clip";
    /// If not empty, a tileset's StrideAnimation plays only on cells where this property is true.
    std::string load_optional_anim{};
    /// Where `tile_clips` are read. Unset means the source from which the map was loaded.
    std::optional<FileSource> files{};
    /// Set this if `tile_clips` came from sidecars_near(), and so may belong to other maps. Of two
    /// clips with one name, the map then gets one that fits its sheets, and prefers its own.
    bool searched = false;
};

/// Clips in memory, and how cells ask for them. With a ClipSet, a game can load its sidecars once
/// for all its maps, or make its clips in code. A function that takes one reads no sidecar.
struct ClipSet {
    std::vector<TileAnimClip> clips{};        ///< Of two clips with one name, the first wins.
    std::string clip_property = "anim_clip";  ///< See ClipOptions::clip_property.
    std::string load_optional_anim{};         ///< See ClipOptions::load_optional_anim.
    /// The sidecars that load_clips() tried to read, whether or not they were usable.
    std::vector<std::filesystem::path> sidecars{};
    Diagnostics warnings{};  ///< The warnings from reading `sidecars`.
    /// Those of `warnings` that explain why a whole sidecar could not be used.
    Diagnostics broken{};
    /// Whether `sidecars` came from a search. If so, two clips with one name give a warning only if
    /// the map asks for that name.
    bool searched = false;
    /// Where `sidecars` were read, for Scene::reload(). Unset means the source of the scene's map.
    std::optional<FileSource> files{};
};

/// Reads the sidecars that `options` name, from `options.files` or else from `files`. Bad content
/// gives warnings, and never throws.
[[nodiscard]] ClipSet load_clips(const ClipOptions& options, const FileSource& files = {});
/// Like load_clips(), but for one map. It reads from the map's own source by default, and if
/// `options.searched` is set, it chooses among clips of one name for this map.
[[nodiscard]] ClipSet load_clips_for(const Map& map, const ClipOptions& options);

/// The rule that decides what a cell shows. Where several apply, the first here wins.
enum class AnimationRule : std::uint8_t {
    clip,            ///< The cell plays the clip that it names.
    unusable_clip,   ///< The clip that it names is unknown or has no usable frame. It stands still.
    tile_animation,  ///< The cell plays its tile's Tiled animation.
    flagged_stride,  ///< The cell plays a stride animation because a property asks for it.
    stride,          ///< The cell plays its tileset's StrideAnimation.
    timeline,        ///< The cell's tile changes in its sheet's SheetTimeline.
    still,           ///< The cell is not animated.
};

}  // namespace tilereel
