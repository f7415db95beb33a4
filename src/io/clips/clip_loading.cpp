// Finding and reading a map's sidecars.

#include <algorithm>
#include <iterator>
#include <map>

#include "io/clips/clip_choice.hpp"
#include "io/clips/sidecar.hpp"
#include "io/files/paths.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"
#include "tilereel/map.hpp"

namespace fs = std::filesystem;

namespace tilereel {

bool is_sidecar_name(const fs::path& file) {
    return ascii_lower(to_utf8(file.filename())).ends_with(sidecar_extension);
}

std::vector<fs::path> find_tileanims(const fs::path& folder, const FileSource& files) {
    std::vector<fs::path> found;
    for (const std::string& name : files.list(folder)) {
        if (fs::path file = folder / path_from_utf8(name);
            is_sidecar_name(file) && files.has(file)) {
            found.push_back(std::move(file));
        }
    }
    return found;
}

std::vector<fs::path> sidecars_among(const std::vector<fs::path>& paths, const FileSource& files) {
    std::vector<fs::path> sidecars;
    for (const fs::path& path : paths) {
        const std::vector<fs::path> found =
            is_folder(path, files) ? find_tileanims(path, files) : std::vector{path};
        sidecars.insert(sidecars.end(), found.begin(), found.end());
    }
    return sidecars;
}

std::vector<fs::path> sidecars_near(const fs::path& map, const FileSource& files) {
    std::vector<fs::path> found;
    std::multimap<std::string, std::size_t> by_name;
    for (const char* place : sidecar_places) {
        for (fs::path& file : find_tileanims(map.parent_path() / place, files)) {
            std::string name = to_utf8((files.is_disk() ? follow_links(file) : file).filename());
            const auto is_it = [&](const auto& known) {
                return same_file(found[known.second], file, files);
            };
            if (const auto [first, last] = by_name.equal_range(name);
                std::none_of(first, last, is_it)) {
                by_name.emplace(std::move(name), found.size());
                found.push_back(std::move(file));
            }
        }
    }
    return closest_first(found, map, {});
}

ClipSet load_clips(const ClipOptions& options, const FileSource& files) {
    ClipSet set{{}, options.clip_property, options.load_optional_anim, options.tile_clips};
    set.files = options.files.value_or(files);
    for (const fs::path& file : options.tile_clips) {
        TileAnimFile content = load_tile_anim_file(file, *set.files);
        if (content.clips.empty() && content.warnings[0].code != "empty-sidecar") {
            append(set.broken, content.warnings);
        }
        std::move(content.clips.begin(), content.clips.end(), std::back_inserter(set.clips));
        append(set.warnings, content.warnings);
    }
    return set;
}

ClipSet load_clips_for(const Map& map, const ClipOptions& options) {
    ClipSet set = load_clips(options, map.files);
    if (options.searched) {
        choose_own_clips(set, map.file, sheet_paths(map.tilesets));
    }
    return set;
}

}  // namespace tilereel
