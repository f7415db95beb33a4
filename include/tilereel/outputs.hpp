#pragma once

#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "tilereel/clip.hpp"
#include "tilereel/map.hpp"

namespace tilereel {

struct Composite;
struct EditorState;
struct World;

/// A set of files that are saved together, or not at all. Add the files, then call commit().
///
/// Each file is written under a temporary name, and commit() renames them all. A file whose path
/// you give replaces what is there, unless that is an input or is read-only. Any other file, such
/// as a map's sheet, replaces only one that Tilereel wrote, that is unchanged, and that no other
/// map needs. Failing that, a sheet or a sidecar takes a free name, and a map is refused. A link is
/// followed, not replaced. Once a map is added, other saves into its folder wait for the commit.
///
/// Each method throws Error if a file cannot be written, or if Tilereel could not read it back. An
/// extension that does not fit the format gives a warning.
class Outputs {
public:
    /// No output will replace one of `inputs`, nor a file that a saved map or state refers to.
    explicit Outputs(std::vector<std::filesystem::path> inputs = {});
    Outputs(Outputs&& other) noexcept;
    Outputs& operator=(Outputs&& other) noexcept;
    /// Deletes the temporary files of whatever was not committed.
    ~Outputs();

    /// Lets the files that are added later replace ones that were edited, or that Tilereel did not
    /// write. It applies to generator configs, and to files that cannot take another name.
    void force() noexcept;

    /// Adds a map, as save_map() writes it. If `sidecar` has clips, it is written beside the map.
    /// If a clip must be renamed, each `clip_property` in the map that names it is changed to
    /// match.
    void add_map(const Map& map, const std::filesystem::path& file,
                 const TileAnimFile& sidecar = {}, std::string_view clip_property = "anim_clip");
    /// Like add_map(), but adds each clip to "<its sheet's stem>.tanim.json" in `sidecar_dir`,
    /// where tilemap-editor looks. Those files keep their other clips, and no clip is added twice.
    /// Commit before you add another map that uses one of the same files.
    void add_map_sharing_sidecars(const Map& map, const std::filesystem::path& file,
                                  const TileAnimFile& clips,
                                  const std::filesystem::path& sidecar_dir,
                                  std::string_view clip_property = "anim_clip");
    /// Adds a tileset: TSX if `file` ends in .tsx or .xml, and otherwise TSJ.
    void add_tileset(const Tileset& tileset, const std::filesystem::path& file);
    /// Adds a `*.tanim.json` file of clips.
    void add_sidecar(const TileAnimFile& sidecar, const std::filesystem::path& file);
    /// Adds an image as a PNG file.
    void add_png(const Image& image, const std::filesystem::path& file);
    /// Adds a file with exactly these bytes.
    void add_bytes(std::string_view bytes, const std::filesystem::path& file);

    // To call the next three, link tilereel::tilereel. The others need only tilereel::io.

    /// Adds an editor state. Any of its sheets that exists only in memory is written beside it.
    void add_editor_state(const EditorState& state, const std::filesystem::path& file);
    /// Adds composites to `folder`, with their sheets, element maps and generator configs. Returns
    /// the file of each composite's config.
    std::vector<std::filesystem::path> add_composites(const std::vector<Composite>& composites,
                                                      const std::filesystem::path& folder);
    /// Adds a world, as save_world() writes it. Returns the file of each of its maps.
    std::vector<std::filesystem::path> add_world(const World& world,
                                                 const std::filesystem::path& file);

    /// Puts all the files in place, and empties the set. If that fails, the old files are restored.
    Saved commit();

private:
    friend class OutputSet;
    std::unique_ptr<class OutputSet> set_;
};

/// Installs signal handlers for a command-line program. Ctrl-C, a hang-up or a request to terminate
/// then deletes the temporary files of every Outputs, after letting a running commit finish.
void clean_up_on_interrupt();

}  // namespace tilereel
