#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tilereel/map.hpp"

// From the tileset editor's state to a generated map. Each function throws Error.
namespace tilereel {

/// The usual name of an editor state's file.
inline constexpr const char* editor_state_name = "session-editor-state.json";

/// An editor state and its sheets.
struct EditorState {
    Value document{};             ///< As in the file: every key, in order.
    std::vector<Sheet> sheets{};  ///< One for each of its tilesets.
    std::filesystem::path file{};
    Diagnostics warnings{};
    FileSource files{};  ///< Where `file` and the sheets are.
};

/// A sheet that is not at its stored path is sought beside the file. Of the options, only
/// `missing_images`, `confine_to` and `files` apply; a missing sheet is usually an error.
[[nodiscard]] EditorState load_editor_state(const std::filesystem::path& file,
                                            const LoadOptions& options = {});
/// Also writes any sheet that exists only in memory, beside the file.
void save_editor_state(const EditorState& state, const std::filesystem::path& file);

/// What the editor's Generate view saved in a state.
struct SavedSettings {
    std::optional<std::uint64_t> seed{};
    std::optional<int> extrude{};
    Value config{};  ///< Keys of a generator config.
};

[[nodiscard]] SavedSettings saved_settings(const EditorState& state);

enum class Resize : std::uint8_t { bigger, smaller, never };

struct MergeOptions {
    std::vector<std::size_t> tilesets{};  ///< Indexes into the state's. Empty is all.
    Resize resize = Resize::bigger;       ///< The size to which unlike tiles are brought.
    std::string name = "merged";          ///< Of the new sheet, without ".png".
};

/// The state with those tilesets replaced by one, which comes last.
[[nodiscard]] EditorState merge(const EditorState& state, const MergeOptions& options = {});

/// A `map-generator-config.json`.
struct GeneratorConfig {
    Value document{};
    std::filesystem::path file{};
    FileSource files{};  ///< Where `file` and its composite are.
};

[[nodiscard]] GeneratorConfig load_generator_config(const std::filesystem::path& file);
[[nodiscard]] GeneratorConfig load_generator_config_from(const FileSource& files,
                                                         const std::filesystem::path& file);

/// What the generator needs, for the tilesets of one tile size.
struct Composite {
    Map map{};
    GeneratorConfig config{};
    std::vector<Map> elements{};  ///< Map::file is the name under which each is saved.
    std::vector<Map> rooms{};     ///< The composites of interiors, named likewise.
};

/// One composite for each tile size. Each dropped animation or frame adds a warning.
[[nodiscard]] std::vector<Composite> composite(const EditorState& state, Diagnostics& warnings);
/// Writes the composites, their configs, sheets and element maps, and lists the files.
std::vector<std::filesystem::path> save_composites(const std::vector<Composite>& composites,
                                                   const std::filesystem::path& folder);

struct GenerateOptions {
    std::uint64_t seed = 0;    ///< The same seed gives the same map on any platform.
    int extrude = 0;           ///< As for optimize().
    std::string name = "map";  ///< Used unless the config has a `mapName`.
    /// For build(): a seed or an extrusion that the state has saved replaces the one above.
    bool prefer_saved = false;
};

/// A random map on a packed sheet, which save_map() writes beside it. Of a world of several maps
/// it is the first, with a warning; see generate_world().
[[nodiscard]] Map generate(const Map& composite, const GeneratorConfig& config,
                           const GenerateOptions& options = {});
/// The same, with the composite that the config names.
[[nodiscard]] Map generate(const GeneratorConfig& config, const GenerateOptions& options = {});

/// What became of one animation of an editor state.
struct AnimationReport {
    std::string sheet{};
    std::string name{};
    std::int64_t cells = 0;  ///< That play it on the finished map, on whichever layer.
    std::string dropped{};   ///< Why none does; empty if any does.
};

struct Built {
    Map map{};
    std::vector<AnimationReport> animations{};
};

/// Composite, generate and optimize in one step. The settings that the state has saved replace the
/// defaults, and the keys of `overrides` replace both. Like generate(), it makes one map.
[[nodiscard]] Built build(const EditorState& state,
                          const GenerateOptions& options = {.prefer_saved = true},
                          const GeneratorConfig& overrides = {});

}  // namespace tilereel
