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

struct Saved {
    /// A map comes after its sheets and sidecar. Those that were up to date are listed too.
    std::vector<std::filesystem::path> files{};
    Diagnostics warnings{};  ///< What a format could not hold, and names that were taken.
    std::vector<std::filesystem::path> removed{};  ///< An earlier run's, which nothing needs.
};

/// Files that are saved together, or not at all. Every save_ function is a set of these.
///
/// Each is written under a temporary name, and commit() renames them once all are on the disk.
/// A file that you name replaces what is there, unless that is an input or read-only. Any other
/// replaces only a file that Tilereel wrote, that is unchanged, and that no other map needs.
/// Otherwise a sheet or a sidecar takes a free name, and a map is refused. Links are written
/// through. From the first map that is added until the commit, other saves into its folder wait.
///
/// Each function throws Error, also for a file that Tilereel could not read again. An extension
/// that does not name the format that is written gets a warning, which a save_ function that
/// returns nothing cannot pass on.
class Outputs {
public:
    /// No output replaces one of `inputs`, nor a file that a saved map or state refers to. With
    /// `confine_to`, nothing is written outside that folder.
    explicit Outputs(std::vector<std::filesystem::path> inputs = {},
                     std::filesystem::path confine_to = {});
    Outputs(Outputs&& other) noexcept;
    Outputs& operator=(Outputs&& other) noexcept;
    /// Removes whatever was not committed.
    ~Outputs();

    /// From now on, a file that cannot take another name replaces what is there, even if Tilereel
    /// did not write that or it was changed. So does a generator config.
    void force() noexcept;

    /// As save_map(). The clips of `sidecar`, if it has any, are written beside the map. If one
    /// must take another name, so does each `clip_property` that names it.
    void add_map(const Map& map, const std::filesystem::path& file,
                 const TileAnimFile& sidecar = {}, std::string_view clip_property = "anim_clip");
    /// The same, but each clip is added to "<its sheet's stem>.tanim.json" in `sidecar_dir`, where
    /// tilemap-editor looks. What is in those files stays, and a clip is never added twice. Commit
    /// before you add another map that shares one of them.
    void add_map_sharing_sidecars(const Map& map, const std::filesystem::path& file,
                                  const TileAnimFile& clips,
                                  const std::filesystem::path& sidecar_dir,
                                  std::string_view clip_property = "anim_clip");
    void add_tileset(const Tileset& tileset, const std::filesystem::path& file);
    void add_sidecar(const TileAnimFile& sidecar, const std::filesystem::path& file);
    void add_png(const Image& image, const std::filesystem::path& file);
    void add_bytes(std::string_view bytes, const std::filesystem::path& file);
    // The next three need tilereel::tilereel.
    /// As save_editor_state().
    void add_editor_state(const EditorState& state, const std::filesystem::path& file);
    /// As save_composites(). Gives the file of each generator config, in order.
    std::vector<std::filesystem::path> add_composites(const std::vector<Composite>& composites,
                                                      const std::filesystem::path& folder);
    /// As save_world(). Gives the file of each map, in order.
    std::vector<std::filesystem::path> add_world(const World& world,
                                                 const std::filesystem::path& file);

    /// Afterwards the set is empty.
    Saved commit();

private:
    friend class OutputSet;
    std::unique_ptr<class OutputSet> set_;
};

/// For a command-line program: makes Ctrl-C, a hang-up and a request to terminate remove the
/// temporary files of every Outputs before they end the process. A commit is finished first.
void clean_up_on_interrupt();

}  // namespace tilereel
