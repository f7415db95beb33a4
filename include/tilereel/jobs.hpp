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

// Whole jobs, from files to files, as the command, Python, Node and the editor run them. Each loads
// its input, finds its clips, and saves all its outputs or none, by the rules of Outputs. If
// another save replaces its input meanwhile, it starts again. Each throws Failure, or UsageError.
namespace tilereel::jobs {

/// Why a job wrote nothing.
class Failure : public Error {
public:
    Failure(const Error& cause, Diagnostics warnings);
    /// Those that the job had gathered until then.
    [[nodiscard]] const Diagnostics& warnings() const noexcept { return *warnings_; }

private:
    std::shared_ptr<const Diagnostics> warnings_;  // Shared, so that copying cannot throw.
};

/// Options that do not go together, or not with this input.
class UsageError : public std::invalid_argument {
public:
    using std::invalid_argument::invalid_argument;
};

/// A file, and where it is read.
struct Input {
    template <std::convertible_to<std::filesystem::path> Path>
    Input(const Path& path, FileSource source = {}) : file(path), files(std::move(source)) {}

    std::filesystem::path file;
    FileSource files;
};

/// A map's file, or a map that is loaded already.
using MapInput = std::variant<Input, std::reference_wrapper<const Map>>;
/// The same, or a scene, which is drawn with the clips and layers that it has.
using PictureInput =
    std::variant<Input, std::reference_wrapper<const Map>, std::reference_wrapper<const Scene>>;

/// What all jobs have in common.
struct Settings {
    ClipOptions clips{};  ///< A folder in `tile_clips` means the sidecars in it.
    /// Whether a map gets those of sidecars_near(), if `clips` holds no sidecar and no clip.
    bool nearby_sidecars = true;
    bool force = false;  ///< As Outputs::force().
    /// Gets the step that is running, such as "packing", and its share that is done: from 0 to 1,
    /// or -1 if that is not known. It is called on the calling thread.
    std::function<void(std::string_view step, double share)> progress{};
};

/// The clips that a job gives the map in this file.
[[nodiscard]] ClipOptions clips_for(const Input& map, const Settings& settings);

/// The layers that are drawn.
struct Layers {
    ClipMapParts parts{};
    std::vector<std::string> hidden{};  ///< Names of layers, or of groups.
};

struct Opened {
    Scene scene;
    Diagnostics warnings;  ///< Of the map, of its clips, and of hidden layers that it lacks.
};

/// A map as the jobs draw it.
[[nodiscard]] Opened open(const Input& map, const Layers& layers = {},
                          const Settings& settings = {});

struct Rendered : Saved {
    Size size{};
    std::int64_t frames = 1;
    Milliseconds duration{0};  ///< 0 for a still.
};

/// As export_picture().
Rendered render(const PictureInput& map, const std::filesystem::path& output,
                const ExportOptions& options = {}, const Layers& layers = {},
                const Settings& settings = {});

/// As check_paths(). Errors are listed, not thrown.
[[nodiscard]] FolderCheck check(const std::vector<std::filesystem::path>& paths,
                                const ClipMapParts& parts = {}, const Settings& settings = {},
                                const FileSource& files = {});

struct Compared : Saved {
    std::optional<Difference> difference{};  ///< Unset if the two look alike at every instant.
};

/// If the maps differ, and there is an `output`, it writes a PNG picture of where.
[[nodiscard]] Compared diff(const PictureInput& a, const PictureInput& b,
                            const std::filesystem::path& output = {}, const Layers& layers = {},
                            const Settings& settings = {});

struct Conversion {
    /// Unset is a clip map if there is a `sidecar_dir`, and otherwise a Tiled map.
    std::optional<MapKind> to{};
    bool for_phaser = false;
    std::filesystem::path sidecar_dir{};  ///< As for Outputs::add_map_sharing_sidecars().
    ClipMapParts parts{};
};

/// A map becomes one of another format, and the JSON of an Aseprite sheet becomes a sidecar.
Saved convert(const MapInput& input, const std::filesystem::path& output,
              const Conversion& conversion = {}, const Settings& settings = {});

struct SheetTotals {
    std::int64_t tiles = 0;
    std::int64_t images = 0;
    std::int64_t bytes = 0;  ///< Of those images that are files on the disk.
};

struct Packed : Saved {
    SheetTotals before{};
    SheetTotals after{};
    bool resampled = false;  ///< As Optimized::resampled.
};

Packed optimize(const MapInput& map, const std::filesystem::path& output,
                const OptimizeOptions& options = {}, const Settings& settings = {});

struct Composited : Saved {
    std::vector<std::filesystem::path> configs{};  ///< One for each tile size.
};

Composited composite(const Input& state, const std::filesystem::path& folder,
                     const Settings& settings = {});

/// Writes the new state into `folder`, under the usual name, with its sheet.
Saved merge(const Input& state, const std::filesystem::path& folder,
            const MergeOptions& options = {}, const Settings& settings = {});

/// What is unset comes from the settings that an editor state has saved, and is otherwise 0.
struct Generation {
    std::optional<std::uint64_t> seed{};
    std::optional<int> extrude{};
    bool picks_seed = false;  ///< Takes a random seed in place of that 0.
};

struct GeneratedMap {
    std::string name{};
    std::string title{};
    std::filesystem::path file{};
    Size size{};  ///< In cells.
    std::int64_t layers = 0;
    MapLinks links{};
};

struct Generated : Saved {
    std::uint64_t seed = 0;
    std::vector<GeneratedMap> maps{};           ///< The first is the output.
    std::vector<AnimationReport> animations{};  ///< From build().
};

/// The first map of the config's world is written to `output`, and any others beside it.
Generated generate(const Input& config, const std::filesystem::path& output,
                   const Generation& generation = {}, const Settings& settings = {});

/// Keys of a generator config, or a file of them.
using ConfigInput = std::variant<Value, Input>;

/// The same from an editor state. The keys of `config` replace the defaults and the saved ones.
Generated build(const Input& state, const std::filesystem::path& output,
                const Generation& generation = {}, const ConfigInput& config = {},
                const Settings& settings = {});

}  // namespace tilereel::jobs
