#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tilereel {

/// Where files are read from: the disk, memory, or functions of your own, such as those of an
/// archive library. Copies are cheap, and share their content.
class FileSource {
public:
    /// Gives a file's bytes, or nothing if there is no such file. The path is UTF-8 with forward
    /// slashes, and tidied: "maps/../art/water.png" arrives as "art/water.png".
    using Read = std::function<std::optional<std::string>(const std::string& path)>;
    /// Gives the names of what lies directly in a folder. The top folder is "".
    using List = std::function<std::vector<std::string>(const std::string& folder)>;

    /// The disk.
    FileSource() = default;
    /// Both are called only on the thread that is loading, and their exceptions pass through.
    /// Without `list`, sidecars must be named, since none can be found.
    explicit FileSource(Read read, List list = {});
    /// Each file's bytes, by its path.
    [[nodiscard]] static FileSource in_memory(std::map<std::string, std::string> files);
    /// The same source, except that it refuses whatever lies outside `folder`, through ".." or
    /// through links.
    [[nodiscard]] FileSource confined_to(const std::filesystem::path& folder) const;

    /// The whole file. Throws Error if it is missing, refused, unreadable or over 1 GiB.
    [[nodiscard]] std::string read(const std::filesystem::path& file) const;
    /// False for a file that is refused, too.
    [[nodiscard]] bool has(const std::filesystem::path& file) const;
    /// False outside the folder to which it is confined. The file need not exist.
    [[nodiscard]] bool allows(const std::filesystem::path& file) const;
    /// The names of the files and folders directly in `folder`, sorted.
    [[nodiscard]] std::vector<std::string> list(const std::filesystem::path& folder) const;
    [[nodiscard]] bool is_disk() const noexcept { return functions_ == nullptr; }

private:
    struct Functions;
    std::shared_ptr<const Functions> functions_;
    std::vector<std::filesystem::path> confines_;
};

enum class FileKind : std::uint8_t {
    unknown,
    clip_map,
    tiled_map,
    tileset,
    object_template,
    sidecar,
    editor_state,
    generator_config,
    aseprite_sheet,
    image,
    // Tiled's other files. They are recognized, but not read.
    tiled_world,
    tiled_project,
    tiled_session,
    tiled_types,
};

/// Told from the content, whatever the name. Throws Error if it cannot be read or parsed at all.
[[nodiscard]] FileKind kind_of_file(const std::filesystem::path& file,
                                    const FileSource& files = {});

}  // namespace tilereel
