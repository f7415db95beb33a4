#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tilereel/map.hpp"

// The steps from the tileset editor's saved state to a generated map: merge(), composite() and
// generate(), or build() for the last two at once. Each function throws Error for input that it
// cannot use. Save their results with save_map() or Outputs.
namespace tilereel {

/// The usual name of an editor state's file.
inline constexpr const char* editor_state_name = "session-editor-state.json";

/// The tileset editor's document: its sheets, and the roles, elements and animations marked on
/// them.
struct EditorState {
    Value document{};              ///< The file's JSON, with every key in its order.
    std::vector<Sheet> sheets{};   ///< The sheet of each of the document's tilesets.
    std::filesystem::path file{};  ///< The file from which the state was loaded.
    Diagnostics warnings{};        ///< The warnings of the function that loaded or made the state.
    FileSource files{};            ///< Where `file` and the sheets are read.
};

/// Loads an editor state with its sheets. A sheet that is not at its stored path is sought beside
/// `file`. If it is not there either, this throws, unless the options say MissingImages::warn. The
/// options for clip maps do not apply.
[[nodiscard]] EditorState load_editor_state(const std::filesystem::path& file,
                                            const LoadOptions& options = {});

/// The settings that the editor's Generate view stores in a state.
struct SavedSettings {
    std::optional<std::uint64_t> seed{};
    std::optional<int> extrude{};
    Value config{};  ///< Keys of a generator config, which replace the defaults.
};

/// The settings that are stored in `state`. Those that it lacks are unset.
[[nodiscard]] SavedSettings saved_settings(const EditorState& state);

/// What merge() does with tilesets whose tiles differ in size.
enum class Resize : std::uint8_t {
    bigger,   ///< Scales all tiles to the largest size.
    smaller,  ///< Scales all tiles to the smallest size.
    never,    ///< Throws Error.
};

struct MergeOptions {
    /// The indexes of the state's tilesets to merge. An empty list merges them all.
    std::vector<std::size_t> tilesets{};
    Resize resize = Resize::bigger;
    std::string name = "merged";  ///< The name of the new sheet, without ".png".
};

/// A copy of `state` in which the chosen tilesets are replaced by one, which is listed last.
[[nodiscard]] EditorState merge(const EditorState& state, const MergeOptions& options = {});

/// A `map-generator-config.json`, which says what to generate and from which composite.
struct GeneratorConfig {
    Value document{};  ///< The file's JSON.
    std::filesystem::path
        file{};          ///< The config's file. Paths in the config start from its folder.
    FileSource files{};  ///< Where `file` and the composite that it names are read.
};

/// Loads a generator config, but not yet the composite that it names.
[[nodiscard]] GeneratorConfig load_generator_config(const std::filesystem::path& file,
                                                    const FileSource& files = {});

/// The generator's input, made from those tilesets of a state that share one tile size.
struct Composite {
    Map map{};  ///< A Tiled map with every element, such as a house, and with the tiles' roles.
    GeneratorConfig config{};  ///< A config that generates a map from `map`.
    std::vector<Map>
        elements{};            ///< A map of each element alone. Map::file is its name for saving.
    std::vector<Map> rooms{};  ///< The composites for interiors. Map::file is used likewise.
};

/// The result of composite().
struct Composites {
    std::vector<Composite> composites{};  ///< One for each tile size in the state.
    Diagnostics warnings{};               ///< Among them, each animation or frame that was dropped.
};

/// Turns an editor state into the generator's input. Outputs::add_composites() saves it.
[[nodiscard]] Composites composite(const EditorState& state);

/// Where `seed` or `extrude` is unset, build() takes the one that the state has saved. If there is
/// none, and for generate(), it is 0.
struct GenerateOptions {
    std::optional<std::uint64_t> seed{};  ///< The same seed gives the same map on any platform.
    std::optional<int> extrude{};         ///< See OptimizeOptions::extrude.
    std::string name = "map";             ///< The map's name, unless the config has a `mapName`.
};

/// Generates a random map from a composite. Its tiles are packed on a new sheet, which save_map()
/// writes beside it. If the config asks for several maps, this makes only the first, and warns; use
/// generate_world() to get them all.
[[nodiscard]] Map generate(const Map& composite, const GeneratorConfig& config,
                           const GenerateOptions& options = {});
/// Like the other generate(), but loads the composite that `config` names.
[[nodiscard]] Map generate(const GeneratorConfig& config, const GenerateOptions& options = {});

/// What became of one of an editor state's animations in a generated map.
struct AnimationReport {
    std::string sheet{};     ///< The path of the sheet on which the animation was marked.
    std::string name{};      ///< The animation's name in the editor.
    std::int64_t cells = 0;  ///< The number of cells that play it, on all layers.
    std::string dropped{};   ///< If no cell plays it, the reason and the remedy; otherwise empty.
};

/// The result of build(). Its warnings are in `map.warnings`.
struct Built {
    Map map{};
    std::vector<AnimationReport> animations{};
};

/// Runs composite() and generate() in one step, and so makes one map. The state's saved config
/// replaces the default keys, and the keys of `overrides` replace both.
[[nodiscard]] Built build(const EditorState& state, const GenerateOptions& options = {},
                          const GeneratorConfig& overrides = {});

}  // namespace tilereel
