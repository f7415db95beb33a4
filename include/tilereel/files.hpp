#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tilereel/diagnostics.hpp"

namespace tilereel {

/// Where loading reads its files: the disk, memory, or functions of your own, such as those of an
/// archive library. Copies are cheap, and share their content.
class FileSource {
public:
    /// Returns a file's bytes, or nothing if there is no such file. The path is UTF-8 with forward
    /// slashes, and normalized: "maps/../art/water.png" arrives as "art/water.png".
    using Read = std::function<std::optional<std::string>(const std::string& path)>;
    /// Returns the names of the files and folders directly in a folder. The top folder is "".
    using List = std::function<std::vector<std::string>(const std::string& folder)>;

    /// A source that reads the disk.
    FileSource() = default;
    /// A source that calls your functions. They are called only on the thread that is loading, and
    /// their exceptions reach the caller. Without `list`, no search finds a sidecar.
    explicit FileSource(Read read, List list = {});
    /// A source that holds these files, given as paths and their bytes.
    [[nodiscard]] static FileSource in_memory(std::map<std::string, std::string> files);
    /// A copy of this source that refuses every file outside `folder`, even one that is reached
    /// through ".." or a link.
    [[nodiscard]] FileSource confined_to(const std::filesystem::path& folder) const;

    /// The bytes of `file`. Throws Error if it is missing, refused, unreadable or over 1 GiB.
    [[nodiscard]] std::string read(const std::filesystem::path& file) const;
    /// Whether `file` exists and this source allows it.
    [[nodiscard]] bool has(const std::filesystem::path& file) const;
    /// Whether `file` is inside the folder to which this source is confined, if there is one. The
    /// file need not exist.
    [[nodiscard]] bool allows(const std::filesystem::path& file) const;
    /// The names of the files and folders directly in `folder`, sorted.
    [[nodiscard]] std::vector<std::string> list(const std::filesystem::path& folder) const;
    /// Whether this source reads the disk, confined or not.
    [[nodiscard]] bool is_disk() const noexcept;

private:
    struct Functions;
    [[nodiscard]] std::optional<std::string> call_read(const std::filesystem::path& file) const;

    std::shared_ptr<const Functions> functions_;
    std::vector<std::filesystem::path> confines_;
};

/// What a save did.
struct Saved {
    /// The files of the save, including any that were up to date already. A map is listed after its
    /// sheets and its sidecar.
    std::vector<std::filesystem::path> files{};
    /// What a format could not hold, and which files took another name because theirs was in use.
    Diagnostics warnings{};
    /// The files of an earlier save that were deleted, because nothing needs them any more.
    std::vector<std::filesystem::path> removed{};
};

enum class FileKind : std::uint8_t {
    unknown,
    clip_map,          ///< The JSON map of tilemap-editor.
    tiled_map,         ///< TMX or TMJ.
    tileset,           ///< TSX or TSJ.
    object_template,   ///< TX or TJ.
    sidecar,           ///< A `*.tanim.json` file of clips.
    editor_state,      ///< See EditorState.
    generator_config,  ///< See GeneratorConfig.
    aseprite_sheet,    ///< The JSON that Aseprite exports with a sheet.
    image,
    tiled_world,    ///< See TiledWorld.
    tiled_project,  ///< See TiledProject.
    // These two are recognized, but not read.
    tiled_session,
    tiled_types,
};

/// The kind of `file`, told from its content and not from its name. Throws Error if the file cannot
/// be read or parsed at all.
[[nodiscard]] FileKind kind_of_file(const std::filesystem::path& file,
                                    const FileSource& files = {});

}  // namespace tilereel
