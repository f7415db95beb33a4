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

namespace tilereel {

struct Map;

struct TileClipFrame {
    /// Names one of the map's tilesets: by its path, else by a unique file name, else by a unique
    /// stem. The disk is not consulted.
    std::string sheet{};
    std::int64_t variant = 0;  ///< The tile's number in that sheet.
    double duration_ms = 100;
    Value extra{};  ///< Unknown keys, kept for saving.
};

/// How cells that play the same clip differ from each other.
enum class ClipMode : std::uint8_t {
    in_step,             ///< They do not. Written "default".
    random_start_times,  ///< Each cell's frame order is rotated by a hash of its position.
    random_time_offset,  ///< Each cell's clock runs ahead by a hash of its position.
};

enum class ClipDirection : std::uint8_t {
    forward,
    reverse,
    ping_pong,  ///< There and back, without showing either end twice in a row.
};

struct TileAnimClip {
    std::string name{};
    std::vector<TileClipFrame> frames{};
    bool loop = true;  ///< A clip that does not loop holds its last frame.
    ClipMode mode = ClipMode::in_step;
    ClipDirection direction = ClipDirection::forward;
    Value extra{};     ///< Unknown keys, kept for saving.
    Location where{};  ///< Where it was read, for warnings.

    /// The length of one pass, the way back of a ping-pong included.
    [[nodiscard]] double total_duration_ms() const;
};

/// The frame that `clip` shows at `time`, or null if it has none. Each frame covers
/// [start, start + duration). `phase` rotates the playing order; the clip's mode is not used.
[[nodiscard]] const TileClipFrame* clip_frame_at(const TileAnimClip& clip, Milliseconds time,
                                                 std::int64_t phase = 0);

/// The index of the path that a frame's `sheet` names, if any.
[[nodiscard]] std::optional<int> resolve_clip_sheet(const std::vector<std::string>& paths,
                                                    std::string_view sheet);

/// The content of a `*.tanim.json` sidecar.
struct TileAnimFile {
    std::string tileset{};  ///< The sheet that an editor should open; no effect on playing.
    std::vector<TileAnimClip> clips{};
    Value extra{};
    Diagnostics warnings{};  ///< What was skipped while reading.

    [[nodiscard]] const TileAnimClip* by_name(std::string_view name) const noexcept;
};

/// Bad content never throws: malformed frames and clips are skipped, and a file that cannot be
/// used loads as empty, each with a warning.
[[nodiscard]] TileAnimFile load_tile_anim_file(const std::filesystem::path& file);
[[nodiscard]] TileAnimFile load_tile_anim_file_from(const FileSource& files,
                                                    const std::filesystem::path& file);
/// The same from memory; `name` appears in warnings.
[[nodiscard]] TileAnimFile parse_tile_anim_file(std::string_view json,
                                                const std::filesystem::path& name = {});
/// The document that is saved. Frames are listed in playing order, so that readers which know no
/// direction play them alike; loading gives the direction back.
[[nodiscard]] Value sidecar_tree(const TileAnimFile& content);
void save_tile_anim_file(const TileAnimFile& content, const std::filesystem::path& file);

/// The sidecars directly in `folder`, sorted by name; none if there is no such folder.
[[nodiscard]] std::vector<std::filesystem::path> find_tileanims(
    const std::filesystem::path& folder);
[[nodiscard]] std::vector<std::filesystem::path> find_tileanims_from(
    const FileSource& files, const std::filesystem::path& folder);
/// The sidecars that the command uses for a map: those beside it, then those in tileanims/ and
/// animations/ there and one level up. Those that are named after the map come first.
[[nodiscard]] std::vector<std::filesystem::path> sidecars_near(const std::filesystem::path& map,
                                                               const FileSource& files = {});

/// Which clips there are, and how cells ask for them.
struct ClipOptions {
    /// Sidecars, in load order. Of two clips with one name, the first wins.
    std::vector<std::filesystem::path> tile_clips{};
    /// Clips that are already in memory. They come before those of the sidecars.
    std::vector<TileAnimClip> parsed_clips{};
    /// The cell or tile property that names a clip. Empty turns clips off.
    std::string clip_property = "anim_clip";
    /// If not empty, stride animation plays only on cells where this property is true.
    std::string load_optional_anim{};
    /// Where `tile_clips` are read. Unset is wherever the map came from.
    std::optional<FileSource> files{};
    /// Whether `tile_clips` came from sidecars_near(), and so may be other maps'. Of two clips with
    /// one name, the map then gets one that fits its sheets, and its own before a neighbour's.
    bool searched = false;
};

/// Clips that are ready to play, and how cells ask for them. A renderer takes these without reading
/// any file, so a game can load its sidecars once for all its maps, or make its clips in code.
struct ClipSet {
    std::vector<TileAnimClip> clips{};              ///< Of two with one name, the first wins.
    std::string clip_property = "anim_clip";        ///< As in ClipOptions.
    std::string load_optional_anim{};               ///< As in ClipOptions.
    std::vector<std::filesystem::path> sidecars{};  ///< Those that were read, usable or not.
    Diagnostics warnings{};                         ///< Of reading them.
    Diagnostics broken{};  ///< The warning of each sidecar that gives no clips because of a fault.
    /// As in ClipOptions. Two clips of one name then give a warning only if the map asks for it.
    bool searched = false;
};

/// Reads the sidecars that `options` name, from `files` unless the options have a source of their
/// own. Bad content gives warnings, and never throws.
[[nodiscard]] ClipSet load_clips(const ClipOptions& options, const FileSource& files = {});
/// The same for one map, from where that came. Unlike load_clips(), it heeds `options.searched`.
[[nodiscard]] ClipSet load_clips_for(const Map& map, const ClipOptions& options);

/// The rule that decides what a cell shows, strongest first.
enum class AnimationRule : std::uint8_t {
    clip,
    unusable_clip,  ///< It names a clip that is unknown or has no usable frame, and stands still.
    tile_animation,
    flagged_stride,
    stride,
    still,
};

}  // namespace tilereel
