#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "check/findings.hpp"
#include "check/listing.hpp"
#include "check/marks.hpp"
#include "mapgen/world/dead_doors.hpp"
#include "tilereel/check.hpp"

namespace tilereel {

/// The sidecars with which a map is checked.
[[nodiscard]] std::vector<std::filesystem::path> sidecars_to_check(
    const std::filesystem::path& map, const FolderCheckOptions& options, const FileSource& files);

/// The faults of a folder's files, and the places where they name clips. An update checks again
/// only the files that a change can affect.
class Survey {
public:
    /// A tileset of a map, and the tiles that are painted from it.
    struct Painted {
        MarkOwner owner;
        std::set<TileId> tiles;
        std::filesystem::path image;  ///< Empty unless its sheet is a file.
        Size tile_size;
        Coord margin = 0;
        Coord spacing = 0;
        std::uint32_t first_gid = 0;
    };

    struct Entry {
        FileKind kind = FileKind::unknown;
        Findings findings{};
        /// Whether it is a map or a tileset that loaded. If not, the rest is empty.
        bool is_loaded = false;
        std::filesystem::path real_file{};
        std::vector<Painted> tilesets{};
        std::vector<std::string> sheets{};  ///< As sheet_paths().
        Neighbours neighbours{};
        std::vector<std::filesystem::path> sidecars{};
        std::vector<std::filesystem::path> members{};  ///< The maps of a Tiled world.
        /// The stamp of each file on which the findings rest. Empty if those are not known.
        std::map<std::filesystem::path, std::string> stamps{};
    };

    Survey(FileSource files, FolderCheckOptions options);

    void update(const Listing& listing);

    [[nodiscard]] const FileSource& files() const noexcept { return files_; }
    [[nodiscard]] const std::map<std::filesystem::path, Entry>& entries() const noexcept {
        return entries_;
    }
    [[nodiscard]] const MarksByFile& marks() const noexcept { return marks_; }
    /// The faults of all the files, each listed once.
    [[nodiscard]] Diagnostics findings() const;
    void add_findings_to(FindingList& list) const;

private:
    struct Pass;
    [[nodiscard]] Entry examine(const std::filesystem::path& file, FileKind kind, Pass& pass);
    void note_marks(const Map& map, Entry& entry, Pass& pass);

    FileSource files_;
    FolderCheckOptions options_;
    Listing listing_;
    std::map<std::filesystem::path, Entry> entries_;
    MarksByFile marks_;
};

}  // namespace tilereel
