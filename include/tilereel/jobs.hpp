#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "tilereel/check.hpp"
#include "tilereel/export.hpp"
#include "tilereel/outputs.hpp"
#include "tilereel/transform.hpp"
#include "tilereel/world.hpp"

// A *job* is one of the command's subcommands as a function; Python, Node and the editor run the
// same ones. It loads its input, finds its clips, and saves all of its outputs or none, by the
// rules of Outputs. If another save replaces the input meanwhile, the job starts again. Each job
// throws Failure for bad input, and UsageError for options that do not go together.
namespace tilereel::jobs {

/// The Error that stopped a job. Nothing was written.
class Failure : public Error {
public:
    Failure(const Error& cause, Diagnostics warnings);
    /// The warnings that the job had gathered before it failed.
    [[nodiscard]] const Diagnostics& warnings() const noexcept { return *warnings_; }

private:
    std::shared_ptr<const Diagnostics> warnings_;  // Shared, so that copying cannot throw.
};

/// Thrown for options that do not go with each other, or with the input.
class UsageError : public std::invalid_argument {
public:
    using std::invalid_argument::invalid_argument;
};

/// An input file, and the source from which it is read. A plain path converts to one on the disk.
struct Input {
    template <std::convertible_to<std::filesystem::path> Path>
    Input(const Path& path, FileSource source = {}) : file(path), files(std::move(source)) {}

    std::filesystem::path file;
    FileSource files;
};

/// A map's file, or a map that is loaded already.
using MapInput = std::variant<Input, std::reference_wrapper<const Map>>;
/// A map's file, a loaded map, or a scene. A scene keeps its own clips and layer settings.
using PictureInput =
    std::variant<Input, std::reference_wrapper<const Map>, std::reference_wrapper<const Scene>>;

/// The options that every job takes.
struct Settings {
    /// The clips for a map. A folder in `tile_clips` stands for the sidecars in it.
    ClipOptions clips{};
    /// Whether a map gets the sidecars of sidecars_near() when `clips` names none.
    bool nearby_sidecars = true;
    bool force = false;  ///< Whether to replace edited files, as after Outputs::force().
    /// Called on the calling thread with the step that is running, such as "packing", and the share
    /// of it that is done: from 0 to 1, or -1 if that is not known.
    std::function<void(std::string_view step, double share)> progress{};
    /// If set, a map gets these clips instead of `clips`, and no sidecar is read.
    std::optional<ClipSet> loaded_clips{};
    std::optional<std::filesystem::path> project{};  ///< See LoadOptions::project.
};

/// The sidecars that a job with these settings reads for the map in this file.
[[nodiscard]] ClipOptions clips_for(const Input& map, const Settings& settings);

/// Which of a map's layers a job draws.
struct Layers {
    ClipMapParts parts{};
    std::vector<std::string> hidden{};  ///< The names of layers or groups to leave out.
};

/// The result of open().
struct Opened {
    Scene scene;
    Diagnostics warnings;  ///< About the map, its clips, and unknown names in Layers::hidden.
};

/// Loads a map and its clips, and makes the scene that render() would draw.
[[nodiscard]] Opened open(const Input& map, const Layers& layers = {},
                          const Settings& settings = {});

/// The result of render().
struct Rendered : Saved {
    Size size{};  ///< The size of the picture in pixels.
    std::int64_t frames = 1;
    Milliseconds duration{0};  ///< The length of the animation, or 0 for a still picture.
};

/// Saves a still or animated picture of a map as `output`. See export_picture() for the formats.
/// The input may be the file of a Tiled world. With a size, only the maps in view are loaded.
Rendered render(const PictureInput& map, const std::filesystem::path& output,
                const ExportOptions& options = {}, const Layers& layers = {},
                const Settings& settings = {});

/// Checks files and folders with check_paths(). Errors are listed in the result, not thrown.
[[nodiscard]] FolderCheck check(const std::vector<std::filesystem::path>& paths,
                                const ClipMapParts& parts = {}, const Settings& settings = {},
                                const FileSource& files = {});

/// The result of diff().
struct Compared : Saved {
    std::optional<Difference> difference{};  ///< Unset if the two look alike at every instant.
};

/// Compares how two maps look. If they differ and `output` is given, saves a PNG of the place.
[[nodiscard]] Compared diff(const PictureInput& a, const PictureInput& b,
                            const std::filesystem::path& output = {}, const Layers& layers = {},
                            const Settings& settings = {});

/// The options of convert().
struct Conversion {
    /// The format to write. Unset means a clip map if there is a `sidecar_dir`, and otherwise
    /// Tiled.
    std::optional<MapKind> to{};
    bool for_phaser = false;  ///< See ConvertOptions::for_phaser.
    /// If not empty, clips go to the sidecars in this folder: see
    /// Outputs::add_map_sharing_sidecars().
    std::filesystem::path sidecar_dir{};
    ClipMapParts parts{};
    /// Writes a scene for Godot 4, with its TileSet, sheets and script. The output must end in
    /// .tscn, and such an output is written for Godot even without this.
    bool for_godot = false;
};

/// Saves a map in another format. An Aseprite file becomes a sidecar and a PNG sheet, and the JSON
/// of an exported sheet becomes a sidecar. A Tiled world becomes a .world or a .tscn, with its
/// converted maps beside it.
Saved convert(const MapInput& input, const std::filesystem::path& output,
              const Conversion& conversion = {}, const Settings& settings = {});

/// Saves a scene as it now is, with the clips that it plays; those of `settings` are ignored. If
/// `conversion` names no format, an output in .json keeps that of the scene's map. In its own
/// format nothing is baked, so that the file loads as the same scene. It may replace that map.
Saved save(const Scene& scene, const std::filesystem::path& output,
           const Conversion& conversion = {}, const Settings& settings = {});

/// The totals over all of a map's sheets.
struct SheetTotals {
    std::int64_t tiles = 0;
    std::int64_t images = 0;
    std::int64_t bytes = 0;  ///< The size of those images that are files on the disk.
};

/// The result of optimize().
struct Packed : Saved {
    SheetTotals before{};
    SheetTotals after{};
    bool resampled = false;  ///< See Optimized::resampled.
};

/// Packs a map with tilereel::optimize(), and saves it as `output` with its sheets and sidecar.
Packed optimize(const MapInput& map, const std::filesystem::path& output,
                const OptimizeOptions& options = {}, const Settings& settings = {});

/// The result of composite().
struct Composited : Saved {
    std::vector<std::filesystem::path> configs{};  ///< The generator config of each tile size.
};

/// Makes an editor state's composites, and saves them in `folder`.
Composited composite(const Input& state, const std::filesystem::path& folder,
                     const Settings& settings = {});

/// Merges an editor state's tilesets. Saves the new state in `folder` as editor_state_name, with
/// its sheet.
Saved merge(const Input& state, const std::filesystem::path& folder,
            const MergeOptions& options = {}, const Settings& settings = {});

/// The options of generate() and build(). See GenerateOptions for `seed` and `extrude`.
struct Generation {
    std::optional<std::uint64_t> seed{};
    std::optional<int> extrude{};
    bool picks_seed = false;  ///< Whether a seed that is neither given nor saved is random, not 0.
    bool for_godot = false;   ///< Writes a scene for each map. See Conversion::for_godot.
};

/// A summary of one map that generate() or build() saved.
struct GeneratedMap {
    std::string name{};   ///< The name by which doors lead to the map.
    std::string title{};  ///< The map's `mapTitle` property.
    std::filesystem::path file{};
    Size size{};              ///< The number of columns and rows.
    std::int64_t layers = 0;  ///< The number of layers.
    MapLinks links{};
};

/// The result of generate() or build().
struct Generated : Saved {
    std::uint64_t seed = 0;                     ///< The seed that was used.
    std::vector<GeneratedMap> maps{};           ///< The first was saved as `output`.
    std::vector<AnimationReport> animations{};  ///< Only build() fills this.
};

/// Generates the maps of a generator config. Saves the first as `output`, and any others beside it.
Generated generate(const Input& config, const std::filesystem::path& output,
                   const Generation& generation = {}, const Settings& settings = {});

/// Keys of a generator config, either as a JSON object or in a file.
using ConfigInput = std::variant<Value, Input>;

/// Like generate(), but starts from an editor state. The keys of `config` replace the defaults and
/// those that the state has saved.
Generated build(const Input& state, const std::filesystem::path& output,
                const Generation& generation = {}, const ConfigInput& config = {},
                const Settings& settings = {});

}  // namespace tilereel::jobs
