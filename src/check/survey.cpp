#include "check/survey.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "check/file_checker.hpp"
#include "io/files/folder_walk.hpp"
#include "io/files/paths.hpp"
#include "runtime/anim/sheet_lookup.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {

std::vector<fs::path> sidecars_to_check(const fs::path& map, const FolderCheckOptions& options,
                                        const FileSource& files) {
    std::vector<fs::path> sidecars = options.clips.tile_clips;
    if (options.nearby_sidecars) {
        // Without the map's name, the list serves every map of the folder.
        for (const fs::path& file : sidecars_near(map.parent_path() / "", files)) {
            sidecars.push_back(resolve_reference({}, to_utf8(file), files));
        }
    }
    return sidecars;
}

/// Caches the lookups of one update().
struct Survey::Pass {
    const FileSource& files;
    const FolderCheckOptions& options;
    FileChecker checker{files, options};
    std::map<fs::path, std::string> stamps{};
    std::map<fs::path, std::vector<fs::path>> sidecars{};  ///< By a map's folder.
    std::set<fs::path> noted{};  ///< Files whose marks this update has read.

    const std::string& stamp(const fs::path& file) {
        const auto [known, added] = stamps.try_emplace(file);
        return added ? known->second = stamp_of(file) : known->second;
    }

    const std::vector<fs::path>& sidecars_of(const fs::path& map) {
        const auto [known, added] = sidecars.try_emplace(map.parent_path());
        return added ? known->second = sidecars_to_check(map, options, files) : known->second;
    }

    bool holds(const fs::path& file, const Entry& entry) {
        return !entry.stamps.empty() &&
               (!is_map(entry.kind) || entry.sidecars == sidecars_of(file)) &&
               std::ranges::all_of(entry.stamps, [&](const auto& source) {
                   return stamp(source.first) == source.second;
               });
    }
};

Survey::Survey(FileSource files, FolderCheckOptions options)
    : files_(std::move(files)), options_(std::move(options)) {}

void Survey::update(const Listing& listing) {
    if (listing == listing_) {
        return;
    }
    Pass pass{files_, options_};
    // The listing's stamps were taken before anything was read, so a file that changes meanwhile is
    // checked again.
    for (const auto& [file, listed] : listing) {
        pass.stamps[file] = listed.stamp;
    }
    std::erase_if(entries_, [&](const auto& entry) {
        return !listing.contains(entry.first) || !pass.holds(entry.first, entry.second);
    });
    std::size_t done = 0;
    for (const auto& [file, listed] : listing) {
        if (listed.kind != FileKind::unknown && !entries_.contains(file)) {
            entries_[file] = examine(file, listed.kind, pass);
        }
        if (options_.progress) {
            options_.progress(static_cast<double>(++done) / static_cast<double>(listing.size()));
        }
    }
    listing_ = listing;
}

Survey::Entry Survey::examine(const fs::path& file, FileKind kind, Pass& pass) {
    Entry entry{.kind = kind};
    ClipOptions clips = options_.clips;
    clips.searched = options_.nearby_sidecars;
    if (is_map(kind)) {
        entry.sidecars = clips.tile_clips = pass.sidecars_of(file);
    }
    auto [findings, map, members] = pass.checker.check(file, clips);
    if (kind == FileKind::image) {
        // An animated image may be only a preview. A file that uses it as a sheet gets the warning
        // instead.
        std::erase_if(findings,
                      [](const Finding& each) { return each.diagnostic.code == "not-drawn"; });
    }
    entry.findings = std::move(findings);
    entry.members = std::move(members);

    std::vector<fs::path> sources;
    if (kind == FileKind::image || kind == FileKind::sidecar) {
        sources = {file};
    } else if (map && !map->sources.empty()) {
        sources = map->sources;
        sources.insert(sources.end(), entry.sidecars.begin(), entry.sidecars.end());
    }
    for (const fs::path& source : sources) {
        entry.stamps[source] = pass.stamp(source);
    }

    if (!map && is_map(kind)) {
        map = pass.checker.load_leniently(file);
    }
    if (map) {
        note_marks(*map, entry, pass);
        entry.neighbours = neighbours_of(*map);
    }
    return entry;
}

void Survey::note_marks(const Map& map, Entry& entry, Pass& pass) {
    entry.is_loaded = true;
    entry.sheets = sheet_paths(map.tilesets);
    entry.real_file = real_path(map.file);
    if (is_map(entry.kind)) {
        marks_[entry.real_file] = cell_marks(map);
    }
    for (MarkOwner& owner : tileset_owners(map)) {
        const Tileset& tileset = map.tilesets[entry.tilesets.size()];
        if (tileset.source.empty()) {
            marks_[owner.file].merge(tile_marks(tileset, owner));
        } else if (pass.noted.insert(owner.file).second) {
            marks_[owner.file] = tile_marks(tileset, owner);
        }
        entry.tilesets.push_back({std::move(owner),
                                  {},
                                  tileset.sheet ? tileset.sheet->file : fs::path(),
                                  tileset.tile_size,
                                  tileset.margin,
                                  tileset.spacing,
                                  tileset.first_gid});
    }
    for_each_used_cell(map, [&](const Cell& cell) {
        if (cell.tileset >= 0 && cell.tileset < std::ssize(entry.tilesets)) {
            entry.tilesets[cell.tileset].tiles.insert(cell.tile);
        }
    });
}

Diagnostics Survey::findings() const {
    FindingList list;
    add_findings_to(list);
    return list.diagnostics();
}

void Survey::add_findings_to(FindingList& list) const {
    const NeighboursLookup find = [&](const fs::path& file) -> const Neighbours* {
        const auto found = entries_.find(file);
        return found != entries_.end() && is_map(found->second.kind) && found->second.is_loaded
                   ? &found->second.neighbours
                   : nullptr;
    };
    for (const auto& [file, entry] : entries_) {
        Diagnostics doors;
        report_dead_doors(file, find, doors);
        list.add(entry.findings);
        list.add(reading_findings(doors, files_));
    }
}

}  // namespace tilereel
